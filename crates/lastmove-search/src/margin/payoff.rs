//! At which depths the transposition table is worth using.
//!
//! A look-up waits for memory, and near the end of a game it costs more than the small search that it may save. So each
//! ply keeps count of how often a look-up decides a position, and of how much work a position takes. Where the product is
//! small, only a sample of the positions use the table. The sample goes by hash, so it finds as many transpositions as
//! the whole would, and shows when to use the table again.

use lastmove_core::internal::STACK_CAN_GROW;

/// Deeper plies share the last one's counts.
const PLIES: usize = 128;
/// One position in so many is in the sample.
const SAMPLED: u64 = 16;
/// A ply is judged again after so many look-ups of the sample.
const WINDOW: u64 = 256;
/// The table is used if a look-up saves this many expansions on average, or if positions take this many.
const LEAST_SAVING: f64 = 0.8;
const MOST_WORK: f64 = 64.0;

#[derive(Clone, Copy, Default)]
struct Ply {
    look_ups: u64,
    hits: u64,
    searches: u64,
    expansions: u64,
    skips_table: bool,
}

#[derive(Default)]
pub(super) struct Payoff(Vec<Ply>);

#[inline]
fn is_sampled(hash: u64) -> bool {
    // The table picks its shard, bucket and fingerprint by other bits.
    (hash >> 48).is_multiple_of(SAMPLED)
}

impl Payoff {
    #[inline]
    fn at(&mut self, ply: usize) -> &mut Ply {
        let index = ply.min(PLIES - 1);
        if index >= self.0.len() {
            self.0.resize(index + 1, Ply::default());
        }
        &mut self.0[index]
    }

    /// Whether positions at this ply are too small for the table, or for a careful order.
    #[inline]
    pub(super) fn is_near_end(&self, ply: usize) -> bool {
        self.0.get(ply.min(PLIES - 1)).is_some_and(|it| it.skips_table)
    }

    #[inline]
    pub(super) fn uses_table(&self, ply: usize, hash: u64) -> bool {
        // A search in stages finds each stage's result only in the table.
        !STACK_CAN_GROW || !self.is_near_end(ply) || is_sampled(hash)
    }

    #[inline]
    pub(super) fn note_search(&mut self, ply: usize, expansions: u64) {
        let counts = self.at(ply);
        counts.searches += 1;
        counts.expansions += expansions;
    }

    #[inline]
    pub(super) fn note_look_up(&mut self, ply: usize, hash: u64, is_hit: bool) {
        if !is_sampled(hash) {
            return;
        }
        let counts = self.at(ply);
        counts.look_ups += 1;
        counts.hits += u64::from(is_hit);
        if counts.look_ups >= WINDOW {
            let Ply { look_ups, hits, searches, expansions, .. } = *counts;
            let work = expansions as f64 / searches.max(1) as f64;
            let saving = work * hits as f64 / look_ups as f64;
            let [look_ups, hits, searches, expansions] =
                [look_ups, hits, searches, expansions].map(|it| it / 2);
            let skips_table = searches > 0 && saving < LEAST_SAVING && work < MOST_WORK;
            *counts = Ply { look_ups, hits, searches, expansions, skips_table };
        }
    }
}
