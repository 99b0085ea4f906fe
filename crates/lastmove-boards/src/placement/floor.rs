//! Lower bounds on values that add in a few instructions.
//!
//! A *floor* is a number x plus at most one switch ±t, that a value is at least. In a sum of switches both players take
//! the hottest, so whoever starts gains t1 − t2 + t3 − …, and the winner is plain.

#![allow(missing_docs, missing_debug_implementations, reason = "it is not public API")]

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use lastmove_core::Budget;
use lastmove_partisan::{Dyadic, Value};

/// Numbers are in units of 1/64, and switches in eighths.
const UNIT_BITS: u16 = 6;
const UNITS_IN_AN_EIGHTH: i32 = 1 << (UNIT_BITS - 3);
const HOTTEST_EIGHTHS: i64 = 16;
/// The switches of a floor take its low bits.
const SWITCH_BITS: u32 = 18;
const SWITCHES: i32 = (1 << SWITCH_BITS) - 1;

/// A number below 128 either way, above a mask. The switch ±t is the mask of 8t + 1 low bits, and masks add by XOR. The
/// lowest bit then says whether there is an odd number of switches, and the others count the eighths of their alternating sum.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Floor(i32);

impl Floor {
    pub const ZERO: Self = Self(0);

    #[inline(always)]
    pub const fn of_integer(moves: i32) -> Self {
        Self::new(moves << UNIT_BITS, 0)
    }

    #[inline(always)]
    pub const fn of_units(units: i32) -> Self {
        Self::new(units, 0)
    }

    #[inline(always)]
    const fn new(units: i32, switches: i32) -> Self {
        Self(units << SWITCH_BITS | switches)
    }

    /// The highest floor of `value` for Left, of those with no switch or one near its temperature.
    pub fn of_value(value: &Value, budget: &Budget) -> Option<Self> {
        let eighths = 8.0 * value.within(budget).temperature().ok()?.to_f64();
        let mut best = Self::new(units_below(value, budget)?, 0);
        for eighths in eighths.floor().max(0.0) as i64..=HOTTEST_EIGHTHS.min(eighths.ceil() as i64)
        {
            let stake = Value::from(Dyadic::over_power_of_two(eighths, 3));
            // A switch is its own negative, so G ≥ x ± t just if G ± t ≥ x.
            let switch = Value::new_within([stake.clone()], [-stake], budget).ok()?;
            let units = units_below(&value.within(budget).plus(&switch).ok()?, budget)?;
            if units > best.units() {
                best = Self::new(units, (2 << eighths) - 1);
            }
        }
        Some(best)
    }

    /// The floor in a slot of a table, which begins as zero.
    #[inline(always)]
    pub fn stored_in(slot: &AtomicU32) -> Option<Self> {
        let bits = slot.load(Relaxed);
        (bits != 0).then_some(Self((bits ^ IS_STORED) as i32))
    }

    pub fn store_in(self, slot: &AtomicU32) -> Self {
        slot.store(self.0 as u32 | IS_STORED, Relaxed);
        self
    }

    #[inline(always)]
    pub fn plus(self, other: Self) -> Self {
        Self(((self.0 & !SWITCHES) + (other.0 & !SWITCHES)) | (self.0 ^ other.0) & SWITCHES)
    }

    #[inline(always)]
    pub fn units(self) -> i32 {
        self.0 >> SWITCH_BITS
    }

    /// What moving first is worth, in halves of a unit. The odd half is for taking the last switch.
    #[inline(always)]
    pub fn first_move(self) -> i32 {
        2 * UNITS_IN_AN_EIGHTH * ((self.0 & SWITCHES) >> 1).count_ones() as i32 + (self.0 & 1)
    }

    #[inline(always)]
    pub fn wins_moving_first(self) -> bool {
        2 * self.units() + self.first_move() > 0
    }

    #[inline(always)]
    pub fn wins_moving_second(self) -> bool {
        2 * self.units() - self.first_move() >= 0
    }
}

/// No mask has its top bit, so no floor is stored as zero.
const IS_STORED: u32 = 1 << (SWITCH_BITS - 1);

/// The most units that `value` is at least. Its right stop is within an infinitesimal of that.
fn units_below(value: &Value, budget: &Budget) -> Option<i32> {
    let units = (value.right_stop().to_f64() * f64::from(1 << UNIT_BITS)).floor() as i32;
    let number = Value::from(Dyadic::over_power_of_two(units, UNIT_BITS));
    let is_at_least =
        value.within(budget).compare(&number).ok()?.is_some_and(|order| order.is_ge());
    Some(units - i32::from(!is_at_least))
}
