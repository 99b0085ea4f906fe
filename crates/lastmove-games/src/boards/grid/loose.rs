//! Grids of any size, with a byte for each square.

use super::{Adjacency, Square};

/// Each square has a code, and zero means blocked.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Loose {
    pub(super) rows: usize,
    pub(super) columns: usize,
    pub(super) codes: Vec<u8>,
}

impl Loose {
    pub(super) fn from_fn(rows: usize, columns: usize, code: impl Fn(Square) -> u8) -> Self {
        let mut codes = Vec::with_capacity(rows * columns);
        (0..rows).for_each(|row| {
            codes.extend((0..columns).map(|column| code(Square::new(row, column))))
        });
        Self { rows, columns, codes }
    }

    pub(super) fn code(&self, square: Square) -> u8 {
        let is_inside = square.row < self.rows && square.column < self.columns;
        if is_inside { self.codes[square.row * self.columns + square.column] } else { 0 }
    }

    fn open_squares(&self) -> impl Iterator<Item = Square> {
        self.codes.chunks(self.columns).enumerate().flat_map(|(row, codes)| {
            (0..codes.len())
                .filter(|&column| codes[column] != 0)
                .map(move |column| Square::new(row, column))
        })
    }

    /// The smallest rectangle that holds these squares, with all others blocked.
    fn cut_out(&self, squares: &[Square]) -> Self {
        let extent = |of: fn(&Square) -> usize| {
            let first = squares.iter().map(of).min().unwrap_or(0);
            (first, squares.iter().map(of).max().unwrap_or(0) + 1 - first)
        };
        let (top, rows) = extent(|square| square.row);
        let (left, columns) = extent(|square| square.column);
        let mut codes = vec![0; rows * columns];
        for &square in squares {
            codes[(square.row - top) * columns + square.column - left] = self.code(square);
        }
        Self { rows, columns, codes }
    }

    pub(super) fn cropped(&self) -> Self {
        self.cut_out(&self.open_squares().collect::<Vec<_>>())
    }

    pub(super) fn pieces(&self, adjacency: Adjacency) -> Vec<Self> {
        let mut unseen = self.clone();
        let mut visit = |square: Square| {
            unseen.code(square) != 0
                && std::mem::take(&mut unseen.codes[square.row * self.columns + square.column]) != 0
        };
        let mut pieces = Vec::new();
        for first in self.open_squares() {
            let mut squares = Vec::from_iter(visit(first).then_some(first));
            let mut next = 0;
            while let Some(&square) = squares.get(next) {
                next += 1;
                squares.extend(
                    adjacency
                        .directions()
                        .iter()
                        .map(|&direction| square.step(direction))
                        .filter(|&near| visit(near)),
                );
            }
            pieces.extend((next > 0).then(|| self.cut_out(&squares)));
        }
        pieces
    }

    pub(super) fn least_mirror_image(&self) -> Self {
        let mirrored: Vec<u8> = self.codes.rchunks(self.columns).flatten().copied().collect();
        let half_turn = |codes: &[u8]| codes.iter().rev().copied().collect::<Vec<_>>();
        let codes =
            half_turn(&self.codes).min(half_turn(&mirrored)).min(mirrored).min(self.codes.clone());
        Self { codes, ..*self }
    }

    pub(super) fn transposed(&self) -> Self {
        Self::from_fn(self.columns, self.rows, |square| {
            self.code(Square::new(square.column, square.row))
        })
    }
}
