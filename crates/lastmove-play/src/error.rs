//! Why a game could not be played.

use std::io;

use lastmove_catalogue::CatalogueError;
use lastmove_core::BudgetError;

/// Why a game could not be set up, played or explained.
#[derive(thiserror::Error)]
#[non_exhaustive]
pub enum PlayError {
    /// Its text could not be read, it does not allow what was asked, or it is not of the kind that it was said to be.
    #[error(transparent)]
    Game(CatalogueError),
    /// Play can return to a position, in a game that was said to end. This is the cycle, as text.
    #[error(
        "play can go round a cycle: {0}. If it is meant to, make the game with `Playable::loopy` or `Playable::loopy_partisan`"
    )]
    Cycle(String),
    /// The budget ran out.
    #[error(transparent)]
    Budget(#[from] BudgetError),
    /// The terminal, the network or the writing of a site failed.
    #[error(transparent)]
    Io(#[from] io::Error),
}

lastmove_core::debug_as_display!(PlayError);

impl From<CatalogueError> for PlayError {
    fn from(error: CatalogueError) -> Self {
        match error.without_place() {
            CatalogueError::Cycle(positions) => Self::Cycle(positions.clone()),
            _ => error.as_budget().cloned().map_or(Self::Game(error), Self::Budget),
        }
    }
}
