//! Splits a region where it is in pieces, and where only a useless domino joins them.
//!
//! A square is *private* to Left if no domino of Right's can cover it. Having one more such square
//! never hurts Left. Suppose that a column has three squares in a row, of which the outer two are
//! private and the first is a dead end:
//!
//! ```text
//! # a #
//! ? b ?
//! # c #
//!   ?
//! ```
//!
//! The domino on `b` and `c` leaves `a` alone and useless, while that on `a` and `b` leaves `c`. So the
//! first is dominated, now and for as long as it can be played, and forbidding it keeps the value. The
//! region may then fall apart between `b` and `c`. The same holds upside down, and in rows for Right.

use std::iter;

use lastmove_boards::internal::SmallRegion;

use crate::grid::{Axis, Region};

/// The places for one player's dominoes, each marked at its first square.
#[derive(Clone, Copy)]
struct Dominoes {
    firsts: u64,
    /// How many bits further on the second square is.
    step: u32,
}

impl Dominoes {
    #[inline(always)]
    fn on(region: SmallRegion, axis: Axis) -> Self {
        Self { firsts: region.domino_firsts(axis), step: region.step(axis) }
    }

    #[inline(always)]
    fn covered(self) -> u64 {
        self.firsts | self.firsts << self.step
    }

    /// Leaves out the dominated ones. One direction follows the other, so that of two equally good
    /// dominoes one stays.
    #[inline(always)]
    fn useful(self, private: u64) -> Self {
        let Self { mut firsts, step } = self;
        let from_dead_ends = firsts & private & !(firsts << step);
        let onto_private = firsts & private >> step;
        firsts &= !(from_dead_ends << step & onto_private);
        let onto_dead_ends = firsts & onto_private & !(firsts >> step);
        firsts &= !(onto_dead_ends >> step & private);
        Self { firsts, step }
    }

    /// Adds the second square of each domino whose first is among `squares`.
    #[inline(always)]
    fn forward(self, squares: u64) -> u64 {
        squares | (squares & self.firsts) << self.step
    }

    /// Adds the first square of each domino whose second is among `squares`.
    #[inline(always)]
    fn back(self, squares: u64) -> u64 {
        squares | squares >> self.step & self.firsts
    }
}

/// The sets of squares that useful dominoes join. They keep their places.
#[inline(always)]
pub(super) fn pieces(region: SmallRegion) -> impl Iterator<Item = Region> {
    let lefts = Dominoes::on(region, Axis::Vertical);
    let rights = Dominoes::on(region, Axis::Horizontal);
    let (lefts, rights) = (lefts.useful(!rights.covered()), rights.useful(!lefts.covered()));
    let mut rest = lefts.covered() | rights.covered();
    // A carry runs to the end of a row of dominoes in one addition.
    let to_row_ends =
        move |squares: u64| squares | ((squares & rights.firsts) + rights.firsts) ^ rights.firsts;
    iter::from_fn(move || {
        let mut piece = Some(rest & rest.wrapping_neg()).filter(|&first| first != 0)?;
        loop {
            let before = piece;
            piece = lefts.forward(to_row_ends(piece));
            piece = lefts.forward(rights.back(to_row_ends(piece)));
            piece = lefts.back(rights.back(piece));
            if piece == before || piece == rest {
                break;
            }
        }
        rest ^= piece;
        Some(region.only(piece))
    })
}
