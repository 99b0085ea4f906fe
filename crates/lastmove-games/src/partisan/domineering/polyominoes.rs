//! Lists connected regions by Redelmeier's method ("Counting polyominoes: yet another attack",
//! 1981).

use crate::grid::{Region, Symmetry};

pub(super) const MOST_SQUARES: usize = 30;
/// Regions of this size are the roots of the families that threads and shards share out.
const FAMILY_ROOT_SQUARES: usize = 8;

/// A square is `WIDTH * row + column`. The first square is in row 1, so every one has four
/// neighbours in range.
const WIDTH: usize = 64;
const FIRST: usize = WIDTH + WIDTH / 2;

type Rows = [u64; MOST_SQUARES + 2];

/// A region, and those that grow from it. The first square is the first in reading order.
#[derive(Clone)]
pub(super) struct Polyominoes {
    rows: Rows,
    /// The squares that are in the region, have been offered to it, or come before the first.
    offered: Rows,
    /// Offered squares, of which those from some index on are still to be tried.
    untried: Vec<usize>,
    first_untried: usize,
    squares: usize,
    most_squares: usize,
}

impl Polyominoes {
    /// Families that between them hold every region of 1 to `most_squares` squares once.
    pub(super) fn families(most_squares: usize) -> Vec<Self> {
        let mut offered = Rows::default();
        (offered[0], offered[1]) = (u64::MAX, u64::MAX >> (63 - FIRST % WIDTH));
        let most_root_squares = most_squares.min(FAMILY_ROOT_SQUARES);
        let mut empty = Self {
            rows: Rows::default(),
            offered,
            untried: vec![FIRST],
            first_untried: 0,
            squares: 0,
            most_squares: most_root_squares,
        };
        let mut families = Vec::new();
        let Ok(()) = empty.grow::<std::convert::Infallible>(&mut |root| {
            let most_squares =
                if root.squares == most_root_squares { most_squares } else { root.squares };
            families.push(Self { most_squares, ..root.clone() });
            Ok(())
        });
        families
    }

    /// Visits each region of the family that is the least of its mirror images and turns.
    pub(super) fn try_for_each<E>(
        mut self,
        visit: &mut impl FnMut(Region) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut visit_if_least =
            |family: &Self| family.region_if_least().map_or(Ok(()), &mut *visit);
        visit_if_least(&self)?;
        self.grow(&mut visit_if_least)
    }

    fn grow<E>(&mut self, visit: &mut impl FnMut(&Self) -> Result<(), E>) -> Result<(), E> {
        if self.squares == self.most_squares {
            return Ok(());
        }
        let (first, end) = (self.first_untried, self.untried.len());
        self.squares += 1;
        for index in first..end {
            let square = self.untried[index];
            self.rows[square / WIDTH] ^= 1 << (square % WIDTH);
            for near in [square + 1, square + WIDTH, square - 1, square - WIDTH] {
                if self.offered[near / WIDTH] >> (near % WIDTH) & 1 == 0 {
                    self.offered[near / WIDTH] ^= 1 << (near % WIDTH);
                    self.untried.push(near);
                }
            }
            self.first_untried = index + 1;
            visit(self)?;
            self.grow(visit)?;
            self.untried
                .drain(end..)
                .for_each(|near| self.offered[near / WIDTH] ^= 1 << (near % WIDTH));
            self.rows[square / WIDTH] ^= 1 << (square % WIDTH);
        }
        self.squares -= 1;
        Ok(())
    }

    #[inline]
    fn region_if_least(&self) -> Option<Region> {
        let rows = &self.rows[1..];
        let rows = &rows[..rows.iter().position(|&row| row == 0)?];
        let used = rows.iter().fold(0, |used, row| used | row);
        let left = used.trailing_zeros();
        let columns = used.count_ones() as usize;
        // The least image is no taller than it is wide.
        let region = (rows.len() <= columns)
            .then(|| Region::from_rows(rows.iter().map(|row| row >> left), columns))?;
        let is_least = |symmetry| region.least_image(symmetry) == region;
        (is_least(Symmetry::Mirrors)
            && (rows.len() < columns || is_least(Symmetry::MirrorsAndTurns)))
        .then_some(region)
    }
}
