//! Solvers refuse a game whose hooks break their laws, and are not hindered by checking one that keeps them.

mod heaps;
mod labellings;
mod lawful;
mod partisan;
mod scoring;

use std::fmt::Debug;

use lastmove::{Law, SolveError};

/// The law that a solver has found broken.
#[track_caller]
fn broken<T: Debug, P: Debug>(result: Result<T, SolveError<P>>) -> Law {
    match result {
        Err(SolveError::Broken(violation)) => violation.law(),
        other => panic!("no law was found broken: {other:?}"),
    }
}

/// Passes if a solver has given the `truth`, or has found `law` broken.
#[track_caller]
fn assert_right_or_refused<T: Debug + PartialEq, P: Debug>(
    result: Result<T, SolveError<P>>,
    truth: T,
    law: Law,
) {
    match result {
        Ok(answer) => assert_eq!(answer, truth, "{law} went unnoticed"),
        error => assert_eq!(broken(error), law),
    }
}
