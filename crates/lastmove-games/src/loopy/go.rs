//! Go on small boards, by the Tromp–Taylor rules.

mod ko;
mod stones;

use std::fmt;

pub use ko::{Disagreement, KoRule};
use lastmove_core::{Game, Player, Score, Scored, Verdict};

use crate::{
    SetupError,
    grid::{Board, Cell, Square},
};

/// Go with area scoring. Black is Left. Two passes in a row end the game, and nothing is then taken
/// off as dead.
///
/// These moves alone allow endless play; a [`KoRule`] says what happens on a repeat. A move is named by
/// its point, or `pass`.
///
/// ```
/// use lastmove_core::{Player, Score};
/// use lastmove_games::{Go, GoPosition, go::KoRule, grid::Board};
/// use lastmove_repeat::RepeatSolver;
///
/// let start = GoPosition::new(Board::empty(2, 2)?, Player::Left)?;
/// let mut solver = RepeatSolver::new(Go::new(), KoRule::PositionalSuperko.into());
/// assert_eq!(solver.solve_for_score(&start)?.score(), Score::points(1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Go {
    allows_suicide: bool,
    komi: Score,
}

/// The stones of a game of [`Go`], who is to move, and how many passes have just been made.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct GoPosition {
    board: Board,
    mover: Player,
    passes: u8,
}

impl Go {
    /// No suicide and no komi.
    pub fn new() -> Self {
        Self::default()
    }

    /// Lets a move leave its own group without liberties, which removes that group.
    #[must_use]
    pub fn with_suicide(self) -> Self {
        Self { allows_suicide: true, ..self }
    }

    /// Adds `komi` to White's score at the end.
    #[must_use]
    pub fn with_komi(self, komi: Score) -> Self {
        Self { komi, ..self }
    }

    /// The position after the mover plays on `point`, or passes if that is `None`. No ko rule is applied.
    ///
    /// There is none if the game is over, if the point is not empty, or if the move is a forbidden suicide.
    pub fn play(&self, position: &GoPosition, point: Option<Square>) -> Option<GoPosition> {
        let GoPosition { board, mover, passes } = position;
        if *passes == 2 || point.is_some_and(|point| board.cell(point) != Cell::Empty) {
            return None;
        }
        let (board, passes) = match point {
            None => (board.clone(), passes + 1),
            Some(point) => (stones::after_placing(board, point, *mover), 0),
        };
        let is_suicide = point.is_some_and(|point| board.cell(point) == Cell::Empty);
        (self.allows_suicide || !is_suicide).then(|| GoPosition {
            board,
            mover: mover.opponent(),
            passes,
        })
    }

    /// Each child, with the point played on unless it is the pass.
    fn moves(&self, position: &GoPosition) -> impl Iterator<Item = (Option<Square>, GoPosition)> {
        std::iter::once(None)
            .chain(position.board.squares(Cell::Empty).map(Some))
            .take_while(|_| position.passes < 2)
            .filter_map(|point| Some((point, self.play(position, point)?)))
    }
}

impl GoPosition {
    /// The position with these stones, in which nobody has just passed. Blocked squares are holes.
    ///
    /// # Errors
    /// If a group has no liberty.
    pub fn new(board: Board, mover: Player) -> Result<Self, SetupError> {
        if let Some(stone) = stones::smothered_stone(&board) {
            let (row, column) = (stone.row() + 1, stone.column() + 1);
            return Err(SetupError::new(format!(
                "the group at row {row}, column {column} has no liberty"
            )));
        }
        Ok(Self { board, mover, passes: 0 })
    }

    /// The stones.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The player to move.
    pub fn mover(&self) -> Player {
        self.mover
    }

    /// Whether the last turn was a pass.
    pub fn follows_pass(&self) -> bool {
        self.passes > 0
    }
}

impl Game for Go {
    type Position = GoPosition;

    /// The pass comes first, then the placements in reading order.
    fn children(&self, position: &GoPosition) -> impl Iterator<Item = GoPosition> {
        self.moves(position).map(|(_, child)| child)
    }

    fn ending(&self, position: &GoPosition) -> Verdict {
        self.score(position).verdict()
    }

    fn move_name(&self, position: &GoPosition, child: &GoPosition) -> Option<String> {
        let (point, _) = self.moves(position).find(|(_, found)| found == child)?;
        Some(point.map_or("pass".into(), |point| point.to_string()))
    }
}

impl Scored for Go {
    fn score(&self, position: &GoPosition) -> Score {
        let for_black = (-self.komi).plus_points(stones::area_margin(&position.board));
        if position.mover == Player::Left { for_black } else { -for_black }
    }
}

impl fmt::Display for GoPosition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mover = if self.mover == Player::Left { "Black" } else { "White" };
        match self.passes {
            0 => write!(f, "{} with {mover} to move", self.board),
            1 => write!(f, "{} with {mover} to move after a pass", self.board),
            _ => write!(f, "{} after two passes", self.board),
        }
    }
}

lastmove_core::debug_as_display!(GoPosition);
