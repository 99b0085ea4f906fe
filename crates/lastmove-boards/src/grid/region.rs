//! A set of free squares.

use either::Either;
use lastmove_core::internal::set_bits;

use super::{
    Adjacency, Axis, Direction, Square, loose::Loose, packed::Packed, planes::Planes,
    text::grid_basics,
};
use crate::SetupError;

const FREE: u8 = 1;
const BLOCKED: u8 = 0;

/// A rectangle in which each square is free or blocked.
///
/// ```
/// use lastmove_boards::grid::{Adjacency, Region, Square, Symmetry};
///
/// let region = Region::rectangle(1, 5)?.without(Square::new(0, 2));
/// assert_eq!(region.to_string(), "..#..");
///
/// let pieces: Vec<_> = region.into_components(Adjacency::Sides).map(|piece| piece.least_image(Symmetry::Mirrors)).collect();
/// assert_eq!(pieces, ["..".parse()?, "..".parse()?]);
/// # Ok::<(), lastmove_boards::SetupError>(())
/// ```
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Region(pub(super) Planes<1>);

grid_basics!(Region);

impl Region {
    /// A rectangle with every square free.
    ///
    /// # Errors
    /// If it has no squares, or more than [`MOST_SQUARES`](super::MOST_SQUARES).
    pub fn rectangle(rows: usize, columns: usize) -> Result<Self, SetupError> {
        Self::from_fn(rows, columns, |_| true)
    }

    /// A rectangle with the squares that `is_free` picks.
    ///
    /// # Errors
    /// As for [`rectangle`](Self::rectangle).
    pub fn from_fn(
        rows: usize,
        columns: usize,
        is_free: impl Fn(Square) -> bool,
    ) -> Result<Self, SetupError> {
        Planes::from_fn(rows, columns, |square| is_free(square).into()).map(Self)
    }

    /// Each row has a bit for each column, the lowest for the first.
    #[doc(hidden)]
    #[inline(always)]
    pub fn from_rows(rows: impl ExactSizeIterator<Item = u64>, columns: usize) -> Self {
        let count = rows.len();
        if count * columns > 64 {
            let rows = Vec::from_iter(rows);
            let code = |square: Square| (rows[square.row] >> square.column & 1) as u8;
            return Self(Loose::from_fn(count, columns, code).into());
        }
        let bits = rows.enumerate().fold(0, |bits, (index, row)| bits | row << (index * columns));
        Self(Planes::Packed(Packed::new(count as u32, columns as u32, [bits])))
    }

    /// Whether `square` is on the grid and free.
    #[inline]
    pub fn contains(&self, square: Square) -> bool {
        self.0.code(square) == FREE
    }

    /// The number of free squares.
    #[inline]
    pub fn area(&self) -> usize {
        self.0.count(FREE)
    }

    /// The free squares, in reading order.
    #[inline]
    pub fn squares(&self) -> impl Iterator<Item = Square> {
        self.0.squares_with(FREE)
    }

    /// The same, from a region that is not kept.
    #[inline(always)]
    pub fn into_squares(self) -> impl Iterator<Item = Square> {
        let columns = self.columns() as u32;
        match self.bits() {
            Some(bits) => Either::Left(
                set_bits(bits)
                    .map(move |it| Square::new((it / columns) as usize, (it % columns) as usize)),
            ),
            None => Either::Right(Vec::from_iter(self.squares()).into_iter()),
        }
    }

    /// The same region with `square` blocked.
    #[inline]
    #[must_use]
    pub fn without(mut self, square: Square) -> Self {
        self.0.set(square, BLOCKED);
        self
    }

    /// The same region with only the free squares that `keep` picks.
    #[inline]
    #[must_use]
    pub fn filter(&self, keep: impl Fn(Square) -> bool) -> Self {
        self.squares().filter(|&square| !keep(square)).fold(self.clone(), Self::without)
    }

    /// The free squares as bits in reading order, the first lowest, if the grid has at most 64.
    #[inline]
    pub fn bits(&self) -> Option<u64> {
        if let Planes::Packed(grid) = self.0 { Some(grid.open()) } else { None }
    }

    /// The region as a bitboard, if it has at most 64 squares.
    #[doc(hidden)]
    #[inline]
    pub fn small(&self) -> Option<SmallRegion> {
        if let Planes::Packed(grid) = self.0 { Some(SmallRegion(grid)) } else { None }
    }

    /// A name for a move that leaves `after`: the squares that it uses, such as `a1-a2`.
    pub fn name_of_removal(&self, after: &Self) -> String {
        super::text::joined(self.squares().filter(|&square| !after.contains(square)))
    }

    /// How many ways there are to lay a domino.
    #[doc(hidden)]
    #[inline]
    pub fn domino_count(&self, axis: Axis) -> u32 {
        match &self.0 {
            Planes::Packed(grid) => SmallRegion(*grid).domino_firsts(axis).count_ones(),
            Planes::Loose(grid) => grid.domino_count(axis),
        }
    }

    /// The free squares that are in no free 2×2 block. They are not counted on a large grid.
    #[doc(hidden)]
    #[inline]
    pub fn thin_area(&self) -> u32 {
        let Planes::Packed(grid) = self.0 else { return 0 };
        let pairs = grid.open() & grid.left_of(grid.open());
        let corners = pairs & grid.above(pairs);
        let tops = corners | corners << 1;
        (grid.open() & !(tops | grid.below(tops))).count_ones()
    }

    /// What is left after each way to cover two free squares with a domino, in reading order.
    #[inline]
    pub fn after_each_domino(&self, axis: Axis) -> impl Iterator<Item = Self> {
        let Some(small) = self.small() else {
            return Either::Right(self.after_each_domino_by_squares(axis));
        };
        let domino = 1 | 1 << small.step(axis);
        let firsts = set_bits(small.domino_firsts(axis));
        Either::Left(firsts.map(move |first| small.only(!(domino << first))))
    }

    fn after_each_domino_by_squares(&self, axis: Axis) -> impl Iterator<Item = Self> {
        let direction = if axis == Axis::Vertical { Direction::DOWN } else { Direction::RIGHT };
        let firsts = self.squares().filter(move |square| self.contains(square.step(direction)));
        firsts.map(move |first| self.clone().without(first).without(first.step(direction)))
    }

    /// The same region without the free squares that share no side with another.
    #[inline]
    #[must_use]
    pub fn without_lone_squares(self) -> Self {
        Self(match self.0 {
            Planes::Packed(grid) => {
                Planes::Packed(grid.only(grid.around(grid.open(), Adjacency::Sides)))
            }
            Planes::Loose(grid) => Planes::Loose(grid.without_lone_squares()),
        })
    }

    /// Drops lone squares, and all but one of the dead ends at any square. A domino on one dead end
    /// cuts off the others, so in Cram they are one move.
    #[doc(hidden)]
    #[inline(always)]
    pub fn without_twin_leaves(self) -> Self {
        let Planes::Packed(grid) = self.0 else { return self.without_lone_squares() };
        let open = grid.open();
        let (up, down) = (|squares| grid.above(squares), |squares| grid.below(squares));
        let (left, right) = (|squares| grid.left_of(squares), |squares| grid.right_of(squares));
        // By the side on which they have a free neighbour.
        let [north, south, west, east] =
            [down(open), up(open), right(open), left(open)].map(|side| side & open);
        let (upright, level) = (north | south, west | east);
        let mut hubs = up(north & !south & !level);
        let mut twins = up(hubs) & south & !north & !level;
        hubs |= down(south & !north & !level);
        twins |= right(hubs) & west & !east & !upright;
        hubs |= left(west & !east & !upright);
        twins |= left(hubs) & east & !west & !upright;
        Self(Planes::Packed(grid.only((upright | level) & !twins)))
    }

    /// The connected sets of free squares. A component need not keep its place.
    #[inline]
    pub fn into_components(self, adjacency: Adjacency) -> impl Iterator<Item = Self> {
        self.0.into_components(adjacency).map(Self)
    }
}

#[test]
fn dominoes_are_counted_as_they_are_listed() {
    let mut random = fastrand::Rng::with_seed(27);
    for (rows, columns) in [(1, 65), (65, 1), (9, 9), (2, 64), (3, 130), (70, 2), (5, 5)].repeat(20)
    {
        let is_free = Vec::from_iter((0..rows * columns).map(|_| random.u8(..4) > 0));
        let region =
            Region::from_fn(rows, columns, |it| is_free[it.row * columns + it.column]).unwrap();
        for axis in [Axis::Vertical, Axis::Horizontal] {
            assert_eq!(region.domino_count(axis) as usize, region.after_each_domino(axis).count());
        }
    }
}

/// A region of at most 64 squares, whose squares are bits in reading order.
#[allow(missing_debug_implementations, reason = "it only lives inside a loop over moves")]
#[derive(Clone, Copy)]
pub struct SmallRegion(Packed<1>);

impl SmallRegion {
    /// How many bits lie from a domino's first square to its second, if one fits.
    #[inline]
    pub fn step(self, axis: Axis) -> u32 {
        if axis == Axis::Vertical { self.0.columns() % 64 } else { 1 }
    }

    /// The first square of each place for a domino.
    #[inline]
    pub fn domino_firsts(self, axis: Axis) -> u64 {
        let open = self.0.open();
        open & if axis == Axis::Vertical { self.0.above(open) } else { self.0.left_of(open) }
    }

    /// Blocks everything but `squares`.
    #[inline]
    pub fn only(self, squares: u64) -> Region {
        Region(Planes::Packed(self.0.only(squares)))
    }
}
