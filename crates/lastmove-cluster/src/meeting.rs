//! Opens an encrypted stream to every other process, for timely to use.
//!
//! timely can open sockets itself, but it waits for ever for a process that never comes. Here each process calls those
//! with lower numbers, and answers the others. Each handshake has a thread, so a slow one holds up no other.
//! Until the other end has authenticated itself by the Noise handshake, nothing that it sends can stop this process.

use std::{
    io,
    net::{Shutdown, SocketAddr, TcpListener, TcpStream, ToSocketAddrs},
    panic,
    sync::Arc,
    thread::{self, Scope, ScopedJoinHandle},
    time::{Duration, Instant},
};

use lastmove_core::solver::Meter;

use crate::{
    Cluster, ClusterError,
    encrypted::EncryptedStream,
    handshake::{Greeting, Other, Role, shake_hands},
    key::Key,
};

/// Between two looks at the listener, the handshakes and the budget.
const PAUSE: Duration = Duration::from_millis(2);
const BETWEEN_CALLS: Duration = Duration::from_millis(50);
const CONNECT_TIME: Duration = Duration::from_secs(1);
const HANDSHAKE_TIME: Duration = Duration::from_secs(5);
/// Further callers wait in the listener's queue.
const MOST_HANDSHAKES: usize = 128;

/// A stream for each process in order, and `None` for this one.
pub(crate) fn meet(
    cluster: &Cluster,
    meter: &mut Meter<'_>,
) -> Result<Vec<Option<EncryptedStream>>, ClusterError> {
    let key = Key::open(cluster.key_file.as_deref())?;
    let (process, processes) = (cluster.process(), cluster.processes());
    let own = Greeting { version: env!("CARGO_PKG_VERSION").into(), process, processes };
    thread::scope(|scope| {
        let mut meeting = Meeting {
            cluster,
            own: &own,
            key: &key,
            scope,
            handshakes: Vec::new(),
            streams: (0..processes).map(|_| None).collect(),
            unproven: vec![None; processes],
            mismatch: None,
        };
        let result = meeting.hold(meter);
        meeting.mismatch.map_or(result, Err).map(|()| meeting.streams)
    })
}

struct Meeting<'scope, 'env> {
    cluster: &'env Cluster,
    own: &'env Greeting,
    key: &'env Key,
    scope: &'scope Scope<'scope, 'env>,
    handshakes: Vec<Handshake<'scope>>,
    /// The stream to each process that has been met.
    streams: Vec<Option<EncryptedStream>>,
    /// For each process, the last that claimed to be it and was dropped, with its version.
    unproven: Vec<Option<(SocketAddr, String)>>,
    /// The first other version. The meeting goes on after it, so that every process hears of it at once.
    mismatch: Option<ClusterError>,
}

/// One that is under way. Dropping it ends its thread.
struct Handshake<'scope> {
    /// The process that was called, or `None` if the other end called.
    called: Option<usize>,
    address: SocketAddr,
    began: Instant,
    socket: Arc<TcpStream>,
    /// `None` once it has been joined.
    thread: Option<ScopedJoinHandle<'scope, Other>>,
}

impl Handshake<'_> {
    /// What was at the other end, once that is known. One that takes too long is cut off.
    fn poll(&mut self) -> Option<Other> {
        if let Some(thread) = self.thread.take_if(|thread| thread.is_finished()) {
            return Some(thread.join().unwrap_or_else(|cause| panic::resume_unwind(cause)));
        }
        if self.began.elapsed() > HANDSHAKE_TIME {
            self.cut_off();
        }
        None
    }

    fn cut_off(&self) {
        let _ = self.socket.shutdown(Shutdown::Both);
    }
}

impl Drop for Handshake<'_> {
    fn drop(&mut self) {
        if self.thread.is_some() {
            self.cut_off();
        }
    }
}

impl Meeting<'_, '_> {
    fn hold(&mut self, meter: &mut Meter<'_>) -> Result<(), ClusterError> {
        let own = self.own.process;
        let listener = TcpListener::bind(&self.cluster.addresses[own])
            .and_then(|listener| listener.set_nonblocking(true).map(|()| listener))
            .map_err(|cause| self.refused(own, cause))?;
        let began = Instant::now();
        let mut last_call: Option<(usize, Instant)> = None;
        while let Some(missing) = self.first_missing() {
            meter.check()?;
            if began.elapsed() >= self.cluster.patience {
                return Err(self.absence_of(missing));
            }
            let is_calling = self.handshakes.iter().any(|handshake| handshake.called.is_some());
            let is_too_soon = last_call
                .is_some_and(|(called, at)| called == missing && at.elapsed() < BETWEEN_CALLS);
            if missing < own && !is_calling && !is_too_soon {
                self.call(missing)?;
                last_call = Some((missing, Instant::now()));
            }
            while self.handshakes.len() < MOST_HANDSHAKES
                && let Ok((socket, address)) = listener.accept()
            {
                self.begin(socket, address, None);
            }
            thread::sleep(PAUSE);
            self.finish_handshakes()?;
        }
        Ok(())
    }

    fn first_missing(&self) -> Option<usize> {
        (0..self.own.processes).find(|&it| it != self.own.process && self.streams[it].is_none())
    }

    fn refused(&self, process: usize, cause: io::Error) -> ClusterError {
        ClusterError::Network { address: self.cluster.addresses[process].clone(), cause }
    }

    fn absence_of(&self, process: usize) -> ClusterError {
        let describe = |(address, version): &(SocketAddr, String)| {
            let fault = match *version == self.own.version {
                true => format!(
                    "it lacks the key in {}, which every machine needs",
                    self.key.path.display()
                ),
                false => {
                    format!("its version of lastmove is {version} and not {}", self.own.version)
                }
            };
            format!("one at {} that claimed to be it was dropped, since {fault}", address.ip())
        };
        ClusterError::Absent {
            process,
            address: self.cluster.addresses[process].clone(),
            patience: self.cluster.patience,
            dropped: self.unproven[process].as_ref().map(describe),
        }
    }

    /// Tries once to reach a process.
    fn call(&mut self, process: usize) -> Result<(), ClusterError> {
        let addresses = self.cluster.addresses[process].to_socket_addrs();
        let connect = |it| Some((TcpStream::connect_timeout(&it, CONNECT_TIME).ok()?, it));
        let reached = addresses.map_err(|cause| self.refused(process, cause))?.find_map(connect);
        if let Some((socket, address)) = reached {
            self.begin(socket, address, Some(process));
        }
        Ok(())
    }

    /// If no thread can be had, the socket closes, and the caller tries again.
    fn begin(&mut self, socket: TcpStream, address: SocketAddr, called: Option<usize>) {
        let socket = Arc::new(socket);
        let role = if called.is_some() { Role::Caller } else { Role::Listener };
        let (its_socket, own, key) = (socket.clone(), self.own, self.key);
        let work = move || shake_hands(its_socket, role, own, key);
        if let Ok(thread) = thread::Builder::new().spawn_scoped(self.scope, work) {
            let (began, thread) = (Instant::now(), Some(thread));
            self.handshakes.push(Handshake { called, address, began, socket, thread });
        }
    }

    fn finish_handshakes(&mut self) -> Result<(), ClusterError> {
        for mut handshake in std::mem::take(&mut self.handshakes) {
            match handshake.poll() {
                None => self.handshakes.push(handshake),
                Some(Other::Proven(other, stream)) => {
                    self.admit(other, handshake.called, *stream)?
                }
                Some(Other::Unproven(Greeting { process, version, .. })) => {
                    if let Some(last) = self.unproven.get_mut(process) {
                        *last = Some((handshake.address, version));
                    }
                }
                Some(Other::Stranger) => {}
            }
        }
        Ok(())
    }

    fn admit(
        &mut self,
        other: Greeting,
        called: Option<usize>,
        stream: EncryptedStream,
    ) -> Result<(), ClusterError> {
        let Greeting { version, process, processes } = other;
        if called.map_or(process <= self.own.process, |called| process != called) {
            return Err(ClusterError::Differs { process, what: "list of hosts".into() });
        }
        if processes != self.own.processes {
            let what =
                format!("number of processes, which is {processes} and not {}", self.own.processes);
            return Err(ClusterError::Differs { process, what });
        }
        if version != self.own.version {
            let what =
                format!("version of lastmove, which is {version} and not {}", self.own.version);
            self.mismatch.get_or_insert(ClusterError::Differs { process, what });
        }
        match self.streams.get_mut(process) {
            Some(place @ None) => *place = Some(stream),
            _ => {
                return Err(ClusterError::Setup {
                    cause: format!("two processes have the number {process}"),
                });
            }
        }
        Ok(())
    }
}
