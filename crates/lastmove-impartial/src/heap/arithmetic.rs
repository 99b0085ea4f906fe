//! Proves that an arithmetic period lasts for ever.
//!
//! Let G be the guessed values. Choose a *block* size B, a power of two, and a *stride*: enough
//! rounds that G rises by a multiple of B. G is right if it obeys the mex rule, which has two halves.
//!
//! **No move keeps the value.** Take the *carry-free sum* of a move's heaps: add the values' multiples
//! of B, and nim-add their remainders. If the true nim sum differs, it is at least 2B below the
//! ordinary sum, and B is chosen so that this is below the value moved from. Otherwise the two are
//! equal. A stride added to any heap raises the carry-free sum and the value moved from alike, so
//! checking heaps within the first stride checks them all.
//!
//! **Every smaller value is reached.** Look only at moves that leave a main heap and a rest whose
//! sum is below B. If the main heap is past the preperiod, a stride added to it raises the size and
//! the value together. If the rest is two such heaps, a stride added to each raises the size alone,
//! as do two strides more taken under a repeating digit. These two shifts carry a finite window of
//! sizes and values onto all the others.
//!
//! The second check is sufficient, not necessary, so a true period may go unproved.

use lastmove_core::{BudgetError, solver::Meter};
use smallvec::smallvec;

use super::{Period, TakeAndBreak, rule::Heaps};

/// By the most heaps that a move leaves, how far the first stride may reach. The first check costs
/// this to the power of that number.
const MOST_REACH: [u64; 4] = [0, 4096, 4096, 1024];

#[derive(Clone, Debug)]
pub(super) struct Proof {
    period: Period,
    block: u64,
    stride: u64,
    /// How much the values rise in a stride.
    rise: u64,
    /// Values from here up are shifted down into the last `rise` values below it.
    value_limit: u64,
    /// From here on, every value below the limit must be reached.
    steady_from: u64,
}

/// A move that leaves `main`, which may be zero, and `rest`.
struct Witness {
    main: u64,
    rest: [u64; 2],
    value: u64,
    can_rise: bool,
    widening: Option<Widening>,
}

/// How a move can start from a heap two strides larger and keep its value.
#[derive(Clone, Copy, PartialEq)]
enum Widening {
    TakeMore,
    GrowRest,
}

struct Checker<'a> {
    proof: &'a Proof,
    code: &'a TakeAndBreak,
    values: &'a [u32],
}

fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

impl Proof {
    pub(super) fn period(&self) -> Period {
        self.period
    }

    pub(super) fn find(
        code: &TakeAndBreak,
        values: &[u32],
        period: Period,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Self>, BudgetError> {
        let Period { preperiod, length, saltus } = period;
        let parts = code.most_heaps_left();
        let start = preperiod.max(1);
        let most_reach = MOST_REACH.get(parts as usize).copied().unwrap_or(0);
        if saltus == 0
            || saltus > most_reach
            || start + length > most_reach.min(values.len() as u64 / 2)
        {
            return Ok(None);
        }
        let value = |heap: u64| period.value(values, heap).unwrap_or(u64::MAX);
        // How far each value is above the line of slope saltus / length, times the length.
        let excesses = || {
            (0..start + length).map(|heap| (length * value(heap)) as i64 - (saltus * heap) as i64)
        };
        let spread =
            (parts as i64 * excesses().fold(0, i64::max) - excesses().fold(0, i64::min)) as u64;
        let least_block = (spread / (2 * length) + 1).next_power_of_two();
        for block in [1, 2, 4].map(|factor| factor * least_block) {
            let rounds = block / gcd(block, saltus);
            let digits = code.block_length().max(1);
            let rounds = rounds * (digits / gcd(digits, rounds * length));
            let stride = rounds * length;
            let rise = rounds * saltus;
            if start + stride > most_reach {
                break;
            }
            let value_limit = (0..start + stride).map(value).fold(0, u64::max) + rise;
            let is_steady =
                |&first: &u64| (first..first + length).all(|heap| value(heap) >= value_limit);
            let steady_from = (start + code.last_listed()..values.len() as u64).find(is_steady);
            // The window begins late enough for a rest of two heaps past the preperiod.
            let Some(steady_from) = steady_from.map(|first| first + 2 * start + stride) else {
                break;
            };
            let proof = Self { period, block, stride, rise, value_limit, steady_from };
            let checker = Checker { proof: &proof, code, values };
            if steady_from <= values.len() as u64
                && checker.reaches_every_smaller_value(meter)?
                && checker.no_move_keeps_the_value(spread / saltus, meter)?
            {
                return Ok(Some(proof));
            }
        }
        Ok(None)
    }

    /// What a move from `heap` to the smaller value `target` leaves, where the proof has one.
    pub(super) fn move_to(
        &self,
        code: &TakeAndBreak,
        values: &[u32],
        heap: u64,
        target: u64,
    ) -> Option<Heaps> {
        let rises = target.checked_sub(self.value_limit).map_or(0, |above| above / self.rise + 1);
        let heap = heap - rises * self.stride;
        let target = target - rises * self.rise;
        let widenings = heap.saturating_sub(self.steady_from) / (2 * self.stride);
        let heap = heap - widenings * 2 * self.stride;
        let mut found = None;
        Checker { proof: self, code, values }.for_each_witness(heap, &mut |witness| {
            if witness.value == target
                && (rises == 0 || witness.can_rise)
                && (widenings == 0 || witness.widening.is_some())
            {
                found = Some(witness);
            }
        });
        let Witness { main, rest, widening, .. } = found?;
        let growth = if widening == Some(Widening::GrowRest) { widenings * self.stride } else { 0 };
        let mut heaps: Heaps =
            smallvec![rest[0] + growth, rest[1] + growth, main + rises * self.stride];
        heaps.retain(|size| *size > 0);
        Some(heaps)
    }
}

impl Checker<'_> {
    fn value(&self, heap: u64) -> u64 {
        let listed = self.values.get(heap as usize).map(|&value| value.into());
        listed.or_else(|| self.proof.period.value(self.values, heap)).unwrap_or(u64::MAX)
    }

    fn start(&self) -> u64 {
        self.proof.period.preperiod.max(1)
    }

    /// A move that takes more than `most_taken` lowers even the ordinary sum.
    fn no_move_keeps_the_value(
        &self,
        most_taken: u64,
        meter: &mut Meter<'_>,
    ) -> Result<bool, BudgetError> {
        let reach = self.start() + self.proof.stride;
        let low = self.proof.block - 1;
        for (taken, digit) in self.code.takes(most_taken) {
            let allows =
                |heaps: [u64; 3]| digit >> heaps.iter().filter(|&&size| size > 0).count() & 1 == 1;
            let keeps_value = |heaps: [u64; 3]| {
                let values = heaps.map(|size| self.value(size));
                let blocks: u64 = values.iter().map(|value| value & !low).sum();
                let carry_free = blocks | (values[0] ^ values[1] ^ values[2]) & low;
                allows(heaps) && carry_free == self.value(taken + heaps.iter().sum::<u64>())
            };
            let limit = |parts: u32| if digit >> parts == 0 { 1 } else { reach };
            for a in 0..limit(3) {
                for b in a..limit(2) {
                    meter.steps(reach / 8)?;
                    if (b..reach).any(|c| keeps_value([a, b, c])) {
                        return Ok(false);
                    }
                }
            }
        }
        Ok(true)
    }

    fn reaches_every_smaller_value(&self, meter: &mut Meter<'_>) -> Result<bool, BudgetError> {
        let Proof { stride, rise, value_limit, steady_from, .. } = *self.proof;
        for heap in 1..steady_from + 2 * stride {
            meter.steps(heap * heap / 64)?;
            let is_in_window = heap >= steady_from;
            // Below the window, the low values are known to be reached: they were computed.
            let least = if is_in_window { 0 } else { value_limit - rise };
            let mut is_reached = vec![false; self.value(heap).min(value_limit) as usize];
            self.for_each_witness(heap, &mut |witness| {
                if (witness.can_rise || witness.value < value_limit - rise)
                    && (witness.widening.is_some() || !is_in_window)
                    && let Some(is_reached) = is_reached.get_mut(witness.value as usize)
                {
                    *is_reached = true;
                }
            });
            if is_reached.iter().skip(least as usize).any(|is_reached| !is_reached) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn for_each_witness(&self, heap: u64, visit: &mut impl FnMut(Witness)) {
        let start = self.start();
        let block = self.proof.block;
        let stride = self.proof.stride;
        for (taken, digit) in self.code.takes(heap) {
            let take_more = (taken > self.code.last_listed()).then_some(Widening::TakeMore);
            let left = heap - taken;
            let mut offer = |main: u64, rest: [u64; 2]| {
                let sum = self.value(rest[0]) ^ self.value(rest[1]);
                let parts = [main, rest[0], rest[1]].iter().filter(|&&size| size > 0).count();
                if sum < block && digit >> parts & 1 == 1 {
                    let widening = take_more.or((rest[0] >= start).then_some(Widening::GrowRest));
                    visit(Witness {
                        main,
                        rest,
                        value: sum ^ self.value(main),
                        can_rise: main >= start,
                        widening,
                    });
                }
            };
            for total in 0..=if digit >> 2 == 0 { 0 } else { left } {
                // Two heaps whose sum is within a block are near in size.
                for smaller in (total / 2).saturating_sub(start + stride)..=total / 2 {
                    offer(left - total, [smaller, total - smaller]);
                }
            }
        }
    }
}
