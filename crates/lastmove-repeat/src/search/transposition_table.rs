//! The proof numbers of the states that are still unproved, and first guesses for new ones.
//!
//! A depth-first search leaves a state and comes back to it many times, and this table lets it go
//! on where it stopped. States are told apart only by a hash. That is safe, as the numbers only
//! steer the search; the results are in the lemma table.

use lastmove_core::{
    BudgetError, Verdict,
    solver::{Held, Meter},
};
use lastmove_graph::Label;

use super::{History, proof_numbers::ProofNumbers};
use crate::duel::{Duel, Node};

/// A state that has been looked at, but not proved.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Unproved {
    pub(super) numbers: ProofNumbers,
    /// How many lemmas existed then. None of them applies.
    pub(super) lemmas_tried: u64,
}

/// Most revisits are to recent states, so more slots would only be slower to read.
const MOST_SLOTS: usize = 1 << 20;
/// The proof number of a single step, large enough to be split into fractions.
const UNIT: f32 = 100.0;
/// The share of a node's recent results that still counts after each new one.
const DECAY: f32 = 15.0 / 16.0;
/// The wins, and the losses, that a node is credited with before it has any.
const PRIOR: f32 = 3.0;

#[derive(Debug)]
pub(super) struct TranspositionTable {
    /// By a hash of node and history. A new entry evicts whatever had its slot.
    slots: Vec<(u64, Unproved)>,
    expansions: usize,
    /// Each node's recent wins and losses, under any history.
    recent_results: Vec<[f32; 2]>,
    held: Held,
}

impl TranspositionTable {
    pub(super) fn new(node_count: usize) -> Self {
        Self {
            slots: vec![Default::default(); 1 << 8],
            expansions: 0,
            recent_results: vec![[0.0; 2]; node_count],
            held: Held::NOTHING,
        }
    }

    /// Counts one more state searched, and doubles the table if it has become crowded.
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
        let record = &mut self.recent_results[node as usize];
        *record = record.map(|count| count * DECAY);
        record[usize::from(verdict != Verdict::Win)] += 1.0;
    }

    #[inline]
    fn slot(&self, digest: u64) -> usize {
        (digest >> 32) as usize & (self.slots.len() - 1)
    }

    /// Prefetches a state's slot. Nothing depends on the read, so nothing waits for it.
    #[inline]
    pub(super) fn fetch(&self, node: Node, history: &History) {
        std::hint::black_box(self.slots[self.slot(history.digest(node))].0);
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

    /// First numbers for a state that has not been seen.
    ///
    /// A node that is won or lost without the rule probably still is, so that result is made to
    /// look cheap. At a drawn node, a result looks cheaper the more often it has come up lately
    /// under other histories. A loss must refute every move, so it costs more where there are many.
    pub(super) fn guess(&self, duel: &Duel, node: Node, history: &History) -> ProofNumbers {
        let is_open = |&arc: &usize| {
            duel.nodes[duel.graph.target(arc) as usize].settled.is_none()
                && duel.arcs[arc].guard.is_none_or(|class| history.room(class) > 0)
        };
        let moves = duel.graph.arcs_from(node).filter(is_open).count().max(1) as f32;
        let [wins, losses] = self.recent_results[node as usize].map(|count| count + PRIOR);
        let (proof, disproof) = match duel.labels[node as usize] {
            Label::Won { plies } => (1.0 + plies as f32, UNIT * moves),
            Label::Lost { plies } => (UNIT, moves + plies as f32),
            Label::Drawn => {
                (UNIT * (wins + losses) / wins, UNIT * moves * (wins + losses) / losses)
            }
        };
        ProofNumbers { proof: proof as u64, disproof: disproof as u64 }
    }
}
