//! Grids of at most 8×8 squares, with a byte for each row.
//!
//! In that layout a mirror image is a few instructions and cropping is a shift, with no loop whose
//! length the processor must guess. Solvers ask for the least image of every part of every option.

use super::{
    Symmetry,
    packed::{Packed, lesser},
};

/// The lowest byte of each pair, the lowest two of each four, and the lowest four.
const LOW_ROWS: [u64; 3] = [0x00FF_00FF_00FF_00FF, 0x0000_FFFF_0000_FFFF, 0x0000_0000_FFFF_FFFF];

/// Closes the gaps between rows of `columns` bits: within pairs of rows, then fours, then all.
#[inline(always)]
const fn closed_up(mut bits: u64, columns: u32) -> u64 {
    let mut round = 0;
    while round < 3 {
        bits = bits & LOW_ROWS[round] | (bits & !LOW_ROWS[round]) >> ((8 - columns) << round);
        round += 1;
    }
    bits
}

/// Undoes [`closed_up`].
#[inline(always)]
fn spread_out(bits: u64, columns: u32) -> u64 {
    /// By the number of columns, the bits that stay put in each round.
    const STAYING: [[u64; 3]; 9] = {
        let mut masks = [[0; 3]; 9];
        let mut columns = 1;
        while columns <= 8 {
            masks[columns] = [
                ((1 << columns) - 1) * 0x0001_0001_0001_0001,
                ((1 << (2 * columns)) - 1) * 0x0000_0001_0000_0001,
                (1 << (4 * columns)) - 1,
            ];
            columns += 1;
        }
        masks
    };
    let staying = &STAYING[columns as usize];
    (0..3).rev().fold(bits, |bits, round| {
        bits & staying[round] | (bits & !staying[round]) << ((8 - columns) << round)
    })
}

/// Exchanges ever larger blocks across the diagonal.
#[inline(always)]
fn flipped_diagonally(bits: u64) -> u64 {
    const BLOCKS: [(u32, u64); 3] =
        [(7, 0x00AA_00AA_00AA_00AA), (14, 0x0000_CCCC_0000_CCCC), (28, 0x0000_0000_F0F0_F0F0)];
    BLOCKS.into_iter().fold(bits, |bits, (distance, upper)| {
        let differing = (bits ^ bits >> distance) & upper;
        bits ^ differing ^ differing << distance
    })
}

/// How many blocked lines there are before the first open square, and after the last.
#[derive(Clone, Copy)]
struct Margins {
    before: u32,
    after: u32,
}

impl Margins {
    #[inline(always)]
    fn lines_between(self) -> u32 {
        8 - self.before - self.after
    }
}

#[derive(Clone, Copy)]
pub(super) struct Chessboard<const N: usize>([u64; N]);

impl<const N: usize> Chessboard<N> {
    /// The grid in the top left corner, if it fits.
    #[inline(always)]
    pub(super) fn holding(grid: &Packed<N>) -> Option<Self> {
        (grid.rows() <= 8 && grid.columns() <= 8)
            .then(|| Self(grid.planes).map(|plane| spread_out(plane, grid.columns())))
    }

    #[inline(always)]
    fn map(mut self, change: impl Fn(u64) -> u64) -> Self {
        self.0.iter_mut().for_each(|plane| *plane = change(*plane));
        self
    }

    /// The top left corner, outside which every square is blocked.
    #[inline(always)]
    pub(super) fn corner(self, rows: u32, columns: u32) -> Packed<N> {
        Packed::new(rows, columns, self.map(|plane| closed_up(plane, columns)).0)
    }

    #[inline(always)]
    pub(super) fn transposed(self) -> Self {
        self.map(flipped_diagonally)
    }

    /// The least image of the smallest rectangle that holds the open squares. Where turns are
    /// allowed, it is no taller than it is wide.
    #[inline(always)]
    pub(super) fn least_image(self, symmetry: Symmetry) -> Packed<N> {
        let open = self.0.iter().fold(0, |open, plane| open | plane);
        if open == 0 {
            return self.corner(1, 1);
        }
        let used = [32, 16, 8].into_iter().fold(open, |rows, half| rows | rows >> half) as u8;
        let rows = Margins { before: open.trailing_zeros() / 8, after: open.leading_zeros() / 8 };
        let columns = Margins { before: used.trailing_zeros(), after: used.leading_zeros() };
        let (height, width) = (rows.lines_between(), columns.lines_between());
        if symmetry == Symmetry::Mirrors || height < width {
            return self.least_mirror_image(rows, columns).corner(height, width);
        }
        let mut least = self.transposed().least_mirror_image(columns, rows);
        if height == width {
            least.0 = lesser(least.0, self.least_mirror_image(rows, columns).0);
        }
        least.corner(width, height)
    }

    /// The least of the board, its mirror images and its half turn, each moved into the corner.
    #[inline(always)]
    fn least_mirror_image(self, rows: Margins, columns: Margins) -> Self {
        let lesser_way_up = |board: Self, left: u32| {
            let upright = board.map(|plane| plane >> (8 * rows.before + left));
            let upside_down = board.map(|plane| plane.swap_bytes() >> (8 * rows.after + left));
            lesser(upright.0, upside_down.0)
        };
        let mirrored = self.map(|plane| plane.swap_bytes().reverse_bits());
        Self(lesser(lesser_way_up(self, columns.before), lesser_way_up(mirrored, columns.after)))
    }
}
