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
    /// The budget ran out.
    #[error(transparent)]
    Budget(#[from] BudgetError),
    /// The terminal or the network failed.
    #[error(transparent)]
    Io(#[from] io::Error),
}

lastmove_core::debug_as_display!(PlayError);

impl From<CatalogueError> for PlayError {
    fn from(error: CatalogueError) -> Self {
        error.as_budget().cloned().map_or(Self::Game(error), Self::Budget)
    }
}
