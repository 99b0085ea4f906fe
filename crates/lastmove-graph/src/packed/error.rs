//! Why a labelling of packed positions ends early.

use std::path::PathBuf;

use lastmove_core::{BudgetError, FileError, Violation};

/// Why a [`PackedSolver`](super::PackedSolver) gave no labelling.
///
/// A position is named by its number, which [`Game::unpacked`](lastmove_core::Game::unpacked) turns back.
#[derive(thiserror::Error)]
#[non_exhaustive]
pub enum PackedError {
    /// The budget ran out. A checkpoint has been saved, if one was asked for.
    #[error(transparent)]
    Budget(#[from] BudgetError),
    /// `packed` gave no number for a position that must be stored.
    #[error("`packed` gives no number for {}", match .parent {
        Some(parent) => format!("a child of the position packed as {parent}"),
        None => "the start, or for a child of it".into(),
    })]
    #[non_exhaustive]
    NotPacked {
        /// The position's parent, or `None` if it is the start or a child of the start.
        parent: Option<u128>,
    },
    /// `unpacked` does not give back the position that was packed.
    #[error("a position packs as {number}, which does not unpack to it")]
    #[non_exhaustive]
    Mismatch {
        /// What it packs as.
        number: u128,
    },
    /// `possible_parents` left out a parent.
    #[error(
        "`possible_parents` leaves out the position packed as {number}, for one of its children"
    )]
    #[non_exhaustive]
    MissingParent {
        /// The parent.
        number: u128,
    },
    /// `representative` is seen to break its law. A position with no number is named as `u128::MAX`.
    #[error("{0}")]
    Broken(Violation<u128>),
    /// A position has a child that it did not have when it was first met.
    #[error("the position packed as {number} does not always have the same children")]
    #[non_exhaustive]
    ChangedChildren {
        /// The position.
        number: u128,
    },
    /// The checkpoint could not be read or written, or is for other work.
    #[error("the checkpoint {}: {cause}", path.display())]
    #[non_exhaustive]
    Checkpoint {
        /// Its file.
        path: PathBuf,
        /// What went wrong.
        cause: FileError,
    },
}

lastmove_core::debug_as_display!(PackedError);

/// Why one of the processes that share a labelling has stopped.
#[derive(Debug)]
#[allow(missing_docs, reason = "it is not public API")]
pub enum Halt {
    /// This process has failed.
    Own(PackedError),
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

impl From<PackedError> for Halt {
    fn from(error: PackedError) -> Self {
        Self::Own(error)
    }
}

impl From<BudgetError> for Halt {
    fn from(error: BudgetError) -> Self {
        Self::Own(error.into())
    }
}
