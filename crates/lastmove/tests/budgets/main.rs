//! A call answers for its own work, all of it, and for nothing else.

mod every_solver;
mod memory;
mod nested;
mod stopping;
#[cfg(feature = "rayon")]
mod threads;

use std::fmt::Debug;

use lastmove::{Error, Spent};

const MIB: u64 = 1 << 20;

/// The limit that ended a call.
#[track_caller]
fn spent<T: Debug>(result: Result<T, impl Into<Error>>) -> Spent {
    let error = result.map_err(Into::into).expect_err("the budget should be spent");
    error.as_budget().unwrap_or_else(|| panic!("not a spent budget: {error}")).spent()
}
