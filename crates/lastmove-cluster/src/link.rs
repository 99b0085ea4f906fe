//! The exchanges of a labelling, as calls on the thread that runs timely.

use std::{
    io,
    sync::{
        Arc,
        atomic::Ordering::Relaxed,
        mpsc::{self, Receiver, RecvTimeoutError, Sender},
    },
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use lastmove_core::solver::Meter;
use lastmove_graph::internal::{Link, LinkDown, Member};

use crate::{
    Cluster, ClusterError,
    connection::Peer,
    dataflow::{Courier, Messages},
    meeting::meet,
};

/// The budget is checked this often during a wait.
const PAUSE: Duration = Duration::from_millis(50);

pub(crate) struct TimelyLink<'a> {
    cluster: &'a Cluster,
    /// It starts at the first exchange, so that the wait for the others is within the budget.
    running: Option<Running>,
    failure: Option<ClusterError>,
}

struct Running {
    // Fields are dropped in order, and the thread ends only once `outgoing` has gone.
    outgoing: Sender<Messages>,
    incoming: Receiver<Result<Messages, ClusterError>>,
    thread: JoinedOnDrop,
    peers: Vec<Option<Arc<Peer>>>,
}

struct JoinedOnDrop(Option<JoinHandle<()>>);

impl JoinedOnDrop {
    fn unpark(&self) {
        self.0.iter().for_each(|handle| handle.thread().unpark());
    }
}

impl Drop for JoinedOnDrop {
    fn drop(&mut self) {
        self.unpark();
        let _ = self.0.take().map(JoinHandle::join);
    }
}

fn refused(cluster: &Cluster, cause: io::Error) -> ClusterError {
    ClusterError::Network { address: cluster.addresses[cluster.process].clone(), cause }
}

impl Running {
    fn start(cluster: &Cluster, meter: &mut Meter<'_>) -> Result<Self, ClusterError> {
        let peer = |stream| Peer::new(stream, cluster.patience).map(Arc::new);
        let peers = meet(cluster, meter)?.into_iter().map(|stream| stream.map(peer).transpose());
        let peers =
            peers.collect::<io::Result<Vec<_>>>().map_err(|error| refused(cluster, error))?;
        let (outgoing, to_send) = mpsc::channel();
        let (received, incoming) = mpsc::channel();
        let courier = Courier {
            process: cluster.process,
            peers: peers.clone(),
            between_signs_of_life: (cluster.patience / 4).min(Duration::from_millis(250)),
            outgoing: to_send,
            incoming: received,
        };
        let own_cluster = cluster.clone();
        let run = move || {
            if let Err(error) = courier.run() {
                let _ = courier.incoming.send(Err(refused(&own_cluster, error)));
            }
        };
        let thread = thread::Builder::new().name("lastmove-cluster".into()).spawn(run);
        let thread = JoinedOnDrop(Some(thread.map_err(|error| refused(cluster, error))?));
        Ok(Self { outgoing, incoming, thread, peers })
    }

    fn exchange(
        &self,
        messages: Messages,
        cluster: &Cluster,
        meter: &mut Meter<'_>,
    ) -> Result<Messages, ClusterError> {
        // If the thread has ended, the wait below says why.
        let _ = self.outgoing.send(messages);
        self.thread.unpark();
        let mut spent_since = None;
        loop {
            match self.incoming.recv_timeout(PAUSE) {
                Ok(result) => return result,
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(refused(cluster, io::Error::other("timely's worker has failed")));
                }
            }
            // With its budget spent, a process still waits a while, so that all can save a checkpoint together.
            if let Err(spent) = meter.check()
                && spent_since.get_or_insert_with(Instant::now).elapsed() > cluster.patience
            {
                return Err(spent.into());
            }
        }
    }
}

impl<'a> TimelyLink<'a> {
    pub(crate) fn new(cluster: &'a Cluster) -> Self {
        Self { cluster, running: None, failure: None }
    }

    /// Says goodbye to the others, and gives the bytes that were sent in all.
    pub(crate) fn close(self) -> u64 {
        let peers = self.running.map(|running| running.peers.clone());
        peers.iter().flatten().flatten().map(|peer| peer.bytes_sent.load(Relaxed)).sum()
    }

    pub(crate) fn into_failure(self) -> Option<ClusterError> {
        self.failure
    }

    fn try_exchange(
        &mut self,
        outgoing: Messages,
        meter: &mut Meter<'_>,
    ) -> Result<Messages, ClusterError> {
        let running = match &mut self.running {
            Some(running) => running,
            empty => empty.insert(Running::start(self.cluster, meter)?),
        };
        running.exchange(outgoing, self.cluster, meter)
    }
}

impl Link for TimelyLink<'_> {
    fn member(&self) -> Member {
        Member { process: self.cluster.process(), processes: self.cluster.processes() }
    }

    fn exchange(
        &mut self,
        outgoing: Messages,
        meter: &mut Meter<'_>,
    ) -> Result<Messages, LinkDown> {
        if self.cluster.processes() == 1 {
            return Ok(outgoing);
        }
        if self.failure.is_none() {
            match self.try_exchange(outgoing, meter) {
                Ok(incoming) => return Ok(incoming),
                Err(error) => self.failure = Some(error),
            }
        }
        Err(LinkDown)
    }
}
