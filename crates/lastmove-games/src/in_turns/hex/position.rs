//! A Hex board.

use std::{fmt, iter, str::FromStr};

use lastmove_boards::internal::shown_and_stored_as_text;
use lastmove_core::{Player, Verdict};

use crate::{
    SetupError,
    grid::{Board, Cell, Square},
};

/// A set of cells, as bits in reading order.
pub(super) type Cells = u128;

const MOST_CELLS: usize = Cells::BITS as usize;

#[inline]
pub(super) fn members(mut cells: Cells) -> impl Iterator<Item = u32> {
    iter::from_fn(move || {
        let cell = (cells != 0).then(|| cells.trailing_zeros())?;
        cells &= cells - 1;
        Some(cell)
    })
}

/// By the number of columns, the first cell of every row.
const FIRST_COLUMN: [Cells; MOST_CELLS + 1] = {
    let mut masks = [0; MOST_CELLS + 1];
    let mut columns = 1;
    while columns <= MOST_CELLS {
        let mut cell = 0;
        while cell < MOST_CELLS {
            masks[columns] |= 1 << cell;
            cell += columns;
        }
        columns += 1;
    }
    masks
};

/// A board of up to 128 cells for [`Hex`](super::Hex) and its variants, and whose turn it is.
///
/// Each row lies half a cell to the right of the one above. As text it is a [`Board`], in which Left
/// moves unless they have more stones; or a board and the mover, as in `x.|.o,o`; and after that, for
/// Adjacent Hex, the cell last played, as in `x.|..,o,a1`.
// Not `Copy`, so that a larger board could be held on the heap.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct HexPosition {
    stones: [Cells; 2],
    rows: u8,
    columns: u8,
    mover: Player,
    /// Kept only for Adjacent Hex, and only if it has an empty neighbour.
    last: Option<u8>,
}

shown_and_stored_as_text!(HexPosition);

impl HexPosition {
    /// An empty board, with Left to move.
    ///
    /// # Errors
    /// If it has no cells, or more than 128.
    pub fn empty(rows: usize, columns: usize) -> Result<Self, SetupError> {
        Self::new(Board::empty(rows, columns)?, Player::Left)
    }

    /// The stones of `board`, with `mover` free to play anywhere.
    ///
    /// # Errors
    /// If it has more than 128 cells, or a blocked one.
    pub fn new(board: Board, mover: Player) -> Result<Self, SetupError> {
        let (rows, columns) = (board.rows(), board.columns());
        if rows * columns > MOST_CELLS {
            return Err(SetupError::new(format!(
                "a Hex board has at most {MOST_CELLS} cells, and this one is {rows}x{columns}"
            )));
        }
        if let Some(square) = board.squares(Cell::Blocked).next() {
            return Err(SetupError::new(format!(
                "{square} is blocked, but a Hex board has no holes"
            )));
        }
        let stones = Player::BOTH.map(|player| {
            board
                .squares(Cell::Piece(player))
                .fold(0, |cells, square| cells | 1 << (square.row() * columns + square.column()))
        });
        Ok(Self { stones, rows: rows as u8, columns: columns as u8, mover, last: None })
    }

    /// The stones.
    pub fn board(&self) -> Board {
        let cell = |square: Square| {
            let index = square.row() * usize::from(self.columns) + square.column();
            let owner =
                Player::BOTH.into_iter().find(|&player| self.stones(player) >> index & 1 == 1);
            owner.map_or(Cell::Empty, Cell::Piece)
        };
        Board::from_fn(self.rows.into(), self.columns.into(), cell).expect("the size was checked")
    }

    /// Whose turn it is.
    pub fn mover(&self) -> Player {
        self.mover
    }

    /// The player whose sides are joined, if any.
    #[inline]
    pub fn joined(&self) -> Option<Player> {
        Player::BOTH.into_iter().find(|&player| {
            let [near, far] = self.sides(player);
            let own = self.stones(player);
            own & far != 0 && self.spread(own & near, own) & far != 0
        })
    }

    /// A drawing of the board, with `*` on each cell whose move leads to one of `children`.
    pub fn map_of(&self, children: &[Self]) -> String {
        let marked: Vec<_> =
            children.iter().filter_map(|child| self.square_played(child)).collect();
        let text = self.board().to_string();
        let rows = text.split('|').enumerate().map(|(row, symbols)| {
            let symbol = |(column, symbol)| {
                if marked.contains(&Square::new(row, column)) { '*' } else { symbol }
            };
            let symbols: Vec<_> =
                symbols.chars().enumerate().map(symbol).map(String::from).collect();
            " ".repeat(row) + &symbols.join(" ")
        });
        rows.collect::<Vec<_>>().join("\n")
    }

    #[inline]
    pub(super) fn stones(&self, player: Player) -> Cells {
        self.stones[player as usize]
    }

    #[inline]
    fn cell_count(&self) -> u32 {
        u32::from(self.rows) * u32::from(self.columns)
    }

    #[inline]
    fn all(&self) -> Cells {
        Cells::MAX >> (Cells::BITS - self.cell_count())
    }

    #[inline]
    pub(super) fn vacant(&self) -> Cells {
        self.all() & !(self.stones[0] | self.stones[1])
    }

    /// The cells along each of `player`'s sides.
    #[inline]
    pub(super) fn sides(&self, player: Player) -> [Cells; 2] {
        let columns = u32::from(self.columns);
        let (first, shift) = match player {
            Player::Left => (Cells::MAX >> (Cells::BITS - columns), self.cell_count() - columns),
            Player::Right => (FIRST_COLUMN[columns as usize] & self.all(), columns - 1),
        };
        [first, first << shift]
    }

    /// The cells beside one of these. Some may be below the last row.
    #[inline]
    pub(super) fn around(&self, cells: Cells) -> Cells {
        let first_column = FIRST_COLUMN[usize::from(self.columns)];
        let step = self.columns - 1;
        let (left, right) = ((cells & !first_column) >> 1, cells << 1 & !first_column);
        left | right | (cells | right) >> step >> 1 | (cells | left) << step << 1
    }

    /// The cells that `seeds` reach through `passable` ones, and the seeds.
    #[inline]
    pub(super) fn spread(&self, mut seeds: Cells, passable: Cells) -> Cells {
        loop {
            let grown = seeds | self.around(seeds) & passable;
            if grown == seeds {
                return seeds;
            }
            seeds = grown;
        }
    }

    /// A chain with no stone to spare that joins a player's sides. It is empty until there is one.
    pub(crate) fn winning_chain(&self) -> Vec<Square> {
        let Some(player) = self.joined() else { return Vec::new() };
        let [near, far] = self.sides(player);
        let without_spare = |stones: Cells, cell: u32| {
            let rest = stones & !(1 << cell);
            if self.spread(rest & near, rest) & far == 0 { stones } else { rest }
        };
        let chain = members(self.stones(player)).fold(self.stones(player), without_spare);
        members(chain).map(|cell| self.square(cell)).collect()
    }

    #[inline]
    pub(super) fn playable(&self) -> Cells {
        if self.joined().is_some() { 0 } else { self.vacant() }
    }

    #[inline]
    pub(super) fn playable_beside_last(&self) -> Cells {
        self.playable() & self.last.map_or(Cells::MAX, |last| self.around(1 << last))
    }

    #[inline]
    pub(super) fn after(&self, cell: u32) -> Self {
        let mut child = Self { mover: self.mover.opponent(), last: None, ..*self };
        child.stones[self.mover as usize] |= 1 << cell;
        child
    }

    #[inline]
    pub(super) fn with_last(self, cell: u32) -> Self {
        Self { last: (self.around(1 << cell) & self.vacant() != 0).then_some(cell as u8), ..self }
    }

    pub(super) fn verdict_at_end(&self) -> Verdict {
        if self.joined() == Some(self.mover) { Verdict::Win } else { Verdict::Loss }
    }

    /// The lesser of the position and its half turn.
    #[inline]
    pub(super) fn least_turn(self) -> Self {
        let count = self.cell_count();
        let stones = self.stones.map(|stones| stones.reverse_bits() >> (Cells::BITS - count));
        Self { stones, last: self.last.map(|last| (count - 1) as u8 - last), ..self }.min(self)
    }

    fn square(&self, cell: u32) -> Square {
        Square::new(
            (cell / u32::from(self.columns)) as usize,
            (cell % u32::from(self.columns)) as usize,
        )
    }

    pub(super) fn square_played(&self, child: &Self) -> Option<Square> {
        members(self.vacant() & !child.vacant()).next().map(|cell| self.square(cell))
    }

    /// Grows with the distance from the centre.
    #[inline]
    pub(super) fn remoteness(&self, cell: u32) -> i32 {
        let square = self.square(cell);
        let down = 2 * square.row() as i32 + 1 - i32::from(self.rows);
        let across = 2 * square.column() as i32 + 1 - i32::from(self.columns);
        (down * down + down * across + across * across) / 4
    }

    /// How many fewer stones the mover needs than the opponent, if neither is hindered.
    #[inline]
    pub(super) fn lead(&self) -> i32 {
        let needed = |player: Player| {
            let [near, far] = self.sides(player);
            let own = self.stones(player);
            let vacant = self.vacant();
            let mut reached = self.spread(own & near, own);
            for stones in 0.. {
                let grown = reached | (self.around(reached) | near) & vacant;
                if reached & far != 0 || grown == reached {
                    return if reached & far == 0 { MOST_CELLS as i32 } else { stones };
                }
                reached = self.spread(grown, own);
            }
            0
        };
        needed(self.mover.opponent()) - needed(self.mover)
    }
}

impl FromStr for HexPosition {
    type Err = SetupError;

    fn from_str(text: &str) -> Result<Self, SetupError> {
        let mut fields = text.splitn(3, ',').map(str::trim);
        let board: Board = fields.next().unwrap_or_default().parse()?;
        let [left, right] = Player::BOTH.map(|player| board.count(Cell::Piece(player)));
        let mover = match fields.next() {
            Some(symbol) => crate::symbols::mover(symbol)?,
            None => Player::BOTH[usize::from(left > right)],
        };
        let position = Self::new(board, mover)?;
        let Some(name) = fields.next() else { return Ok(position) };
        let mut played = members(position.stones(mover.opponent()));
        let last =
            played.find(|&cell| position.square(cell).to_string().eq_ignore_ascii_case(name));
        let fault =
            || SetupError::new(format!("`{name}` is not a stone of the player who has just moved"));
        Ok(position.with_last(last.ok_or_else(fault)?))
    }
}

impl fmt::Display for HexPosition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.board(), if self.mover == Player::Left { 'x' } else { 'o' })?;
        self.last.map_or(Ok(()), |last| write!(f, ",{}", self.square(last.into())))
    }
}
