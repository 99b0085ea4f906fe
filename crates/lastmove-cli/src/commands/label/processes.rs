//! The flags that share a labelling among processes.

use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use clap::Args;
use lastmove::graph::{LabelError, Labeller};

use crate::{
    io::failure::{Answer, Failure},
    options::values::seconds,
};

#[derive(Args)]
#[command(next_help_heading = "Several processes (needs the `cluster` feature)")]
pub(super) struct Processes {
    /// Share the positions among this many processes, each started with the same arguments
    #[arg(long, value_name = "COUNT", conflicts_with = "load")]
    processes: Option<usize>,
    /// Which of them this is, from 0
    #[arg(long, value_name = "NUMBER", default_value = "0", requires = "processes")]
    process: usize,
    /// A `host:port` on each line, for each process [default: loopback, from port 2101]
    #[arg(long, value_name = "FILE", requires = "processes")]
    hosts: Option<PathBuf>,
    /// The secret that every process needs, made on first use [default: ~/.lastmove/cluster.key]
    #[arg(long, value_name = "FILE", requires = "processes")]
    key_file: Option<PathBuf>,
    /// How long to wait for a process to arrive, or to give a sign of life
    #[arg(long, value_name = "SECONDS", value_parser = seconds, default_value = "60", requires = "processes")]
    patience: Duration,
}

impl Processes {
    pub(super) fn is_used(&self) -> bool {
        self.processes.is_some()
    }

    /// The file that this process writes, where the user has named one for all.
    pub(super) fn own_share(&self, path: &Path) -> PathBuf {
        let mut name = path.as_os_str().to_owned();
        if self.processes.is_some_and(|count| count > 1) {
            name.push(format!(".{}", self.process));
        }
        name.into()
    }

    /// Has `labeller` do this process's part of the work.
    #[cfg(feature = "cluster")]
    pub(super) fn share(&self, labeller: Labeller, rules: &str) -> Answer<Labeller> {
        use lastmove::cluster::Cluster;

        use crate::io::{input::read_text, watchdog::watched};

        let Some(processes) = self.processes else { return Ok(labeller) };
        let mut cluster = Cluster::new(self.process, processes)?.with_patience(self.patience);
        if let Some(path) = &self.key_file {
            cluster = cluster.with_key_file(path);
        }
        if let Some(path) = &self.hosts {
            let hosts = watched(|| read_text(path))?;
            cluster = cluster
                .with_hosts(&hosts)
                .map_err(|error| Failure::from(error).at(path.display()))?;
        }
        Ok(labeller.with_cluster(cluster, rules))
    }

    #[cfg(not(feature = "cluster"))]
    pub(super) fn share(&self, labeller: Labeller, _: &str) -> Answer<Labeller> {
        match self.processes {
            None => Ok(labeller),
            Some(_) => Err(Failure::bad_input(
                "this build has no --processes; build it with `--features cluster`",
            )),
        }
    }
}

/// A fault of the network, or of another process, has an exit status of its own.
pub(super) fn failure(error: LabelError) -> Failure {
    #[cfg(feature = "cluster")]
    if let LabelError::Cluster(cause) = &error {
        use lastmove::cluster::ClusterError;

        match cause.downcast_ref() {
            Some(ClusterError::Absent { dropped: None, .. }) => {
                return Failure::Cluster(format!("{error}; --patience waits longer"));
            }
            Some(
                ClusterError::Absent { .. }
                | ClusterError::Key { .. }
                | ClusterError::Network { .. }
                | ClusterError::Lost { .. }
                | ClusterError::Stopped { .. },
            ) => return Failure::Cluster(error.to_string()),
            _ => {}
        }
    }
    error.into()
}
