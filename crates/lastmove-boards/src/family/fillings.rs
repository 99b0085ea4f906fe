//! Each way to fill a rectangle with some kinds of cell. A filling is a number with a digit for each square, and is listed if no
//! image of it is a smaller number.

use std::ops::ControlFlow;

use lastmove_core::{Numbering, Player};

use super::{Family, Random};
use crate::{
    SetupError, Strip,
    diagram::Diagram,
    grid::{Board, Cell, MOST_SQUARES, Square, Symmetry},
};

const FILLINGS_IN_A_BATCH: u64 = 1 << 12;
/// No computer would finish more of one shape.
const MOST_FILLINGS: u64 = 1 << 48;

/// Rectangular boards with each of some kinds of cell on each square, by their area.
///
/// ```
/// use lastmove_boards::{family::{Boards, Family}, grid::{Cell, Symmetry}};
///
/// let boards = Boards::of(&[Cell::Empty, Cell::Blocked]).within(3, 3).up_to(Symmetry::MirrorsAndTurns);
/// assert_eq!(boards.members(9..=9)?.count(), 102);
/// # Ok::<(), lastmove_boards::SetupError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Boards {
    cells: Vec<Cell>,
    most: [usize; 2],
    symmetry: Option<Symmetry>,
}

impl Boards {
    /// Boards of every shape, on which no two fillings count as one.
    pub fn of(cells: &[Cell]) -> Self {
        let is_new = |&(index, cell): &(usize, &Cell)| !cells[..index].contains(cell);
        let cells = cells.iter().enumerate().filter(is_new).map(|(_, &cell)| cell).collect();
        Self { cells, most: [MOST_SQUARES; 2], symmetry: None }
    }

    /// Only those with at most so many rows and columns.
    pub fn within(self, rows: usize, columns: usize) -> Self {
        Self { most: [rows, columns], ..self }
    }

    /// Only one of those that are images of each other.
    pub fn up_to(self, symmetry: Symmetry) -> Self {
        Self { symmetry: Some(symmetry), ..self }
    }

    /// The rows and columns of each shape with this area.
    fn shapes(&self, size: usize) -> Vec<[usize; 2]> {
        let fits = |[rows, columns]: [usize; 2]| rows <= self.most[0] && columns <= self.most[1];
        let is_turned = |[rows, columns]: [usize; 2]| {
            self.symmetry == Some(Symmetry::MirrorsAndTurns)
                && rows > columns
                && fits([columns, rows])
        };
        let rows = (1..=size).take_while(|_| size <= MOST_SQUARES && !self.cells.is_empty());
        let shapes = rows.filter(|&rows| size.is_multiple_of(rows)).map(|rows| [rows, size / rows]);
        shapes.filter(|&shape| fits(shape) && !is_turned(shape)).collect()
    }

    fn filling_count(&self, size: usize) -> Option<u64> {
        let count = (self.cells.len() as u64).checked_pow(size.try_into().ok()?);
        count.filter(|&count| count <= MOST_FILLINGS && size <= MOST_SQUARES)
    }

    /// For each image but the board itself, the square that comes to each place.
    fn images(&self, [rows, columns]: [usize; 2]) -> Vec<Vec<usize>> {
        let count = match self.symmetry {
            None => 1,
            Some(Symmetry::MirrorsAndTurns) if rows == columns => 8,
            Some(_) => 4,
        };
        let source = |motion: usize, place: usize| {
            let (row, column) = (place / columns, place % columns);
            let (row, column) = if motion & 4 == 0 { (row, column) } else { (column, row) };
            let row = if motion & 2 == 0 { row } else { rows - 1 - row };
            row * columns + if motion & 1 == 0 { column } else { columns - 1 - column }
        };
        (1..count)
            .map(|motion| (0..rows * columns).map(|place| source(motion, place)).collect())
            .collect()
    }

    fn board(&self, [rows, columns]: [usize; 2], digits: &[usize]) -> Board {
        let cell = |square: Square| self.cells[digits[square.row() * columns + square.column()]];
        Board::from_fn(rows, columns, cell).expect("no shape has too many squares")
    }
}

impl Family for Boards {
    type Member = Board;

    fn batch_count(&self, size: usize) -> Result<u64, SetupError> {
        if self.cells.is_empty() || size > self.most[0].saturating_mul(self.most[1]) {
            return Ok(0);
        }
        let too_many =
            || SetupError::new(format!("there are too many ways to fill {size} squares"));
        let count = self.filling_count(size).ok_or_else(too_many)?;
        Ok(count.div_ceil(FILLINGS_IN_A_BATCH) * self.shapes(size).len() as u64)
    }

    fn visit_batch(
        &self,
        size: usize,
        batch: u64,
        visit: &mut dyn FnMut(Board) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let count = self.filling_count(size).unwrap_or(0);
        let batches = count.div_ceil(FILLINGS_IN_A_BATCH).max(1);
        let Some(&shape) = self.shapes(size).get((batch / batches) as usize) else {
            return ControlFlow::Continue(());
        };
        let (images, base) = (self.images(shape), self.cells.len() as u64);
        let (first, mut digits) = (batch % batches * FILLINGS_IN_A_BATCH, vec![0; size]);
        for mut number in first..count.min(first + FILLINGS_IN_A_BATCH) {
            for digit in digits.iter_mut().rev() {
                (*digit, number) = ((number % base) as usize, number / base);
            }
            if images.iter().all(|image| image.iter().map(|&square| &digits[square]).ge(&digits)) {
                visit(self.board(shape, &digits))?;
            }
        }
        ControlFlow::Continue(())
    }

    fn random_member(&self, size: usize, random: &mut Random<'_>) -> Option<Board> {
        let shapes = Some(self.shapes(size)).filter(|shapes| !shapes.is_empty())?;
        let digits = Vec::from_iter((0..size).map(|_| random(self.cells.len())));
        Some(self.board(shapes[random(shapes.len())], &digits))
    }

    /// One square changes.
    fn neighbour(&self, member: &Board, random: &mut Random<'_>) -> Option<Board> {
        let mut below = |count: usize| (count > 0).then(|| random(count));
        let square = Square::new(below(member.rows())?, below(member.columns())?);
        let cell = self.cells[below(self.cells.len())?];
        (cell != member.cell(square)).then(|| member.clone().with(square, cell))
    }

    fn diagram(&self, member: &Board) -> Option<Diagram> {
        Some(Diagram::board(member))
    }
}

/// Strips with each of some owners on each cell, by their length.
///
/// ```
/// use lastmove_boards::family::{Family, Strips};
/// use lastmove_core::Player;
///
/// let strips = Strips::of(&Player::BOTH.map(Some)).up_to_reversal();
/// assert!(strips.members(2..=2)?.map(|strip| strip.to_string()).eq(["xx", "xo", "oo"]));
/// # Ok::<(), lastmove_boards::SetupError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Strips(Boards);

impl Strips {
    /// Strips in which each cell has one of these owners.
    pub fn of(owners: &[Option<Player>]) -> Self {
        let cells =
            Vec::from_iter(owners.iter().map(|owner| owner.map_or(Cell::Empty, Cell::Piece)));
        Self(Boards::of(&cells).within(1, usize::MAX))
    }

    /// Only one of a strip and its reverse.
    pub fn up_to_reversal(self) -> Self {
        Self(self.0.up_to(Symmetry::Mirrors))
    }
}

/// Each cell is Left's, Right's or nobody's.
impl Default for Strips {
    fn default() -> Self {
        Self::of(&[None, Some(Player::Left), Some(Player::Right)])
    }
}

fn strip(row: Board) -> Strip {
    let owner = |column| {
        if let Cell::Piece(owner) = row.cell(Square::new(0, column)) { Some(owner) } else { None }
    };
    (0..row.columns()).map(owner).collect()
}

impl Family for Strips {
    type Member = Strip;

    fn batch_count(&self, size: usize) -> Result<u64, SetupError> {
        self.0.batch_count(size)
    }

    fn visit_batch(
        &self,
        size: usize,
        batch: u64,
        visit: &mut dyn FnMut(Strip) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.0.visit_batch(size, batch, &mut |row| visit(strip(row)))
    }

    fn random_member(&self, size: usize, random: &mut Random<'_>) -> Option<Strip> {
        self.0.random_member(size, random).map(strip)
    }

    fn neighbour(&self, member: &Strip, random: &mut Random<'_>) -> Option<Strip> {
        let cells =
            Vec::from_iter(member.cells().map(|owner| owner.map_or(Cell::Empty, Cell::Piece)));
        let row = Board::from_fn(1, cells.len(), |square| cells[square.column()]).ok()?;
        self.0.neighbour(&row, random).map(strip)
    }

    fn diagram(&self, member: &Strip) -> Option<Diagram> {
        Some(Diagram::strip(
            member.cells().map(|owner| owner.map_or(Cell::Empty, Cell::Piece)),
            &Numbering::default(),
        ))
    }
}
