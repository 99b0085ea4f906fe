//! The nimbers `G(0)`, `G(1)`, `G(2)` and so on of single heaps.
//!
//! `G(n)` is the mex of the nim sums of what each move leaves. The costly moves are *splits*, which
//! leave a total `t` in two heaps: they reach `G(a) xor G(t - a)` for every `a` up to `t / 2`.
//!
//! Few splits are looked at. The [`sparse`] space divides heaps into a few *rare* ones and many *common*
//! ones, in such a way that half of all nimbers can be reached only with a rare heap. Then:
//!
//! 1. Every split with a rare heap is summed, for eight totals at once with SIMD, in [`lanes`]. The smallest
//!    heaps count as rare too, as a sample that reaches most of the other nimbers.
//! 2. The nimbers still missing are taken in rising order. One that needs a rare heap is the mex.
//! 3. For any other, the splits are [`scan`]ned until one has it, which is usually soon. If none
//!    does, it is the mex, and this heap is a new rare one.

mod lanes;
mod many_parts;
mod scan;
mod sparse;

use lastmove_core::{BudgetError, solver::Meter};

use self::{lanes::LowSums, many_parts::ManyParts, scan::LowBytes, sparse::SparseSpace};
use super::{HeapError, HeapRule, Remainder, rule::Kind};

/// So many splits are a step of the budget.
const SPLITS_IN_A_STEP: usize = 32;

/// What the low bytes and the sparse space keep for each heap, beside its value.
const INDEX_BYTES: u64 = 3;

/// The splits of `total` whose smaller heap is from 1 to `most`.
#[derive(Clone, Copy)]
struct Splits {
    total: usize,
    most: usize,
}

#[derive(Clone, Default)]
pub(super) struct Sequence {
    values: Vec<u32>,
    low_bytes: LowBytes,
    sparse: SparseSpace,
    many_parts: ManyParts,
    /// One for each nimber up to a power of two above all the values, and then one more.
    marks: Vec<Mark>,
    splits: Vec<Splits>,
}

/// A nimber is an option of the heap in hand if its mark is that heap's. Marks are never cleared.
type Mark = u32;

impl Sequence {
    #[inline]
    pub(super) fn values(&self) -> &[u32] {
        &self.values
    }

    /// Finds the value of the next heap.
    #[inline]
    pub(super) fn extend(
        &mut self,
        rule: &impl HeapRule,
        meter: &mut Meter<'_>,
    ) -> Result<(), HeapError> {
        meter.position()?;
        let value = if self.values.is_empty() { 0 } else { self.next_value(rule, meter)? };
        Ok(self.push(value, meter)?)
    }

    #[inline]
    pub(super) fn push(&mut self, value: u32, meter: &mut Meter<'_>) -> Result<(), BudgetError> {
        meter.index(self.values.len())?;
        if value as usize + 1 >= self.marks.len() {
            let count = (value as usize + 1).next_power_of_two() + 1;
            meter.allocate(((count - self.marks.len()) * size_of::<Mark>()) as u64)?;
            self.marks.resize(count, 0);
        }
        meter.allocate(INDEX_BYTES)?;
        meter.push(&mut self.values, value)?;
        self.low_bytes.push(value as u8);
        self.sparse.note_last(&self.values, self.marks.len() - 1);
        Ok(())
    }

    fn next_value(
        &mut self,
        rule: &impl HeapRule,
        meter: &mut Meter<'_>,
    ) -> Result<u32, HeapError> {
        let heap = self.values.len();
        self.splits.clear();
        // A `for` loop would be slower, where a rule chains or flattens its moves.
        rule.moves(heap as u64).try_for_each(|remainder| self.note_move(remainder, meter))?;
        let mut work = 0;
        let mut low_sums = LowSums::for_values_below(self.marks.len() - 1);
        for &splits in &self.splits {
            work += self.sparse.add_low_sums(&self.values, splits, &mut low_sums);
        }
        let nimber = self.mex(heap as Mark, &low_sums, &mut work);
        meter.steps((work / SPLITS_IN_A_STEP) as u64)?;
        Ok(nimber)
    }

    /// Marks what a move from the next heap reaches. Splits in two are only listed.
    #[inline]
    fn note_move(&mut self, remainder: Remainder, meter: &mut Meter<'_>) -> Result<(), HeapError> {
        let heap = self.values.len();
        let mark = heap as Mark;
        meter.step()?;
        let left = remainder.largest_heap();
        if left >= heap as u64 {
            return Err(HeapError::NotSmaller { heap: heap as u64, left });
        }
        match remainder.0 {
            Kind::One(size) => self.marks[self.values[size as usize] as usize] = mark,
            Kind::Listed(sizes) => {
                let sum = sizes.iter().fold(0, |sum, &size| sum ^ self.values[size as usize]);
                self.marks[sum as usize] = mark;
            }
            Kind::Split { total, parts: 2 } => {
                self.splits.push(Splits { total: total as usize, most: total as usize / 2 });
            }
            Kind::UnequalSplit(total) => {
                self.splits.push(Splits { total: total as usize, most: (total as usize - 1) / 2 });
            }
            Kind::Split { total, parts } => {
                let sums =
                    self.many_parts.sums(&self.values, total as usize, parts.into(), meter)?;
                sums.for_each(|sum| self.marks[sum] = mark);
            }
            Kind::Impossible => {}
        }
        Ok(())
    }

    /// The least nimber that is not in `low_sums`, not marked, and not the sum of any split.
    #[inline]
    fn mex(&mut self, mark: Mark, low_sums: &LowSums, work: &mut usize) -> u32 {
        let mut is_reached = |sequence: &Self, nimber: u32| {
            sequence.marks[nimber as usize] == mark || sequence.some_split_has(nimber, work)
        };
        // No sum reaches the last mark, so both searches end by it.
        if let Some(nimber) = low_sums.absent().find(|&nimber| !is_reached(self, nimber)) {
            return nimber;
        }
        // The mex is beyond the low sums, so the rare splits are summed again, one by one.
        for &splits in &self.splits {
            self.sparse.mark_rare_splits(&self.values, splits, &mut self.marks, mark);
        }
        (low_sums.limit()..u32::MAX).find(|&nimber| !is_reached(self, nimber)).unwrap_or(u32::MAX)
    }

    /// Whether a split into two common heaps has this sum. Those with a rare heap are counted already.
    #[inline]
    fn some_split_has(&self, nimber: u32, work: &mut usize) -> bool {
        let is_possible = |splits: &&Splits| !self.sparse.needs_rare_heap(nimber, splits.total);
        let mut open = self.splits.iter().filter(is_possible).peekable();
        if open.peek().is_none() {
            return false;
        }
        // Each total takes a turn, since any one of them may lack the nimber altogether. The turns
        // start past the sample, and double in length.
        let mut first = self.sparse.sampled() + 1;
        let mut length = 1 << 10;
        loop {
            let mut is_over = true;
            for &Splits { total, most } in open.clone().filter(|splits| first <= splits.most) {
                let smaller = first..(first + length).min(most + 1);
                let has_sum = |a: usize| self.values[a] ^ self.values[total - a] == nimber;
                *work += smaller.len() / 16;
                if self.low_bytes.any_split(total, smaller, nimber as u8, has_sum) {
                    return true;
                }
                is_over = false;
            }
            if is_over {
                return false;
            }
            (first, length) = (first + length, 2 * length);
        }
    }
}
