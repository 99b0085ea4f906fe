//! Domineering.

mod arising;
mod hunt;
mod polyominoes;

pub use hunt::{Find, HuntReport, RegionHunt, Wanted};
use lastmove_core::{Partisan, Player};

use crate::grid::{Axis, Region, Symmetry};

/// Domineering: Left covers two free squares one above the other, and Right two side by side.
///
/// A position is the [`Region`] of free squares.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Domineering;

impl Partisan for Domineering {
    type Position = Region;

    #[inline]
    fn options(&self, region: &Region, player: Player) -> impl Iterator<Item = Region> {
        region.after_each_domino(if player == Player::Left {
            Axis::Vertical
        } else {
            Axis::Horizontal
        })
    }

    #[inline]
    fn parts(&self, region: Region) -> impl Iterator<Item = Region> {
        region.without_lone_squares().into_pieces()
    }

    #[inline]
    fn representative(&self, region: Region) -> Region {
        region.least_image(Symmetry::Mirrors)
    }

    fn negative(&self, region: &Region) -> Option<Region> {
        Some(region.transposed())
    }
}
