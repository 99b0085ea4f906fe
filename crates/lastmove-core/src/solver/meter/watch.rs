//! The limits that need the system: time, the resident size, and the address space.

use std::time::Duration;

use crate::{
    Budget, Spent,
    internal::platform::{clock, memory},
};

const RESIDENT_INTERVAL: Duration = Duration::from_millis(4);
const REPORT_INTERVAL: Duration = Duration::from_millis(100);
/// Where there is no clock, progress is reported once in so many steps.
const REPORT_STEPS: u64 = 1 << 20;
/// A call that holds less never asks whether the system has more.
const FIRST_PROBE_BYTES: u64 = 16 << 20;

/// When one call began, and when it last did each of its periodic chores.
#[derive(Clone, Copy, Debug)]
pub(super) struct Watch {
    /// `None` where there is no clock. No time passes then.
    started: Option<Duration>,
    elapsed: Duration,
    reported: Duration,
    reported_steps: u64,
    resident_checked: Duration,
    resident_at_start: Option<u64>,
    next_probe_bytes: u64,
}

fn now(budget: &Budget) -> Option<Duration> {
    budget.clock.as_ref().map_or_else(clock::now, |clock| Some(clock()))
}

impl Watch {
    pub(super) fn start(budget: &Budget) -> Self {
        Self {
            started: now(budget),
            elapsed: Duration::ZERO,
            reported: Duration::ZERO,
            reported_steps: 0,
            resident_checked: Duration::ZERO,
            resident_at_start: None,
            next_probe_bytes: FIRST_PROBE_BYTES,
        }
    }

    /// The time since the start, as of the last [`read_clock`](Self::read_clock).
    pub(super) fn elapsed(&self) -> Duration {
        self.elapsed
    }

    pub(super) fn read_clock(&mut self, budget: &Budget) {
        if let Some((now, started)) = now(budget).zip(self.started) {
            self.elapsed = now.saturating_sub(started);
        }
    }

    /// Checks the time, and the resident size if that is due.
    pub(super) fn check(&mut self, budget: &Budget) -> Result<(), Spent> {
        self.read_clock(budget);
        if self.elapsed > budget.time {
            return Err(Spent::Time(budget.time));
        }
        if budget.resident_memory.is_some()
            && is_due(&mut self.resident_checked, self.elapsed, RESIDENT_INTERVAL)
        {
            self.check_resident(budget, 0)?;
        }
        Ok(())
    }

    /// Reads the resident size from which growth is counted, if the budget watches it and it has not been read yet.
    pub(super) fn take_resident_baseline(&mut self, budget: &Budget) {
        if budget.resident_memory.is_some() && self.resident_at_start.is_none() {
            self.resident_at_start = memory::resident_bytes();
        }
    }

    /// Checks that the resident size could grow by `more` bytes, if the budget watches it.
    pub(super) fn check_resident(&mut self, budget: &Budget, more: u64) -> Result<(), Spent> {
        let Some(limit) = budget.resident_memory else { return Ok(()) };
        let Some(resident) = memory::resident_bytes() else { return Ok(()) };
        let growth = resident.saturating_sub(*self.resident_at_start.get_or_insert(resident));
        if growth.saturating_add(more) > limit { Err(Spent::Memory(limit)) } else { Ok(()) }
    }

    /// Each time that the call's memory has grown by a sixteenth, checks that the system could give it
    /// a quarter more. `held` includes the `imminent` bytes, which are not allocated yet.
    pub(super) fn check_system(&mut self, held: u64, imminent: u64) -> Result<(), Spent> {
        if held >= self.next_probe_bytes {
            if !memory::is_available(imminent.saturating_add((held / 4).min(1 << 30))) {
                return Err(Spent::Capacity);
            }
            self.next_probe_bytes = held.saturating_add((held / 16).min(1 << 28));
        }
        Ok(())
    }

    pub(super) fn is_report_due(&mut self, steps: u64) -> bool {
        if self.started.is_some() {
            return is_due(&mut self.reported, self.elapsed, REPORT_INTERVAL);
        }
        let is_due = steps.saturating_sub(self.reported_steps) >= REPORT_STEPS;
        if is_due {
            self.reported_steps = steps;
        }
        is_due
    }
}

fn is_due(last: &mut Duration, now: Duration, interval: Duration) -> bool {
    let is_due = now.saturating_sub(*last) >= interval;
    if is_due {
        *last = now;
    }
    is_due
}
