//! The form of the kit in which both players have the same shapes.

use std::{fmt, sync::Arc};

use lastmove_core::{Game, Nimber, Player};
use num_bigint::BigUint;

use super::{
    Placement,
    rules::{Layout, Rules},
    squares::Squares,
    tiles::Tiles,
};
use crate::{
    SetupError,
    diagram::{Diagram, Illustrated, Viewpoint},
    grid::{Region, motion::Motion},
    internal::with_bit_counts,
};

/// The sum over the squares of how many moves use each, counting no more than three.
#[inline(always)]
fn uses(tiles: &Tiles<u64>, free: u64) -> u32 {
    let [mut once, mut twice, mut thrice] = [0; 3];
    for tile in &tiles.tiles {
        for squares in tile.each_square(tile.places(&free)) {
            [once, twice, thrice] =
                [once | squares, twice | once & squares, thrice | twice & squares];
        }
    }
    once.count() + twice.count() + thrice.count()
}

/// Whether no move on a symmetric region overlaps its image under a half turn.
fn can_be_copied<S: Squares>(tiles: &Tiles<S>, region: &Region) -> bool {
    let (free, grid_squares) = (S::of(region), (region.rows() * region.columns()) as u32);
    !tiles.tiles.iter().any(|tile| tile.can_meet_its_image(&free, grid_squares))
}

/// A [`Placement`] game in which both players have the same shapes.
///
/// ```
/// use lastmove_boards::{ImpartialPlacement, grid::Region};
/// use lastmove_core::Game;
///
/// let domino: Region = "..".parse()?;
/// let cram = ImpartialPlacement::new(domino.turns())?;
/// assert_eq!(cram.children(&"2x3".parse()?).count(), 7);
/// # Ok::<(), lastmove_boards::SetupError>(())
/// ```
#[derive(Clone)]
pub struct ImpartialPlacement(Arc<Rules>);

impl ImpartialPlacement {
    /// The game with these shapes.
    ///
    /// # Errors
    /// If a shape has no square.
    pub fn new(shapes: impl IntoIterator<Item = Region>) -> Result<Self, SetupError> {
        let shapes = Vec::from_iter(shapes);
        Ok(Self(Placement::new(shapes.clone(), shapes)?.rules))
    }
}

impl Game for ImpartialPlacement {
    type Position = Region;

    const HAS_TESTED_HOOKS: bool = true;

    #[inline]
    fn children(&self, region: &Region) -> impl Iterator<Item = Region> {
        self.0.options(region, Player::Left)
    }

    #[inline(always)]
    fn parts(&self, region: Region) -> impl Iterator<Item = Region> {
        self.0.parts(region)
    }

    #[inline(always)]
    fn representative(&self, region: Region) -> Region {
        self.0.representative(region)
    }

    /// Zero, if the second player can answer each move with its image under a half turn.
    #[inline]
    fn known_nimber(&self, region: &Region) -> Option<Nimber> {
        if *region != Motion::HALF_TURN.of(region)
            || !self.0.symmetries.contains(&Motion::HALF_TURN)
        {
            return None;
        }
        let can_be_copied = match self.0.layout(region) {
            Some(layout) => can_be_copied(&layout.all, region),
            None => can_be_copied(&self.0.large_layout(region).all, region),
        };
        can_be_copied.then_some(Nimber::ZERO)
    }

    /// Thin shapes count as larger, since a proof that keeps to compact ones meets them again and again. The weights were
    /// found by trial, on Cram.
    #[inline]
    fn size(&self, region: &Region) -> Option<u32> {
        let Some(Layout { all, .. }) = self.0.layout(region) else {
            let moves = self.0.large_layout(region).all.move_count(&BigUint::of(region));
            return Some(2 * moves + 3 * region.area() as u32);
        };
        let free = u64::of(region);
        Some(with_bit_counts(
            #[inline(always)]
            || 2 * (all.move_count(&free) + region.thin_area()) + uses(all, free),
        ))
    }

    fn move_name(&self, region: &Region, child: &Region) -> Option<String> {
        Some(region.name_of_removal(child))
    }
}

impl fmt::Debug for ImpartialPlacement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("ImpartialPlacement").field(&self.0.shapes[0]).finish()
    }
}

impl Illustrated<Region> for ImpartialPlacement {
    fn diagram(&self, region: &Region, viewpoint: &Viewpoint) -> Diagram {
        Diagram::region(region).with_tiles(viewpoint)
    }
}
