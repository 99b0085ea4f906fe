//! All that the command does with the world outside: files, streams, signals and its exit status.

pub(crate) mod escape;
pub(crate) mod failure;
pub(crate) mod hex;
pub(crate) mod input;
pub(crate) mod loopy;
pub(crate) mod monitor;
pub(crate) mod output;
pub(crate) mod signals;
pub(crate) mod stopping;
pub(crate) mod target;
pub(crate) mod watchdog;
