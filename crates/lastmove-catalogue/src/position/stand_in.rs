//! Rulesets whose moves only stand in for those of the game that they are named after.

use super::Position;
use crate::CatalogueError;

impl Position {
    /// Says that the moves only stand in for the real game's: they give the same value, and so the same winner of
    /// any sum under normal play, and nothing more. Misère play and the length of play are then refused.
    ///
    /// ```
    /// use lastmove_catalogue::{Position, from_fn};
    ///
    /// // Any impartial game of nimber 2 can be replaced by this heap.
    /// let heap = Position::boxed_impartial(from_fn(|&heap: &u32| 0..heap), 2).with_stand_in_moves();
    /// assert!(heap.check_real_moves().is_err());
    /// ```
    #[must_use]
    pub fn with_stand_in_moves(self) -> Self {
        Self { has_stand_in_moves: true, ..self }
    }

    /// Call this before any question that a value cannot answer.
    ///
    /// # Errors
    /// If the moves only [stand in](Self::with_stand_in_moves) for the real game's.
    pub fn check_real_moves(&self) -> Result<(), CatalogueError> {
        if self.has_stand_in_moves { Err(CatalogueError::StandInMoves) } else { Ok(()) }
    }
}
