//! The four operations, in exact fractions.
//!
//! Call |numerator| + denominator the *height* of a fraction. The height of a result, and every number met on
//! the way to it, is at most the product of the operands' heights. Krypto and Equations each limit the product
//! of all their heights to an `i64`, so nothing here overflows.

use std::fmt;

pub(crate) type Fraction = num_rational::Ratio<i64>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Sign {
    Plus,
    Minus,
    Times,
    Over,
}

impl Sign {
    pub(crate) const ALL: [Self; 4] = [Self::Plus, Self::Minus, Self::Times, Self::Over];

    /// `None` for a division by zero.
    pub(crate) fn apply(self, left: Fraction, right: Fraction) -> Option<Fraction> {
        match self {
            Self::Plus => Some(left + right),
            Self::Minus => Some(left - right),
            Self::Times => Some(left * right),
            Self::Over => (right != Fraction::ZERO).then(|| left / right),
        }
    }

    pub(crate) fn commutes(self) -> bool {
        matches!(self, Self::Plus | Self::Times)
    }
}

impl fmt::Display for Sign {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["+", "-", "x", "/"][*self as usize])
    }
}
