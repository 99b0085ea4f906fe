//! Pairings from earlier calls. One found for a start usually serves every position that it answers.

use std::{collections::VecDeque, hash::Hash};

use lastmove_core::{
    BudgetError,
    internal::{Meter, Table},
};
use lastmove_graph::{
    Label, PositionGraph,
    internal::{Vertex, arcs, vertex},
};

use super::Replies;
use crate::{Seat, problem::START};

const MOST_KEPT: usize = 8;

/// The one used last comes first. Each is only a hint, and is checked from the new start.
pub(crate) struct KnownPairings<P>(VecDeque<Table<P, P>>);

impl<P> Default for KnownPairings<P> {
    fn default() -> Self {
        Self(VecDeque::new())
    }
}

impl<P: Clone + Eq + Hash> KnownPairings<P> {
    /// The first seat's replies, if a known pairing wins for them.
    pub(crate) fn recall(
        &mut self,
        graph: &PositionGraph<P>,
        labels: &[Label],
        meter: &mut Meter<'_>,
    ) -> Result<Option<(Seat, Replies)>, BudgetError> {
        for index in 0..self.0.len() {
            let hint =
                |from: Vertex| vertex(graph, self.0[index].get(&graph.positions()[from as usize])?);
            if hint(START).is_none() {
                continue;
            }
            meter.steps(graph.arc_count() as u64)?;
            if let Some(replies) = followed(graph, labels, hint) {
                self.0.make_contiguous()[..=index].rotate_right(1);
                return Ok(Some((Seat::First, replies)));
            }
        }
        Ok(None)
    }

    pub(crate) fn remember(&mut self, graph: &PositionGraph<P>, replies: &Replies) {
        let pairs = graph.positions().iter().zip(replies).filter_map(|(from, &to)| {
            Some((from.clone(), graph.positions()[to? as usize].clone()))
        });
        self.0.truncate(MOST_KEPT - 1);
        self.0.push_front(pairs.collect());
    }
}

/// The replies that `hint` gives from the start on, if they are a pairing among the drawn positions.
fn followed<P>(
    graph: &PositionGraph<P>,
    labels: &[Label],
    hint: impl Fn(Vertex) -> Option<Vertex>,
) -> Option<Replies> {
    let graph = arcs(graph);
    let is_drawn = |vertex: &Vertex| labels[*vertex as usize] == Label::Drawn;
    // Whose turn it is at each vertex met. None may be met as both, and no reply twice.
    let (mut movers, mut replies) = (vec![None; labels.len()], vec![None; labels.len()]);
    movers[START as usize] = Some(Seat::First);
    let mut pending = vec![START];
    while let Some(from) = pending.pop() {
        let reply =
            hint(from).filter(|reply| graph.children(from).contains(reply) && is_drawn(reply))?;
        if movers[reply as usize].replace(Seat::Second).is_some()
            || graph.children(reply).is_empty()
        {
            return None;
        }
        replies[from as usize] = Some(reply);
        for answer in graph.children(reply).iter().copied().filter(is_drawn) {
            match movers[answer as usize].replace(Seat::First) {
                None => pending.push(answer),
                Some(Seat::First) => {}
                Some(Seat::Second) => return None,
            }
        }
    }
    Some(replies)
}
