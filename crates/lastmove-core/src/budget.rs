//! Limits on one call of a solver, with progress reports and cancellation.

use std::{
    fmt,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

type Observer = Arc<dyn Fn(Progress) + Send + Sync>;

/// How much one call of a solver may spend. Spending it all is an error, never a guess.
///
/// The default allows 2 GiB, ten minutes and 10^10 steps, so that an endless game stops before it
/// exhausts the machine. Each call starts afresh, and a solver stays usable after an error.
///
/// ```
/// use std::time::Duration;
/// use lastmove_core::{Budget, CancelToken};
///
/// let token = CancelToken::new();
/// let budget = Budget::default()
///     .with_time(Duration::from_secs(5))
///     .with_cancel_token(token.clone())
///     .with_progress(|progress| eprintln!("{} positions", progress.positions()));
/// ```
#[derive(Clone)]
#[must_use]
pub struct Budget {
    pub(crate) positions: u64,
    pub(crate) steps: u64,
    pub(crate) memory: u64,
    pub(crate) time: Duration,
    pub(crate) cancel_token: Option<CancelToken>,
    pub(crate) observer: Option<Observer>,
}

impl Default for Budget {
    fn default() -> Self {
        Self::unlimited()
            .with_steps(10_000_000_000)
            .with_memory(2 << 30)
            .with_time(Duration::from_secs(600))
    }
}

impl Budget {
    /// No limit of any kind. An endless game will then exhaust memory or run for ever.
    pub const fn unlimited() -> Self {
        Self {
            positions: u64::MAX,
            steps: u64::MAX,
            memory: u64::MAX,
            time: Duration::MAX,
            cancel_token: None,
            observer: None,
        }
    }

    /// Limits the positions, or search states, that a call stores.
    pub fn with_positions(self, positions: u64) -> Self {
        Self { positions, ..self }
    }

    /// Limits the steps. A step is one child generated, or a like amount of other work.
    pub fn with_steps(self, steps: u64) -> Self {
        Self { steps, ..self }
    }

    /// Limits how far the process's resident memory may grow during a call.
    ///
    /// The operating system is asked every few milliseconds, so memory owned by positions counts,
    /// and so does what other threads allocate meanwhile. Where the system gives no figure, only
    /// the solver's own tables count.
    pub fn with_memory(self, bytes: u64) -> Self {
        Self { memory: bytes, ..self }
    }

    /// Limits the elapsed time.
    pub fn with_time(self, time: Duration) -> Self {
        Self { time, ..self }
    }

    /// Stops the call soon after `token` is cancelled.
    pub fn with_cancel_token(self, token: CancelToken) -> Self {
        Self { cancel_token: Some(token), ..self }
    }

    /// Calls `observer` about ten times a second during long work.
    pub fn with_progress(self, observer: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        Self { observer: Some(Arc::new(observer)), ..self }
    }
}

impl fmt::Debug for Budget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Budget")
            .field("positions", &self.positions)
            .field("steps", &self.steps)
            .field("memory", &self.memory)
            .field("time", &self.time)
            .finish_non_exhaustive()
    }
}

/// Asks a solver to stop, from another thread or a signal handler. Clones share one flag.
#[derive(Clone, Debug, Default)]
pub struct CancelToken(Arc<AtomicBool>);

impl CancelToken {
    /// A token that is not cancelled.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops every call, now or later, whose budget holds this token.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) has been called.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// What a call has spent so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    pub(crate) positions: u64,
    pub(crate) steps: u64,
    pub(crate) elapsed: Duration,
}

impl Progress {
    /// The positions, or search states, stored.
    pub fn positions(&self) -> u64 {
        self.positions
    }

    /// The steps taken.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// The time since the call began.
    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }
}

/// The limit that ended a call, with its size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Spent {
    /// See [`Budget::with_positions`].
    Positions(u64),
    /// See [`Budget::with_steps`].
    Steps(u64),
    /// See [`Budget::with_memory`]. The size is in bytes.
    Memory(u64),
    /// See [`Budget::with_time`].
    Time(Duration),
    /// See [`Budget::with_cancel_token`].
    Cancelled,
    /// The system refused more memory, or a table outgrew its 32-bit indices.
    Capacity,
}

impl fmt::Display for Spent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Positions(limit) => write!(f, "the budget of {limit} positions is spent"),
            Self::Steps(limit) => write!(f, "the budget of {limit} steps is spent"),
            Self::Memory(bytes) if bytes < 1 << 20 => {
                write!(f, "the budget of {bytes} bytes of memory is spent")
            }
            Self::Memory(bytes) => {
                write!(f, "the budget of {} MiB of memory is spent", bytes >> 20)
            }
            Self::Time(limit) => write!(f, "the time budget of {limit:?} is spent"),
            Self::Cancelled => f.write_str("the work was cancelled"),
            Self::Capacity => f.write_str("a table cannot grow any further"),
        }
    }
}

/// A call ran out of its [`Budget`] before it had an answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}, after {} positions and {} steps", .0.0, .0.1.positions, .0.1.steps)]
pub struct BudgetError(pub(crate) Box<(Spent, Progress)>);

impl BudgetError {
    /// The limit that was reached.
    pub fn spent(&self) -> Spent {
        self.0.0
    }

    /// How far the call had come.
    pub fn progress(&self) -> Progress {
        self.0.1
    }
}
