//! A kit for games in which a move covers free squares with a tile.
//!
//! `rules` derives the moves, parts and symmetries, from the bit operations of `tiles`. `counting` and `strips` give
//! bounds, and `alone` uses them, with the `order` of moves, to find who wins a whole board.

mod alone;
mod counting;
pub(crate) mod floor;
mod impartial;
mod order;
mod rules;
mod squares;
mod strips;
mod tiles;

use std::{
    fmt,
    sync::{Arc, OnceLock},
};

use either::Either;
use lastmove_core::{Bounds, Partisan, Player, WholeSearch};
use num_bigint::BigUint;

pub use self::impartial::ImpartialPlacement;
use self::{
    rules::{Layout, Rules},
    squares::Squares,
    strips::Strips,
};
use crate::{
    SetupError,
    diagram::{Diagram, Illustrated, Viewpoint},
    grid::Region,
    internal::with_bit_counts,
};

/// A game in which a move covers free squares with one of the mover's shapes. Whoever cannot move loses.
///
/// A position is the [`Region`] of free squares, of any size, and a shape is a region too. Shapes are shifted, but
/// neither turned nor mirrored: for that, give a shape's [`turns`](Region::turns) or
/// [`turns_and_mirrors`](Region::turns_and_mirrors). A shape need not be connected.
///
/// From the shapes it derives the parts, the symmetries that hold, the negative, bounds, an order of moves, their names
/// and the board. It is quickest on up to 64 squares.
///
/// ```
/// use lastmove_boards::{Placement, grid::Region};
/// use lastmove_core::{Partisan, Player};
///
/// // Left lays I tetrominoes, and Right lays T tetrominoes, each any way round.
/// let [i, t]: [Region; 2] = ["....".parse()?, "...|#.#".parse()?];
/// let game = Placement::new(i.turns(), t.turns())?;
///
/// let board: Region = "2x4".parse()?;
/// assert_eq!(game.options(&board, Player::Left).count(), 2);
/// assert_eq!(game.options(&board, Player::Right).count(), 4);
/// # Ok::<(), lastmove_boards::SetupError>(())
/// ```
#[derive(Clone)]
#[doc(alias = "polyomino", alias = "tiling")]
pub struct Placement {
    rules: Arc<Rules>,
    /// Left's and Right's, once a search has asked for them.
    strips: Arc<OnceLock<[Option<Strips>; 2]>>,
}

impl Placement {
    /// The game with these shapes for each player.
    ///
    /// # Errors
    /// If a shape has no square.
    pub fn new(
        left: impl IntoIterator<Item = Region>,
        right: impl IntoIterator<Item = Region>,
    ) -> Result<Self, SetupError> {
        let rules = Rules::new([Vec::from_iter(left), Vec::from_iter(right)])?;
        Ok(Self { rules: rules.into(), strips: Arc::default() })
    }

    /// A player's shapes: cropped, sorted and each once.
    pub fn shapes(&self, player: Player) -> &[Region] {
        &self.rules.shapes[player as usize]
    }
}

#[inline(always)]
fn bounds<S: Squares>(
    Layout { of_players: [left, right], .. }: &Layout<S>,
    region: &Region,
) -> Bounds {
    let free = &S::of(region);
    let floor = Bounds::at_least(counting::lead(left, right, free).moving_second.into());
    floor.and(-Bounds::at_least(counting::lead(right, left, free).moving_second.into()))
}

impl Partisan for Placement {
    type Position = Region;

    const HAS_TESTED_HOOKS: bool = true;

    #[inline]
    fn options(&self, region: &Region, player: Player) -> impl Iterator<Item = Region> {
        self.rules.options(region, player)
    }

    #[inline(always)]
    fn parts(&self, region: Region) -> impl Iterator<Item = Region> {
        self.rules.parts(region)
    }

    #[inline(always)]
    fn representative(&self, region: Region) -> Region {
        self.rules.representative(region)
    }

    #[inline]
    fn negative(&self, region: &Region) -> Option<Region> {
        Some(self.rules.exchange?.of(region))
    }

    fn bounds(&self, region: &Region) -> Bounds {
        match self.rules.layout(region) {
            Some(layout) => with_bit_counts(
                #[inline(always)]
                || bounds(layout, region),
            ),
            None => bounds::<BigUint>(&self.rules.large_layout(region), region),
        }
    }

    fn candidates(&self, region: &Region, player: Player) -> impl Iterator<Item = Region> {
        let Some(layout) = self.rules.layout(region) else {
            return Either::Right(self.options(region, player));
        };
        let tiles = [player, player.opponent()].map(|it| &layout.of_players[it as usize]);
        let moves = with_bit_counts(
            #[inline(always)]
            || order::ranked_moves(tiles, region),
        );
        Either::Left(moves.into_iter().rev().map(|(_, rest)| region.with_bits(rest)))
    }

    fn whole_search(&self) -> Option<impl WholeSearch<Region>> {
        Some(alone::Alone(self))
    }

    #[inline]
    fn size(&self, region: &Region) -> Option<u32> {
        Some(region.area() as u32)
    }

    fn move_name(&self, region: &Region, _: Player, option: &Region) -> Option<String> {
        Some(region.name_of_removal(option))
    }
}

impl fmt::Debug for Placement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Placement")
            .field("left", &self.rules.shapes[0])
            .field("right", &self.rules.shapes[1])
            .finish()
    }
}

impl Illustrated<Region> for Placement {
    fn diagram(&self, region: &Region, viewpoint: &Viewpoint) -> Diagram {
        Diagram::region(region).with_tiles(viewpoint)
    }
}
