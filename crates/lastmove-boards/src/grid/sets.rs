//! A region as a set of squares, which shifts and combines. Up to 64 squares, each of these is a few instructions.

use std::ops::{BitAnd, BitOr, Sub};

use super::{Direction, Region, Square, packed::Packed, planes::Planes};

impl Region {
    /// Whether it has no free square.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.bits().map_or_else(|| self.area() == 0, |bits| bits == 0)
    }

    /// Every free square moved by one step. Those that leave the grid are lost.
    ///
    /// With `&`, `|` and `-`, this finds the moves of all pieces at once. Their result has the grid of the first operand.
    ///
    /// ```
    /// use lastmove_boards::grid::{Board, Cell, Direction};
    /// use lastmove_core::Player;
    ///
    /// let board: Board = "o..|xx.".parse()?;
    /// let ahead = board.region(Cell::Piece(Player::Left)).shifted(Direction::UP);
    /// assert_eq!((ahead & board.region(Cell::Empty)).to_string(), "#.#|###");
    /// # Ok::<(), lastmove_boards::SetupError>(())
    /// ```
    #[inline(always)]
    #[must_use]
    pub fn shifted(&self, direction: Direction) -> Self {
        match &self.0 {
            Planes::Packed(grid) => Self(Planes::Packed(grid.shifted(direction))),
            Planes::Loose(_) => {
                self.with_each(&|square| self.contains(square.step(direction.reversed())))
            }
        }
    }

    /// The free squares in one row.
    #[inline(always)]
    #[must_use]
    pub fn in_row(&self, row: usize) -> Self {
        match &self.0 {
            Planes::Packed(grid) => Self(Planes::Packed(grid.only(grid.row(row)))),
            Planes::Loose(_) => self.filter(|square| square.row == row),
        }
    }

    /// The same grid, in which the free squares are these [`bits`](Self::bits). Any beyond the grid are ignored.
    #[inline(always)]
    #[must_use]
    pub fn with_bits(&self, bits: u64) -> Self {
        match &self.0 {
            Planes::Packed(grid) => Self(Planes::Packed(grid.with_planes([bits]))),
            Planes::Loose(_) => self.with_indices(&|index| index < 64 && bits >> index & 1 == 1),
        }
    }

    /// The same grid, with the squares whose indices in reading order `is_free` picks.
    pub(crate) fn with_indices(&self, is_free: &dyn Fn(usize) -> bool) -> Self {
        self.with_each(&|square| is_free(square.row * self.columns() + square.column))
    }

    #[cold]
    fn with_each(&self, is_free: &dyn Fn(Square) -> bool) -> Self {
        Self::from_fn(self.rows(), self.columns(), is_free).expect("the size is that of a region")
    }

    /// `combine` is given the bits of both sets, or one square of each.
    #[inline(always)]
    fn combined(&self, other: &Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        match (&self.0, &other.0) {
            (Planes::Packed(own), Planes::Packed(others)) if own.has_shape_of(others) => {
                let bits = combine(own.open(), others.open());
                Self(Planes::Packed(Packed::new(own.rows(), own.columns(), [bits])))
            }
            _ => self
                .with_each(&|it| combine(self.contains(it).into(), other.contains(it).into()) == 1),
        }
    }
}

/// Implements an operator for regions and for references to them.
macro_rules! set_operator {
    ($operator:ident, $method:ident, $combine:expr) => {
        set_operator!($operator, $method, $combine; (Region, Region), (Region, &Region), (&Region, Region), (&Region, &Region));
    };
    ($operator:ident, $method:ident, $combine:expr; $(($first:ty, $second:ty)),*) => {$(
        impl $operator<$second> for $first {
            type Output = Region;

            #[inline(always)]
            fn $method(self, other: $second) -> Region {
                self.combined(&other, $combine)
            }
        }
    )*};
}

set_operator!(BitAnd, bitand, |own, others| own & others);
set_operator!(BitOr, bitor, |own, others| own | others);
set_operator!(Sub, sub, |own, others| own & !others);
