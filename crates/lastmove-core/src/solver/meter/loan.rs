//! How a call lends its budget to the solvers and the threads that it starts.

use std::{
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use super::{Meter, ledger::Totals, watch::Watch};
use crate::{Budget, internal::platform::threads};

/// Makes a [`Budget`] part of a call that is running already. It is good on one thread only.
#[derive(Debug)]
pub(crate) struct Loan {
    /// This thread's totals when it began on the call.
    pub(super) origin: Totals,
    watch: Mutex<Watch>,
    share: Option<Share>,
    /// The most steps for each nested call.
    pub(super) allowance: u64,
}

/// One thread's place among those of a parallel call.
#[derive(Clone, Debug)]
struct Share {
    /// What each thread had spent at its last checkpoint, and then what the call had before they began.
    reports: Arc<Mutex<Vec<Totals>>>,
    index: usize,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Loan {
    pub(super) fn watch(&self) -> MutexGuard<'_, Watch> {
        lock(&self.watch)
    }

    /// What the whole call has spent, given what this thread has.
    pub(super) fn with_other_threads(&self, own: Totals) -> Totals {
        let Some(Share { reports, index }) = &self.share else { return own };
        let mut reports = lock(reports);
        reports[*index] = own;
        reports.iter().fold(Totals::default(), |sum, &report| sum + report)
    }

    fn of(self, budget: &Budget) -> Budget {
        Budget { loan: Some(Arc::new(self)), ..budget.clone() }
    }
}

impl Meter<'_> {
    /// A budget for solvers that this call runs on this thread. Their calls do not start afresh: they
    /// draw on what this one has left, and name its limits in their errors. It is good only during this call.
    pub fn lend(&mut self) -> Budget {
        self.lend_in_portions(u64::MAX)
    }

    /// As [`lend`](Self::lend), but each nested call also fails after about `steps` steps of its own.
    /// After a failure, [`check`](Self::check) tells whether the whole budget is spent.
    #[doc(hidden)]
    pub fn lend_in_portions(&mut self, steps: u64) -> Budget {
        let share = self.budget.loan.as_ref().and_then(|loan| loan.share.clone());
        let watch = Mutex::new(self.watch_to_lend());
        Loan { origin: self.origin, watch, share, allowance: steps }.of(self.budget)
    }

    /// As [`lend`](Self::lend), but nested calls also fail once `time` has passed from now.
    /// After a failure, [`check`](Self::check) tells whether the whole budget is spent.
    #[doc(hidden)]
    pub fn lend_for(&mut self, time: Duration) -> Budget {
        let end = self.progress().elapsed().saturating_add(time);
        Budget { time: end.min(self.budget.time), ..self.lend() }
    }

    /// Runs `work`, which has a bound of its own, within this budget's time and memory. Its steps and positions
    /// do not count.
    #[doc(hidden)]
    pub fn for_a_check<T>(&mut self, work: impl FnOnce(&mut Meter<'_>) -> T) -> T {
        let budget = self.lend().with_steps(u64::MAX).with_positions(u64::MAX);
        let before = Totals::now();
        let result = work(&mut Meter::new(&budget));
        let Totals { steps, positions, .. } = before - Totals::now();
        Totals { steps, positions, ..Totals::default() }.enter();
        result
    }

    /// How many steps the call may take.
    #[doc(hidden)]
    pub fn step_limit(&self) -> u64 {
        self.budget.steps
    }

    /// How long the call may take.
    #[doc(hidden)]
    pub fn time_limit(&self) -> Duration {
        self.budget.time
    }

    /// Runs `work` on this thread and on the helpers that the `rayon` feature allows, all within
    /// this budget. Any one run must be able to do the whole job, since there may be no other. The results
    /// come in the order in which the runs end.
    #[doc(hidden)]
    pub fn on_every_thread<T: Send>(&mut self, work: impl Fn(Meter<'_>) -> T + Sync) -> Vec<T> {
        let results = Mutex::new(Vec::new());
        self.share_out(&|meter| {
            let result = work(meter);
            lock(&results).push(result);
        });
        results.into_inner().unwrap_or_else(PoisonError::into_inner)
    }

    /// Not generic, so that it is compiled once.
    fn share_out(&mut self, work: &(dyn Fn(Meter<'_>) + Sync)) {
        let thread_count = threads::thread_count();
        let mut reports = vec![Totals::default(); thread_count];
        reports.push(self.spent());
        let reports = Arc::new(Mutex::new(reports));
        let watch = self.watch_to_lend();
        let budget = self.budget;
        let spent = threads::run_side_by_side(thread_count, &|index| {
            let origin = Totals::now();
            let share = Some(Share { reports: reports.clone(), index });
            let loan = Loan { origin, watch: watch.into(), share, allowance: u64::MAX };
            work(Meter::new(&loan.of(budget)));
            Totals::now() - origin
        });
        // This thread's own work is in its totals already.
        spent.into_iter().skip(1).for_each(Totals::enter);
    }

    fn watch_to_lend(&mut self) -> Watch {
        self.flush();
        self.with_watch(|watch, budget| {
            // Every nested call must share the baseline.
            watch.take_resident_baseline(budget);
            *watch
        })
    }
}
