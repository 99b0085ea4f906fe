//! Why a saved result could not be used.

use std::io;

use crate::BudgetError;

/// Why results could not be saved to a file, or loaded from one.
#[derive(thiserror::Error)]
#[non_exhaustive]
pub enum FileError {
    /// The system could not read or write the file.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The file is of another kind.
    #[error("this is not a {expected} file")]
    #[non_exhaustive]
    OtherKind {
        /// The kind that was wanted.
        expected: &'static str,
    },
    /// A later release wrote the file.
    #[error("this is format version {found}, and this release of lastmove reads up to {latest}")]
    #[non_exhaustive]
    Version {
        /// The file's version.
        found: u32,
        /// The latest that this release knows.
        latest: u32,
    },
    /// The file is cut short, or has changed since it was written.
    #[error("the file is damaged: {cause}")]
    #[non_exhaustive]
    Damaged {
        /// What is wrong with it.
        cause: String,
    },
    /// The file is whole, but holds results for other rules.
    #[error("the file is for another game: {cause}")]
    #[non_exhaustive]
    OtherGame {
        /// How that shows.
        cause: String,
    },
    /// The file is whole, but is not what this work needs. It may be unfinished, or be one of several shares.
    #[error("{cause}")]
    #[non_exhaustive]
    Unsuitable {
        /// Why not.
        cause: String,
    },
    /// The results cannot be put in a file.
    #[error("this cannot be saved: {cause}")]
    #[non_exhaustive]
    Unstorable {
        /// Why not.
        cause: String,
    },
    /// The budget ran out while the file was being loaded.
    #[error(transparent)]
    Budget(#[from] BudgetError),
}

crate::debug_as_display!(FileError);
