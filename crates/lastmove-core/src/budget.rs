//! Limits on one call of a solver, with progress reports and cancellation.

use std::{
    fmt,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use crate::solver::meter::Loan;

type Clock = Arc<dyn Fn() -> Duration + Send + Sync>;
type Observer = Arc<dyn Fn(Progress) + Send + Sync>;

const DEFAULT_TIME: Duration = Duration::from_secs(600);

/// How much one call of a solver may spend. Spending it all is an error, never a guess.
///
/// The default allows 2 GiB, ten minutes and 10^10 steps, so that an endless game stops before it
/// exhausts the machine. Each call starts afresh, and a solver stays usable after an error.
///
/// A call is charged for its own work, nested solvers and helper threads included, and for nothing else
/// in the process. It stops within about 100 ms of a limit or a cancellation, plus one step of the
/// game's own code. To notice slow steps it starts one sleeping thread, which ends when no call needs it.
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
    pub(crate) resident_memory: Option<u64>,
    pub(crate) time: Duration,
    pub(crate) clock: Option<Clock>,
    pub(crate) cancel_token: Option<CancelToken>,
    pub(crate) observer: Option<Observer>,
    /// Set where a call hands its budget on to nested work.
    pub(crate) loan: Option<Arc<Loan>>,
}

impl Default for Budget {
    fn default() -> Self {
        default_budget()
    }
}

/// [`Budget::default`], for a `static`.
pub const fn default_budget() -> Budget {
    let mut budget = Budget::unlimited();
    budget.steps = 10_000_000_000;
    budget.memory = 2 << 30;
    budget.time = DEFAULT_TIME;
    budget
}

impl Budget {
    /// No limit of any kind. An endless game will then exhaust memory or run for ever.
    pub const fn unlimited() -> Self {
        Self {
            positions: u64::MAX,
            steps: u64::MAX,
            memory: u64::MAX,
            resident_memory: None,
            time: Duration::MAX,
            clock: None,
            cancel_token: None,
            observer: None,
            loan: None,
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

    /// Limits the memory that a call adds: its tables, its stack, the values that it makes, and what
    /// the positions in them own.
    ///
    /// What a position owns is estimated from what it hashes, unless the game says otherwise in
    /// [`Game::owned_bytes`](crate::Game::owned_bytes). The rest of the process does not count, and
    /// nor does what earlier calls left in a solver.
    pub fn with_memory(self, bytes: u64) -> Self {
        Self { memory: bytes, ..self }
    }

    /// Also limits how far the whole process's resident size may grow during a call.
    ///
    /// This is for a program that does nothing else meanwhile. It sees what no count can, such as a
    /// game's own caches, but it also blames the call for what other threads allocate. Where the system
    /// gives no figure, the limit still holds for what [`with_memory`](Self::with_memory) counts.
    pub fn with_resident_memory(self, bytes: u64) -> Self {
        Self { resident_memory: Some(bytes), ..self }
    }

    /// Limits the elapsed time.
    ///
    /// `wasm32-unknown-unknown` has no clock, so there it has no effect without
    /// [`with_clock`](Self::with_clock).
    pub fn with_time(self, time: Duration) -> Self {
        Self { time, ..self }
    }

    /// Measures time by `now`, in place of the system's clock. It gives the time since any fixed moment.
    ///
    /// ```
    /// use std::time::Duration;
    /// use lastmove_core::Budget;
    ///
    /// # fn performance_now() -> f64 { 0.0 }
    /// // In a browser, from JavaScript's `performance.now()`.
    /// let budget = Budget::default()
    ///     .with_clock(|| Duration::from_secs_f64(performance_now() / 1000.0))
    ///     .with_time(Duration::from_secs(2));
    /// ```
    pub fn with_clock(self, now: impl Fn() -> Duration + Send + Sync + 'static) -> Self {
        Self { clock: Some(Arc::new(now)), ..self }
    }

    /// Stops the call soon after `token` is cancelled.
    pub fn with_cancel_token(self, token: CancelToken) -> Self {
        Self { cancel_token: Some(token), ..self }
    }

    /// Calls `observer` about ten times a second during long work.
    pub fn with_progress(self, observer: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        Self { observer: Some(Arc::new(observer)), ..self }
    }

    #[inline]
    pub(crate) fn memory_limit(&self) -> u64 {
        self.resident_memory.map_or(self.memory, |resident| resident.min(self.memory))
    }

    #[inline]
    pub(crate) fn has_short_time(&self) -> bool {
        self.time.as_secs() < DEFAULT_TIME.as_secs()
    }

    /// Whether someone is waiting for a call to stop, or to report.
    #[inline]
    pub(crate) fn is_urgent(&self) -> bool {
        self.has_short_time() || self.cancel_token.is_some() || self.observer.is_some()
    }

    #[inline]
    pub(crate) fn is_cancelled(&self) -> bool {
        self.cancel_token.as_ref().is_some_and(CancelToken::is_cancelled)
    }
}

impl fmt::Debug for Budget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Budget")
            .field("positions", &self.positions)
            .field("steps", &self.steps)
            .field("memory", &self.memory)
            .field("resident_memory", &self.resident_memory)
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
    /// See [`Budget::with_memory`] and [`Budget::with_resident_memory`]. The size is in bytes.
    Memory(u64),
    /// See [`Budget::with_time`].
    Time(Duration),
    /// See [`Budget::with_cancel_token`].
    Cancelled,
    /// The system refused more memory or more stack, or a table outgrew its 32-bit indices.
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
            Self::Capacity => f.write_str(
                "the system has no more memory or stack to give, or a table is at its largest",
            ),
        }
    }
}

/// A call ran out of its [`Budget`] before it had an answer.
///
/// Where a solver has a partial result, such as a misère quotient for the smaller heaps, the message says so.
#[derive(Clone, PartialEq, Eq)]
pub struct BudgetError(Box<Stop>);

#[derive(Clone, PartialEq, Eq)]
struct Stop {
    spent: Spent,
    progress: Progress,
    partial_result: Option<String>,
}

impl BudgetError {
    pub(crate) fn new(spent: Spent, progress: Progress) -> Self {
        Self(Box::new(Stop { spent, progress, partial_result: None }))
    }

    /// The limit that was reached.
    pub fn spent(&self) -> Spent {
        self.0.spent
    }

    /// How far the call had come.
    pub fn progress(&self) -> Progress {
        self.0.progress
    }

    /// For a solver: begins the message with a clause that says what had been found by then.
    #[must_use]
    pub fn with_partial_result(mut self, clause: impl Into<String>) -> Self {
        self.0.partial_result = Some(clause.into());
        self
    }
}

impl fmt::Display for BudgetError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Stop { spent, progress: Progress { positions, steps, .. }, partial_result } = &*self.0;
        if let Some(clause) = partial_result {
            write!(f, "{clause}; then ")?;
        }
        write!(f, "{spent}, after {positions} positions and {steps} steps")
    }
}

impl std::error::Error for BudgetError {}

crate::debug_as_display!(BudgetError);
