//! Shares a list of jobs among the threads of one process.

use std::sync::{Mutex, MutexGuard, PoisonError};

use lastmove_core::solver::Meter;

use super::Halt;

/// A panic in another thread is passed on when they are joined, so what it left is never used for an answer.
pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The results of `work` on each of `jobs`, in their order. A lone job starts no thread.
pub(super) fn map_in_parallel<T: Send, R: Send>(
    jobs: impl IntoIterator<Item = T>,
    meter: &mut Meter<'_>,
    work: impl Fn(T, &mut Meter<'_>) -> Result<R, Halt> + Sync,
) -> Result<Vec<R>, Halt> {
    let jobs = Vec::from_iter(jobs);
    if jobs.len() <= 1 {
        return jobs.into_iter().map(|job| work(job, meter)).collect();
    }
    let jobs = Mutex::new(jobs.into_iter().enumerate());
    let by_thread = meter.on_every_thread(|mut meter| {
        let done = std::iter::from_fn(|| lock(&jobs).next())
            .map(|(index, job)| Ok((index, work(job, &mut meter)?)))
            .collect::<Result<Vec<_>, Halt>>();
        // After a failure, the other threads find nothing left to do.
        done.inspect_err(|_| lock(&jobs).by_ref().for_each(drop))
    });
    let mut results = Vec::new();
    for done in by_thread {
        results.extend(done?);
    }
    results.sort_unstable_by_key(|&(index, _)| index);
    Ok(results.into_iter().map(|(_, result)| result).collect())
}
