//! A grid of small codes, packed whenever it fits.

use std::{
    array,
    hash::{Hash, Hasher},
    sync::Arc,
};

use either::Either;
use lastmove_core::internal::set_bits;

use super::{
    Adjacency, MOST_SQUARES, Square, Symmetry, chessboard::Chessboard, loose::Loose, packed::Packed,
};
use crate::SetupError;

/// Codes have `N` bits, and zero means blocked. A grid is `Loose` only above 64 squares, so equal
/// grids have one form.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Planes<const N: usize> {
    Packed(Packed<N>),
    Loose(Arc<Loose<N>>),
}

impl<const N: usize> From<Loose<N>> for Planes<N> {
    fn from(loose: Loose<N>) -> Self {
        if loose.area() > 64 {
            return Self::Loose(Arc::new(loose));
        }
        let plane = |bit: usize| loose.planes[bit].words()[0];
        Self::Packed(Packed::new(loose.rows as u32, loose.columns as u32, array::from_fn(plane)))
    }
}

impl<const N: usize> Planes<N> {
    #[inline]
    pub(super) fn from_fn(
        rows: usize,
        columns: usize,
        code: impl Fn(Square) -> u8,
    ) -> Result<Self, SetupError> {
        match rows.checked_mul(columns) {
            Some(1..=64) => {
                let mut planes = [0; N];
                for row in 0..rows {
                    for column in 0..columns {
                        let code = code(Square::new(row, column));
                        (0..N).for_each(|bit| {
                            planes[bit] |= u64::from(code >> bit & 1) << (row * columns + column)
                        });
                    }
                }
                Ok(Self::Packed(Packed::new(rows as u32, columns as u32, planes)))
            }
            Some(65..=MOST_SQUARES) => Ok(Loose::from_fn(rows, columns, code).into()),
            _ => Err(SetupError::new(format!(
                "a grid has 1 to {MOST_SQUARES} squares, and this one is {rows}x{columns}"
            ))),
        }
    }

    /// The rows and the columns.
    #[inline]
    pub(super) fn size(&self) -> (usize, usize) {
        match self {
            Self::Packed(packed) => (packed.rows() as usize, packed.columns() as usize),
            Self::Loose(loose) => (loose.rows, loose.columns),
        }
    }

    #[inline]
    fn index(&self, square: Square) -> Option<usize> {
        let (rows, columns) = self.size();
        (square.row < rows && square.column < columns).then(|| square.row * columns + square.column)
    }

    #[inline]
    pub(super) fn code(&self, square: Square) -> u8 {
        match (self, self.index(square)) {
            (_, None) => 0,
            (Self::Packed(packed), Some(index)) => {
                (0..N).map(|bit| ((packed.planes[bit] >> index & 1) as u8) << bit).sum()
            }
            (Self::Loose(loose), Some(index)) => loose.code(index),
        }
    }

    /// Does nothing to a square that is off the grid.
    #[inline(always)]
    pub(super) fn set(&mut self, square: Square, code: u8) {
        let Some(index) = self.index(square) else { return };
        match self {
            Self::Packed(packed) => {
                for (bit, plane) in packed.planes.iter_mut().enumerate() {
                    *plane = *plane & !(1 << index) | u64::from(code >> bit & 1) << index;
                }
            }
            Self::Loose(loose) => loose.set_shared(index, code),
        }
    }

    #[inline]
    pub(super) fn squares_with(&self, code: u8) -> impl Iterator<Item = Square> {
        let columns = self.size().1 as u32;
        let indices = match self {
            Self::Packed(packed) => Either::Left(set_bits(packed.with_code(code))),
            Self::Loose(loose) => Either::Right(loose.indices_with(code)),
        };
        indices.map(move |index: u32| {
            Square::new((index / columns) as usize, (index % columns) as usize)
        })
    }

    #[inline]
    pub(super) fn count(&self, code: u8) -> usize {
        match self {
            Self::Packed(packed) => packed.with_code(code).count_ones() as usize,
            Self::Loose(loose) => loose.count(code),
        }
    }

    /// Replaces each code by `table[code]`.
    #[inline]
    pub(super) fn recoded(&self, table: &[u8]) -> Self {
        match self {
            Self::Packed(packed) => {
                let plane = |bit: usize| {
                    let codes =
                        (0..1u8 << N).filter(|&code| table[usize::from(code)] >> bit & 1 == 1);
                    codes.fold(0, |plane, code| plane | packed.with_code(code))
                };
                Self::Packed(Packed::new(packed.rows(), packed.columns(), array::from_fn(plane)))
            }
            Self::Loose(loose) => loose.recoded(table).into(),
        }
    }

    /// `loose` gives nothing for a grid that stays as it is, which is then shared.
    #[inline]
    fn transform(
        &self,
        packed: impl FnOnce(&Packed<N>) -> Packed<N>,
        loose: fn(&Loose<N>) -> Option<Loose<N>>,
    ) -> Self {
        match self {
            Self::Packed(grid) => Self::Packed(packed(grid)),
            Self::Loose(grid) => loose(grid).map_or_else(|| self.clone(), Self::from),
        }
    }

    #[inline]
    pub(super) fn cropped(&self) -> Self {
        self.transform(Packed::cropped, Loose::cropped)
    }

    #[inline]
    pub(super) fn transposed(&self) -> Self {
        self.transform(Packed::transposed, |grid| Some(grid.transposed()))
    }

    #[inline]
    pub(super) fn mirrored(&self) -> Self {
        self.transform(Packed::mirrored, |grid| Some(grid.upside_down().half_turn()))
    }

    #[inline]
    pub(super) fn half_turned(&self) -> Self {
        self.transform(Packed::half_turned, |grid| Some(grid.half_turn()))
    }

    #[inline(always)]
    pub(super) fn number(&self) -> Option<u128> {
        if let Self::Packed(grid) = self { grid.number() } else { None }
    }

    #[inline(always)]
    pub(super) fn least_image(&self, symmetry: Symmetry) -> Self {
        let Self::Packed(grid) = self else { return self.least_image_of_any(symmetry) };
        match (Chessboard::holding(grid), symmetry) {
            (Some(board), _) => Self::Packed(board.least_image(symmetry)),
            (None, Symmetry::Mirrors) => Self::Packed(grid.cropped().least_mirror_image()),
            (None, _) => Self::Packed(*grid).least_image_of_any(symmetry),
        }
    }

    fn least_image_of_any(&self, symmetry: Symmetry) -> Self {
        let mirror =
            |grid: &Self| grid.transform(Packed::least_mirror_image, Loose::lesser_mirror_image);
        let cropped = self.cropped();
        let (rows, columns) = cropped.size();
        if symmetry == Symmetry::Mirrors || rows < columns {
            mirror(&cropped)
        } else if rows > columns {
            mirror(&cropped.transposed())
        } else {
            mirror(&cropped.transposed()).min(mirror(&cropped))
        }
    }

    /// The connected pieces. They may or may not be cropped.
    #[inline]
    pub(super) fn into_components(self, adjacency: Adjacency) -> Components<N> {
        match self {
            Self::Packed(rest) => Components::Packed(rest, adjacency),
            Self::Loose(loose) => Components::Loose(loose.pieces(adjacency)),
        }
    }
}

pub(super) enum Components<const N: usize> {
    Packed(Packed<N>, Adjacency),
    Loose(Vec<Loose<N>>),
}

impl<const N: usize> Iterator for Components<N> {
    type Item = Planes<N>;

    #[inline(always)]
    fn next(&mut self) -> Option<Planes<N>> {
        match self {
            Self::Packed(rest, adjacency) => rest.take_piece(*adjacency).map(Planes::Packed),
            Self::Loose(pieces) => pieces.pop().map(Planes::from),
        }
    }
}

impl<const N: usize> Hash for Planes<N> {
    #[inline(always)]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        match self {
            Self::Packed(packed) => packed.hash(hasher),
            Self::Loose(loose) => loose.hash(hasher),
        }
    }
}
