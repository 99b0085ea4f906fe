//! Counts one call's work against its budget.

use std::{
    hash::Hash,
    sync::{Arc, Mutex, PoisonError},
    time::{Duration, Instant},
};

use super::Table;
use crate::{Budget, BudgetError, Progress, Spent};

const FIRST_STRIDE: u64 = 8;
const LONGEST_STRIDE: u64 = 4096;
const SLOW_STRIDE: Duration = Duration::from_millis(2);
const MEMORY_INTERVAL: Duration = Duration::from_millis(4);
const REPORT_INTERVAL: Duration = Duration::from_millis(100);
/// Smaller allocations are left to the periodic check.
const LARGE_ALLOCATION: u64 = 1 << 16;

/// Counts work, and looks at the clock and the memory once in a stride of steps.
///
/// The stride starts short and shrinks again when steps are slow, so that a game with huge
/// positions is stopped as promptly as one with tiny ones.
#[derive(Debug)]
pub struct Meter<'a> {
    budget: &'a Budget,
    /// Steps left in this stride. It goes negative when the stride is overrun.
    fuel: i64,
    stride: u64,
    /// The totals as of the last checkpoint, with the positions stored since added in.
    progress: Progress,
    new_positions: u64,
    /// Unset until the first checkpoint, so that a tiny call never reads the clock.
    clock: Option<Clock>,
    /// The totals of all threads, once the work has been forked.
    shared: Option<Arc<Mutex<Progress>>>,
}

#[derive(Clone, Copy, Debug)]
struct Clock {
    started: Instant,
    memory_checked: Duration,
    reported: Duration,
    resident_at_start: Option<u64>,
}

impl<'a> Meter<'a> {
    #[inline]
    pub fn new(budget: &'a Budget) -> Self {
        // A token may be cancelled already, and then even the first step must fail.
        let stride = if budget.cancel_token.is_some() { 0 } else { FIRST_STRIDE.min(budget.steps) };
        Self {
            budget,
            fuel: stride as i64,
            stride,
            progress: Progress::default(),
            new_positions: 0,
            clock: None,
            shared: None,
        }
    }

    pub fn memory_limit(&self) -> u64 {
        self.budget.memory
    }

    /// A meter for another thread, which draws on the same budget.
    pub fn fork(&mut self) -> Self {
        self.settle();
        let (progress, clock) = (self.progress, self.clock());
        clock.resident_at_start = clock.resident_at_start.or_else(resident_bytes);
        let shared = self.shared.get_or_insert_with(|| Arc::new(Mutex::new(progress))).clone();
        Self { progress, clock: self.clock, shared: Some(shared), ..Self::new(self.budget) }
    }

    /// Runs `work` once on each of rayon's threads, or just once without the `rayon` feature.
    pub fn on_every_thread<T: Send>(&mut self, work: impl Fn(Meter<'_>) -> T + Sync) -> Vec<T> {
        #[cfg(feature = "rayon")]
        {
            use rayon::prelude::*;
            let meters: Vec<_> = (0..rayon::current_num_threads()).map(|_| self.fork()).collect();
            meters.into_par_iter().map(&work).collect()
        }
        #[cfg(not(feature = "rayon"))]
        vec![work(self.fork())]
    }

    #[inline]
    pub fn step(&mut self) -> Result<(), BudgetError> {
        self.fuel -= 1;
        if self.fuel < 0 { self.checkpoint() } else { Ok(()) }
    }

    #[inline]
    pub fn steps(&mut self, count: u64) -> Result<(), BudgetError> {
        self.fuel -= count.min(1 << 62) as i64;
        if self.fuel < 0 { self.checkpoint() } else { Ok(()) }
    }

    /// Counts one stored position.
    #[inline]
    pub fn position(&mut self) -> Result<(), BudgetError> {
        if self.progress.positions >= self.budget.positions {
            return Err(self.fail(Spent::Positions(self.budget.positions)));
        }
        self.progress.positions += 1;
        self.new_positions += 1;
        Ok(())
    }

    /// Counts a position and puts it in a table.
    #[inline]
    pub fn store<K: Eq + Hash, V>(
        &mut self,
        table: &mut Table<K, V>,
        key: K,
        value: V,
    ) -> Result<(), BudgetError> {
        self.position()?;
        self.make_room(table)?;
        table.insert(key, value);
        Ok(())
    }

    /// Grows a full table, unless that would overspend: a doubling is too sudden for the periodic
    /// check to catch.
    #[inline]
    pub fn make_room<K: Eq + Hash, V>(
        &mut self,
        table: &mut Table<K, V>,
    ) -> Result<(), BudgetError> {
        if table.len() == table.capacity() {
            self.allocate(2 * table.allocation_size() as u64)?;
            table.try_reserve(1).map_err(|_| self.fail(Spent::Capacity))?;
        }
        Ok(())
    }

    /// Appends to a list, with an error in place of an abort if the system has no room.
    #[inline]
    pub fn push<T>(&mut self, list: &mut Vec<T>, item: T) -> Result<(), BudgetError> {
        if list.len() == list.capacity() {
            list.try_reserve(1).map_err(|_| self.fail(Spent::Capacity))?;
        }
        list.push(item);
        Ok(())
    }

    /// Checks that `bytes` more would fit in the budget.
    pub fn allocate(&mut self, bytes: u64) -> Result<(), BudgetError> {
        let limit = self.budget.memory;
        if bytes > limit
            || bytes >= LARGE_ALLOCATION
                && limit != u64::MAX
                && self.memory_growth().saturating_add(bytes) > limit
        {
            return Err(self.fail(Spent::Memory(limit)));
        }
        Ok(())
    }

    /// The next 32-bit index of a list that now has `len` items. The highest few are kept as marks.
    #[inline]
    pub fn index(&mut self, len: usize) -> Result<u32, BudgetError> {
        if len < u32::MAX as usize - 3 { Ok(len as u32) } else { Err(self.fail(Spent::Capacity)) }
    }

    /// The totals so far.
    pub fn progress(&mut self) -> Progress {
        self.settle();
        let elapsed = self.clock.map_or(Duration::ZERO, |clock| clock.started.elapsed());
        Progress { elapsed, ..self.progress }
    }

    #[cold]
    pub fn fail(&mut self, spent: Spent) -> BudgetError {
        BudgetError(Box::new((spent, self.progress())))
    }

    /// Moves the steps of the current stride into the totals.
    fn settle(&mut self) {
        let new_steps = (self.stride as i64 - self.fuel) as u64;
        let new_positions = std::mem::take(&mut self.new_positions);
        (self.stride, self.fuel) = (0, 0);
        self.progress.steps = self.progress.steps.saturating_add(new_steps);
        if let Some(shared) = &self.shared {
            let mut totals = shared.lock().unwrap_or_else(PoisonError::into_inner);
            totals.steps = totals.steps.saturating_add(new_steps);
            totals.positions += new_positions;
            self.progress = Progress { elapsed: self.progress.elapsed, ..*totals };
        }
    }

    fn clock(&mut self) -> &mut Clock {
        self.clock.get_or_insert_with(|| Clock {
            started: Instant::now(),
            memory_checked: Duration::ZERO,
            reported: Duration::ZERO,
            resident_at_start: None,
        })
    }

    fn memory_growth(&mut self) -> u64 {
        let Some(resident) = resident_bytes() else { return 0 };
        resident.saturating_sub(*self.clock().resident_at_start.get_or_insert(resident))
    }

    #[cold]
    fn checkpoint(&mut self) -> Result<(), BudgetError> {
        let (budget, last_stride) = (self.budget, self.stride);
        self.settle();
        if self.progress.steps > budget.steps {
            return Err(self.fail(Spent::Steps(budget.steps)));
        }
        if budget.cancel_token.as_ref().is_some_and(|token| token.is_cancelled()) {
            return Err(self.fail(Spent::Cancelled));
        }
        let now = self.clock().started.elapsed();
        let was_slow = now.saturating_sub(self.progress.elapsed) > SLOW_STRIDE;
        self.progress.elapsed = now;
        if now > budget.time {
            return Err(self.fail(Spent::Time(budget.time)));
        }
        if budget.memory != u64::MAX
            && is_due(&mut self.clock().memory_checked, now, MEMORY_INTERVAL)
            && self.memory_growth() > budget.memory
        {
            return Err(self.fail(Spent::Memory(budget.memory)));
        }
        if let Some(observer) = &budget.observer
            && is_due(&mut self.clock().reported, now, REPORT_INTERVAL)
        {
            observer(self.progress);
        }
        let stride = if was_slow { 0 } else { last_stride + last_stride / 4 + 1 };
        self.stride = stride.min(LONGEST_STRIDE).min(budget.steps - self.progress.steps);
        self.fuel = self.stride as i64;
        Ok(())
    }
}

fn is_due(last: &mut Duration, now: Duration, interval: Duration) -> bool {
    let due = now.saturating_sub(*last) >= interval;
    if due {
        *last = now;
    }
    due
}

fn resident_bytes() -> Option<u64> {
    memory_stats::memory_stats().map(|stats| stats.physical_mem as u64)
}
