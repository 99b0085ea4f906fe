//! Threads for the parallel solvers.
//!
//! They are as many as the current rayon pool has, but they are not the pool's own. A pool's worker
//! takes on other jobs while it waits, and one of those may want a lock that our caller holds.

use std::{
    panic,
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
    thread,
};

const STACK_BYTES: usize = 8 << 20;

/// The helper threads of all calls that are running.
static HELPERS: AtomicUsize = AtomicUsize::new(0);

/// The threads that a parallel call may use, its own included.
pub fn thread_count() -> usize {
    #[cfg(feature = "rayon")]
    if !super::IS_BARE_WASM {
        return rayon::current_num_threads();
    }
    1
}

/// Runs `work(0)` here, and `work(1)`, `work(2)` and so on beside it, on at most `threads` threads in
/// all. There are fewer if other calls have helpers already, or if the system refuses some.
pub(crate) fn run_side_by_side<T: Send>(
    threads: usize,
    work: &(dyn Fn(usize) -> T + Sync),
) -> Vec<T> {
    let wanted = threads - 1;
    let helpers = Helpers::enlist(wanted.saturating_sub(HELPERS.load(Relaxed)).max(wanted.min(1)));
    thread::scope(|scope| {
        let spawn = |index| {
            let builder = thread::Builder::new().name("lastmove".into()).stack_size(STACK_BYTES);
            builder.spawn_scoped(scope, move || work(index)).ok()
        };
        let handles: Vec<_> = (1..=helpers.0).map_while(spawn).collect();
        let mut results = vec![work(0)];
        for handle in handles {
            results.push(handle.join().unwrap_or_else(|cause| panic::resume_unwind(cause)));
        }
        results
    })
}

struct Helpers(usize);

impl Helpers {
    fn enlist(count: usize) -> Self {
        HELPERS.fetch_add(count, Relaxed);
        Self(count)
    }
}

impl Drop for Helpers {
    fn drop(&mut self) {
        HELPERS.fetch_sub(self.0, Relaxed);
    }
}
