//! A grid with the players' pieces on it.

use lastmove_core::Player;

use super::{Adjacency, Region, Square, packed::Packed, planes::Planes, text::grid_basics};
use crate::SetupError;

/// What is on one square of a [`Board`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cell {
    /// Out of play, as is everything off the board.
    Blocked,
    /// Free to move to.
    Empty,
    /// A piece or a stone.
    Piece(Player),
}

const CELLS: [Cell; 4] =
    [Cell::Blocked, Cell::Empty, Cell::Piece(Player::Left), Cell::Piece(Player::Right)];

impl Cell {
    #[inline]
    const fn code(self) -> u8 {
        match self {
            Self::Blocked => 0,
            Self::Empty => 1,
            Self::Piece(Player::Left) => 2,
            Self::Piece(Player::Right) => 3,
        }
    }
}

/// A rectangle in which each square is blocked, empty, or holds a player's piece.
///
/// ```
/// use lastmove_core::Player;
/// use lastmove_boards::grid::{Board, Cell, Square};
///
/// let board: Board = "x.|#o".parse()?;
/// assert_eq!(board.cell(Square::new(1, 1)), Cell::Piece(Player::Right));
/// assert_eq!(board.with(Square::new(0, 0), Cell::Empty).to_string(), "..|#o");
/// # Ok::<(), lastmove_boards::SetupError>(())
/// ```
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Board(Planes<2>);

grid_basics!(Board);

impl Board {
    /// A board with every square empty.
    ///
    /// # Errors
    /// If it has no squares, or more than [`MOST_SQUARES`](super::MOST_SQUARES).
    pub fn empty(rows: usize, columns: usize) -> Result<Self, SetupError> {
        Self::from_fn(rows, columns, |_| Cell::Empty)
    }

    /// A board full of pieces that alternate, with Left's in the top left corner.
    ///
    /// # Errors
    /// As for [`empty`](Self::empty).
    pub fn chequered(rows: usize, columns: usize) -> Result<Self, SetupError> {
        Self::from_fn(rows, columns, |square| {
            Cell::Piece(Player::BOTH[(square.row + square.column) % 2])
        })
    }

    /// A board with `cell(square)` on each square.
    ///
    /// # Errors
    /// As for [`empty`](Self::empty).
    pub fn from_fn(
        rows: usize,
        columns: usize,
        cell: impl Fn(Square) -> Cell,
    ) -> Result<Self, SetupError> {
        Planes::from_fn(rows, columns, |square| cell(square).code()).map(Self)
    }

    /// What is on `square`. A square off the board is blocked.
    #[inline]
    pub fn cell(&self, square: Square) -> Cell {
        CELLS[usize::from(self.0.code(square) & 3)]
    }

    /// The same board with `cell` on `square`. A square off the board is ignored.
    #[inline(always)]
    #[must_use]
    pub fn with(mut self, square: Square, cell: Cell) -> Self {
        self.0.set(square, cell.code());
        self
    }

    /// The squares that hold `cell`, in reading order.
    #[inline]
    pub fn squares(&self, cell: Cell) -> impl Iterator<Item = Square> {
        self.0.squares_with(cell.code())
    }

    /// The squares that hold `cell`, as a set that [shifts and combines](Region::shifted).
    #[inline(always)]
    pub fn region(&self, cell: Cell) -> Region {
        match self.bitboards() {
            Some(grid) => Region(Planes::Packed(grid.with_planes([grid.with_code(cell.code())]))),
            None => self.large_region(cell),
        }
    }

    #[cold]
    fn large_region(&self, cell: Cell) -> Region {
        Region::from_fn(self.rows(), self.columns(), |it| self.cell(it) == cell)
            .expect("the size is that of a board")
    }

    /// The same board with `cell` on each free square of `squares`.
    #[inline(always)]
    #[must_use]
    pub fn with_all(self, squares: &Region, cell: Cell) -> Self {
        match (self.bitboards(), &squares.0) {
            (Some(&grid), Planes::Packed(set)) if grid.has_shape_of(set) => {
                SmallBoard(grid).with(set.open(), cell).into()
            }
            _ => squares.squares().fold(self, |board, square| board.with(square, cell)),
        }
    }

    /// How many squares hold `cell`.
    #[inline]
    pub fn count(&self, cell: Cell) -> usize {
        self.0.count(cell.code())
    }

    /// Whether some square holds `cell`.
    #[inline]
    pub fn has(&self, cell: Cell) -> bool {
        self.bits(cell).map_or_else(|| self.count(cell) > 0, |squares| squares != 0)
    }

    /// The squares that hold `cell` as bits in reading order, the first lowest, if the grid has at
    /// most 64 squares.
    #[inline]
    pub fn bits(&self, cell: Cell) -> Option<u64> {
        self.bitboards().map(|grid| grid.with_code(cell.code()))
    }

    #[inline]
    fn bitboards(&self) -> Option<&Packed<2>> {
        if let Planes::Packed(grid) = &self.0 { Some(grid) } else { None }
    }

    /// The board as bitboards, if it has at most 64 squares.
    #[doc(hidden)]
    #[inline]
    pub fn small(&self) -> Option<SmallBoard> {
        self.bitboards().map(|&grid| SmallBoard(grid))
    }

    /// A name for a move that leaves `after`: the squares that it changes, those that it empties first, as in `b2-c3`.
    pub fn name_of_change(&self, after: &Self) -> String {
        let mut changed: Vec<_> = CELLS
            .iter()
            .flat_map(|&cell| after.squares(cell).filter(move |&square| self.cell(square) != cell))
            .collect();
        changed.sort_by_key(|&square| {
            (after.cell(square) == Cell::Blocked, after.cell(square) != Cell::Empty)
        });
        super::text::joined(changed)
    }

    /// Whether each player has a piece.
    #[doc(hidden)]
    #[inline]
    pub fn has_both_colours(&self) -> bool {
        Player::BOTH.into_iter().all(|player| self.has(Cell::Piece(player)))
    }

    /// The board with every cell replaced by `change(cell)`.
    #[inline]
    #[must_use]
    pub fn map(&self, change: impl Fn(Cell) -> Cell) -> Self {
        Self(self.0.recoded(&CELLS.map(|cell| change(cell).code())))
    }

    /// The board with each piece given to the other player.
    #[inline]
    #[must_use]
    pub fn colours_swapped(&self) -> Self {
        self.map(
            |cell| {
                if let Cell::Piece(player) = cell { Cell::Piece(player.opponent()) } else { cell }
            },
        )
    }

    /// The connected sets of squares that are not blocked. A component need not keep its place.
    #[inline]
    pub fn into_components(self, adjacency: Adjacency) -> impl Iterator<Item = Self> {
        self.0.into_components(adjacency).map(Self)
    }
}

/// A board of at most 64 squares, whose squares are bits in reading order.
#[allow(missing_debug_implementations, reason = "it only lives inside a loop over moves")]
#[derive(Clone, Copy)]
pub struct SmallBoard(Packed<2>);

impl SmallBoard {
    /// The squares that hold `cell`.
    #[inline]
    pub fn bits(self, cell: Cell) -> u64 {
        self.0.with_code(cell.code())
    }

    /// The squares that share a side with one of these. Some may be below the last row.
    #[inline]
    pub fn around(self, squares: u64) -> u64 {
        self.0.around(squares, Adjacency::Sides)
    }

    /// The empty squares that a chess queen on `from` can move to.
    #[inline]
    pub fn queen_moves(self, from: u64) -> u64 {
        self.0.queen_moves(from, self.bits(Cell::Empty))
    }

    /// Takes the first connected set of squares off the board.
    #[inline(always)]
    pub fn take_component(&mut self, adjacency: Adjacency) -> Option<Self> {
        self.0.take_piece(adjacency).map(Self)
    }

    /// Blocks everything but `squares`.
    #[inline]
    pub fn only(self, squares: u64) -> Self {
        Self(self.0.only(squares))
    }

    /// Puts `cell` on each of `squares`.
    #[inline]
    pub fn with(mut self, squares: u64, cell: Cell) -> Self {
        for (bit, plane) in self.0.planes.iter_mut().enumerate() {
            *plane = *plane & !squares | if cell.code() >> bit & 1 == 1 { squares } else { 0 };
        }
        self
    }
}

impl From<SmallBoard> for Board {
    #[inline]
    fn from(board: SmallBoard) -> Self {
        Self(Planes::Packed(board.0))
    }
}
