//! The circles of an Atropos board, numbered by rows from the bottom. The boundary is among them.

use std::{ops::Range, sync::LazyLock};

use crate::grid::Square;

/// The largest whose circles fit in 64 bits.
pub(super) const MOST_SIZE: usize = 8;

const RED: usize = 0;
const BLUE: usize = 1;
const YELLOW: usize = 2;

pub(super) struct Triangle {
    size: usize,
    /// The row and the column of each circle.
    places: Vec<(usize, usize)>,
    neighbours: [u64; 64],
}

impl Triangle {
    #[inline]
    pub(super) fn of_size(size: u8) -> &'static Self {
        static ALL: LazyLock<[Triangle; MOST_SIZE + 1]> =
            LazyLock::new(|| std::array::from_fn(Triangle::new));
        &ALL[usize::from(size)]
    }

    fn new(size: usize) -> Self {
        let side = size + 2;
        let all = (0..side).flat_map(|row| (0..=side - row).map(move |column| (row, column)));
        let places: Vec<_> = all.filter(|&place| place != (0, 0) && place != (0, side)).collect();
        let mut neighbours = [0; 64];
        for (circle, &(row, column)) in places.iter().enumerate() {
            for (other, &(other_row, other_column)) in places.iter().enumerate() {
                let up = other_row as isize - row as isize;
                let across = other_column as isize - column as isize;
                neighbours[circle] |=
                    u64::from(up * up + up * across + across * across == 1) << other;
            }
        }
        Self { size, places, neighbours }
    }

    pub(super) fn circles(&self) -> u64 {
        u64::MAX >> (64 - self.places.len())
    }

    #[inline]
    pub(super) fn neighbours(&self, circle: u32) -> u64 {
        self.neighbours[circle as usize]
    }

    /// The circles that are coloured before play, with their colours.
    pub(super) fn boundary(&self) -> impl Iterator<Item = (u32, usize)> {
        (0..).zip(&self.places).filter_map(|(circle, &(row, column))| {
            let (index, even_and_odd) = match (row, column) {
                (0, _) => (column, [YELLOW, BLUE]),
                (_, 0) => (row, [BLUE, RED]),
                _ if row + column == self.size + 2 => (row, [RED, YELLOW]),
                _ => return None,
            };
            Some((circle, even_and_odd[index % 2]))
        })
    }

    pub(super) fn rows(&self) -> impl DoubleEndedIterator<Item = Range<u32>> {
        let start = |row| self.places.partition_point(|place| place.0 < row) as u32;
        (0..self.size + 2).map(move |row| start(row)..start(row + 1))
    }

    /// The row and the column.
    pub(super) fn place(&self, circle: u32) -> (usize, usize) {
        self.places[circle as usize]
    }

    /// Of a circle inside the boundary.
    pub(super) fn name(&self, circle: u32) -> Square {
        let (row, column) = self.places[circle as usize];
        Square::new(row.saturating_sub(1), column.saturating_sub(1))
    }
}
