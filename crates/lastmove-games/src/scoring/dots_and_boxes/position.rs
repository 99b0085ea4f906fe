//! The lines of a Dots and Boxes board, as bits.
//!
//! Dots are numbered row by row. A line has the number of its left or upper dot, and a box that of its
//! top left dot. So a shift by one moves a set of them sideways, and a shift by the width moves it a row.

use std::iter;

use crate::SetupError;

const MOST_DOTS: usize = 64;

/// A set of lines.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Lines {
    pub(super) across: u64,
    pub(super) down: u64,
}

/// Each set bit by itself, from the lowest up.
#[inline]
pub(super) fn single_bits(mut bits: u64) -> impl Iterator<Item = u64> {
    iter::from_fn(move || {
        let lowest = bits & bits.wrapping_neg();
        bits ^= lowest;
        (lowest != 0).then_some(lowest)
    })
}

impl Lines {
    pub(super) const NONE: Self = Self { across: 0, down: 0 };
    pub(super) const ALL: Self = Self { across: u64::MAX, down: u64::MAX };

    #[inline]
    pub(super) fn without(self, other: Self) -> Self {
        Self { across: self.across & !other.across, down: self.down & !other.down }
    }

    #[inline]
    pub(super) fn among(self, other: Self) -> Self {
        Self { across: self.across & other.across, down: self.down & other.down }
    }

    #[inline]
    pub(super) fn count(self) -> u32 {
        self.across.count_ones() + self.down.count_ones()
    }

    /// Each line by itself.
    #[inline]
    pub(super) fn each(self) -> impl Iterator<Item = Self> {
        let across = single_bits(self.across).map(|across| Self { across, down: 0 });
        across.chain(single_bits(self.down).map(|down| Self { across: 0, down }))
    }
}

/// The lines drawn on a [`DotsAndBoxes`](super::DotsAndBoxes) board of up to 64 dots, such as 7×7 boxes.
/// Who took the finished boxes is no part of it.
///
/// Its text is the rows and columns of boxes, and then any lines.
///
/// ```
/// use lastmove_games::DotsAndBoxesPosition;
///
/// let position: DotsAndBoxesPosition = "2x3; b2-b1, a1-b1".parse()?;
/// assert_eq!(position.to_string(), "2x3;a1-b1,b1-b2");
/// assert_eq!([position.rows(), position.columns()], [2, 3]);
/// # Ok::<(), lastmove_games::SetupError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct DotsAndBoxesPosition {
    pub(super) drawn: Lines,
    /// Every box of the board, which also gives its size.
    boxes: std::num::NonZeroU64,
}

impl DotsAndBoxesPosition {
    /// A board of `rows` by `columns` boxes, with no lines.
    ///
    /// # Errors
    /// If it has no box, or more than 64 dots.
    pub fn empty(rows: usize, columns: usize) -> Result<Self, SetupError> {
        let fault = || {
            SetupError::new(format!("a board has at least one box, and at most {MOST_DOTS} dots"))
        };
        if rows.saturating_add(1).saturating_mul(columns.saturating_add(1)) > MOST_DOTS || rows == 0
        {
            return Err(fault());
        }
        let boxes: u64 = (0..rows).map(|row| ((1 << columns) - 1) << (row * (columns + 1))).sum();
        Ok(Self { drawn: Lines::NONE, boxes: boxes.try_into().map_err(|_| fault())? })
    }

    /// The rows of boxes.
    #[inline]
    pub fn rows(&self) -> usize {
        (self.boxes.ilog2() + 2) as usize / self.width()
    }

    /// The columns of boxes.
    #[inline]
    pub fn columns(&self) -> usize {
        self.boxes.get().trailing_ones() as usize
    }

    /// The dots in a row.
    #[inline]
    pub(super) fn width(&self) -> usize {
        self.columns() + 1
    }

    #[inline]
    pub(super) fn with(&self, lines: Lines) -> Self {
        let drawn =
            Lines { across: self.drawn.across | lines.across, down: self.drawn.down | lines.down };
        Self { drawn, ..*self }
    }

    #[inline]
    pub(super) fn with_only(&self, drawn: Lines) -> Self {
        Self { drawn, ..*self }
    }

    #[inline]
    fn sides(&self, boxes: u64) -> Lines {
        Lines { across: boxes | boxes << self.width(), down: boxes | boxes << 1 }
    }

    #[inline]
    pub(super) fn missing_sides(&self, boxes: u64) -> Lines {
        self.sides(boxes).without(self.drawn)
    }

    #[inline]
    pub(super) fn free_lines(&self) -> Lines {
        self.missing_sides(self.boxes.get())
    }

    /// The boxes that have any of `lines` as their top, as their bottom, as their left and as their right.
    #[inline]
    fn boxes_by_side(&self, Lines { across, down }: Lines) -> [u64; 4] {
        [across, across >> self.width(), down, down >> 1].map(|boxes| boxes & self.boxes.get())
    }

    #[inline]
    pub(super) fn boxes_beside(&self, line: Lines) -> impl Iterator<Item = u64> + use<> {
        let [top, bottom, left, right] = self.boxes_by_side(line);
        single_bits(top | bottom | left | right)
    }

    #[inline]
    pub(super) fn boxes_left(&self) -> i32 {
        let [top, bottom, left, right] = self.boxes_by_side(self.drawn);
        (self.boxes.get() & !(top & bottom & left & right)).count_ones() as i32
    }

    #[inline]
    pub(super) fn boxes_with_three_sides(&self) -> impl Iterator<Item = u64> {
        let [top, bottom, left, right] = self.boxes_by_side(self.drawn);
        single_bits((top & bottom & (left ^ right)) | (left & right & (top ^ bottom)))
    }

    /// The sides of the boxes that have at least two drawn.
    #[inline]
    pub(super) fn sides_of_boxes_with_two(&self) -> Lines {
        let [top, bottom, left, right] = self.boxes_by_side(self.drawn);
        self.sides((top & bottom) | (left & right) | ((top | bottom) & (left | right)))
    }
}
