//! Lists connected regions by Redelmeier's method ("Counting polyominoes: yet another attack", 1981).

use std::{ops::ControlFlow, sync::LazyLock};

use super::{Family, Random, check_size};
use crate::{
    SetupError,
    diagram::Diagram,
    grid::{Adjacency, MOST_SQUARES, Region, Square, Symmetry},
};

const MOST_LISTED_SQUARES: usize = 30;
/// A batch of larger regions has those that grow from one region of this size.
const ROOT_SQUARES: usize = 8;

/// A square is `WIDTH * row + column`. The first square is in row 1, so every one has four
/// neighbours in range.
const WIDTH: usize = 64;
const FIRST: usize = WIDTH + WIDTH / 2;

type Rows = [u64; MOST_LISTED_SQUARES + 2];

static ROOTS: LazyLock<Vec<Growth>> = LazyLock::new(|| {
    let mut roots = Vec::new();
    let _never_breaks = Growth::empty().grow(ROOT_SQUARES, &mut |root| {
        roots.push(root.clone());
        ControlFlow::Continue(())
    });
    roots
});

/// Regions whose squares are connected by their sides, by their area. They can be listed up to 30 squares, and each square more
/// takes about four times as long.
///
/// ```
/// use lastmove_boards::{family::{Family, Polyominoes}, grid::Symmetry};
///
/// assert_eq!(Polyominoes::up_to(Symmetry::MirrorsAndTurns).members(5..=5)?.count(), 12);
/// assert_eq!(Polyominoes::FIXED.members(5..=5)?.count(), 63);
/// # Ok::<(), lastmove_boards::SetupError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Polyominoes(Option<Symmetry>);

impl Polyominoes {
    /// Each mirror image and each turn is a member.
    pub const FIXED: Self = Self(None);

    /// Only one of the regions that are images of each other.
    pub fn up_to(symmetry: Symmetry) -> Self {
        Self(Some(symmetry))
    }
}

impl Family for Polyominoes {
    type Member = Region;

    fn batch_count(&self, size: usize) -> Result<u64, SetupError> {
        check_size(size, MOST_LISTED_SQUARES, "polyominoes", "squares")?;
        Ok(if size > ROOT_SQUARES { ROOTS.len() as u64 } else { size.min(1) as u64 })
    }

    fn visit_batch(
        &self,
        size: usize,
        batch: u64,
        visit: &mut dyn FnMut(Region) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        if !self.batch_count(size).is_ok_and(|count| batch < count) {
            return ControlFlow::Continue(());
        }
        let mut root =
            if size > ROOT_SQUARES { ROOTS[batch as usize].clone() } else { Growth::empty() };
        root.grow(size, &mut |grown| {
            grown.region_if_least(self.0).map_or(ControlFlow::Continue(()), &mut *visit)
        })
    }

    fn random_member(&self, size: usize, random: &mut Random<'_>) -> Option<Region> {
        // No region of this area is too wide for a grid.
        let size = Some(size).filter(|size| (1..2 * MOST_SQUARES.isqrt()).contains(size))?;
        let mut squares = vec![[0, 0]];
        while squares.len() < size {
            let next = beside(&squares, random);
            squares.extend(next);
        }
        region_of(&squares)
    }

    /// One square goes elsewhere.
    fn neighbour(&self, member: &Region, random: &mut Random<'_>) -> Option<Region> {
        let squares =
            member.squares().map(|square| [square.row() as isize, square.column() as isize]);
        let mut squares = Some(Vec::from_iter(squares)).filter(|squares| squares.len() > 1)?;
        squares.swap_remove(random(squares.len()));
        squares.push(beside(&squares, random)?);
        region_of(&squares)
            .filter(|it| it != member && it.clone().into_components(Adjacency::Sides).count() == 1)
    }

    fn diagram(&self, member: &Region) -> Option<Diagram> {
        Some(Diagram::region(member))
    }
}

/// A random neighbour of one of `squares`, unless it is among them.
fn beside(squares: &[[isize; 2]], random: &mut Random<'_>) -> Option<[isize; 2]> {
    let mut square = squares[random(squares.len())];
    square[random(2)] += [-1, 1][random(2)];
    (!squares.contains(&square)).then_some(square)
}

fn region_of(squares: &[[isize; 2]]) -> Option<Region> {
    let span = |axis: usize| {
        let places = squares.iter().map(|square| square[axis]);
        places.clone().min().zip(places.max())
    };
    let ((top, bottom), (left, right)) = (span(0)?, span(1)?);
    let has = |square: Square| {
        squares.contains(&[top + square.row() as isize, left + square.column() as isize])
    };
    Region::from_fn((bottom - top + 1) as usize, (right - left + 1) as usize, has).ok()
}

/// A region, and those that grow from it. The first square is the first in reading order.
#[derive(Clone)]
struct Growth {
    rows: Rows,
    /// The squares that are in the region, have been offered to it, or come before the first.
    offered: Rows,
    /// Offered squares, of which those from some index on are still to be tried.
    untried: Vec<usize>,
    first_untried: usize,
    squares: usize,
}

impl Growth {
    fn empty() -> Self {
        let mut offered = Rows::default();
        (offered[0], offered[1]) = (u64::MAX, u64::MAX >> (63 - FIRST % WIDTH));
        Self { rows: Rows::default(), offered, untried: vec![FIRST], first_untried: 0, squares: 0 }
    }

    /// Visits each region of `size` squares that grows from this one.
    fn grow(
        &mut self,
        size: usize,
        visit: &mut impl FnMut(&Self) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        if self.squares == size {
            return visit(self);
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
            self.grow(size, visit)?;
            self.untried
                .drain(end..)
                .for_each(|near| self.offered[near / WIDTH] ^= 1 << (near % WIDTH));
            self.rows[square / WIDTH] ^= 1 << (square % WIDTH);
        }
        self.squares -= 1;
        ControlFlow::Continue(())
    }

    #[inline]
    fn region_if_least(&self, symmetry: Option<Symmetry>) -> Option<Region> {
        let rows = &self.rows[1..];
        let rows = &rows[..rows.iter().position(|&row| row == 0)?];
        let used = rows.iter().fold(0, |used, row| used | row);
        let (left, columns) = (used.trailing_zeros(), used.count_ones() as usize);
        let turns = symmetry == Some(Symmetry::MirrorsAndTurns);
        // With turns, the least image is no taller than it is wide.
        let region = (!turns || rows.len() <= columns)
            .then(|| Region::from_rows(rows.iter().map(|row| row >> left), columns))?;
        let is_least = |symmetry| region.least_image(symmetry) == region;
        let is_listed = symmetry.is_none()
            || is_least(Symmetry::Mirrors)
                && (!turns || rows.len() < columns || is_least(Symmetry::MirrorsAndTurns));
        is_listed.then_some(region)
    }
}
