//! Why a hunt gave no report.

use lastmove_core::{BudgetError, FileError, SetupError};

/// Why a hunt gave no report.
#[derive(thiserror::Error)]
#[non_exhaustive]
pub enum HuntError {
    /// The budget ran out. A checkpoint has the batches that were finished, and so would a [partial report](crate::Hunt::with_partial_report).
    #[error(transparent)]
    Budget(#[from] BudgetError),
    /// The family cannot be listed that far, or cannot be annealed.
    #[error(transparent)]
    Setup(#[from] SetupError),
    /// The checkpoint cannot be read or written, or is of another hunt.
    #[error("the checkpoint: {0}")]
    Checkpoint(FileError),
    /// The solver has refused a member, as for a cycle or a wrong hook.
    #[error("`{member}` cannot be solved: {cause}")]
    #[non_exhaustive]
    Unsolved {
        /// The member, as `Debug` prints it.
        member: String,
        /// The solver's error.
        cause: String,
    },
}

lastmove_core::debug_as_display!(HuntError);

impl From<FileError> for HuntError {
    fn from(error: FileError) -> Self {
        match error {
            FileError::Budget(spent) => spent.into(),
            other => Self::Checkpoint(other),
        }
    }
}
