//! Which processes there are, and where.

use std::{path::PathBuf, time::Duration};

use lastmove_core::Game;
use lastmove_graph::{
    LabelError, PackedSolver,
    internal::{Halt, Link, Processes, label_share},
};

use crate::{ClusterError, LabelledShare, link::TimelyLink};

/// timely's own default.
const FIRST_PORT: usize = 2101;
/// Each process has two threads and a socket for every other.
const MOST_PROCESSES: usize = 1024;
const DEFAULT_PATIENCE: Duration = Duration::from_secs(60);
const LEAST_PATIENCE: Duration = Duration::from_millis(100);

/// One process's view of the processes that label a game together. The default is one process, which opens no socket.
///
/// Each process uses all of its own threads, so one for each machine is enough.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cluster {
    pub(crate) process: usize,
    /// Of every process, as `host:port`.
    pub(crate) addresses: Vec<String>,
    pub(crate) patience: Duration,
    /// `None` for the one in the home folder.
    pub(crate) key_file: Option<PathBuf>,
}

fn bad_setup(cause: String) -> ClusterError {
    ClusterError::Setup { cause }
}

impl Default for Cluster {
    fn default() -> Self {
        Self::on_loopback(0, 1)
    }
}

impl Cluster {
    /// Process number `process`, from 0, of `processes`. Until [hosts](Self::with_hosts) are given, all are on this
    /// machine's loopback address, at ports from 2101 up.
    ///
    /// # Errors
    /// Unless `process` is below `processes`, and that is at most 1,024.
    pub fn new(process: usize, processes: usize) -> Result<Self, ClusterError> {
        if !(1..=MOST_PROCESSES).contains(&processes) {
            return Err(bad_setup(format!(
                "a cluster has 1 to {MOST_PROCESSES} processes, not {processes}"
            )));
        }
        if process >= processes {
            let last = processes - 1;
            return Err(bad_setup(format!(
                "the processes are numbered from 0 to {last}, so none is {process}"
            )));
        }
        Ok(Self::on_loopback(process, processes))
    }

    fn on_loopback(process: usize, processes: usize) -> Self {
        let addresses =
            (0..processes).map(|process| format!("127.0.0.1:{}", FIRST_PORT + process)).collect();
        Self { process, addresses, patience: DEFAULT_PATIENCE, key_file: None }
    }

    /// Takes the address of each process from the text of a hosts file, which has `host:port` on each line. Blank
    /// lines, whatever follows a `#`, and addresses beyond the last process are ignored.
    ///
    /// A process listens on its own address and no other, and only until the others have connected.
    ///
    /// ```
    /// use lastmove_cluster::Cluster;
    ///
    /// assert!(Cluster::new(0, 2)?.with_hosts("alpha:2101\nbeta:2101\n").is_ok());
    /// assert!(Cluster::new(0, 3)?.with_hosts("alpha:2101\nbeta:2101\n").is_err());
    /// # Ok::<(), lastmove_cluster::ClusterError>(())
    /// ```
    ///
    /// # Errors
    /// If there are too few addresses, or one has no port or comes twice.
    pub fn with_hosts(self, hosts: &str) -> Result<Self, ClusterError> {
        let processes = self.addresses.len();
        let lines =
            hosts.trim_start_matches('\u{FEFF}').lines().flat_map(|line| line.split('\r')).zip(1..);
        let listed =
            lines.filter_map(|(line, number)| Some((line.split('#').next()?.trim(), number)));
        let mut addresses = Vec::new();
        for (address, line) in listed.filter(|(address, _)| !address.is_empty()).take(processes) {
            let is_address = address.rsplit_once(':').is_some_and(|(host, port)| {
                !host.is_empty()
                    && !host.contains(char::is_whitespace)
                    && port.parse().is_ok_and(|port: u16| port != 0)
            });
            if !is_address {
                return Err(bad_setup(format!(
                    "line {line} is not a host and a port, such as `node1:2101`"
                )));
            }
            if addresses.iter().any(|earlier| earlier == address) {
                return Err(bad_setup(format!(
                    "line {line} repeats an address; give each process its own port"
                )));
            }
            addresses.push(address.to_owned());
        }
        match addresses.len() {
            found if found == processes => Ok(Self { addresses, ..self }),
            found => Err(bad_setup(format!(
                "each process needs an address, and there are {found} for {processes}"
            ))),
        }
    }

    /// How long to wait for another process to arrive, or for a sign of life from it. The default is a minute, and the
    /// least a tenth of a second. A process that is busy still gives signs of life.
    #[must_use]
    pub fn with_patience(self, patience: Duration) -> Self {
        Self { patience: patience.max(LEAST_PATIENCE), ..self }
    }

    /// Keeps the key in this file, in place of `.lastmove/cluster.key` in the home folder.
    ///
    /// Every process needs the same key. A caller without it is dropped, and the wait for the right one goes on. If the
    /// file is not there when the processes meet, it is made, and only its owner can read it. One that other accounts
    /// have access to is refused. Where the machines share no folder, copy the file to each.
    #[must_use]
    pub fn with_key_file(self, path: impl Into<PathBuf>) -> Self {
        Self { key_file: Some(path.into()), ..self }
    }

    /// Which process this is, from 0.
    pub fn process(&self) -> usize {
        self.process
    }

    /// How many processes there are.
    pub fn processes(&self) -> usize {
        self.addresses.len()
    }

    /// Does this process's part in labelling all that `start` can reach. It returns when the whole labelling is done.
    ///
    /// `rules` names the game with all its parameters. Every process must have the same name, start and use of symmetry,
    /// and the same moves and endings in some plays from the start.
    ///
    /// The solver's budget is for this process alone. Its checkpoint gets the process's number after a dot, and a new
    /// run with as many processes resumes from the last checkpoint that all of them finished.
    ///
    /// # Errors
    /// If any process fails, dies, never arrives or has other work. Each of the others then has an error too. Also if
    /// the [key](Self::with_key_file) cannot be read or made.
    pub fn label<G: Game + Sync>(
        &self,
        solver: &PackedSolver<G>,
        start: &G::Position,
        rules: &str,
    ) -> Result<LabelledShare<G::Position>, ClusterError> {
        Ok(label_share(solver, start, rules, self)?)
    }
}

impl Processes for Cluster {
    fn with_link(
        &self,
        work: &mut dyn FnMut(&mut dyn Link) -> Result<(), Halt>,
    ) -> Result<u64, LabelError> {
        let mut link = TimelyLink::new(self);
        let failure = match work(&mut link) {
            Ok(()) => return Ok(link.close()),
            Err(Halt::Own(error)) => return Err(error),
            Err(Halt::Other { process, cause }) => ClusterError::Stopped { process, cause },
            Err(Halt::Differs { process, what }) => {
                ClusterError::Differs { process, what: what.into() }
            }
            Err(halt) => {
                link.into_failure().unwrap_or_else(|| unreachable!("{halt:?} with a sound link"))
            }
        };
        Err(match failure {
            ClusterError::Budget(spent) => spent.into(),
            failure => LabelError::Cluster(Box::new(failure)),
        })
    }
}
