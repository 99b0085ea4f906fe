//! Shapes as bits, for grids of one width.
//!
//! A *place* of a tile is the index of the top left corner of its bounding box. A player's *cover* is the set of squares
//! that some move of theirs would use.

use smallvec::SmallVec;

use super::squares::Squares;
use crate::grid::Region;

#[derive(Clone)]
pub(super) struct Tile<S> {
    /// How far each of its squares is from its place.
    offsets: SmallVec<[u32; 6]>,
    /// Its squares at place 0.
    pub(super) squares: S,
    /// The places at which it does not stick out to the right.
    within_width: S,
    /// Place 0, and the later ones at which it would overlap itself there.
    overlapping: S,
}

impl<S: Squares> Tile<S> {
    /// It is `None` if the shape is too large for any grid of this width with at most so many rows.
    fn new(shape: &Region, rows: usize, columns: usize) -> Option<Self> {
        let spare_columns =
            columns.checked_sub(shape.columns()).filter(|_| shape.rows() <= rows)?;
        let offsets = SmallVec::from_iter(
            shape.squares().map(|it| (it.row() * columns + it.column()) as u32),
        );
        let union = |set: &S, places: &mut dyn Iterator<Item = u32>| {
            places.fold(S::default(), |all, place| all.or(&set.later(place)))
        };
        let squares = union(&S::one(0), &mut offsets.iter().copied());
        let first_row = union(&S::one(0), &mut (0..=spare_columns as u32));
        let within_width = union(&first_row, &mut (0..rows).map(|row| (row * columns) as u32));
        let mut tile = Self { offsets, squares, within_width, overlapping: S::default() };
        tile.overlapping = tile.touching(&tile.squares);
        Some(tile)
    }

    #[inline(always)]
    pub(super) fn size(&self) -> u32 {
        self.offsets.len() as u32
    }

    /// Where it fits among the `free` squares.
    #[inline(always)]
    pub(super) fn places(&self, free: &S) -> S {
        self.offsets
            .iter()
            .fold(self.within_width.clone(), |places, &it| places.and(&free.earlier(it)))
    }

    /// The places, whether it fits there or not, at which it would use one of `squares`.
    #[inline(always)]
    pub(super) fn touching(&self, squares: &S) -> S {
        self.offsets.iter().fold(S::default(), |places, &it| places.or(&squares.earlier(it)))
    }

    /// The squares that it uses at any of `places`.
    #[inline(always)]
    pub(super) fn cover(&self, places: &S) -> S {
        self.offsets.iter().fold(S::default(), |squares, &it| squares.or(&places.later(it)))
    }

    /// For each of its squares, where that lies at each of `places`.
    #[inline(always)]
    pub(super) fn each_square(&self, places: S) -> impl Iterator<Item = S> {
        self.offsets.iter().map(move |&it| places.later(it))
    }

    /// Whether it fits anywhere that it overlaps its own image, when a grid of so many squares is given a half turn.
    pub(super) fn can_meet_its_image(&self, free: &S, grid_squares: u32) -> bool {
        self.places(free).indices().any(|place| {
            let image = |offset: &u32| (grid_squares - 1).checked_sub(2 * place + offset);
            self.offsets.iter().filter_map(image).any(|it| self.offsets.binary_search(&it).is_ok())
        })
    }

    /// Places among the `free` squares that do not overlap, taken greedily in reading order.
    #[inline(always)]
    pub(super) fn packing(&self, free: &S) -> S {
        let (mut open, mut taken) = (self.places(free), S::default());
        while let Some(place) = open.first() {
            taken = taken.or(&S::one(place));
            open = open.minus(&self.overlapping.later(place));
        }
        taken
    }
}

/// One player's tiles.
#[derive(Clone)]
pub(super) struct Tiles<S> {
    pub(super) tiles: Vec<Tile<S>>,
    /// The sizes of the smallest and the largest.
    pub(super) least_size: u32,
    pub(super) most_size: u32,
    /// Whether they are one unbroken row or column, whose greedy packing is the largest.
    pub(super) is_one_bar: bool,
}

impl<S: Squares> Tiles<S> {
    pub(super) fn new(shapes: &[Region], rows: usize, columns: usize) -> Self {
        let tiles =
            Vec::from_iter(shapes.iter().filter_map(|shape| Tile::new(shape, rows, columns)));
        let sizes = || tiles.iter().map(Tile::size);
        let is_bar = |shape: &Region| {
            shape.area() == shape.rows().max(shape.columns())
                && shape.rows().min(shape.columns()) == 1
        };
        Self {
            least_size: sizes().min().unwrap_or(1),
            most_size: sizes().max().unwrap_or(1),
            is_one_bar: matches!(shapes, [shape] if is_bar(shape)),
            tiles,
        }
    }

    /// The squares of each move.
    #[inline(always)]
    pub(super) fn moves(&self, free: S) -> impl Iterator<Item = S> {
        self.tiles.iter().flat_map(move |tile| {
            tile.places(&free).indices().map(|place| tile.squares.later(place))
        })
    }

    #[inline(always)]
    pub(super) fn cover(&self, free: &S) -> S {
        self.tiles
            .iter()
            .fold(S::default(), |cover, tile| cover.or(&tile.cover(&tile.places(free))))
    }

    #[inline(always)]
    pub(super) fn move_count(&self, free: &S) -> u32 {
        self.tiles.iter().map(|tile| tile.places(free).count()).sum()
    }

    /// The squares that some move uses, with what joins them.
    #[inline(always)]
    pub(super) fn parts(&self, free: &S) -> Parts<S> {
        let mut parts = Parts { live: S::default(), links: SmallVec::new() };
        for tile in &self.tiles {
            let places = tile.places(free);
            parts.live = parts.live.or(&tile.cover(&places));
            for pair in tile.offsets.windows(2) {
                let (distance, firsts) = (pair[1] - pair[0], places.later(pair[0]));
                match parts.links.iter_mut().find(|link| link.0 == distance) {
                    Some((_, known)) => *known = known.or(&firsts),
                    None => parts.links.push((distance, firsts)),
                }
            }
        }
        parts
    }
}

/// The sets of squares that chains of overlapping moves join.
pub(super) struct Parts<S> {
    live: S,
    /// A distance, and the squares that some move joins to the one that is so much later.
    links: SmallVec<[(u32, S); 6]>,
}

impl<S: Squares> Iterator for Parts<S> {
    type Item = S;

    #[inline(always)]
    fn next(&mut self) -> Option<S> {
        let mut part = S::one(self.live.first()?);
        let links = &self.links[..];
        loop {
            let before = part.clone();
            for (distance, firsts) in links {
                part = part.or(&part.and(firsts).later(*distance));
                part = part
                    .or(&part.and(firsts).later(*distance))
                    .or(&part.earlier(*distance).and(firsts));
            }
            if part == before || part == self.live {
                self.live = self.live.minus(&part);
                return Some(part);
            }
        }
    }
}
