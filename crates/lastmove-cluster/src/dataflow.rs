//! The timely worker that carries a process's messages.
//!
//! A labelling needs only an all-to-all exchange, in which each process sends a message to every other.
//! The dataflow has an input, an exchange by addressee, and a sink. Its timestamp counts the batches posted.
//! The worker has a thread to itself, so that it can send heartbeats while the others compute or write a checkpoint.

use std::{
    cell::RefCell,
    collections::VecDeque,
    io,
    rc::Rc,
    sync::{
        Arc,
        mpsc::{Receiver, Sender, TryRecvError},
    },
    time::{Duration, Instant},
};

use serde_bytes::ByteBuf;
use timely::{
    WorkerConfig,
    communication::{
        Allocator, Hooks,
        allocator::{ProcessBuilder, zero_copy::initialize::initialize_networking_from_sockets},
    },
    dataflow::{
        InputHandleVec,
        channels::pact::Exchange,
        operators::{Input, Operator},
    },
    worker::Worker,
};

use crate::{
    ClusterError,
    connection::{Connection, End, Peer},
};

/// The worker looks for lost processes at least this often.
const LONGEST_PARK: Duration = Duration::from_millis(20);

/// One message for each process, or from each.
pub(crate) type Messages = Vec<Vec<u8>>;

/// The addressee, the sender and the message. With no message it is a heartbeat.
type Letter = (u64, usize, Option<ByteBuf>);

/// The messages that have come from each process, oldest first. One may be an exchange ahead of this process.
type Inbox = Rc<RefCell<Vec<VecDeque<Vec<u8>>>>>;

pub(crate) struct Courier {
    pub(crate) process: usize,
    /// `None` for this process.
    pub(crate) peers: Vec<Option<Arc<Peer>>>,
    pub(crate) between_signs_of_life: Duration,
    /// Whoever sends on this must then unpark the thread.
    pub(crate) outgoing: Receiver<Messages>,
    pub(crate) incoming: Sender<Result<Messages, ClusterError>>,
}

impl Courier {
    /// Runs until `outgoing` is dropped.
    pub(crate) fn run(&self) -> io::Result<()> {
        let hooks = Hooks::default();
        let local = ProcessBuilder::new_typed_vector(1, hooks.refill.clone(), hooks.spill.clone());
        let connections = self.peers.iter().map(|peer| peer.clone().map(Connection::to)).collect();
        // Dropping the guard waits for timely's threads, which end when the worker has.
        let (builders, _guard) =
            initialize_networking_from_sockets(local, connections, self.process, 1, hooks)?;
        for builder in builders {
            let allocator = Allocator::Tcp(builder.build());
            self.carry(&mut Worker::new(WorkerConfig::default(), allocator, Some(Instant::now())));
        }
        Ok(())
    }

    fn carry(&self, worker: &mut Worker) {
        let inbox: Inbox = Rc::new(RefCell::new(vec![VecDeque::new(); self.peers.len()]));
        let mut input = build_dataflow(worker, inbox.clone());
        let mut is_awaited = false;
        let mut last_sign = Instant::now();
        loop {
            match self.outgoing.try_recv() {
                Ok(messages) => {
                    self.post(&mut input, messages.into_iter().map(|message| Some(message.into())));
                    is_awaited = true;
                }
                Err(TryRecvError::Disconnected) => return,
                Err(TryRecvError::Empty) => {}
            }
            if last_sign.elapsed() >= self.between_signs_of_life {
                self.post(&mut input, self.peers.iter().map(|_| None));
                last_sign = Instant::now();
            }
            // Read before stepping, so that all that an ended process has sent is in the inbox afterwards.
            let ends = Vec::from_iter(self.peers.iter().map(|peer| peer.as_ref()?.end.get()));
            worker.step();
            if is_awaited && let Some(result) = collect(&mut inbox.borrow_mut(), &ends) {
                is_awaited = false;
                let _ = self.incoming.send(result);
            }
            // A message from timely's threads unparks this one too.
            std::thread::park_timeout(LONGEST_PARK);
        }
    }

    fn post(
        &self,
        input: &mut InputHandleVec<u64, Letter>,
        messages: impl Iterator<Item = Option<ByteBuf>>,
    ) {
        input.send_batch(&mut Vec::from_iter(
            (0..).zip(messages).map(|(to, message)| (to, self.process, message)),
        ));
        // Until its time has passed, timely may hold a batch back.
        input.advance_to(input.time() + 1);
    }
}

fn build_dataflow(worker: &mut Worker, inbox: Inbox) -> InputHandleVec<u64, Letter> {
    let mut input = InputHandleVec::new();
    worker.dataflow::<u64, _, _>(|scope| {
        let to_addressee = Exchange::new(|letter: &Letter| letter.0);
        scope.input_from(&mut input).sink(to_addressee, "inbox", move |(letters, _)| {
            letters.for_each(|_, letters| {
                for (_, from, message) in letters.drain(..) {
                    if let Some(queue) = inbox.borrow_mut().get_mut(from) {
                        queue.extend(message.map(ByteBuf::into_vec));
                    }
                }
            });
        });
    });
    input
}

/// A message from each process, or the loss of one that has sent none. It is `None` while they may yet come.
fn collect(
    inbox: &mut [VecDeque<Vec<u8>>],
    ends: &[Option<&End>],
) -> Option<Result<Messages, ClusterError>> {
    if inbox.iter().all(|queue| !queue.is_empty()) {
        return Some(Ok(inbox.iter_mut().filter_map(VecDeque::pop_front).collect()));
    }
    let left =
        (0..inbox.len()).find(|&process| inbox[process].is_empty() && ends[process].is_some())?;
    // A process that says goodbye early has most likely lost another, which is the one to name.
    let failed = ends.iter().enumerate().find_map(|(process, end)| match end {
        Some(End::Failure(cause)) => Some((process, cause.clone())),
        _ => None,
    });
    let (process, cause) = failed.unwrap_or((left, "it has left before the end".into()));
    Some(Err(ClusterError::Lost { process, cause }))
}
