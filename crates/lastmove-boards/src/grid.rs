//! Rectangular boards, with the splitting and symmetry that make a game on them fast.
//!
//! A [`Region`] is a set of free squares, and a [`Board`] also holds the players' pieces. Up to 64
//! squares they are bitboards that never allocate. Larger ones, up to [`MOST_SQUARES`], behave alike.
//!
//! As text, a grid is rows joined by `|` or by line breaks: `.` is empty, `#` blocked, `x` Left's
//! and `o` Right's. `RxC` is an empty grid of R rows and C columns.

// A square holds a code of one or two bits, and a grid keeps each bit in a plane of its own (`planes`). Up to 64
// squares a plane is one word (`packed`). A larger one is a list of words, which is split run by run (`loose`).

mod bits;
pub(crate) mod board;
mod chessboard;
mod loose;
pub(crate) mod motion;
mod packed;
mod planes;
pub(crate) mod region;
mod sets;
pub(crate) mod text;

use std::fmt;

pub use board::{Board, Cell};
pub use region::Region;

/// The most squares that a grid may have.
pub const MOST_SQUARES: usize = 4096;

/// A place on a grid. Row 0 is the top, and column 0 the left.
///
/// It prints as a spreadsheet's cell does, in lower case: `a1` is the top left, and `b1` beside it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Square {
    row: usize,
    column: usize,
}

impl Square {
    /// The square in this row and column.
    #[inline]
    pub const fn new(row: usize, column: usize) -> Self {
        Self { row, column }
    }

    /// The row, from 0.
    pub const fn row(self) -> usize {
        self.row
    }

    /// The column, from 0.
    pub const fn column(self) -> usize {
        self.column
    }

    /// The next square in a direction. It may be off the grid, where every square reads as blocked.
    #[inline]
    #[must_use]
    pub const fn step(self, direction: Direction) -> Self {
        Self {
            row: self.row.wrapping_add_signed(direction.down),
            column: self.column.wrapping_add_signed(direction.right),
        }
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", lastmove_core::internal::letters(self.column), self.row as u128 + 1)
    }
}

lastmove_core::debug_as_display!(Square);

/// One step across a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Direction {
    down: isize,
    right: isize,
}

impl Direction {
    /// Towards row 0.
    pub const UP: Self = Self::new(-1, 0);
    /// Away from row 0.
    pub const DOWN: Self = Self::new(1, 0);
    /// Towards column 0.
    pub const LEFT: Self = Self::new(0, -1);
    /// Away from column 0.
    pub const RIGHT: Self = Self::new(0, 1);
    /// The step that goes so many rows down and columns to the right.
    pub const fn new(down: isize, right: isize) -> Self {
        Self { down, right }
    }

    /// The step back.
    #[must_use]
    pub const fn reversed(self) -> Self {
        Self { down: self.down.wrapping_neg(), right: self.right.wrapping_neg() }
    }
}

/// Which squares count as neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Adjacency {
    /// The four that share a side.
    Sides,
    /// The eight that share a side or a corner.
    SidesAndCorners,
}

impl Adjacency {
    /// The steps to a square's neighbours.
    #[inline]
    pub const fn directions(self) -> &'static [Direction] {
        const fn to(down: isize, right: isize) -> Direction {
            Direction::new(down, right)
        }
        const ALL: &[Direction] =
            &[to(-1, 0), to(0, -1), to(0, 1), to(1, 0), to(-1, -1), to(-1, 1), to(1, -1), to(1, 1)];
        match self {
            Self::Sides => ALL.split_at(4).0,
            Self::SidesAndCorners => ALL,
        }
    }
}

/// The way that a domino lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Axis {
    /// In one column.
    Vertical,
    /// In one row.
    Horizontal,
}

/// The motions of a grid under which a game stays the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Symmetry {
    /// The two mirror images and the half turn, which keep rows as rows.
    Mirrors,
    /// Those, and the four that turn rows into columns.
    MirrorsAndTurns,
}
