//! Why a process of a cluster has no labelling.

use std::{io, path::PathBuf, time::Duration};

use lastmove_core::BudgetError;
use lastmove_graph::LabelError;

/// Why a process of a [`Cluster`](crate::Cluster) has no labelling. Processes are numbered from 0.
#[derive(thiserror::Error)]
#[non_exhaustive]
pub enum ClusterError {
    /// This process's budget ran out.
    #[error(transparent)]
    Budget(#[from] BudgetError),
    /// This process failed as a solver on one machine might.
    #[error(transparent)]
    Labelling(LabelError),
    /// The numbers of the processes, or the list of hosts, cannot be right.
    #[error("{cause}")]
    #[non_exhaustive]
    Setup {
        /// What is wrong.
        cause: String,
    },
    /// The system refused this process its address, a socket or a thread.
    #[error("cannot use the address {address}: {cause}")]
    #[non_exhaustive]
    Network {
        /// The address.
        address: String,
        /// What the system said.
        cause: io::Error,
    },
    /// The key's file cannot be read or made, holds no key, or is open to other accounts.
    #[error("cannot use {} as the cluster's key: {cause}", path.display())]
    #[non_exhaustive]
    Key {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        cause: io::Error,
    },
    /// Another process was not there in time.
    #[error(
        "process {process}, at {address}, did not arrive within {patience:?}{}",
        dropped.as_ref().map(|why| format!("; {why}")).unwrap_or_default()
    )]
    #[non_exhaustive]
    Absent {
        /// The first that is missing.
        process: usize,
        /// Its address.
        address: String,
        /// How long it was waited for.
        patience: Duration,
        /// If something claimed to be it and was dropped, the reason.
        dropped: Option<String>,
    },
    /// Another process has died, or cannot be reached any more.
    #[error("process {process} was lost: {cause}")]
    #[non_exhaustive]
    Lost {
        /// Which one.
        process: usize,
        /// How that showed.
        cause: String,
    },
    /// Another process failed, and said why.
    #[error("process {process} stopped: {cause}")]
    #[non_exhaustive]
    Stopped {
        /// Which one.
        process: usize,
        /// The message of its error.
        cause: String,
    },
    /// Another process has other work, or another version of lastmove.
    #[error("process {process} differs from this one in its {what}")]
    #[non_exhaustive]
    Differs {
        /// Which one.
        process: usize,
        /// The difference.
        what: String,
    },
}

lastmove_core::debug_as_display!(ClusterError);

impl From<LabelError> for ClusterError {
    fn from(error: LabelError) -> Self {
        match error {
            LabelError::Budget(spent) => spent.into(),
            LabelError::Cluster(cause) => cause
                .downcast()
                .map_or_else(|cause| Self::Labelling(LabelError::Cluster(cause)), |own| *own),
            error => Self::Labelling(error),
        }
    }
}
