//! The sparse space: a test on nimbers that nearly every heap passes (*Winning Ways*, chapter 4).
//!
//! Fix a mask, and call a nimber *odd* if an odd number of its bits are in the mask. In many games there
//! is a mask under which nearly every heap has an odd nimber. Those heaps are *common*, and the others
//! *rare*. Two odd nimbers have an even nim sum, so a split with an odd sum must have a rare heap.
//! Whether an odd nimber is reached can thus be seen from the short list of rare heaps.
//!
//! In some games the parity of the heap's size must be counted as one more bit, and then the common
//! heaps may be the even ones. Any mask gives right answers, and a good one leaves few rare heaps. A
//! Walsh–Hadamard transform counts the rare heaps of every mask at once.

use super::{
    Mark, Splits,
    lanes::{LANES, LowSums, SumsAhead},
};

const FIRST_REVIEW: usize = 256;
/// With more than one heap in so many rare, scanning is quicker.
const WORTHWHILE: usize = 24;

#[derive(Clone, Default)]
pub(super) struct SparseSpace {
    /// Its lowest bit is for the size of the heap, and the others for the value. Zero means unused.
    mask: u64,
    /// The parity that common heaps have. Their sums are even either way.
    common: u32,
    /// The heaps from 1 to this are taken as rare whatever their values, to sample the splits.
    sampled: usize,
    /// Each rare heap but the empty one, from the smallest.
    rare: Vec<RareHeap>,
    /// Bit 0 is set once a split has taken away an even number of counters, and bit 1 for an odd one.
    parities_taken: u8,
    ahead: [Option<SumsAhead>; 4],
}

/// The size of a rare heap, and its nimber.
#[derive(Clone, Copy)]
pub(super) struct RareHeap {
    pub(super) heap: u32,
    pub(super) value: u32,
}

/// A way to divide heaps into common and rare. The best is the least.
#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
struct Division {
    rare_count: usize,
    mask: u64,
    common: u32,
}

/// The bits that a mask chooses from. The key of a split is the nim sum of its heaps' keys.
#[inline]
fn key(value: u32, size: usize) -> u64 {
    u64::from(value) << 1 | size as u64 & 1
}

impl SparseSpace {
    #[inline]
    fn parity(&self, value: u32, size: usize) -> u32 {
        (key(value, size) & self.mask).count_ones() & 1
    }

    /// Whether every split of `total` with the sum `nimber` has a rare heap.
    #[inline]
    pub(super) fn needs_rare_heap(&self, nimber: u32, total: usize) -> bool {
        self.parity(nimber, total) == 1
    }

    #[inline]
    pub(super) fn sampled(&self) -> usize {
        self.sampled
    }

    /// Takes in the last of `values`, which are all below `limit`, a power of two.
    #[inline]
    pub(super) fn note_last(&mut self, values: &[u32], limit: usize) {
        let heap = values.len() - 1;
        if heap >= FIRST_REVIEW && heap.is_power_of_two() {
            self.review(values, limit);
        } else if self.parity(values[heap], heap) != self.common {
            self.rare.push(RareHeap { heap: heap as u32, value: values[heap] });
        }
    }

    /// Picks the mask and the sample afresh.
    fn review(&mut self, values: &[u32], limit: usize) {
        *self = Self { parities_taken: self.parities_taken, ..Self::default() };
        // The transform takes memory in proportion to `limit`, so it is skipped if values outgrow heaps.
        if limit <= values.len() {
            let best = self.best_division(values, limit).unwrap_or_default();
            self.mask = best.mask;
            self.common = best.common;
        }
        let wanted = match limit {
            ..=128 => 48,
            _ if self.mask != 0 => limit,
            // With no mask every nimber is scanned for, so a larger sample pays.
            _ => 6 * limit,
        };
        self.sampled = wanted.min(values.len() / 4);
        let is_rare = |&RareHeap { heap, value }: &RareHeap| {
            heap as usize <= self.sampled || self.parity(value, heap as usize) != self.common
        };
        let heaps = (1..).zip(&values[1..]).map(|(heap, &value)| RareHeap { heap, value });
        self.rare = heaps.filter(is_rare).collect();
    }

    /// The mask that leaves fewest rare heaps, if they are few enough to pay.
    fn best_division(&self, values: &[u32], limit: usize) -> Option<Division> {
        // First count the heaps with each key. The Walsh–Hadamard transform then turns entry `mask`
        // into the number of heaps that are even under that mask, less the number that are odd.
        let mut even_less_odd = vec![0i64; 2 * limit];
        values
            .iter()
            .enumerate()
            .for_each(|(heap, &value)| even_less_odd[key(value, heap) as usize] += 1);
        for width in (0..=limit.ilog2()).map(|bit| 1 << bit) {
            for block in even_less_odd.chunks_exact_mut(2 * width) {
                let (low, high) = block.split_at_mut(width);
                low.iter_mut().zip(high).for_each(|(a, b)| (*a, *b) = (*a + *b, *a - *b));
            }
        }
        // Nothing is saved unless the usual mex, a common heap's nimber, needs a rare heap: it must be
        // odd when taken with the total of the split. If the mask counts the size, that depends on
        // whether the heap and the total differ in parity, which must be the same for every split.
        let common_parity = |mask: usize| match (mask & 1, self.parities_taken) {
            (0, _) | (1, 0b01) => Some(1),
            (1, 0b10) => Some(0),
            _ => None,
        };
        // Masks 0 and 1 have no bit of the nimber.
        let scored = even_less_odd.iter().enumerate().skip(2).filter_map(|(mask, &excess)| {
            let common = common_parity(mask)?;
            let rare_less_common = if common == 1 { excess } else { -excess };
            let rare_count = (values.len() as i64 + rare_less_common) as usize / 2;
            Some(Division { rare_count, mask: mask as u64, common })
        });
        scored.min().filter(|best| best.rare_count * WORTHWHILE < values.len())
    }

    /// The rare heaps that occur in the splits. They come as two runs, on either side of `total / 2`
    /// if that heap is rare and equal halves are forbidden.
    #[inline]
    fn rare_in(&self, Splits { total, most }: Splits) -> [&[RareHeap]; 2] {
        let mut rare = &self.rare[..];
        while rare.last().is_some_and(|&RareHeap { heap, .. }| heap as usize >= total) {
            rare = &rare[..rare.len() - 1];
        }
        let half = || rare.binary_search_by_key(&(total / 2), |rare| rare.heap as usize).ok();
        (most < total / 2)
            .then(half)
            .flatten()
            .map_or([rare, &[]], |half| [&rare[..half], &rare[half + 1..]])
    }

    /// Marks the sum of each split that has a rare heap.
    pub(super) fn mark_rare_splits(
        &self,
        values: &[u32],
        splits: Splits,
        marks: &mut [Mark],
        mark: Mark,
    ) {
        let values = &values[..splits.total];
        let runs = self.rare_in(splits);
        for run in runs {
            run.iter().for_each(|&RareHeap { heap, value }| {
                marks[(value ^ values[splits.total - heap as usize]) as usize] = mark
            });
        }
    }

    /// Adds the low sums of the splits that have a rare heap, and returns a measure of the work.
    #[inline]
    pub(super) fn add_low_sums(
        &mut self,
        values: &[u32],
        splits: Splits,
        sums: &mut LowSums,
    ) -> usize {
        let Splits { total, most } = splits;
        self.parities_taken |= 1 << (values.len().wrapping_sub(total) & 1);
        let first = total / LANES * LANES;
        let slot = total / LANES % self.ahead.len();
        // Totals come in runs of `LANES`, from `first`, and a rare heap can be summed with its partners
        // for a whole run at once. That fails if the last rare heap is so late that a partner would be
        // empty, or might be its forbidden equal. Then each split is summed singly.
        let is_late = self.rare.last().is_none_or(|&RareHeap { heap, .. }| {
            heap as usize >= if most < total / 2 { total / 2 } else { first }
        });
        let singly = if is_late {
            self.rare_in(splits)
        } else {
            // The partners of a heap below `LANES` are not all solved yet, so those stay single too.
            let small = self.rare.iter().take_while(|rare| (rare.heap as usize) < LANES).count();
            let ahead = match &mut self.ahead[slot] {
                Some(ahead) if ahead.serves(first, sums) => ahead,
                stale => stale.insert(SumsAhead::new(values, &self.rare[small..], first, sums)),
            };
            ahead.add_to(sums, total - first);
            [&self.rare[..small], &[]]
        };
        singly.into_iter().flatten().for_each(|&RareHeap { heap, value }| {
            sums.insert(value ^ values[total - heap as usize])
        });
        self.rare.len() / if is_late { 1 } else { 4 }
    }
}
