//! A board in one wide word, as the player who plays along its rows sees it.

use lastmove_core::internal::set_bits;

use crate::grid::{Region, Square};

/// A number has so many bits for each of the rows and the columns, below the squares.
const SIDE_BITS: u32 = 5;
const MOST_SIDE: usize = (1 << SIDE_BITS) - 1;
const MOST_BITS: usize = 128 - 2 * SIDE_BITS as usize;

const EVEN: u128 = u128::MAX / 3;

/// The free squares, row by row. Each row ends in a blocked square, so that no run goes round the end.
#[derive(Clone, Copy)]
pub(super) struct Field {
    pub(super) free: u128,
    pub(super) rows: u8,
    pub(super) columns: u8,
}

#[inline(always)]
pub(super) fn count(squares: u128) -> i32 {
    squares.count_ones() as i32
}

/// The left squares of the dominoes that fill each run of `squares` from its left end.
#[inline(always)]
pub(super) fn pairs(squares: u128) -> u128 {
    let starts = squares & !(squares << 1);
    // Adding a run's first square carries through the run, and clears it.
    let from_even = squares & !squares.wrapping_add(starts & EVEN);
    squares & !(from_even ^ EVEN) & squares >> 1
}

impl Field {
    /// `None` if it does not fit both ways round.
    pub(super) fn of(region: &Region) -> Option<Self> {
        let region = region.clone().without_lone_squares().cropped();
        let [rows, columns] = [region.rows(), region.columns()];
        if rows.max(columns) > MOST_SIDE || rows * columns + rows.max(columns) > MOST_BITS {
            return None;
        }
        let bit = |square: Square| 1 << (square.row() * (columns + 1) + square.column());
        Some(Self {
            free: region.squares().map(bit).sum(),
            rows: rows as u8,
            columns: columns as u8,
        })
    }

    pub(super) fn region(self) -> Option<Region> {
        let is_free = |square: Square| self.line(square.row() as u8) >> square.column() & 1 == 1;
        let [rows, columns] = [self.rows, self.columns].map(|side| usize::from(side.max(1)));
        (rows * (columns + 1) <= MOST_BITS).then(|| Region::from_fn(rows, columns, is_free).ok())?
    }

    #[inline(always)]
    pub(super) fn from_number(number: u128) -> Self {
        let side = |shift: u32| (number >> shift) as u8 & MOST_SIDE as u8;
        Self { free: number >> (2 * SIDE_BITS), rows: side(SIDE_BITS), columns: side(0) }
    }

    /// The same for all its mirror images, whatever lone squares it has. It keeps its frame, even where a
    /// row at the edge is full, so that the order of moves stays the same.
    #[inline(always)]
    pub(super) fn number(self) -> u128 {
        let beside = self.free << 1 | self.free >> 1 | self.touching(self.free);
        let field = Self { free: self.free & beside, ..self };
        let rows = (0..self.rows).map(|row| u128::from(field.line(row)));
        let mirrored =
            Self { free: rows.fold(0, |image, row| image << self.stride() | row), ..self };
        let least = field
            .free
            .min(field.half_turned().free)
            .min(mirrored.free)
            .min(mirrored.half_turned().free);
        (least << SIDE_BITS | u128::from(self.rows)) << SIDE_BITS | u128::from(self.columns)
    }

    #[inline(always)]
    pub(super) fn stride(self) -> u32 {
        // The mask tells the compiler that no shift is longer than a word.
        (u32::from(self.columns) + 1) & 63
    }

    #[inline(always)]
    pub(super) fn line(self, row: u8) -> u64 {
        (self.free >> (u32::from(row) * self.stride())) as u64 & ((1 << self.columns) - 1)
    }

    /// The squares just above or just below any of `squares`.
    #[inline(always)]
    pub(super) fn touching(self, squares: u128) -> u128 {
        squares << self.stride() | squares >> self.stride()
    }

    /// The free squares that the opponent can never cover.
    #[inline(always)]
    pub(super) fn sheltered(self) -> u128 {
        self.free & !self.touching(self.free)
    }

    #[inline(always)]
    pub(super) fn half_turned(self) -> Self {
        let unused = 129 - u32::from(self.rows) * self.stride();
        Self { free: self.free.reverse_bits().checked_shr(unused).unwrap_or(0), ..self }
    }

    #[inline(always)]
    pub(super) fn transposed(self) -> Self {
        let mut turned = Self { free: 0, rows: self.columns, columns: self.rows };
        let mut lines = [0u64; MOST_SIDE + 1];
        for row in 0..self.rows {
            set_bits(self.line(row))
                .for_each(|column| lines[column as usize & MOST_SIDE] |= 1 << row);
        }
        for &line in lines[..usize::from(self.columns)].iter().rev() {
            turned.free = turned.free << turned.stride() | u128::from(line);
        }
        turned
    }

    #[inline(always)]
    fn without(self, domino: u128, row: u8, column: u8) -> Self {
        let shift = u32::from(row) * self.stride() + u32::from(column);
        Self { free: self.free & !(domino << shift), ..self }
    }

    /// After a domino on this square and the one to its right.
    #[inline(always)]
    pub(super) fn without_along(self, row: u8, column: u8) -> Self {
        self.without(0b11, row, column)
    }

    /// After a domino on this square and the one below it.
    #[inline(always)]
    pub(super) fn without_across(self, row: u8, column: u8) -> Self {
        self.without(1 | 1 << self.stride(), row, column)
    }

    /// The squares that lie in some free block of two by two.
    pub(super) fn area_in_blocks(self) -> usize {
        let lefts = self.free & self.free >> 1;
        let corners = lefts & lefts >> self.stride();
        let tops = corners | corners << 1;
        (tops | tops << self.stride()).count_ones() as usize
    }
}
