//! Parallel search.
//!
//! Every thread searches the whole problem, with the table in common. It leaves for last any child
//! that another thread is at work on, unless that child is its first choice (Weill's ABDADA).

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use crate::{BudgetError, Spent, internal::thread_count, solver::Meter};

const CLAIMS: usize = 1 << 14;

/// Hashes only steer the order of work here, so a collision is harmless.
#[derive(Debug)]
pub struct Team {
    claims: Box<[AtomicU64]>,
    is_done: AtomicBool,
}

impl Team {
    /// Runs `work` on every thread, and returns the first answer. One thread needs no team.
    pub fn race<T: Send, E: Send>(
        meter: &mut Meter<'_>,
        work: impl Fn(Meter<'_>, Option<&Team>) -> Result<T, E> + Sync,
    ) -> Result<T, E> {
        if thread_count() == 1 {
            return work(Meter::new(&meter.lend()), None);
        }
        let team = Self {
            claims: (0..CLAIMS).map(|_| AtomicU64::new(0)).collect(),
            is_done: false.into(),
        };
        let results = meter.on_every_thread(|meter| {
            let result = work(meter, Some(&team));
            (!team.is_done.swap(true, Relaxed)).then_some(result)
        });
        results.into_iter().flatten().next().expect("some thread finishes first")
    }

    /// Stops a thread whose answer is no longer wanted. Nobody sees the error.
    #[inline]
    pub fn check(&self, meter: &mut Meter<'_>) -> Result<(), BudgetError> {
        if self.is_done.load(Relaxed) { Err(meter.fail(Spent::Cancelled)) } else { Ok(()) }
    }

    #[inline]
    fn slot(&self, hash: u64) -> &AtomicU64 {
        &self.claims[hash as usize % CLAIMS]
    }

    #[inline]
    pub fn is_claimed(&self, hash: u64) -> bool {
        self.slot(hash).load(Relaxed) == hash
    }

    /// Marks `hash` as taken while `work` runs.
    #[inline]
    pub fn claiming<T>(team: Option<&Self>, hash: u64, work: impl FnOnce() -> T) -> T {
        let claim = team.map(|team| team.slot(hash)).filter(|slot| slot.load(Relaxed) == 0);
        claim.inspect(|slot| slot.store(hash, Relaxed));
        let result = work();
        claim.inspect(|slot| slot.store(0, Relaxed));
        result
    }
}
