//! The `lastmove` command: arguments in, a library call, text or JSON out.

mod arguments;
mod census;
mod draw;
mod explain;
mod failure;
mod games;
mod go;
mod graphs;
mod heap;
mod hunt;
mod input;
mod monitor;
mod output;
mod play;
mod position;
mod rulesets;
mod signals;
mod solve;
mod source;
mod stopping;
mod value;
mod watchdog;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};
use lastmove::CancelToken;

use crate::{
    arguments::{Arguments, Command},
    failure::Failure,
    signals::Signal,
};

fn main() -> ExitCode {
    let Arguments { command, limits, output, threads } = Arguments::parse();
    let token = CancelToken::new();
    stopping::on_signal_cancel(token.clone());
    // If the system refuses the threads, rayon carries on with this one.
    let _ = rayon::ThreadPoolBuilder::new()
        .num_threads(threads.map_or(0, usize::from))
        .use_current_thread()
        .build_global();
    if !command.waits_for_input() {
        monitor::cancel_after(limits.max_time(), token.clone());
    }
    watchdog::limit_memory(limits.max_memory());
    let budget = monitor::with_progress_bar(limits.budget().with_cancel_token(token));
    let result = match command {
        Command::Play(_) | Command::Draw(_) | Command::Completions { .. } if output.is_json() => {
            Err(Failure::bad_input("this command has no JSON output"))
        }
        Command::Value(command) => command.run(&budget, output),
        Command::Solve(command) => command.run(&budget, output),
        Command::Heap(command) => command.run(&budget, output),
        Command::Games(command) => command.run(output),
        Command::Play(command) => command.run(&budget),
        Command::Explain(command) => command.run(&budget, output),
        Command::Draw(command) => command.run(&budget),
        Command::Completions { shell } => {
            // It would panic on a closed pipe if it wrote there itself.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "lastmove", &mut script);
            output::print_line(String::from_utf8_lossy(&script).trim_end())
        }
        Command::Label(command) => command.run(&budget, output),
        Command::Repeat(command) => command.run(&budget, output),
        Command::Verify(command) => command.run(&budget, output),
        Command::Kernel(command) => command.run(&budget, output),
        Command::Census(command) => command.run(&budget, output),
        Command::Hunt(command) => command.run(&budget, output),
        Command::Go(command) => command.run(&budget, output),
    };
    monitor::clear();
    match result.map_or_else(Failure::report, |()| 0) {
        // A signal that came too late to stop the work must still stop the script that ran it.
        0 => stopping::signal_received().map_or(0, Signal::exit_status).into(),
        status => status.into(),
    }
}
