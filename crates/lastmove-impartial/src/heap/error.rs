//! Why a heap solver gave no answer.

use lastmove_core::{BudgetError, FileError};

/// Why a [`HeapSolver`](super::HeapSolver) or a [`HeapQuotientSolver`](crate::misere::HeapQuotientSolver) gave no answer.
#[derive(thiserror::Error)]
#[non_exhaustive]
pub enum HeapError {
    /// The budget ran out. The solver keeps what it has found so far.
    #[error(transparent)]
    Budget(#[from] BudgetError),
    /// The rule lets a move leave a heap that is no smaller, so play need not end.
    #[error("a move from a heap of {heap} can leave one of {left}, which is not smaller")]
    #[non_exhaustive]
    NotSmaller {
        /// The heap moved in.
        heap: u64,
        /// The heap left.
        left: u64,
    },
    /// The nimber is 2^64 or more.
    #[error("the nimber of a heap of {heap} does not fit in 64 bits")]
    #[non_exhaustive]
    Overflow {
        /// The heap asked about.
        heap: u64,
    },
    /// The checkpoint could not be loaded or saved.
    #[error(transparent)]
    Checkpoint(#[from] FileError),
}

lastmove_core::debug_as_display!(HeapError);
