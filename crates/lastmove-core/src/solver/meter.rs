//! Counts one call's work against its budget.
//!
//! A call is charged for all of its own work, and for nothing else in the process. The counts are thread-local
//! running totals, in the [`ledger`], and a call has spent the difference since its start. So nested work counts and
//! the host program's does not. The threads of a parallel call add up their totals at checkpoints.
//!
//! A step must cost almost nothing, so it reads no clock. The limits are compared only at a *checkpoint*, which comes
//! after a *stride* of steps, or when a timer thread ticks, every 10 ms. The timer is there for games whose steps are
//! slow. A step decrements the meter's `fuel` and a tick raises the [`timer`]'s counter, so one comparison of the two
//! detects either event.
//!
//! Rust aborts when an allocation fails. So as a call's memory grows, and before each new stack segment, the system is
//! asked whether it has room to spare, and a refusal becomes an error.

mod ledger;
mod loan;
mod memory;
mod watch;

use std::time::Duration;

pub use self::ledger::{Held, charge, release, uncounted, with_growth};
pub(crate) use self::loan::Loan;
use self::{ledger::Totals, watch::Watch};
use crate::{
    Budget, BudgetError, Progress, Spent,
    internal::platform::{stack, timer},
};

/// Most operations on values end within the first stride, and never read the clock.
const FIRST_STRIDE: u64 = 16;
/// With the timer running, the stride only bounds how late memory and steps are noticed.
const STRIDE_WITH_TIMER: u64 = 4096;
/// For a call that must stop promptly, on a system with no thread for the timer.
const STRIDE_WITHOUT_TIMER: u64 = 16;
/// For a call that nothing but the default ten minutes can interrupt. It goes without the timer until
/// it has run for [`PATIENCE`], so that short calls start no thread.
const STRIDE_AT_LEISURE: u64 = 1024;
const PATIENCE: Duration = Duration::from_millis(100);

const _: () = assert!((STRIDE_WITH_TIMER as i64) < timer::TICK, "a tick must end any stride");

/// Counts one call's steps, positions and memory against its [`Budget`], watches the clock and the cancel token, and
/// reports progress. The [module](super) has an example.
///
/// Use it only on the thread that made it. Whatever lastmove does on that thread while it lives counts against it.
#[derive(Debug)]
pub struct Meter<'a> {
    budget: &'a Budget,
    /// The steps left in this stride, plus the timer's counter at its start. So one comparison with
    /// the counter finds both the end of the stride and a tick.
    fuel: i64,
    /// The fuel when the steps were last entered in the ledger.
    fuel_flushed: i64,
    stride: u64,
    /// The thread's totals when the call began.
    origin: Totals,
    /// The thread's steps and refusals of stack when this meter was made. Under a loan that is later.
    steps_before: i64,
    refusals_before: u32,
    /// The thread's totals at which positions and memory are next checked.
    positions_due: i64,
    heap_bytes_due: i64,
    /// What counts until the call ends.
    held: Held,
    /// Unset until it is needed, and under a loan, which has its own.
    watch: Option<Box<Watch>>,
}

impl<'a> Meter<'a> {
    /// Begins a call. If `budget` was [lent](Self::lend), it continues the call that lent it.
    #[inline(always)]
    pub fn new(budget: &'a Budget) -> Self {
        let now = Totals::now();
        // A budget that is lent makes this meter part of a call that has begun already.
        let origin = budget.loan.as_ref().map_or(now, |loan| loan.origin);
        let counter = timer::counter();
        let mut stride = FIRST_STRIDE.min(budget.steps);
        let mut watch = None;
        if budget.is_urgent() {
            // A stride of zero makes the very first step a checkpoint.
            if budget.is_cancelled() || budget.time.is_zero() || !timer::request() {
                stride = 0;
            }
            if budget.has_short_time() && budget.loan.is_none() {
                watch = Some(Box::new(Watch::start(budget)));
            }
        }
        Self {
            budget,
            fuel: counter + stride as i64,
            fuel_flushed: counter + stride as i64,
            stride,
            origin,
            steps_before: now.steps,
            refusals_before: stack::refusals(),
            positions_due: now.positions,
            heap_bytes_due: Self::first_heap_bytes_due(origin.heap_bytes, budget.memory_limit()),
            held: Held::NOTHING,
            watch,
        }
    }

    /// Runs `work` with no limit, for a method that has no way to report an error.
    ///
    /// # Panics
    /// If the system refuses memory.
    #[doc(hidden)]
    pub fn without_limits<T>(work: impl FnOnce(&mut Meter<'_>) -> Result<T, BudgetError>) -> T {
        work(&mut Meter::new(&Budget::unlimited())).unwrap_or_else(|error| panic!("{error}"))
    }

    /// Counts one child generated, or a like amount of other work.
    ///
    /// # Errors
    /// If the budget is spent.
    #[inline]
    pub fn step(&mut self) -> Result<(), BudgetError> {
        self.fuel -= 1;
        self.poll()
    }

    /// Counts `count` steps at once.
    ///
    /// # Errors
    /// If the budget is spent.
    #[inline]
    pub fn steps(&mut self, count: u64) -> Result<(), BudgetError> {
        self.fuel -= count.min(1 << 60) as i64;
        self.poll()
    }

    /// Checks the clock and the cancel token without counting a step. It is for a pass over what is already stored.
    ///
    /// # Errors
    /// If the budget is spent.
    #[inline]
    pub fn poll(&mut self) -> Result<(), BudgetError> {
        if self.fuel < timer::counter() { self.check() } else { Ok(()) }
    }

    /// The number of `items`, each of which is a step.
    #[doc(hidden)]
    pub fn count(&mut self, mut items: impl Iterator) -> Result<usize, BudgetError> {
        items.try_fold(0, |count, _| self.step().map(|()| count + 1))
    }

    /// Counts one stored position.
    #[doc(hidden)]
    #[inline]
    pub fn position(&mut self) -> Result<(), BudgetError> {
        if ledger::positions() >= self.positions_due {
            self.check_positions()?;
        }
        ledger::add_position();
        Ok(())
    }

    /// Counts one stored position, and the `bytes` of heap memory that it owns for as long as the result lives.
    /// Give the result to [`MemoTable::insert_owning`](super::MemoTable::insert_owning).
    ///
    /// # Errors
    /// If the budget is spent.
    #[inline]
    pub fn position_owning(&mut self, bytes: usize) -> Result<Held, BudgetError> {
        self.position()?;
        self.hold(bytes)
    }

    /// The next 32-bit index of a list that now has `len` items. The highest few are kept as marks.
    #[doc(hidden)]
    #[inline]
    pub fn index(&mut self, len: usize) -> Result<u32, BudgetError> {
        if len < u32::MAX as usize - 3 { Ok(len as u32) } else { Err(self.fail(Spent::Capacity)) }
    }

    /// The steps so far. Unlike [`progress`](Self::progress), it does not read the clock.
    #[doc(hidden)]
    pub fn steps_taken(&mut self) -> u64 {
        self.spent().steps as u64
    }

    /// What the call has spent so far.
    pub fn progress(&mut self) -> Progress {
        let spent = self.spent();
        let elapsed = self.with_watch(|watch, budget| {
            watch.read_clock(budget);
            watch.elapsed()
        });
        Progress { positions: spent.positions as u64, steps: spent.steps as u64, elapsed }
    }

    #[doc(hidden)]
    #[cold]
    pub fn fail(&mut self, spent: Spent) -> BudgetError {
        BudgetError::new(spent, self.progress())
    }

    /// A checkpoint: compares everything with the budget, reports progress, and begins a new stride.
    #[doc(hidden)]
    #[cold]
    pub fn check(&mut self) -> Result<(), BudgetError> {
        // Read first, so that a tick during the checkpoint is not lost.
        let counter = timer::counter();
        let spent = self.spent();
        let elapsed = self.check_limits(spent).map_err(|limit| self.fail(limit))?;
        let budget = self.budget;
        let steps = spent.steps as u64;
        if let Some(observer) = &budget.observer
            && self.with_watch(|watch, _| watch.is_report_due(steps))
        {
            let progress = Progress { positions: spent.positions as u64, steps, elapsed };
            stack::with_reserve(stack::GAME_RESERVE, || observer(progress));
        }
        let needs_timer = budget.is_urgent() || elapsed > PATIENCE && budget.time != Duration::MAX;
        let longest = if !needs_timer {
            STRIDE_AT_LEISURE
        } else if timer::request() {
            STRIDE_WITH_TIMER
        } else {
            STRIDE_WITHOUT_TIMER
        };
        self.begin_stride(counter, (2 * self.stride + 1).min(longest).min(budget.steps - steps));
        Ok(())
    }

    /// The time elapsed, or else the limit that has been passed.
    fn check_limits(&mut self, spent: Totals) -> Result<Duration, Spent> {
        let budget = self.budget;
        if spent.steps as u64 > budget.steps {
            return Err(Spent::Steps(budget.steps));
        }
        if budget.is_cancelled() {
            return Err(Spent::Cancelled);
        }
        if let Some(loan) = &budget.loan
            && Totals::now().steps.wrapping_sub(self.steps_before) as u64 > loan.allowance
        {
            return Err(Spent::Steps(loan.allowance));
        }
        self.check_held(spent.bytes(), 0)?;
        if stack::refusals() != self.refusals_before {
            return Err(Spent::Capacity);
        }
        self.with_watch(|watch, budget| watch.check(budget).map(|()| watch.elapsed()))
    }

    #[inline(never)]
    fn check_positions(&mut self) -> Result<(), BudgetError> {
        /// Other threads hear of this one's positions at least so often.
        const CHECK_POSITIONS: u64 = 1 << 10;
        let limit = self.budget.positions;
        if limit == u64::MAX {
            self.positions_due = i64::MAX;
            return Ok(());
        }
        match limit.saturating_sub(self.spent().positions as u64) {
            0 => return Err(self.fail(Spent::Positions(limit))),
            left => self.positions_due = ledger::positions() + left.min(CHECK_POSITIONS) as i64,
        }
        Ok(())
    }

    fn begin_stride(&mut self, counter: i64, stride: u64) {
        self.flush();
        self.stride = stride;
        self.fuel = counter + stride as i64;
        self.fuel_flushed = self.fuel;
    }

    /// Enters the latest steps in the ledger.
    #[inline]
    fn flush(&mut self) {
        ledger::add_steps(self.fuel_flushed - self.fuel);
        self.fuel_flushed = self.fuel;
    }

    fn spent_on_this_thread(&mut self) -> Totals {
        self.flush();
        Totals::now() - self.origin
    }

    fn spent(&mut self) -> Totals {
        let own = self.spent_on_this_thread();
        self.budget.loan.as_ref().map_or(own, |loan| loan.with_other_threads(own))
    }

    fn with_watch<T>(&mut self, work: impl FnOnce(&mut Watch, &Budget) -> T) -> T {
        let budget = self.budget;
        match &budget.loan {
            Some(loan) => work(&mut loan.watch(), budget),
            None => work(self.watch.get_or_insert_with(|| Box::new(Watch::start(budget))), budget),
        }
    }
}

/// The call that this one is nested in, if there is any, is charged for its steps too.
impl Drop for Meter<'_> {
    #[inline]
    fn drop(&mut self) {
        self.flush();
    }
}
