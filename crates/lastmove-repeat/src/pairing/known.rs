//! A cache of the pairings from earlier calls. One found for a start usually serves many others.

use std::{collections::VecDeque, hash::Hash};

use lastmove_core::{BudgetError, internal::Table, solver::Meter};
use lastmove_graph::{
    Label, PositionGraph,
    internal::{Digraph, Vertex, arcs, vertex},
};

use super::{Pairing, Replies};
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
    /// A known pairing that wins from the start of `graph`, for either seat.
    pub(crate) fn recall(
        &mut self,
        graph: &PositionGraph<P>,
        labels: &[Label],
        meter: &mut Meter<'_>,
    ) -> Result<Option<Pairing>, BudgetError> {
        let drawn = DrawnPart { graph: arcs(graph), labels };
        for index in 0..self.0.len() {
            let known = &self.0[index];
            let hint = |from: Vertex| vertex(graph, known.get(&graph.positions()[from as usize])?);
            let seat = if hint(START).is_some() { Seat::First } else { Seat::Second };
            if seat == Seat::Second && drawn.children(START).any(|child| hint(child).is_none()) {
                continue;
            }
            meter.steps(graph.arc_count() as u64)?;
            let mut hints = drawn.graph.vertices().map(hint).collect();
            drawn.steer_clear_of_start(&mut hints);
            if let Some(replies) = drawn.followed(seat, &hints) {
                self.0.make_contiguous()[..=index].rotate_right(1);
                return Ok(Some(Pairing { winner: seat, replies }));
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

struct DrawnPart<'a> {
    graph: &'a Digraph,
    labels: &'a [Label],
}

impl DrawnPart<'_> {
    fn children(&self, vertex: Vertex) -> impl Iterator<Item = Vertex> {
        self.graph
            .children(vertex)
            .iter()
            .copied()
            .filter(|&child| self.labels[child as usize] == Label::Drawn)
    }

    /// Gives another reply to the vertex whose reply is the start, by an augmenting path among the
    /// replies that leave the opponent only answered moves.
    fn steer_clear_of_start(&self, hints: &mut Replies) {
        let mut owners = vec![None; hints.len()];
        self.graph
            .vertices()
            .zip(&*hints)
            .filter_map(|(from, &to)| Some((from, to?)))
            .for_each(|(from, to)| owners[to as usize] = Some(from));
        let is_safe = |reply: Vertex| {
            hints[reply as usize].is_none()
                && self.children(reply).all(|answer| hints[answer as usize].is_some())
        };
        // For each reply looked at, the vertex that would take it over.
        let mut takers = vec![None; hints.len()];
        let mut displaced = VecDeque::from_iter(owners[START as usize]);
        let mut is_tried = vec![false; hints.len()];
        is_tried[START as usize] = true;
        let mut free = None;
        while free.is_none()
            && let Some(from) = displaced.pop_front()
        {
            for reply in self.children(from).filter(|&reply| {
                !std::mem::replace(&mut is_tried[reply as usize], true) && is_safe(reply)
            }) {
                takers[reply as usize] = Some(from);
                match owners[reply as usize] {
                    Some(owner) => displaced.push_back(owner),
                    None => free = Some(reply),
                }
            }
        }
        while let Some(reply) = free
            && let Some(taker) = takers[reply as usize]
        {
            free = hints[taker as usize].replace(reply);
        }
    }

    /// The replies that `hints` give from the start on, if they are a pairing for `winner`.
    fn followed(&self, winner: Seat, hints: &Replies) -> Option<Replies> {
        // Whose turn it is at each vertex met. None may be met as both, and the loser's only once.
        let mut movers = vec![None; hints.len()];
        let mut replies = vec![None; hints.len()];
        movers[START as usize] = Some(Seat::First);
        let mut pending = vec![(START, Seat::First)];
        while let Some((from, mover)) = pending.pop() {
            // A drawn ending is no win, whoever is to move there.
            self.children(from).next()?;
            if mover == winner {
                replies[from as usize] =
                    Some(self.children(from).find(|&child| Some(child) == hints[from as usize])?);
            }
            for child in self
                .children(from)
                .filter(|&child| mover != winner || Some(child) == hints[from as usize])
            {
                match movers[child as usize].replace(mover.other()) {
                    None => pending.push((child, mover.other())),
                    Some(earlier) if earlier == winner && mover != winner => {}
                    Some(_) => return None,
                }
            }
        }
        Some(replies)
    }
}
