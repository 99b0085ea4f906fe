//! Nimbers and the mex rule.

mod field;

use std::{fmt, iter::Sum, ops};

use crate::{
    Outcome, Verdict,
    internal::{Mex, pad},
};

/// The value `*n` of a Nim heap of `n` counters. Addition is exclusive or, and `*` is nim
/// multiplication, under which the nimbers are a field.
///
/// `Ord` compares heap sizes. It is not the order of games, in which distinct nimbers are confused.
///
/// ```
/// use lastmove_core::Nimber;
///
/// assert_eq!(Nimber::new(3) + Nimber::new(5), Nimber::new(6));
/// assert_eq!(Nimber::new(2) * Nimber::new(2), Nimber::new(3));
/// assert_eq!(Nimber::mex([0, 1, 3].map(Nimber::new)).to_string(), "*2");
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[doc(alias = "Grundy value", alias = "nim value")]
pub struct Nimber(u64);

impl Nimber {
    /// The value of every position that the mover loses.
    pub const ZERO: Self = Self(0);
    /// `*`, the value of a single counter.
    pub const STAR: Self = Self(1);

    /// The nimber `*heap`.
    #[inline]
    pub const fn new(heap: u64) -> Self {
        Self(heap)
    }

    /// The size of the Nim heap with this value.
    #[inline]
    pub const fn get(self) -> u64 {
        self.0
    }

    /// The least nimber that is not among `nimbers`.
    pub fn mex(nimbers: impl IntoIterator<Item = Self>) -> Self {
        let mut seen = Mex::default();
        nimbers.into_iter().for_each(|nimber| seen.insert(nimber));
        seen.least_absent()
    }

    /// Who wins under normal play: the previous player at zero, and otherwise the next.
    pub const fn outcome(self) -> Outcome {
        if self.0 == 0 { Outcome::Previous } else { Outcome::Next }
    }

    /// The result for the mover: a loss at zero, and otherwise a win.
    pub const fn verdict(self) -> Verdict {
        if self.0 == 0 { Verdict::Loss } else { Verdict::Win }
    }
}

impl From<u64> for Nimber {
    fn from(heap: u64) -> Self {
        Self(heap)
    }
}

impl From<Nimber> for u64 {
    fn from(nimber: Nimber) -> Self {
        nimber.0
    }
}

impl ops::Add for Nimber {
    type Output = Self;

    #[inline]
    #[expect(clippy::suspicious_arithmetic_impl, reason = "nim addition is exclusive or")]
    fn add(self, other: Self) -> Self {
        Self(self.0 ^ other.0)
    }
}

impl ops::AddAssign for Nimber {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sum for Nimber {
    fn sum<I: Iterator<Item = Self>>(nimbers: I) -> Self {
        nimbers.fold(Self::ZERO, ops::Add::add)
    }
}

impl fmt::Display for Nimber {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            0 => pad(f, "0"),
            1 => pad(f, "*"),
            heap => pad(f, format_args!("*{heap}")),
        }
    }
}

crate::debug_as_display!(Nimber);
