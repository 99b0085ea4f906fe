//! Why one process of a packed labelling stops early.

use lastmove_core::BudgetError;

use crate::LabelError;

/// Why one of the processes that share a labelling has stopped.
#[derive(Debug)]
#[allow(missing_docs, reason = "it is not public API")]
pub enum Halt {
    /// This process has failed.
    Own(LabelError),
    /// Another has, and has said why.
    Other { process: usize, cause: String },
    /// Another was given other work. `what` names the difference.
    Differs { process: usize, what: &'static str },
    /// The link has failed, and knows how.
    LinkDown,
    /// This process has met a number with more bits than the keys have. No caller sees this.
    FoundTooWide,
    /// All have heard of such a number, and start again with wider keys. No caller sees this either.
    TooWide,
}

impl From<LabelError> for Halt {
    fn from(error: LabelError) -> Self {
        Self::Own(error)
    }
}

impl From<BudgetError> for Halt {
    fn from(error: BudgetError) -> Self {
        Self::Own(error.into())
    }
}
