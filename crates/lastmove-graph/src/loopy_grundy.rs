//! The generalised nim value of every position of a graph.
//!
//! Without cycles, the nim value of a position is the *mex* of its children's: the least whole
//! number that is not among them. With cycles, a position gets the finite value m if
//!
//! - m is the mex of the values that its children have so far, and
//! - each child that has no value below m is *reversible*: it has a child of its own with the value
//!   m, so the opponent can undo a move to it.
//!
//! A position that never gets a finite value is infinite; see [`LoopyNimber`].
//!
//! The values are given out in increasing order. Each takes one backward pass, as in retrograde
//! analysis, in which a position counts down its children that are not yet reversible.

use std::hash::Hash;

use lastmove_core::{
    Budget, BudgetError, Game, Nimber, SolveError,
    solver::{Fault, Meter},
};

use crate::{
    LoopyNimber, PositionGraph,
    internal::{Digraph, Vertex, explore_metered},
};

/// The generalised nim value of `position`, in a normal-play game that may loop.
///
/// The values of the components of a sum add, so their product graph is never built. For a budget,
/// or the values of all positions, use [`PositionGraph::loopy_nimbers`].
///
/// ```
/// use lastmove_graph::{Nimber, from_fn, loopy_grundy};
///
/// let nim = from_fn(|&heap: &u8| 0..heap);
/// assert_eq!(loopy_grundy(&nim, &2)?.as_nimber(), Some(Nimber::new(2)));
///
/// // Here a player may also pass, unless the heap is empty.
/// let passing = from_fn(|&heap: &u8| (0..=heap).filter(move |_| heap > 0));
/// assert_eq!(loopy_grundy(&passing, &1)?.to_string(), "inf(0)");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If an ending is not a loss, or the default budget runs out.
pub fn loopy_grundy<G: Game>(
    game: &G,
    position: &G::Position,
) -> Result<LoopyNimber, SolveError<G::Position>> {
    let budget = Budget::default();
    let meter = &mut Meter::new(&budget);
    let graph = explore_metered(game, [position.clone()], meter)?;
    Ok(graph.loopy_nimbers(&meter.lend())?.swap_remove(0))
}

impl<P: Clone + Eq + Hash> PositionGraph<P> {
    /// The generalised nim value of each position, in the order of [`positions`](Self::positions).
    /// It takes a pass over the arcs for each finite value.
    ///
    /// ```
    /// use lastmove_graph::{Budget, Nimber, explore, from_fn};
    ///
    /// // From 0 or 1 the token can go to the other, and from 1 also to 2, where play ends.
    /// let game = from_fn(|&at: &usize| [vec![1], vec![0, 2], vec![]][at].clone());
    /// let values = explore(&game, &0)?.loopy_nimbers(&Budget::default())?;
    /// assert_eq!(values, [0, 1, 0].map(|value| Nimber::new(value).into()));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If an ending is not a loss, or the budget runs out.
    pub fn loopy_nimbers(&self, budget: &Budget) -> Result<Vec<LoopyNimber>, SolveError<P>> {
        if let Some((&vertex, &ending)) = self.endings.iter().min() {
            Fault::require_normal_play(self.position(vertex), ending)?;
        }
        let meter = &mut Meter::new(budget);
        let finite = finite_values(&self.arcs, meter)?;
        let value = |vertex: Vertex| finite[vertex as usize].map(|value| Nimber::new(value.into()));
        let exits = |vertex| self.arcs.children(vertex).iter().filter_map(|&child| value(child));
        let mut nimbers = Vec::with_capacity(self.position_count());
        for vertex in self.arcs.vertices() {
            meter.poll()?;
            nimbers.push(
                value(vertex).map_or_else(|| LoopyNimber::infinite(exits(vertex)), Into::into),
            );
        }
        Ok(nimbers)
    }
}

/// The finite value of each vertex that has one. A vertex is *eligible* for a value if its children
/// have all the smaller ones.
fn finite_values(graph: &Digraph, meter: &mut Meter<'_>) -> Result<Vec<Option<u32>>, BudgetError> {
    meter.allocate(4 * graph.arc_count() as u64 + 48 * graph.vertex_count() as u64)?;
    let parents = graph.reversed(meter)?;
    let mut values = vec![None; graph.vertex_count()];
    // For each vertex, the last value that one of its children was given.
    let mut reaches = vec![None; graph.vertex_count()];
    // For each eligible vertex, how many children have no value and are not yet reversible. It is
    // zero for the other vertices.
    let mut escapes = vec![0; graph.vertex_count()];
    let mut eligible: Vec<Vertex> = graph.vertices().collect();
    for value in 0.. {
        let mut ready = Vec::new();
        for &vertex in &eligible {
            meter.steps(1 + graph.children(vertex).len() as u64)?;
            let count = graph
                .children(vertex)
                .iter()
                .filter(|&&child| values[child as usize].is_none())
                .count();
            escapes[vertex as usize] = count as u32;
            ready.extend((count == 0).then_some(vertex));
        }
        if ready.is_empty() {
            break;
        }
        while let Some(vertex) = ready.pop() {
            values[vertex as usize] = Some(value);
            // Each parent without a value has just become reversible, unless it was already. That
            // takes one escape from each of its own parents.
            for &reverser in parents.children(vertex) {
                if values[reverser as usize].is_some()
                    || reaches[reverser as usize].replace(value) == Some(value)
                {
                    continue;
                }
                meter.steps(1 + parents.children(reverser).len() as u64)?;
                for &parent in parents.children(reverser) {
                    ready.extend((escapes[parent as usize] == 1).then_some(parent));
                    escapes[parent as usize] = escapes[parent as usize].saturating_sub(1);
                }
            }
        }
        eligible.iter().for_each(|&vertex| escapes[vertex as usize] = 0);
        eligible.retain(|&vertex| reaches[vertex as usize] == Some(value));
    }
    Ok(values)
}
