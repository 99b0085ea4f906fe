//! Holds the reading of files to `--max-memory` and `--max-seconds`.
//!
//! A solver checks its own budget. A parser does not, and a read from a silent pipe cannot. So a
//! second thread watches such work, and ends the process when a limit is passed.

use std::{
    process,
    sync::{
        atomic::{AtomicU64, Ordering::Relaxed},
        mpsc::{self, RecvTimeoutError},
    },
    thread,
    time::Duration,
};

use lastmove::Spent;

use super::{failure::Failure, monitor};

const INTERVAL: Duration = Duration::from_millis(4);

static MOST_GROWTH: AtomicU64 = AtomicU64::new(u64::MAX);

pub(crate) fn limit_memory(bytes: u64) {
    MOST_GROWTH.store(bytes, Relaxed);
}

/// Runs `work`, unless the command's deadline passes or resident memory grows by more than the
/// limit. Then the process exits with the status of a spent budget, so `work` must have nothing to save.
pub(crate) fn watched<T>(work: impl FnOnce() -> T) -> T {
    let at_start = resident_bytes();
    thread::scope(|scope| {
        // Nothing is sent: dropping the sender says that the work is over.
        let (_working, finished) = mpsc::channel::<()>();
        // If the system refuses a thread, the limits on a file's size still hold.
        let _ = thread::Builder::new().spawn_scoped(scope, move || {
            while finished.recv_timeout(INTERVAL) == Err(RecvTimeoutError::Timeout) {
                if let Some(spent) = overspent(at_start) {
                    monitor::clear();
                    process::exit(Failure::spent(spent, spent).report().into());
                }
            }
        });
        work()
    })
}

fn overspent(resident_at_start: u64) -> Option<Spent> {
    let limit = MOST_GROWTH.load(Relaxed);
    if resident_bytes().saturating_sub(resident_at_start) > limit {
        return Some(Spent::Memory(limit));
    }
    monitor::deadline_passed().map(Spent::Time)
}

/// Zero where the system gives no figure.
fn resident_bytes() -> u64 {
    memory_stats::memory_stats().map_or(0, |stats| stats.physical_mem as u64)
}
