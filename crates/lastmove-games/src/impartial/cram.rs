//! Cram.

mod frame;

use lastmove_boards::internal::with_bit_counts;
use lastmove_core::{Game, Nimber};

use crate::grid::{Adjacency, Axis, Region};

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

    const HAS_TESTED_HOOKS: bool = true;

    #[inline]
    fn children(&self, region: &Region) -> impl Iterator<Item = Region> {
        region.after_each_domino(AXES[0]).chain(region.after_each_domino(AXES[1]))
    }

    #[inline(always)]
    fn parts(&self, region: Region) -> impl Iterator<Item = Region> {
        region.without_twin_leaves().into_components(Adjacency::Sides)
    }

    #[inline(always)]
    fn representative(&self, region: Region) -> Region {
        frame::least_image(region)
    }

    #[inline(always)]
    fn known_nimber(&self, region: &Region) -> Option<Nimber> {
        frame::can_be_copied(region)
            .unwrap_or_else(|| can_be_copied(region))
            .then_some(Nimber::ZERO)
    }

    /// Thin shapes count as larger, and ragged ones as smaller. A proof that keeps to compact shapes meets them
    /// again and again. The weights were found by trial.
    #[inline]
    fn size(&self, region: &Region) -> Option<u32> {
        Some(with_bit_counts(
            #[inline(always)]
            || {
                let dominoes = region.domino_count(AXES[0]) + region.domino_count(AXES[1]);
                let [leaves, corners] = frame::leaves_and_corners(region).unwrap_or_default();
                5 * dominoes + 4 * region.area() as u32 + 2 * region.thin_area()
                    - (3 * leaves + 2 * corners)
            },
        ))
    }

    fn move_name(&self, region: &Region, child: &Region) -> Option<String> {
        Some(region.name_of_removal(child))
    }
}
