//! The `lastmove` command: arguments in, a library call, text or JSON out.
//!
//! **Not public API.** It is a library only so that Cargo can compile it beside its dependencies, which a
//! binary must wait for.

#![doc(hidden)]

mod commands;
mod io;
mod options;

use std::{env, process::ExitCode};

use clap::{CommandFactory, Parser};
use lastmove::CancelToken;

use crate::{
    commands::Arguments,
    io::{escape, failure::Failure, monitor, signals::Signal, stopping, watchdog},
};

/// Every command and flag, for the tests that must leave none out.
pub fn definition() -> clap::Command {
    Arguments::command()
}

/// clap's errors quote the arguments, so the one that is shown is about their escaped text.
fn arguments() -> Arguments {
    Arguments::try_parse().unwrap_or_else(|error| {
        let escaped =
            env::args_os().map(|it| escape::as_one_line(&it.to_string_lossy()).into_owned());
        Arguments::try_parse_from(escaped).err().unwrap_or(error).exit()
    })
}

/// Runs the command with the arguments of this process.
pub fn main() -> ExitCode {
    let Arguments { command, limits, output, threads } = arguments();
    let token = CancelToken::new();
    stopping::on_signal_cancel(token.clone());
    // If the system refuses the threads, rayon carries on with this one.
    let _ = rayon::ThreadPoolBuilder::new()
        .num_threads(threads.map_or(0, usize::from))
        .use_current_thread()
        .build_global();
    if !command.has_no_deadline() {
        monitor::cancel_after(limits.max_time(), token.clone());
    }
    watchdog::limit_memory(limits.max_memory());
    let budget =
        monitor::with_progress_bar(limits.budget(command.default_time()).with_cancel_token(token));
    let result = command.run(&budget, output);
    monitor::clear();
    match result.map_or_else(Failure::report, |()| 0) {
        // A signal that came too late to stop the work must still stop the script that ran it.
        0 => stopping::signal_received().map_or(0, Signal::exit_status).into(),
        status => status.into(),
    }
}
