//! The sums of the splits of a total into three heaps or more.
//!
//! Let `S(k, n)` be the set of nim sums of `k` heaps with `n` counters in all. Taking out the smallest
//! heap `a` gives `S(k, n) = { G(a) xor s  for s in S(k-1, n-a) }`. Each set is kept, as bits, so that a
//! nimber is added to 64 members at once.

use lastmove_core::{BudgetError, solver::Meter};

/// A set of nimbers.
type Bits = Box<[u64]>;

#[derive(Clone, Default)]
pub(super) struct ManyParts {
    /// By the number of heaps less two, and then by the total.
    sums: Vec<Vec<Bits>>,
}

/// The set with `nimber`, which is below 64, added to each member.
#[inline]
fn translated(mut word: u64, nimber: usize) -> u64 {
    const LOW_HALVES: [u64; 6] = [
        0x5555_5555_5555_5555,
        0x3333_3333_3333_3333,
        0x0F0F_0F0F_0F0F_0F0F,
        0x00FF_00FF_00FF_00FF,
        0x0000_FFFF_0000_FFFF,
        0x0000_0000_FFFF_FFFF,
    ];
    for (bit, low) in LOW_HALVES.into_iter().enumerate() {
        let width = nimber & 1 << bit;
        word = (word & low) << width | (word & !low) >> width;
    }
    word
}

impl ManyParts {
    /// `values` must reach the largest heap of such a split.
    pub(super) fn sums(
        &mut self,
        values: &[u32],
        total: usize,
        parts: usize,
        meter: &mut Meter<'_>,
    ) -> Result<impl Iterator<Item = usize>, BudgetError> {
        self.sums.resize(self.sums.len().max(parts - 1), Vec::new());
        for count in 2..=parts {
            while self.sums[count - 2].len() + (parts - count) <= total {
                let sums = self.compute(values, self.sums[count - 2].len(), count, meter)?;
                meter.allocate(size_of_val(&*sums) as u64)?;
                meter.push(&mut self.sums[count - 2], sums)?;
            }
        }
        let words = &self.sums[parts - 2][total];
        Ok((0..64 * words.len()).filter(|nimber| words[nimber / 64] >> (nimber % 64) & 1 == 1))
    }

    fn compute(
        &self,
        values: &[u32],
        total: usize,
        parts: usize,
        meter: &mut Meter<'_>,
    ) -> Result<Bits, BudgetError> {
        let largest = values.iter().take(total).max().map_or(0, |&value| value as usize);
        let mut sums = vec![0; (largest + 1).next_power_of_two().div_ceil(64)];
        for smallest in 1..=total / parts {
            let value = values[smallest] as usize;
            if parts == 2 {
                let sum = value ^ values[total - smallest] as usize;
                sums[sum / 64] |= 1 << (sum % 64);
                continue;
            }
            let rest = &self.sums[parts - 3][total - smallest];
            for (index, &word) in rest.iter().enumerate() {
                sums[index ^ (value / 64)] |= translated(word, value % 64);
            }
        }
        meter.steps((total * sums.len() / 16) as u64)?;
        Ok(sums.into())
    }
}
