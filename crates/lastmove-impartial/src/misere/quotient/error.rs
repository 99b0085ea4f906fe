//! Why a quotient was not found.

use lastmove_core::{BudgetError, SolveError};

/// Why a quotient was not found. `P` is the game's position type, or the size of a heap.
///
/// The solver still has the last quotient that it verified, unless a hook is wrong.
#[derive(Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum QuotientError<P = u64> {
    /// The budget ran out. The quotient may be infinite, and then none would be enough.
    #[error(transparent)]
    Unfinished(Unfinished),
    /// Play can cycle, the game's own ending is not a loss, or a hook is seen to break its law.
    #[error(transparent)]
    Rules(SolveError<P>),
    /// A heap rule lets a move leave a heap that is no smaller, so play need not end.
    #[error("a move from a heap of {heap} can leave one of {left}, which is not smaller")]
    #[non_exhaustive]
    NotSmaller {
        /// The heap moved in.
        heap: u64,
        /// The heap left.
        left: u64,
    },
}

lastmove_core::debug_as_display!(QuotientError<P>);

/// A spent budget, and how far a quotient had come.
#[derive(Clone, PartialEq, Eq, thiserror::Error)]
#[error("the misère quotient is verified {reach}, where its order is {order}; then {cause}")]
pub struct Unfinished {
    pub(super) cause: BudgetError,
    pub(super) reach: Reach,
    pub(super) order: usize,
}

lastmove_core::debug_as_display!(Unfinished);

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Reach {
    #[error("up to heap {0}")]
    Heap(u64),
    #[error("for {0} positions")]
    Positions(usize),
}

impl Unfinished {
    /// The limit that was reached.
    pub fn budget_error(&self) -> &BudgetError {
        &self.cause
    }

    /// The order of the last quotient that was verified.
    pub fn order(&self) -> usize {
        self.order
    }
}
