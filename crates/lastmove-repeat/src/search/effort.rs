//! Proof and disproof numbers. They only steer the search, so a wrong one costs time and no more.

use lastmove_core::{
    BudgetError, Verdict,
    internal::{Held, Meter},
};
use lastmove_graph::Label;

use super::History;
use crate::duel::{Duel, Node};

/// Guesses at the work left to prove that the mover wins, and that they lose.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Effort {
    to_win: u64,
    to_lose: u64,
}

impl Effort {
    pub(super) const ENDLESS: Self = Self { to_win: u64::MAX / 4, to_lose: u64::MAX / 4 };

    pub(super) fn reaches(self, allowance: Self) -> bool {
        self.to_win >= allowance.to_win || self.to_lose >= allowance.to_lose
    }

    /// The effort of a node with these open children, the child to work on, and its allowance.
    #[inline]
    pub(super) fn share_out(
        children: impl Iterator<Item = Self> + Clone,
        allowance: Self,
    ) -> Option<(Self, usize, Self)> {
        let (best, child) = children.clone().enumerate().min_by_key(|(_, child)| child.to_lose)?;
        let to_lose = children
            .clone()
            .fold(0, |total, child| (total + child.to_win).min(Self::ENDLESS.to_lose - 1));
        let rivals = children.enumerate().filter(|&(index, _)| index != best);
        let runner_up =
            rivals.map(|(_, rival)| rival.to_lose).min().unwrap_or(Self::ENDLESS.to_lose);
        // Staying with a child until it is clearly worse saves most of the returns to it.
        let child_allowance = Self {
            to_win: allowance.to_lose.saturating_sub(to_lose) + child.to_win,
            to_lose: allowance.to_win.min(runner_up + runner_up / 2 + 1),
        };
        Some((Self { to_win: child.to_lose, to_lose }, best, child_allowance))
    }
}

/// A state that has been looked at, but not proved.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Unproved {
    pub(super) effort: Effort,
    /// How many lemmas existed then. None of them applies.
    pub(super) lemmas_tried: u64,
}

const MOST_SLOTS: usize = 1 << 23;
/// The effort of a single step, large enough to be split into fractions.
const UNIT: f32 = 100.0;
/// How much of a node's record is kept each time that it gets a new result.
const MEMORY: f32 = 15.0 / 16.0;

#[derive(Debug)]
pub(super) struct Guide {
    /// By a digest of node and history. A new entry evicts whatever had its slot.
    slots: Vec<(u64, Unproved)>,
    expansions: usize,
    /// Each node's recent wins and losses, under any history.
    records: Vec<[f32; 2]>,
    held: Held,
}

impl Guide {
    pub(super) fn new(node_count: usize) -> Self {
        Self {
            slots: vec![Default::default(); 1 << 8],
            expansions: 0,
            records: vec![[0.0; 2]; node_count],
            held: Held::NOTHING,
        }
    }

    #[inline]
    pub(super) fn count_expansion(&mut self, meter: &mut Meter<'_>) -> Result<(), BudgetError> {
        self.expansions += 1;
        if self.expansions > self.slots.len() / 2 && self.slots.len() < MOST_SLOTS {
            self.held.absorb(meter.hold(size_of_val(&self.slots[..]))?);
            // Each entry is then in both of the slots that it can belong to.
            self.slots.extend_from_within(..);
        }
        Ok(())
    }

    pub(super) fn count_result(&mut self, node: Node, verdict: Verdict) {
        let record = &mut self.records[node as usize];
        *record = record.map(|count| count * MEMORY);
        record[usize::from(verdict != Verdict::Win)] += 1.0;
    }

    #[inline]
    fn slot(&self, digest: u64) -> usize {
        (digest >> 32) as usize & (self.slots.len() - 1)
    }

    #[inline]
    pub(super) fn recall(&self, node: Node, history: &History) -> Option<Unproved> {
        let (digest, unproved) = self.slots[self.slot(history.digest(node))];
        (digest == history.digest(node)).then_some(unproved)
    }

    #[inline]
    pub(super) fn remember(&mut self, node: Node, history: &History, unproved: Unproved) {
        let slot = self.slot(history.digest(node));
        self.slots[slot] = (history.digest(node), unproved);
    }

    /// A first guess, from the node's label, its record and its moves.
    pub(super) fn guess(&self, duel: &Duel, node: Node, history: &History) -> Effort {
        let is_open = |&arc: &usize| {
            duel.nodes[duel.graph.target(arc) as usize].settled.is_none()
                && duel.arcs[arc].guard.is_none_or(|class| history.room(class) > 0)
        };
        let moves = duel.graph.arcs_from(node).filter(is_open).count().max(1) as f32;
        let [wins, losses] = self.records[node as usize].map(|count| count + 1.0);
        let (to_win, to_lose) = match duel.labels[node as usize] {
            Label::Won { plies } => (1.0 + plies as f32, UNIT * moves),
            Label::Lost { plies } => (UNIT, moves + plies as f32),
            Label::Drawn => {
                (UNIT * (wins + losses) / wins, UNIT * moves * (wins + losses) / losses)
            }
        };
        Effort { to_win: to_win as u64, to_lose: to_lose as u64 }
    }
}
