//! Adapts the number of positions in a bulk-synchronous step to the memory budget.
//!
//! Long steps keep the threads busy. But in a team, the keys that a step sends are all in memory at once, several times
//! over. So there the steps start short, and lengthen for as long as their keys fit in a small part of the budget.

use lastmove_core::{internal::thread_count, solver::Meter};

use super::team::Member;

/// For each thread.
const LONGEST_STEP: usize = 1 << 16;
const FIRST_STEP_IN_A_TEAM: usize = 64;
/// A step may send one key for this many bytes of the budget. The key's copies take about a sixteenth of them.
const BUDGET_FOR_EACH_KEY: u64 = 1024;
/// Each thread should have at least this many batches in a step, so that all finish at about the same time.
const BATCHES_FOR_EACH_THREAD: usize = 4;

pub(super) struct Pace {
    positions: usize,
}

impl Pace {
    pub(super) fn first(member: Member) -> Self {
        Self {
            positions: if member.processes == 1 {
                LONGEST_STEP * thread_count()
            } else {
                FIRST_STEP_IN_A_TEAM
            },
        }
    }

    pub(super) fn step_length(&self) -> usize {
        self.positions
    }

    /// How many positions a thread takes at a time. It is at most `best`.
    pub(super) fn batch_length(&self, best: usize) -> usize {
        (self.positions / (BATCHES_FOR_EACH_THREAD * thread_count())).clamp(1, best)
    }

    /// Learns from a step that took `positions` and sent `keys`.
    pub(super) fn adjust(&mut self, positions: usize, keys: usize, meter: &Meter<'_>) {
        let most_keys = meter.memory_limit() / BUDGET_FOR_EACH_KEY;
        let affordable = match keys {
            0 => u64::MAX,
            _ => most_keys.saturating_mul(positions as u64) / keys as u64,
        };
        let longest = self.positions.max(2 * positions).min(LONGEST_STEP * thread_count());
        self.positions = affordable.clamp(1, longest as u64) as usize;
    }
}
