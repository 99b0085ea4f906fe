//! Why a hunt did not finish.

use std::fmt;

use lastmove_core::{BudgetError, FileError, SetupError};

use crate::Report;

/// Why a hunt did not finish. `M` and `A` are the types of its members and its answers.
#[derive(thiserror::Error)]
#[non_exhaustive]
pub enum HuntError<M = (), A = ()> {
    /// The budget ran out. The report has what was found in the batches that were finished, as any checkpoint does.
    #[error("{0}")]
    Budget(BudgetError, Report<M, A>),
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

impl HuntError {
    pub(crate) fn with_report<M, A>(self, report: Report<M, A>) -> HuntError<M, A> {
        match self {
            Self::Budget(spent, _) => HuntError::Budget(spent, report),
            Self::Setup(cause) => HuntError::Setup(cause),
            Self::Checkpoint(cause) => HuntError::Checkpoint(cause),
            Self::Unsolved { member, cause } => HuntError::Unsolved { member, cause },
        }
    }
}

impl<M, A> fmt::Debug for HuntError<M, A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl<M, A> From<BudgetError> for HuntError<M, A> {
    fn from(spent: BudgetError) -> Self {
        Self::Budget(spent, Report::EMPTY)
    }
}

impl<M, A> From<FileError> for HuntError<M, A> {
    fn from(error: FileError) -> Self {
        match error {
            FileError::Budget(spent) => spent.into(),
            other => Self::Checkpoint(other),
        }
    }
}
