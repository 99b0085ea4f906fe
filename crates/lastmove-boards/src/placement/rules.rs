//! What the partisan and the impartial form share: the shapes, their symmetries, the moves and the parts.

use either::Either;
use lastmove_core::Player;
use num_bigint::BigUint;

use super::{squares::Squares, tiles::Tiles};
use crate::{
    SetupError,
    grid::{Region, Symmetry, motion::Motion},
};

/// The tiles for grids of one width.
pub(super) struct Layout<S> {
    pub(super) of_players: [Tiles<S>; 2],
    /// Those that either player has.
    pub(super) all: Tiles<S>,
}

impl<S: Squares> Layout<S> {
    pub(super) fn new(shapes: &[Vec<Region>; 2], rows: usize, columns: usize) -> Self {
        let tiles = |shapes: &[Region]| Tiles::new(shapes, rows, columns);
        Self {
            of_players: [tiles(&shapes[0]), tiles(&shapes[1])],
            all: tiles(&distinct(shapes.concat())),
        }
    }
}

pub(super) struct Rules {
    /// Left's and Right's: cropped, sorted and each once.
    pub(super) shapes: [Vec<Region>; 2],
    /// The motions that leave each player the same shapes.
    pub(super) symmetries: Vec<Motion>,
    /// Their name, if they have one.
    named_symmetry: Option<Symmetry>,
    /// A motion that gives each player the other's shapes.
    pub(super) exchange: Option<Motion>,
    /// For grids of up to 64 squares, from one column on.
    layouts: Vec<Layout<u64>>,
}

fn distinct(mut shapes: Vec<Region>) -> Vec<Region> {
    shapes.sort();
    shapes.dedup();
    shapes
}

impl Rules {
    pub(super) fn new(shapes: [Vec<Region>; 2]) -> Result<Self, SetupError> {
        if let Some(shape) = shapes.iter().flatten().find(|shape| shape.is_empty()) {
            return Err(SetupError::new(format!(
                "the shape `{shape}` has no square; write each of its squares as `.`"
            )));
        }
        let shapes = shapes.map(|shapes| distinct(shapes.iter().map(Region::cropped).collect()));
        let moved = |motion: Motion, side: usize| {
            distinct(shapes[side].iter().map(|it| motion.of(it)).collect())
        };
        let symmetries =
            Motion::all().filter(|&it| moved(it, 0) == shapes[0] && moved(it, 1) == shapes[1]);
        let symmetries = Vec::from_iter(symmetries);
        let named_symmetry = match symmetries.len() {
            8 => Some(Symmetry::MirrorsAndTurns),
            4 if symmetries.iter().all(|it| it.keeps_rows()) => Some(Symmetry::Mirrors),
            _ => None,
        };
        let exchange =
            Motion::all().find(|&it| moved(it, 0) == shapes[1] && moved(it, 1) == shapes[0]);
        let layouts = (1..=64).map(|columns| Layout::new(&shapes, 64 / columns, columns)).collect();
        Ok(Self { shapes, symmetries, named_symmetry, exchange, layouts })
    }

    /// The tiles for a grid of up to 64 squares.
    #[inline(always)]
    pub(super) fn layout(&self, region: &Region) -> Option<&Layout<u64>> {
        region.bits().map(|_| &self.layouts[region.columns() - 1])
    }

    pub(super) fn large_layout(&self, region: &Region) -> Layout<BigUint> {
        Layout::new(&self.shapes, region.rows(), region.columns())
    }

    #[inline(always)]
    pub(super) fn options(&self, region: &Region, player: Player) -> impl Iterator<Item = Region> {
        let Some(layout) = self.layout(region) else {
            return Either::Right(self.large_options(region, player));
        };
        let free = u64::of(region);
        Either::Left(
            layout.of_players[player as usize]
                .moves(free)
                .map(move |tile| (free ^ tile).on(region)),
        )
    }

    fn large_options<'a>(
        &self,
        region: &'a Region,
        player: Player,
    ) -> Box<dyn Iterator<Item = Region> + 'a> {
        let free = BigUint::of(region);
        let tiles =
            Tiles::<BigUint>::new(&self.shapes[player as usize], region.rows(), region.columns());
        Box::new(tiles.tiles.into_iter().flat_map(move |tile| {
            let free = free.clone();
            tile.places(&free)
                .indices()
                .map(move |place| free.minus(&tile.squares.later(place)).on(region))
        }))
    }

    /// The sets of squares that moves join. Squares that no move uses are *dead*, and left out.
    #[inline(always)]
    pub(super) fn parts(&self, region: Region) -> impl Iterator<Item = Region> {
        let Some(Layout { all, .. }) = self.layout(&region) else {
            return Either::Right(self.large_parts(region));
        };
        Either::Left(all.parts(&u64::of(&region)).map(move |part| part.on(&region)))
    }

    fn large_parts(&self, region: Region) -> Box<dyn Iterator<Item = Region>> {
        let parts = self.large_layout(&region).all.parts(&BigUint::of(&region));
        Box::new(parts.map(move |part| part.on(&region).cropped()))
    }

    #[inline(always)]
    pub(super) fn representative(&self, region: Region) -> Region {
        match self.named_symmetry {
            Some(symmetry) => region.least_image(symmetry),
            None => self.least_image(region.cropped()),
        }
    }

    fn least_image(&self, region: Region) -> Region {
        self.symmetries[1..]
            .iter()
            .map(|motion| motion.of(&region))
            .fold(region.clone(), Region::min)
    }
}
