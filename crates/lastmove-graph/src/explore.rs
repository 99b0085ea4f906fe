//! From a game to its position graph, by breadth-first search.
//!
//! The graph has a vertex for each position that the starts can reach, and an arc to each of its
//! children. Positions are numbered as they are met and expanded in that order, so their list is
//! also the queue, and the arcs come out sorted by their source.

use std::fmt;

use lastmove_core::{
    Budget, BudgetError, Game, Verdict,
    internal::Table,
    solver::{Meter, budget_methods, owned_bytes},
};

use crate::{
    Labelling, PositionGraph,
    internal::{Digraph, Vertex},
    position_graph::Numbering,
};

/// The graph of everything that `start` can reach, in time linear in its arcs.
///
/// ```
/// use lastmove_graph::{explore, from_fn};
///
/// let graph = explore(&from_fn(|&heap: &u8| 0..heap), &3)?;
/// assert_eq!(graph.positions(), [3, 0, 1, 2]);
/// assert_eq!(graph.arc_count(), 6);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If the default budget runs out. [`Explorer`] takes another.
pub fn explore<G: Game>(
    game: &G,
    start: &G::Position,
) -> Result<PositionGraph<G::Position>, BudgetError> {
    Explorer::new(game).explore([start.clone()])
}

/// Builds and labels position graphs from any number of starts, within a budget.
///
/// ```
/// use lastmove_graph::{Budget, Explorer, Verdict, from_fn};
///
/// let halving = from_fn(|&n: &u32| (n > 0).then_some(n / 2));
/// let explorer = Explorer::new(halving).with_budget(Budget::default().with_positions(100));
/// assert_eq!(explorer.label([5, 12])?.verdict(&12), Some(Verdict::Loss));
/// assert!(explorer.explore(0..1000).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Explorer<G> {
    game: G,
    budget: Budget,
}

impl<G: Game> Explorer<G> {
    /// An explorer with the default budget. `game` may be a reference.
    pub fn new(game: G) -> Self {
        Self { game, budget: Budget::default() }
    }

    budget_methods!();

    /// The rules that it was made with.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// The graph of everything that the starts can reach.
    ///
    /// # Errors
    /// If the budget runs out. It must also have room to label the graph.
    pub fn explore(
        &self,
        starts: impl IntoIterator<Item = G::Position>,
    ) -> Result<PositionGraph<G::Position>, BudgetError> {
        explore_metered(&self.game, starts, &mut Meter::new(&self.budget))
    }

    /// The labels of everything that the starts can reach; see [`label`](fn@crate::label).
    ///
    /// # Errors
    /// If the budget runs out.
    pub fn label(
        &self,
        starts: impl IntoIterator<Item = G::Position>,
    ) -> Result<Labelling<G::Position>, BudgetError> {
        let meter = &mut Meter::new(&self.budget);
        explore_metered(&self.game, starts, meter)?.label_metered(meter)
    }
}

/// [`Explorer::explore`], as one part of a larger call.
///
/// # Errors
/// If the budget runs out.
pub fn explore_metered<G: Game>(
    game: &G,
    starts: impl IntoIterator<Item = G::Position>,
    meter: &mut Meter<'_>,
) -> Result<PositionGraph<G::Position>, BudgetError> {
    explore_while(game, starts, meter, |_, _, _| Ok(true))
}

/// As [`explore_metered`], but before each position is expanded, `goes_on` sees the positions and arcs
/// so far. Once it says no, the positions that are left get no arcs.
///
/// # Errors
/// If the budget runs out.
pub fn explore_while<G: Game>(
    game: &G,
    starts: impl IntoIterator<Item = G::Position>,
    meter: &mut Meter<'_>,
    goes_on: impl FnMut(&[G::Position], &Digraph, &mut Meter<'_>) -> Result<bool, BudgetError>,
) -> Result<PositionGraph<G::Position>, BudgetError> {
    let mut exploration = Exploration::new(game);
    exploration.extend_while(starts, meter, goes_on)?;
    exploration.into_graph(meter)
}

/// A graph in the making. Only its first positions have their arcs, until `extend` succeeds.
///
/// After an error it can be saved, or extended again.
pub struct Exploration<G: Game> {
    pub(crate) game: G,
    pub(crate) graph: PositionGraph<G::Position>,
}

#[allow(clippy::missing_errors_doc, reason = "every error here is a spent budget")]
impl<G: Game> Exploration<G> {
    /// An exploration with no positions.
    pub fn new(game: G) -> Self {
        let graph = PositionGraph {
            positions: Numbering::default(),
            arcs: Digraph::default(),
            endings: Table::default(),
        };
        Self { game, graph }
    }

    /// Adds the starts, and expands every position that has no arcs yet.
    pub fn extend(
        &mut self,
        starts: impl IntoIterator<Item = G::Position>,
        meter: &mut Meter<'_>,
    ) -> Result<(), BudgetError> {
        self.extend_while(starts, meter, |_, _, _| Ok(true))
    }

    fn extend_while(
        &mut self,
        starts: impl IntoIterator<Item = G::Position>,
        meter: &mut Meter<'_>,
        mut goes_on: impl FnMut(&[G::Position], &Digraph, &mut Meter<'_>) -> Result<bool, BudgetError>,
    ) -> Result<(), BudgetError> {
        let game = &self.game;
        let PositionGraph { positions, arcs, endings } = &mut self.graph;
        // An earlier call may have stopped among the children of a position.
        arcs.targets.truncate(arcs.starts.last().map_or(0, |&end| end as usize));
        for start in starts {
            meter.step()?;
            positions.number(start, |start| owned_bytes(game, start), meter)?;
        }
        // The last parent to reach each position, which shows a repeated move in constant time.
        let mut last_parent = vec![Vertex::MAX; positions.list.len()];
        while let Some(position) = positions.list.get(arcs.vertex_count()).cloned() {
            if !goes_on(&positions.list, arcs, meter)? {
                let end = meter.index(arcs.targets.len())?;
                while arcs.vertex_count() < positions.list.len() {
                    meter.push(&mut arcs.starts, end)?;
                }
                break;
            }
            let parent = arcs.vertex_count() as Vertex;
            for child in game.children(&position) {
                meter.step()?;
                let child = positions.number(child, |child| owned_bytes(game, child), meter)?;
                if child as usize == last_parent.len() {
                    meter.push(&mut last_parent, Vertex::MAX)?;
                }
                if std::mem::replace(&mut last_parent[child as usize], parent) != parent {
                    meter.push(&mut arcs.targets, child)?;
                }
            }
            let end = meter.index(arcs.targets.len())?;
            if arcs.starts.last() == Some(&end)
                && let ending @ (Verdict::Win | Verdict::Draw) = game.ending(&position)
            {
                meter.allocate(2 * size_of::<(Vertex, Verdict)>() as u64)?;
                endings.insert(parent, ending);
            }
            // This comes last, since it marks the position as expanded.
            meter.push(&mut arcs.starts, end)?;
        }
        meter.release(&last_parent);
        Ok(())
    }

    /// Labels the graph, which must be finished.
    pub fn into_labelling(
        self,
        meter: &mut Meter<'_>,
    ) -> Result<Labelling<G::Position>, BudgetError> {
        self.into_graph(meter)?.label_metered(meter)
    }

    fn into_graph(self, meter: &mut Meter<'_>) -> Result<PositionGraph<G::Position>, BudgetError> {
        // A graph's `into_labelling` cannot fail, so there must be room for its reversed arcs and its lists.
        let arcs = &self.graph.arcs;
        meter.require(4 * arcs.arc_count() as u64 + 16 * arcs.vertex_count() as u64)?;
        Ok(self.graph)
    }
}

impl<G: Game> fmt::Debug for Exploration<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Exploration").finish_non_exhaustive()
    }
}
