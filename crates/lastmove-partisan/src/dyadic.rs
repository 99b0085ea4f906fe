//! Exact numbers whose denominator is a power of two.

mod big;
mod simplest;

use std::{cmp::Ordering, fmt, ops};

use lastmove_core::internal::pad;

use big::Big;
use num_bigint::BigInt;
use num_traits::ToPrimitive;
pub(crate) use simplest::simplest_between;

/// An inline number is stored multiplied by two to this power. The lowest bit is the tag.
const SCALE: u32 = 25;
const ONE: i64 = 1 << SCALE;

/// An exact number `n / 2^k` of any size. These are the numbers among short games.
///
/// It is one word, and arithmetic on everyday sizes is one machine instruction. Larger or finer
/// numbers move to big integers by themselves, so nothing overflows or rounds.
///
/// ```
/// use lastmove_partisan::Dyadic;
///
/// let x: Dyadic = "-1.25".parse()?;
/// assert_eq!(x, Dyadic::over_power_of_two(-5, 2));
/// assert_eq!((x + Dyadic::from(i64::MAX)).to_string(), "36893488147419103223/4");
/// # Ok::<(), lastmove_partisan::ParseError>(())
/// ```
// An even word is a fixed-point number. An odd word is a counted handle into `big`'s pool, which
// holds each number once and only those that do not fit inline. Equality is therefore bitwise.
#[derive(Default, PartialEq, Eq, Hash)]
pub struct Dyadic(i64);

impl Dyadic {
    /// Zero.
    pub const ZERO: Self = Self(0);
    /// One.
    pub const ONE: Self = Self(ONE);

    /// The number `numerator / 2^exponent`, so `(5, 2)` is 5/4. A fraction can also be parsed.
    #[doc(alias = "new", alias = "fraction")]
    pub fn over_power_of_two(numerator: impl Into<i128>, exponent: u16) -> Self {
        Self::from_parts(numerator.into().into(), exponent.into())
    }

    pub(crate) fn from_parts(numerator: BigInt, exponent: u64) -> Self {
        Big::reduced(numerator, exponent).into_dyadic()
    }

    /// The numerator in lowest terms, or `None` if it does not fit.
    pub fn numerator(&self) -> Option<i128> {
        self.to_big().numerator.to_i128()
    }

    /// The `k` for which the denominator in lowest terms is `2^k`.
    pub fn denominator_exponent(&self) -> u64 {
        match self.inline() {
            Some(word) => SCALE.saturating_sub(word.trailing_zeros()).into(),
            None => self.to_big().exponent,
        }
    }

    /// Whether the number is whole.
    pub fn is_integer(&self) -> bool {
        self.denominator_exponent() == 0
    }

    /// The number as an integer, if it is whole and fits.
    pub fn to_i64(&self) -> Option<i64> {
        match self.inline() {
            Some(word) => (word % ONE == 0).then_some(word >> SCALE),
            None => self.numerator().filter(|_| self.is_integer())?.try_into().ok(),
        }
    }

    /// A floating-point number near this one, for plotting.
    pub fn to_f64(&self) -> f64 {
        if let Some(word) = self.inline() {
            return word as f64 / ONE as f64;
        }
        let big = self.to_big();
        // The numerator and denominator may each be out of range when their ratio is not.
        let dropped = big.numerator.bits().saturating_sub(64);
        let leading = (&big.numerator >> dropped).to_f64().unwrap_or(f64::NAN);
        let half_scale = ((dropped as f64 - big.exponent as f64) / 2.0).floor();
        leading * half_scale.exp2() * (dropped as f64 - big.exponent as f64 - half_scale).exp2()
    }

    /// The greatest integer that is not above the number.
    #[must_use]
    pub fn floor(&self) -> Self {
        match self.inline() {
            Some(word) => Self(word & -ONE),
            None => {
                let big = self.to_big();
                Self::from_parts(&big.numerator >> big.exponent, 0)
            }
        }
    }

    /// Half of the number.
    #[inline]
    #[must_use]
    pub fn half(&self) -> Self {
        if self.0 & 3 == 0 { Self(self.0 >> 1) } else { self.slow(&Self(ONE / 2), Big::mul) }
    }

    /// The number without its sign.
    #[inline]
    #[must_use]
    pub fn abs(&self) -> Self {
        if *self < Self::ZERO { -self } else { self.clone() }
    }

    /// `1 / 2^k`, where `2^k` is the denominator.
    pub(crate) fn last_place(&self) -> Self {
        match self.denominator_exponent() {
            exponent if exponent < SCALE.into() => Self(ONE >> exponent),
            exponent => Self::from_parts(1.into(), exponent),
        }
    }

    /// How many whole units of `1 / 2^exponent` the number has, saturating, and whether that is all of it.
    /// The exponent is at most [`SCALE`].
    pub(crate) fn rounded_down(&self, exponent: u32) -> (i64, bool) {
        if let Some(word) = self.inline() {
            return (word >> (SCALE - exponent), word.trailing_zeros() >= SCALE - exponent);
        }
        let big = self.to_big();
        let units = (&big.numerator << exponent) >> big.exponent;
        let saturated = if *self < Self::ZERO { i64::MIN } else { i64::MAX };
        (units.to_i64().unwrap_or(saturated), big.exponent <= exponent.into())
    }

    #[inline]
    pub(crate) fn is_zero(&self) -> bool {
        self.0 == 0
    }

    /// A word that identifies the number for as long as the number is alive.
    #[inline]
    pub(crate) fn bits(&self) -> u64 {
        self.0 as u64
    }

    #[inline]
    fn inline(&self) -> Option<i64> {
        (self.0 & 1 == 0).then_some(self.0)
    }

    #[inline]
    pub(crate) fn both_inline(&self, other: &Self) -> bool {
        (self.0 | other.0) & 1 == 0
    }

    #[cold]
    #[inline(never)]
    fn slow(&self, other: &Self, operation: fn(&Big, &Big) -> Big) -> Self {
        operation(&self.to_big(), &other.to_big()).into_dyadic()
    }
}

impl Clone for Dyadic {
    #[inline]
    fn clone(&self) -> Self {
        if self.inline().is_none() {
            big::retain(self.0);
        }
        Self(self.0)
    }
}

impl Drop for Dyadic {
    #[inline]
    fn drop(&mut self) {
        if self.inline().is_none() {
            big::release(self.0);
        }
    }
}

impl Ord for Dyadic {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        if self.both_inline(other) { self.0.cmp(&other.0) } else { big::compare(self, other) }
    }
}

impl PartialOrd for Dyadic {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl ops::Add for &Dyadic {
    type Output = Dyadic;

    #[inline]
    fn add(self, other: Self) -> Dyadic {
        match self.0.checked_add(other.0) {
            Some(sum) if self.both_inline(other) => Dyadic(sum),
            _ => self.slow(other, Big::add),
        }
    }
}

impl ops::Sub for &Dyadic {
    type Output = Dyadic;

    #[inline]
    fn sub(self, other: Self) -> Dyadic {
        match self.0.checked_sub(other.0) {
            Some(difference) if self.both_inline(other) => Dyadic(difference),
            _ => self.slow(other, Big::sub),
        }
    }
}

impl ops::Mul for &Dyadic {
    type Output = Dyadic;

    fn mul(self, other: Self) -> Dyadic {
        self.slow(other, Big::mul)
    }
}

impl ops::Neg for &Dyadic {
    type Output = Dyadic;

    #[inline]
    fn neg(self) -> Dyadic {
        &Dyadic::ZERO - self
    }
}

macro_rules! from_integers {
    ($($integer:ty),*) => {$(
        impl From<$integer> for Dyadic {
            #[inline]
            fn from(integer: $integer) -> Self {
                match i64::try_from(i128::from(integer)).ok().and_then(|n| n.checked_mul(ONE)) {
                    Some(word) => Self(word),
                    None => Self::from_parts(integer.into(), 0),
                }
            }
        }

        impl From<$integer> for crate::Value {
            #[inline]
            fn from(integer: $integer) -> Self {
                Dyadic::from(integer).into()
            }
        }
    )*};
}

from_integers!(i32, i64, i128, u32, u64);

impl fmt::Display for Dyadic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let exponent = self.denominator_exponent();
        pad(
            f,
            match (self.inline(), exponent) {
                (Some(word), 0) => (word >> SCALE).to_string(),
                (Some(word), _) => {
                    format!("{}/{}", word >> (u64::from(SCALE) - exponent), 1 << exponent)
                }
                (None, 0) => self.to_big().numerator.to_string(),
                (None, _) => format!("{}/{}", self.to_big().numerator, BigInt::from(1) << exponent),
            },
        )
    }
}

lastmove_core::debug_as_display!(Dyadic);
