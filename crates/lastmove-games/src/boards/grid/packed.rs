//! Grids of at most 64 squares, as bitboards in reading order.

use std::{
    array,
    hash::{Hash, Hasher},
    num::NonZeroU8,
};

pub(crate) use lastmove_core::internal::set_bits;

use super::Adjacency;

/// Each square's code has one bit in each plane, and zero means blocked.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Packed<const N: usize> {
    pub(super) planes: [u64; N],
    rows: u8,
    columns: NonZeroU8,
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
        Self {
            planes,
            rows: rows as u8,
            columns: NonZeroU8::new(columns as u8).unwrap_or(NonZeroU8::MIN),
        }
    }

    #[inline]
    pub(super) fn rows(&self) -> u32 {
        self.rows.into()
    }

    #[inline]
    pub(super) fn columns(&self) -> u32 {
        self.columns.get().into()
    }

    #[inline]
    fn first_column(&self) -> u64 {
        FIRST_COLUMN[usize::from(self.columns.get())]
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
        let raised = Self { rows: rows as u8, ..self.map(|plane| plane >> skipped) };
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
        let half_turn =
            |grid: &Self| grid.map(|plane| plane.reverse_bits() >> (64 - rows * columns)).planes;
        let least = |a: [u64; N], b: [u64; N]| if key(a) <= key(b) { a } else { b };
        Self {
            planes: least(
                least(self.planes, mirrored.planes),
                least(half_turn(self), half_turn(&mirrored)),
            ),
            ..*self
        }
    }

    #[inline]
    pub(super) fn transposed(&self) -> Self {
        let (rows, columns) = (self.rows(), self.columns());
        let turned = self.map(|plane| {
            if rows.max(columns) <= 8 {
                let bytes = restride(plane, rows, columns, columns, 8);
                return restride(transposed_bytes(bytes), columns, rows, 8, rows);
            }
            set_bits(plane)
                .fold(0, |image, index| image | 1 << (index % columns * rows + index / columns))
        });
        Self::new(columns, rows, turned.planes)
    }
}

/// Moves lines of `length` bits from one spacing to another.
#[inline]
fn restride(bits: u64, lines: u32, length: u32, from: u32, to: u32) -> u64 {
    (0..lines)
        .fold(0, |moved, line| moved | (bits >> (line * from) & low_bits(length)) << (line * to))
}

/// Transposes an 8×8 grid by exchanging ever larger blocks across the diagonal.
#[inline]
fn transposed_bytes(bits: u64) -> u64 {
    const BLOCKS: [(u32, u64); 3] =
        [(7, 0x00AA_00AA_00AA_00AA), (14, 0x0000_CCCC_0000_CCCC), (28, 0x0000_0000_F0F0_F0F0)];
    BLOCKS.into_iter().fold(bits, |bits, (distance, upper)| {
        let differing = (bits ^ bits >> distance) & upper;
        bits ^ differing ^ differing << distance
    })
}

/// Orders up to two planes without a branch.
#[inline]
fn key<const N: usize>(planes: [u64; N]) -> u128 {
    planes.iter().fold(0, |key: u128, &plane| key << 64 | u128::from(plane))
}

impl<const N: usize> Hash for Packed<N> {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.planes.iter().for_each(|&plane| hasher.write_u64(plane));
        hasher.write_u8(self.columns.get());
    }
}
