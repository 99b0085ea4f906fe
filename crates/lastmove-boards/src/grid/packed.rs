//! Grids of at most 64 squares, as bitboards in reading order.

use std::{
    array,
    hash::{Hash, Hasher},
    num::NonZeroU64,
};

use lastmove_core::internal::set_bits;

use super::{Adjacency, Direction, chessboard::Chessboard};

/// Each square's code has one bit in each plane, and zero means blocked.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Packed<const N: usize> {
    pub(super) planes: [u64; N],
    /// The rows in the second byte, and the columns in the first. It is a whole word, since copying
    /// a position that was just written in smaller pieces stalls the processor.
    shape: NonZeroU64,
}

/// By the number of columns, the first square of every row.
const FIRST_COLUMN: [u64; 256] = {
    let mut masks = [0; 256];
    let mut columns = 1;
    while columns <= 64 {
        let mut index = 0;
        while index < 64 {
            masks[columns] |= 1 << index;
            index += columns;
        }
        columns += 1;
    }
    masks
};

/// `count` is from 1 to 64.
#[inline]
fn low_bits(count: u32) -> u64 {
    u64::MAX >> (64 - count)
}

impl<const N: usize> Packed<N> {
    #[inline]
    pub(super) fn new(rows: u32, columns: u32, planes: [u64; N]) -> Self {
        let shape = NonZeroU64::new((rows << 8 | columns).into()).unwrap_or(NonZeroU64::MIN);
        Self { planes, shape }
    }

    #[inline]
    pub(super) fn rows(&self) -> u32 {
        (self.shape.get() >> 8) as u32
    }

    #[inline]
    pub(super) fn columns(&self) -> u32 {
        (self.shape.get() as u8).into()
    }

    #[inline]
    fn first_column(&self) -> u64 {
        FIRST_COLUMN[self.columns() as usize]
    }

    #[inline]
    fn map(&self, plane: impl Fn(u64) -> u64) -> Self {
        Self { planes: array::from_fn(|index| plane(self.planes[index])), ..*self }
    }

    #[inline]
    pub(super) fn open(&self) -> u64 {
        self.planes.iter().fold(0, |open, plane| open | plane)
    }

    #[inline]
    pub(super) fn with_code(&self, code: u8) -> u64 {
        let all = low_bits(self.rows() * self.columns());
        (0..N).fold(all, |found, index| {
            found & if code >> index & 1 == 1 { self.planes[index] } else { !self.planes[index] }
        })
    }

    #[inline(always)]
    pub(super) fn has_shape_of<const M: usize>(&self, other: &Packed<M>) -> bool {
        self.shape == other.shape
    }

    /// The same grid with other planes, cut down to its squares.
    #[inline(always)]
    pub(super) fn with_planes<const M: usize>(&self, planes: [u64; M]) -> Packed<M> {
        Packed { planes, shape: self.shape }.only(low_bits(self.rows() * self.columns()))
    }

    /// The squares of a row, if there is one with this index.
    #[inline(always)]
    pub(super) fn row(&self, row: usize) -> u64 {
        if row < self.rows() as usize {
            low_bits(self.columns()) << (row as u32 * self.columns())
        } else {
            0
        }
    }

    #[inline(always)]
    pub(super) fn shifted(&self, Direction { down, right }: Direction) -> Self {
        let (rows, columns) = (self.rows() as usize, self.columns() as usize);
        if down.unsigned_abs() >= rows || right.unsigned_abs() >= columns {
            return self.only(0);
        }
        let staying =
            self.first_column().wrapping_mul(low_bits((columns - right.unsigned_abs()) as u32));
        let (mut planes, distance) = (self.planes, down.unsigned_abs() * columns);
        for plane in &mut planes {
            let across =
                if right >= 0 { (*plane & staying) << right } else { *plane >> -right & staying };
            *plane = if down >= 0 { across << distance } else { across >> distance };
        }
        self.with_planes(planes)
    }

    #[inline]
    pub(super) fn half_turned(&self) -> Self {
        self.map(|plane| plane.reverse_bits() >> (64 - self.rows() * self.columns()))
    }

    /// The mirror image from left to right.
    #[inline]
    pub(super) fn mirrored(&self) -> Self {
        let columns = self.columns();
        // Columns change places in pairs, from the outside in.
        (0..columns / 2).fold(*self, |image, column| {
            let (line, distance) = (self.first_column() << column, columns - 1 - 2 * column);
            image.map(|plane| {
                let differing = (plane ^ plane >> distance) & line;
                plane ^ differing ^ differing << distance
            })
        })
    }

    /// From the top: a marking bit, the planes, and the number of columns. That takes 4 bits if it is below 16, and
    /// otherwise 7 more.
    #[inline(always)]
    pub(super) fn number(&self) -> Option<u128> {
        let (area, columns) = (self.rows() * self.columns(), self.columns());
        let (width, bits) = if columns < 16 { (columns, 4) } else { (columns << 4, 11) };
        let planes = || {
            self.planes.iter().fold(1, |number: u128, &plane| number << area | u128::from(plane))
        };
        (N as u32 * area + bits < u128::BITS).then(|| planes() << bits | u128::from(width))
    }

    #[inline(always)]
    pub(super) fn from_number(number: u128) -> Option<Self> {
        let (columns, planes) = match number as u32 & 15 {
            0 => (number as u32 >> 4 & 127, number >> 11),
            columns => (columns, number >> 4),
        };
        let area = planes.checked_ilog2()? / N as u32;
        let rows = area.checked_div(columns).filter(|&rows| rows > 0 && area <= 64)?;
        let plane = |index: usize| {
            (planes >> ((N - 1 - index) as u32 * area)) as u64 & low_bits(rows * columns)
        };
        Some(Self::new(rows, columns, array::from_fn(plane)))
            .filter(|grid| grid.number() == Some(number))
    }

    /// Blocks everything but `squares`.
    #[inline]
    pub(super) fn only(&self, squares: u64) -> Self {
        self.map(|plane| plane & squares)
    }

    /// The squares just to the left of these.
    #[inline]
    pub(super) fn left_of(&self, squares: u64) -> u64 {
        (squares & !self.first_column()) >> 1
    }

    /// Some may be below the last row.
    #[inline]
    pub(super) fn right_of(&self, squares: u64) -> u64 {
        squares << 1 & !self.first_column()
    }

    /// Some may be below the last row.
    #[inline]
    pub(super) fn below(&self, squares: u64) -> u64 {
        squares << (self.columns() - 1) << 1
    }

    #[inline]
    fn beside(&self, squares: u64) -> u64 {
        self.left_of(squares) | self.right_of(squares)
    }

    #[inline]
    pub(super) fn above(&self, squares: u64) -> u64 {
        squares >> (self.columns() - 1) >> 1
    }

    /// The squares that touch one of these. Some may be below the last row.
    #[inline]
    pub(super) fn around(&self, squares: u64, adjacency: Adjacency) -> u64 {
        let beside = self.beside(squares);
        let band = if adjacency == Adjacency::Sides { squares } else { squares | beside };
        beside | self.above(band) | self.below(band)
    }

    /// The squares that a chess queen on `from` can reach by moving through `empty` ones.
    #[inline(always)]
    pub(super) fn queen_moves(&self, from: u64, empty: u64) -> u64 {
        let mut reached = 0;
        // The furthest square so far in each direction, clockwise from straight up.
        let mut tips = [from; 8];
        loop {
            tips = [
                self.above(tips[0]),
                self.above(self.right_of(tips[1])),
                self.right_of(tips[2]),
                self.below(self.right_of(tips[3])),
                self.below(tips[4]),
                self.below(self.left_of(tips[5])),
                self.left_of(tips[6]),
                self.above(self.left_of(tips[7])),
            ];
            tips.iter_mut().for_each(|tip| *tip &= empty);
            match tips.iter().fold(0, |all, tip| all | tip) {
                0 => return reached,
                new => reached |= new,
            }
        }
    }

    /// Takes the first connected piece out of the grid.
    #[inline(always)]
    pub(super) fn take_piece(&mut self, adjacency: Adjacency) -> Option<Self> {
        let open = self.open();
        let mut piece = open & open.wrapping_neg();
        if piece == 0 {
            return None;
        }
        loop {
            // Two steps a round halve the rounds, and with them the mispredicted exits.
            let grown = piece | self.around(piece, adjacency) & open;
            piece = grown | self.around(grown, adjacency) & open;
            if piece == grown || piece == open {
                break;
            }
        }
        let taken = self.only(piece);
        *self = self.only(!piece);
        Some(taken)
    }

    /// The smallest rectangle that holds the open squares.
    #[inline]
    pub(super) fn cropped(&self) -> Self {
        let open = self.open();
        let width = self.columns();
        if open == 0 {
            return Self::new(1, 1, [0; N]);
        }
        let skipped = open.trailing_zeros() / width * width;
        let rows = (63 - (open >> skipped).leading_zeros()) / width + 1;
        let raised = Self::new(rows, width, self.map(|plane| plane >> skipped).planes);
        let open = open >> skipped;
        if open & self.first_column() != 0 && open >> (width - 1) & self.first_column() != 0 {
            return raised;
        }
        let used = (0..rows).fold(0, |used, row| used | open >> (row * width)) & low_bits(width);
        let left = used.trailing_zeros();
        let columns = 64 - used.leading_zeros() - left;
        let narrowed = raised.map(|plane| {
            (0..rows).fold(0, |packed, row| {
                packed | (plane >> (row * width + left) & low_bits(columns)) << (row * columns)
            })
        });
        Self::new(rows, columns, narrowed.planes)
    }

    /// The least of the grid, its two mirror images and its half turn.
    #[inline]
    pub(super) fn least_mirror_image(&self) -> Self {
        let (rows, columns) = (self.rows(), self.columns());
        // Either mirror will do, since the half turn of one is the other. Take the shorter loop.
        let (lines, stride, line) = if rows <= columns {
            (rows, columns, low_bits(columns))
        } else {
            (columns, 1, self.first_column())
        };
        let mirrored = self.map(|plane| {
            (0..lines).fold(0, |image, index| {
                image | (plane >> (index * stride) & line) << ((lines - 1 - index) * stride)
            })
        });
        Self {
            planes: lesser(
                lesser(self.planes, mirrored.planes),
                lesser(self.half_turned().planes, mirrored.half_turned().planes),
            ),
            ..*self
        }
    }

    #[inline]
    pub(super) fn transposed(&self) -> Self {
        let (rows, columns) = (self.rows(), self.columns());
        if let Some(board) = Chessboard::holding(self) {
            return board.transposed().corner(columns, rows);
        }
        let turned = self.map(|plane| {
            set_bits(plane)
                .fold(0, |image, index| image | 1 << (index % columns * rows + index / columns))
        });
        Self::new(columns, rows, turned.planes)
    }
}

/// The lesser of two grids of up to two planes, found without a branch.
#[inline(always)]
pub(super) fn lesser<const N: usize>(a: [u64; N], b: [u64; N]) -> [u64; N] {
    let key =
        |planes: [u64; N]| planes.iter().fold(0, |key: u128, &plane| key << 64 | u128::from(plane));
    std::hint::select_unpredictable(key(a) <= key(b), a, b)
}

impl<const N: usize> Hash for Packed<N> {
    #[inline(always)]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        // A search knows a move by the exclusive-or of these words, in which the planes must not cancel.
        (0..N)
            .for_each(|index| hasher.write_u64(self.planes[index].rotate_left(29 * index as u32)));
        hasher.write_u8(self.columns() as u8);
    }
}
