//! Why a game could not be played.

use std::{fmt::Debug, io};

use lastmove_core::{BudgetError, SolveError};

/// Why a game could not be set up, played or explained.
#[derive(thiserror::Error)]
#[non_exhaustive]
pub enum PlayError {
    /// A sum, or a negative, was asked of a game in which only one player may be asked to move.
    #[error("only impartial and partisan games can be added or negated")]
    NotASummand,
    /// A first player was given, and the position would silently overrule it.
    #[error("a first player is for partisan games; here the position says whose turn it is")]
    TurnIsInPosition,
    /// Misère play was asked of a scoring game, a puzzle, or a ruleset whose moves stand in for the real game's.
    #[error(
        "this game is played for a score, or by one player, or with moves that only stand in for the real game's, so it has no misère form"
    )]
    NoMisereForm,
    /// Misère play, or a repeat rule, was asked of a loopy expression with a term that is known only by its value under normal play.
    #[error(
        "misère play and repeat rules need every move of a loopy game; write it with braces and labels, with no sum, position or negated game inside"
    )]
    MovesNotWritten,
    /// The game is not of the kind that it was said to be: it has a cycle, or an ending that is not a loss.
    /// This is the solver's message, with the positions that show it.
    #[error("{0}")]
    WrongKind(String),
    /// The text of a position could not be read.
    #[cfg(feature = "catalogue")]
    #[error(transparent)]
    Catalogue(lastmove_catalogue::CatalogueError),
    /// The budget ran out.
    #[error(transparent)]
    Budget(#[from] BudgetError),
    /// The terminal or the network failed.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// The message, since this is what a `main` that fails prints.
impl Debug for PlayError {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{self}")
    }
}

impl<P: Debug> From<SolveError<P>> for PlayError {
    fn from(error: SolveError<P>) -> Self {
        match error {
            SolveError::Budget(spent) => spent.into(),
            other => Self::WrongKind(other.to_string()),
        }
    }
}

#[cfg(feature = "catalogue")]
impl From<lastmove_catalogue::CatalogueError> for PlayError {
    fn from(error: lastmove_catalogue::CatalogueError) -> Self {
        error.as_budget().cloned().map_or(Self::Catalogue(error), Self::Budget)
    }
}
