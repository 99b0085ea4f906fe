//! Cram.

use lastmove_core::{Game, Nimber};

use crate::grid::{Adjacency, Axis, Region, Symmetry};

const AXES: [Axis; 2] = [Axis::Vertical, Axis::Horizontal];

/// Cram: cover any two free squares that share a side.
///
/// A position is the [`Region`] of free squares.
///
/// ```
/// use lastmove_games::{Cram, grid::Region};
/// use lastmove_impartial::{Nimber, grundy};
///
/// // On an even board, the second player copies each move through the centre.
/// assert_eq!(grundy(&Cram, &Region::rectangle(4, 4)?)?, Nimber::ZERO);
/// assert_eq!(grundy(&Cram, &Region::rectangle(1, 4)?)?, Nimber::new(2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Cram;

/// Whether the second player can answer each domino with its image under a half turn.
#[inline]
fn can_be_copied(region: &Region) -> bool {
    let (rows, columns) = (region.rows(), region.columns());
    let squares = rows * columns;
    let Some(bits) = region.bits() else {
        return region.area() == squares && rows % 2 + columns % 2 == 0;
    };
    // Only a domino on a middle square can overlap its image.
    let middle = rows / 2 * columns + columns / 2;
    bits == bits.reverse_bits() >> (64 - squares)
        && (rows % 2 + columns % 2 == 0 || bits >> middle & 1 == 0)
}

impl Game for Cram {
    type Position = Region;

    #[inline]
    fn children(&self, region: &Region) -> impl Iterator<Item = Region> {
        region.after_each_domino(AXES[0]).chain(region.after_each_domino(AXES[1]))
    }

    #[inline]
    fn parts(&self, region: Region) -> impl Iterator<Item = Region> {
        region.without_twin_leaves().into_components(Adjacency::Sides)
    }

    #[inline]
    fn representative(&self, region: Region) -> Region {
        // A large part of an oblong board seldom meets its own quarter turn, which is slow to find.
        let is_worth_turning = region.area() <= 14 || region.rows() == region.columns();
        region.least_image(if is_worth_turning {
            Symmetry::MirrorsAndTurns
        } else {
            Symmetry::Mirrors
        })
    }

    #[inline]
    fn known_nimber(&self, region: &Region) -> Option<Nimber> {
        can_be_copied(region).then_some(Nimber::ZERO)
    }

    /// Thin shapes count as larger. A proof that keeps to compact ones meets them again and again.
    #[inline]
    fn size(&self, region: &Region) -> Option<u32> {
        let dominoes: u32 = AXES.into_iter().map(|axis| region.domino_count(axis)).sum();
        Some(dominoes + region.area() as u32 + region.thin_area())
    }

    fn move_name(&self, region: &Region, child: &Region) -> Option<String> {
        Some(region.name_of_removal(child))
    }
}
