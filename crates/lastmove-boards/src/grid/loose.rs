//! Grids of any size, as long bitboards in reading order.
//!
//! A *run* is a longest stretch of open squares within a row. Grids are split, cropped and mirrored
//! run by run or row by row, and each of those is copied 64 squares at a time.

use std::{
    array,
    borrow::Cow,
    cmp::Ordering,
    hash::{Hash, Hasher},
    ops::Range,
    sync::Arc,
};

use lastmove_core::internal::set_bits;
use smallvec::SmallVec;

use super::{Adjacency, Axis, Square, bits::Bits};

/// Each square's code has one bit in each plane, and zero means blocked.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Loose<const N: usize> {
    pub(super) rows: usize,
    pub(super) columns: usize,
    pub(super) planes: [Bits; N],
}

#[derive(Clone)]
struct Run {
    row: usize,
    columns: Range<usize>,
}

impl<const N: usize> Loose<N> {
    fn blocked(rows: usize, columns: usize) -> Self {
        Self { rows, columns, planes: array::from_fn(|_| Bits::zeros(rows * columns)) }
    }

    pub(super) fn from_fn(rows: usize, columns: usize, code: impl Fn(Square) -> u8) -> Self {
        let mut grid = Self::blocked(rows, columns);
        for row in 0..rows {
            for column in 0..columns {
                grid.set(row * columns + column, code(Square::new(row, column)));
            }
        }
        grid
    }

    #[inline]
    pub(super) fn area(&self) -> usize {
        self.rows * self.columns
    }

    /// The code of the square with this index in reading order.
    #[inline]
    pub(super) fn code(&self, index: usize) -> u8 {
        (0..N).map(|bit| u8::from(self.planes[bit].get(index)) << bit).sum()
    }

    #[inline]
    pub(super) fn set(&mut self, index: usize, code: u8) {
        (0..N).for_each(|bit| self.planes[bit].set(index, code >> bit & 1 == 1));
    }

    #[inline(never)]
    pub(super) fn set_shared(self: &mut Arc<Self>, index: usize, code: u8) {
        Arc::make_mut(self).set(index, code);
    }

    /// Which of the squares in one word of the planes have `code`.
    #[inline]
    fn word_with(&self, code: u8, word: usize) -> u64 {
        let on_grid = u64::MAX >> (64 * word + 64).saturating_sub(self.area());
        (0..N).fold(on_grid, |found, bit| {
            let plane = self.planes[bit].words()[word];
            found & if code >> bit & 1 == 1 { plane } else { !plane }
        })
    }

    /// The indices of the squares that have `code`, from the lowest.
    #[inline]
    pub(super) fn indices_with(&self, code: u8) -> impl Iterator<Item = u32> {
        (0..self.area().div_ceil(64)).flat_map(move |word| {
            set_bits(self.word_with(code, word)).map(move |bit| 64 * word as u32 + bit)
        })
    }

    pub(super) fn count(&self, code: u8) -> usize {
        let words = 0..self.area().div_ceil(64);
        words.map(|word| self.word_with(code, word).count_ones() as usize).sum()
    }

    /// How many pairs of open squares are next to each other along `axis`.
    pub(super) fn domino_count(&self, axis: Axis) -> u32 {
        let (open, area) = (self.open(), self.area());
        let distance = if axis == Axis::Vertical { self.columns } else { 1 };
        if distance == area {
            return 0;
        }
        let mut seconds = Bits::zeros(area);
        seconds.paste(0, &open, distance..area);
        if axis == Axis::Horizontal {
            // The start of a row is not next to the end of the one above.
            (1..self.rows).for_each(|row| seconds.set(row * self.columns - 1, false));
        }
        open.words().iter().zip(seconds.words()).map(|(a, b)| (a & b).count_ones()).sum()
    }

    /// Replaces each code by `table[code]`.
    pub(super) fn recoded(&self, table: &[u8]) -> Self {
        let plane = |bit: usize| {
            let codes = (0..1u8 << N).filter(|&code| table[usize::from(code)] >> bit & 1 == 1);
            Bits::from_words(self.area(), |word| {
                codes.clone().fold(0, |plane, code| plane | self.word_with(code, word))
            })
        };
        Self { planes: array::from_fn(plane), ..*self }
    }

    fn open(&self) -> Cow<'_, Bits> {
        match &self.planes[..] {
            [plane] => Cow::Borrowed(plane),
            planes => Cow::Owned(Bits::from_words(self.area(), |word| {
                planes.iter().fold(0, |open, plane| open | plane.words()[word])
            })),
        }
    }

    /// The rows and columns to work with. A single column has the bits of a single row, and is
    /// taken as that one run.
    fn laid_flat(&self) -> (usize, usize) {
        if self.columns == 1 { (1, self.rows) } else { (self.rows, self.columns) }
    }

    /// The runs of `open` in reading order, with the grid laid flat.
    fn runs(&self, open: &Bits) -> impl Iterator<Item = Run> {
        let (rows, columns) = self.laid_flat();
        let mut next = 0;
        std::iter::from_fn(move || {
            let start = open.first(true, next..rows * columns)?;
            let row = start / columns;
            let row_end = (row + 1) * columns;
            next = open.first(false, start..row_end).unwrap_or(row_end);
            Some(Run { row, columns: start - row * columns..next - row * columns })
        })
    }

    /// Blocks the open squares that share no side with another. If there is none, nothing is copied.
    pub(super) fn without_lone_squares(mut self: Arc<Self>) -> Arc<Self> {
        let (open, columns) = (self.open(), self.laid_flat().1);
        let short_runs = self.runs(&open).filter(|run| run.columns.len() == 1);
        let lone: Vec<_> = short_runs
            .map(|run| run.row * columns + run.columns.start)
            .filter(|&index| !open.get(index.wrapping_sub(columns)) && !open.get(index + columns))
            .collect();
        drop(open);
        lone.into_iter().for_each(|index| Arc::make_mut(&mut self).set(index, 0));
        self
    }

    /// The smallest rectangle that holds these runs, with all other squares blocked.
    fn cut_out(&self, runs: &[Run]) -> Self {
        let top = runs.iter().map(|run| run.row).min().unwrap_or(0);
        let rows = runs.iter().map(|run| run.row).max().unwrap_or(0) + 1 - top;
        let left = runs.iter().map(|run| run.columns.start).min().unwrap_or(0);
        let columns = runs.iter().map(|run| run.columns.end).max().unwrap_or(1) - left;
        let mut piece = if self.columns == 1 {
            Self::blocked(columns, 1)
        } else {
            Self::blocked(rows, columns)
        };
        for run in runs {
            let row_start = run.row * self.columns;
            let squares = row_start + run.columns.start..row_start + run.columns.end;
            let place = (run.row - top) * columns + run.columns.start - left;
            for (plane, source) in piece.planes.iter_mut().zip(&self.planes) {
                plane.paste(place, source, squares.clone());
            }
        }
        piece
    }

    /// Whether each of the four edges has an open square.
    fn is_cropped(&self) -> bool {
        let (open, (rows, columns)) = (self.open(), self.laid_flat());
        let row_is_used = |row| open.first(true, row * columns..(row + 1) * columns).is_some();
        let column_is_used = |column| (0..rows).any(|row| open.get(row * columns + column));
        row_is_used(0) && row_is_used(rows - 1) && column_is_used(0) && column_is_used(columns - 1)
    }

    /// The smallest rectangle that holds the open squares, unless it is this one.
    pub(super) fn cropped(&self) -> Option<Self> {
        (!self.is_cropped()).then(|| self.cut_out(&Vec::from_iter(self.runs(&self.open()))))
    }

    /// The connected pieces, cropped, in the order of their first squares.
    pub(super) fn pieces(&self, adjacency: Adjacency) -> Vec<Self> {
        let (rows, columns) = self.laid_flat();
        let overhang = usize::from(adjacency == Adjacency::SidesAndCorners);
        // Takes out the first run that has a square among some columns of a row.
        let take_run = |unseen: &mut Bits, row: usize, among: Range<usize>| {
            let (row_start, row_end) = (row * columns, (row + 1) * columns);
            let found = unseen.first(true, row_start + among.start..row_start + among.end)?;
            let start = unseen.last(false, row_start..found).map_or(row_start, |gap| gap + 1);
            let end = unseen.first(false, found..row_end).unwrap_or(row_end);
            unseen.clear(start..end);
            Some(Run { row, columns: start - row_start..end - row_start })
        };
        let mut unseen = self.open().into_owned();
        let mut pieces = Vec::new();
        let mut runs = SmallVec::<[Run; 8]>::new();
        let mut searched = 0;
        while let Some(first) = unseen.first(true, searched..self.area()) {
            searched = first;
            runs.clear();
            runs.extend(take_run(&mut unseen, first / columns, first % columns..columns));
            let mut next = 0;
            while let Some(run) = runs.get(next).cloned() {
                next += 1;
                let touching = run.columns.start.saturating_sub(overhang)
                    ..columns.min(run.columns.end + overhang);
                for row in [run.row.wrapping_sub(1), run.row + 1] {
                    while row < rows
                        && let Some(near) = take_run(&mut unseen, row, touching.clone())
                    {
                        runs.push(near);
                    }
                }
            }
            pieces.push(self.cut_out(&runs));
        }
        pieces
    }

    pub(super) fn half_turn(&self) -> Self {
        Self { planes: self.planes.each_ref().map(|plane| plane.reversed(self.area())), ..*self }
    }

    pub(super) fn upside_down(&self) -> Self {
        let mut image = Self::blocked(self.rows, self.columns);
        for (plane, source) in image.planes.iter_mut().zip(&self.planes) {
            for start in (0..self.area()).step_by(self.columns) {
                plane.paste(
                    self.area() - self.columns - start,
                    source,
                    start..start + self.columns,
                );
            }
        }
        image
    }

    /// The least of the grid's two mirror images and its half turn, if that is less than the grid.
    pub(super) fn lesser_mirror_image(&self) -> Option<Self> {
        let mut least = self.half_turn();
        // The mirror images of a single line are itself and its half turn.
        if self.laid_flat().0 > 1 {
            let mirrored = self.upside_down();
            least = least.min(mirrored.half_turn()).min(mirrored);
        }
        (least < *self).then_some(least)
    }

    pub(super) fn transposed(&self) -> Self {
        if self.laid_flat().0 == 1 {
            return Self { rows: self.columns, columns: self.rows, planes: self.planes.clone() };
        }
        Self::from_fn(self.columns, self.rows, |square| {
            self.code(square.column * self.columns + square.row)
        })
    }
}

/// The size gives the number of words, so that is left out.
impl<const N: usize> Hash for Loose<N> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u32((self.rows << 16 | self.columns) as u32);
        self.planes.iter().for_each(|plane| u64::hash_slice(plane.words(), hasher));
    }
}

/// By size, and then by the code of the first square that differs.
impl<const N: usize> Ord for Loose<N> {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.rows, self.columns).cmp(&(other.rows, other.columns)).then_with(|| {
            let first_difference = |(own, others): (&Bits, &Bits)| {
                let differences = own.words().iter().zip(others.words()).map(|(a, b)| a ^ b);
                let (word, bits) = differences.enumerate().find(|&(_, bits)| bits != 0)?;
                Some(64 * word + bits.trailing_zeros() as usize)
            };
            let first = self.planes.iter().zip(&other.planes).filter_map(first_difference).min();
            first.map_or(Ordering::Equal, |index| self.code(index).cmp(&other.code(index)))
        })
    }
}

impl<const N: usize> PartialOrd for Loose<N> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
