//! Tic-tac-toe and the other m,n,k games.

use std::iter;

use either::Either;
use lastmove_core::{Game, Player, Verdict};

use crate::{
    SetupError,
    grid::{Board, Cell, Direction, Square, Symmetry},
};

const LINES: [Direction; 4] =
    [Direction::new(0, 1), Direction::new(1, 0), Direction::new(1, 1), Direction::new(1, -1)];

/// The m,n,k game: mark an empty square, and win with k or more of your marks in a row, a column or
/// a diagonal. A full board with no such line is a draw.
///
/// A position is a [`Board`] of any size. Left moves unless they have more marks.
///
/// ```
/// use lastmove_games::{InARow, grid::Board};
/// use lastmove_search::{Verdict, verdict};
///
/// assert_eq!(verdict(&InARow::TIC_TAC_TOE, &Board::empty(3, 3)?)?, Verdict::Draw);
/// assert_eq!(verdict(&InARow::new(3)?, &Board::empty(3, 4)?)?, Verdict::Win);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[doc(alias = "TicTacToe", alias = "mnk", alias = "Gomoku")]
pub struct InARow {
    pub(crate) length: usize,
}

pub(crate) fn mover(board: &Board) -> Player {
    let [left, right] = Player::BOTH.map(|player| board.count(Cell::Piece(player)));
    Player::BOTH[usize::from(left > right)]
}

/// How many squares in a row, through `square` and counting it, `counts` accepts.
fn run(board: &Board, square: Square, line: Direction, counts: impl Fn(Cell) -> bool) -> usize {
    let beyond = |way| {
        iter::successors(Some(square.step(way)), |next| Some(next.step(way)))
            .take_while(|&next| counts(board.cell(next)))
            .count()
    };
    1 + beyond(line) + beyond(line.reversed())
}

impl InARow {
    /// Three in a row.
    pub const TIC_TAC_TOE: Self = Self { length: 3 };

    /// The game won by a line of `length` marks.
    ///
    /// # Errors
    /// If `length` is zero.
    pub fn new(length: usize) -> Result<Self, SetupError> {
        if length == 0 {
            Err(SetupError::new("a line has at least one mark"))
        } else {
            Ok(Self { length })
        }
    }

    fn completes(self, board: &Board, square: Square, player: Player) -> bool {
        LINES
            .into_iter()
            .any(|line| run(board, square, line, |cell| cell == Cell::Piece(player)) >= self.length)
    }

    fn has_line(self, board: &Board, player: Player) -> bool {
        board.squares(Cell::Piece(player)).any(|square| self.completes(board, square, player))
    }

    fn playable(self, board: &Board) -> impl Iterator<Item = Square> {
        let is_over = Player::BOTH.into_iter().any(|player| self.has_line(board, player));
        board.squares(Cell::Empty).filter(move |_| !is_over)
    }

    /// How much the lines through `square` that someone can still complete are worth.
    fn promise(self, board: &Board, square: Square) -> usize {
        let lines = Player::BOTH
            .into_iter()
            .flat_map(|player| LINES.map(|line| (Cell::Piece(player), line)));
        let worth = |(own, line)| {
            let room = run(board, square, line, |cell| cell == own || cell == Cell::Empty);
            (room + 1).saturating_sub(self.length)
                * run(board, square, line, |cell| cell == own).pow(2)
        };
        lines.map(worth).sum()
    }
}

impl Game for InARow {
    type Position = Board;

    const HAS_TESTED_HOOKS: bool = true;

    fn children(&self, board: &Board) -> impl Iterator<Item = Board> {
        let mark = Cell::Piece(mover(board));
        self.playable(board).map(move |square| board.clone().with(square, mark))
    }

    fn ending(&self, board: &Board) -> Verdict {
        match mover(board) {
            mover if self.has_line(board, mover.opponent()) => Verdict::Loss,
            mover if self.has_line(board, mover) => Verdict::Win,
            _ => Verdict::Draw,
        }
    }

    fn representative(&self, board: Board) -> Board {
        board.least_image(Symmetry::MirrorsAndTurns)
    }

    fn candidates(&self, board: &Board) -> impl Iterator<Item = Board> {
        let mover = mover(board);
        let mut squares = self.playable(board).collect::<Vec<_>>();
        let completing =
            |player| squares.iter().copied().find(|&square| self.completes(board, square, player));
        // Blocking is forced only if the opponent is the next to move.
        let answers =
            |square| self::mover(&board.clone().with(square, Cell::Piece(mover))) != mover;
        let forced = completing(mover)
            .or_else(|| completing(mover.opponent()))
            .filter(|&square| answers(square));
        let ordered = forced.map_or_else(
            || {
                squares
                    .sort_by_cached_key(|&square| std::cmp::Reverse(self.promise(board, square)));
                Either::Left(squares.into_iter())
            },
            |square| Either::Right(iter::once(square)),
        );
        ordered.map(move |square| board.clone().with(square, Cell::Piece(mover)))
    }

    fn move_name(&self, board: &Board, child: &Board) -> Option<String> {
        Some(board.name_of_change(child))
    }
}
