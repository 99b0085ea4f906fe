//! Domineering.
//!
//! Its speed comes from four hooks. `parts` also cuts a region where only a dominated domino joins it (`pieces`).
//! `bounds` come from cutting the board into strips two squares wide (`strips`), and `candidates` ranks the moves
//! (`lines`). `whole_search` settles most moves of a lone board by counting safe dominoes, and by strips of known
//! value (`alone`).

mod alone;
mod arising;
mod lines;
mod pieces;
mod strips;

use self::lines::Lines;
use either::Either;
use lastmove_core::{Bounds, Partisan, Player, WholeSearch};

use crate::grid::{Adjacency, Axis, Region, Symmetry};

/// Domineering: Left covers two free squares one above the other, and Right two side by side.
///
/// A position is the [`Region`] of free squares.
///
/// ```
/// use lastmove_games::{Domineering, grid::Region};
/// use lastmove_partisan::value;
///
/// // Whoever starts on four squares keeps a move, and leaves the opponent none.
/// assert_eq!(value(&Domineering, &Region::rectangle(2, 2)?)?.to_string(), "+-1");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Domineering;

impl Partisan for Domineering {
    type Position = Region;

    const HAS_TESTED_HOOKS: bool = true;

    #[inline]
    fn options(&self, region: &Region, player: Player) -> impl Iterator<Item = Region> {
        region.after_each_domino(if player == Player::Left {
            Axis::Vertical
        } else {
            Axis::Horizontal
        })
    }

    #[inline(always)]
    fn parts(&self, region: Region) -> impl Iterator<Item = Region> {
        match region.small() {
            Some(small) => Either::Left(pieces::pieces(small)),
            None => Either::Right(region.without_lone_squares().into_components(Adjacency::Sides)),
        }
    }

    #[inline(always)]
    fn representative(&self, region: Region) -> Region {
        region.least_image(Symmetry::Mirrors)
    }

    #[inline]
    fn negative(&self, region: &Region) -> Option<Region> {
        Some(region.transposed())
    }

    /// Each player can do at least as well as by keeping within strips two squares wide.
    fn bounds(&self, region: &Region) -> Bounds {
        Lines::new(region).map_or(Bounds::NONE, |lines| lines.bounds())
    }

    fn candidates(&self, region: &Region, player: Player) -> impl Iterator<Item = Region> {
        match Lines::new(region) {
            Some(lines) => Either::Left(
                lines.ranked_moves(player).map(|[a, b]| region.clone().without(a).without(b)),
            ),
            None => Either::Right(self.options(region, player)),
        }
    }

    fn whole_search(&self) -> Option<impl WholeSearch<Region>> {
        Some(alone::Alone)
    }

    #[inline]
    fn size(&self, region: &Region) -> Option<u32> {
        Some(region.area() as u32)
    }

    fn move_name(&self, region: &Region, _: Player, option: &Region) -> Option<String> {
        Some(region.name_of_removal(option))
    }
}
