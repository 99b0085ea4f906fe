//! The questions that are being worked on, so that the page can watch and cancel them.

use std::{
    collections::HashMap,
    sync::{Arc, Condvar, Mutex, PoisonError},
    time::{Duration, Instant},
};

use lastmove_core::{Budget, CancelToken, Progress};
use serde_json::{Value as Json, json};

use crate::web::table::lock;

/// A request for progress waits so long, unless the job ends first.
const POLL: Duration = Duration::from_millis(400);
/// A job that nobody has asked about for so long has lost its page, and is cancelled.
const ABANDONED: Duration = Duration::from_secs(10);

#[derive(Default)]
pub(super) struct Jobs(Mutex<HashMap<u64, Arc<Job>>>);

struct Job {
    token: CancelToken,
    status: Mutex<Status>,
    ended: Condvar,
}

struct Status {
    progress: Progress,
    watched_at: Instant,
    has_ended: bool,
}

impl Jobs {
    /// The page numbers its jobs. Its requests can overtake each other, so whichever comes first makes the job.
    fn job(&self, number: u64) -> Arc<Job> {
        let mut jobs = lock(&self.0);
        jobs.retain(|_, job| {
            Arc::strong_count(job) > 1 || lock(&job.status).watched_at.elapsed() < ABANDONED
        });
        let new = || {
            let status = Status {
                progress: Progress::default(),
                watched_at: Instant::now(),
                has_ended: false,
            };
            Arc::new(Job {
                token: CancelToken::new(),
                status: status.into(),
                ended: Condvar::new(),
            })
        };
        jobs.entry(number).or_insert_with(new).clone()
    }

    /// Runs `work` as a job, within `budget`.
    pub(super) fn run<T>(
        &self,
        number: u64,
        budget: &Budget,
        work: impl FnOnce(&Budget) -> T,
    ) -> T {
        let job = self.job(number);
        // Solvers keep their last budget, which must not keep the job.
        let watched = Arc::downgrade(&job);
        let report = move |progress| {
            let Some(job) = watched.upgrade() else { return };
            let mut status = lock(&job.status);
            status.progress = progress;
            if status.watched_at.elapsed() > ABANDONED {
                job.token.cancel();
            }
        };
        let result =
            work(&budget.clone().with_cancel_token(job.token.clone()).with_progress(report));
        lock(&job.status).has_ended = true;
        job.ended.notify_all();
        result
    }

    pub(super) fn cancel(&self, number: u64) {
        self.job(number).token.cancel();
    }

    pub(super) fn progress(&self, number: u64) -> Json {
        let job = self.job(number);
        let mut status = lock(&job.status);
        status.watched_at = Instant::now();
        let waited = job.ended.wait_timeout_while(status, POLL, |status| !status.has_ended);
        let (status, _) = waited.unwrap_or_else(PoisonError::into_inner);
        json!({ "steps": status.progress.steps(), "hasEnded": status.has_ended })
    }
}
