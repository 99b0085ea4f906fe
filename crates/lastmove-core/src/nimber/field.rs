//! Nim multiplication (Conway, *On Numbers and Games*, chapter 6).
//!
//! The nimbers below 2^bits are a field whenever `bits` is a power of two. Each is the last one
//! with a root F = 2^(bits/2) of F² = F + F/2 added, so a product splits as in Karatsuba's method.

use std::{iter::Product, ops};

use super::Nimber;

fn halves(nimber: u64, half: u32) -> (u64, u64) {
    (nimber >> half, nimber & ((1 << half) - 1))
}

fn product(a: u64, b: u64, bits: u32) -> u64 {
    if a < 2 || b < 2 {
        return a * b;
    }
    let half = bits / 2;
    let ((a_high, a_low), (b_high, b_low)) = (halves(a, half), halves(b, half));
    let lows = product(a_low, b_low, half);
    let highs = product(product(a_high, b_high, half), 1 << (half - 1), half);
    (product(a_high ^ a_low, b_high ^ b_low, half) ^ lows) << half | lows ^ highs
}

/// A nimber times its conjugate is in the smaller field, where it is inverted.
fn inverse(nimber: u64, bits: u32) -> u64 {
    if nimber == 1 {
        return 1;
    }
    let conjugate = nimber ^ nimber >> (bits / 2);
    product(conjugate, inverse(product(nimber, conjugate, bits), bits / 2), bits)
}

impl Nimber {
    /// The nimber whose nim product with this one is `*`. Zero has none.
    #[doc(alias = "reciprocal")]
    pub fn inverse(self) -> Option<Self> {
        (self.0 != 0).then(|| Self(inverse(self.0, u64::BITS)))
    }
}

impl ops::Mul for Nimber {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        Self(product(self.0, other.0, u64::BITS))
    }
}

impl ops::MulAssign for Nimber {
    fn mul_assign(&mut self, other: Self) {
        *self = *self * other;
    }
}

impl Product for Nimber {
    fn product<I: Iterator<Item = Self>>(nimbers: I) -> Self {
        nimbers.fold(Self::STAR, ops::Mul::mul)
    }
}
