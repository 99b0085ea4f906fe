//! Why a labelling ends early.

use std::{error::Error, path::PathBuf};

use lastmove_core::{BudgetError, FileError, Violation};

/// Why a [`Labeller`](crate::Labeller), a [`PackedSolver`](crate::PackedSolver) or an
/// [`IndexedSolver`](crate::IndexedSolver) gave no labelling.
///
/// A position is named by its packed number, which [`Game::unpacked`](lastmove_core::Game::unpacked) turns back, or
/// by its index if the labelling is by index.
#[derive(thiserror::Error)]
#[non_exhaustive]
pub enum LabelError {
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
    /// The position at an index has another.
    #[error("the position at index {index} has another index")]
    #[non_exhaustive]
    IndexMismatch {
        /// The index asked for.
        index: u64,
    },
    /// A child has no index in use. With symmetry, its representative may not be its own.
    #[error(
        "the position at index {index} has a child with no index in use, or whose representative is not its own representative"
    )]
    #[non_exhaustive]
    ChildOutside {
        /// The parent's index.
        index: u64,
    },
    /// A hook is seen to break its law. A position with no number or index is named as `u128::MAX`.
    #[error("{0}")]
    Broken(Violation<u128>),
    /// `representative` is seen to break its law, in a labelling whose positions have no numbers.
    #[error("{evidence}")]
    #[non_exhaustive]
    WrongRepresentative {
        /// The violation, with each position as its `Debug` text.
        evidence: String,
    },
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
    /// Another process of a cluster has failed, or the link to it has. The cause downcasts to a `ClusterError`.
    #[error("{0}")]
    Cluster(Box<dyn Error + Send + Sync>),
}

lastmove_core::debug_as_display!(LabelError);
