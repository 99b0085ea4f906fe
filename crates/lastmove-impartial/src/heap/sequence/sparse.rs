//! The sparse space: a test on nimbers that nearly every heap passes (*Winning Ways*, chapter 4).
//!
//! A heap is *common* if an odd number of its value's bits are in a mask, and *rare* otherwise. Two
//! common heaps then add up to an even nimber, so a split with an odd sum has a rare heap. In some
//! games the parity of the heap's size must be counted as one more bit. Any mask gives right
//! answers, and a good one leaves few rare heaps.

use super::{Mark, Splits};

const FIRST_REVIEW: usize = 256;
/// With more than one heap in so many rare, scanning is quicker.
const WORTHWHILE: usize = 24;

#[derive(Clone, Default)]
pub(super) struct SparseSpace {
    /// Its lowest bit is for the size of the heap, and the others for the value. Zero means unused.
    mask: u64,
    /// The parity that common heaps have. Their sums are even either way.
    common: u32,
    /// Each rare heap but the empty one, with its value.
    rare: Vec<(u32, u32)>,
    /// The parities that `heap - total` has had, over all splits, as a set.
    parities_taken: u8,
}

#[inline]
fn key(value: u32, size: usize) -> u64 {
    u64::from(value) << 1 | size as u64 & 1
}

impl SparseSpace {
    #[inline]
    fn parity(&self, value: u32, size: usize) -> u32 {
        (key(value, size) & self.mask).count_ones() & 1
    }

    #[inline]
    pub(super) fn needs_rare_heap(&self, nimber: u32, total: usize) -> bool {
        self.parity(nimber, total) == 1
    }

    /// Takes in the last of `values`, which are all below `limit`, a power of two.
    #[inline]
    pub(super) fn note_last(&mut self, values: &[u32], limit: usize) {
        let heap = values.len() - 1;
        if heap >= FIRST_REVIEW && heap.is_power_of_two() {
            self.review(values, limit);
        } else if self.parity(values[heap], heap) != self.common {
            self.rare.push((heap as u32, values[heap]));
        }
    }

    /// Picks the mask afresh. The Walsh–Hadamard transform scores all masks at once.
    fn review(&mut self, values: &[u32], limit: usize) {
        *self = Self { parities_taken: self.parities_taken, ..Self::default() };
        if limit > values.len() {
            return;
        }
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
        // The mex must be a nimber that needs a rare heap, or nothing is saved.
        let common_parity = |mask: usize| match (mask & 1, self.parities_taken) {
            (0, _) | (1, 0b01) => Some(1),
            (1, 0b10) => Some(0),
            _ => None,
        };
        let scored = even_less_odd.iter().enumerate().skip(2).filter_map(|(mask, &excess)| {
            let common = common_parity(mask)?;
            let rare_less_common = if common == 1 { excess } else { -excess };
            Some(((values.len() as i64 + rare_less_common) as usize / 2, mask as u64, common))
        });
        if let Some((rare, mask, common)) = scored.min()
            && rare * WORTHWHILE < values.len()
        {
            (self.mask, self.common) = (mask, common);
            let heaps = (1..).zip(values[1..].iter().copied());
            self.rare = heaps
                .filter(|&(heap, value)| self.parity(value, heap as usize) != common)
                .collect();
        }
    }

    /// Marks the sum of each split that has a rare heap, and returns how many there are.
    #[inline]
    pub(super) fn mark_rare_splits(
        &mut self,
        values: &[u32],
        splits: Splits,
        marks: &mut [Mark],
        mark: Mark,
    ) -> usize {
        let Splits { total, most } = splits;
        self.parities_taken |= 1 << (values.len().wrapping_sub(total) & 1);
        let mut rare = &self.rare[..];
        while rare.last().is_some_and(|&(heap, _)| heap as usize >= total) {
            rare = &rare[..rare.len() - 1];
        }
        let barred = if most < total / 2 {
            rare.binary_search_by_key(&(total / 2), |pair| pair.0 as usize).ok()
        } else {
            None
        };
        let runs = barred.map_or([rare, &[]], |half| [&rare[..half], &rare[half + 1..]]);
        let values = &values[..total];
        for run in runs {
            // Loading a batch before storing any lets the loads overlap, and shares the checks.
            let (batches, rest) = run.as_chunks::<4>();
            let sum = |(heap, value): (u32, u32)| (value ^ values[total - heap as usize]) as usize;
            for &[a, b, c, d] in batches {
                [sum(a), sum(b), sum(c), sum(d)].into_iter().for_each(|sum| marks[sum] = mark);
            }
            rest.iter().for_each(|&pair| marks[sum(pair)] = mark);
        }
        rare.len()
    }
}
