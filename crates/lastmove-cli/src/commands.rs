//! The commands. None of them imports another.

mod census;
mod compare;
mod course;
mod draw;
mod explain;
mod games;
mod go;
mod heap;
mod hunt;
mod kernel;
mod label;
mod play;
mod quotient;
mod repeat;
mod solve;
mod sweep;
mod value;
mod verify;

use std::time::Duration;

use clap::{CommandFactory, Parser, Subcommand};
use lastmove::Budget;

use crate::{
    io::{
        failure::{Answer, Failure},
        output::{Output, print_line},
    },
    options::limits::Limits,
};

/// Exact answers about combinatorial games
#[derive(Parser)]
#[command(
    name = "lastmove",
    version,
    after_help = "\
Examples:
  lastmove value 'domineering(4x4)'
  lastmove value '{2|-1/2} + nim(3,5) - ^'
  lastmove solve 'hex(4x4)' --moves
  lastmove heap 0.77 --up-to 200
  lastmove play 'domineering(4x4)'
  lastmove label mu_torere
  lastmove repeat mu_torere --rule refuse --limit 2

Exit status: 0 answered, 1 not written, 2 bad input or past a size limit, 3 budget spent, 129 hung up,
130 interrupted, 143 terminated."
)]
pub(crate) struct Arguments {
    #[command(subcommand)]
    pub(crate) command: Command,
    #[command(flatten)]
    pub(crate) output: Output,
    /// The threads for the solvers that can use several [default: one for each core]
    #[arg(long, global = true, value_name = "COUNT", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub(crate) threads: Option<u16>,
    #[command(flatten)]
    pub(crate) limits: Limits,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    /// The exact value of a sum of values and positions
    Value(value::ValueCommand),
    /// Who wins a position or a sum, and how
    Solve(solve::SolveCommand),
    /// Whether one game is less than, equal to, greater than or confused with another
    Compare(compare::CompareCommand),
    /// A table of values or outcomes over a family of positions
    Sweep(sweep::SweepCommand),
    /// The nim values of a heap game, and their period
    Heap(heap::HeapCommand),
    /// The misère quotient of a heap game
    Quotient(quotient::QuotientCommand),
    /// Play and explore a game, in the terminal or in a browser
    Play(play::PlayCommand),
    /// The working behind a value, a nim value or a labelling
    Explain(explain::ExplainCommand),
    /// A thermograph, tree, board or nim sequence as SVG, or a graph as DOT
    Draw(draw::DrawCommand),
    /// The rulesets, each with an example and its known complexity
    Games(games::GamesCommand),
    /// Write the course's exercises as a Cargo project
    Course(course::CourseCommand),
    /// The graphs or boards that have a value or a temperature, or a tally of their values
    Hunt(hunt::HuntCommand),
    /// Who wins from each position of a game that may loop
    Label(label::LabelCommand),
    /// Who wins under a repeat rule
    Repeat(repeat::RepeatCommand),
    /// Check a certificate that `value`, `solve` or `repeat` wrote, without solving anything
    Verify(verify::VerifyCommand),
    /// A stable set of a position graph, or all of them
    Kernel(kernel::KernelCommand),
    /// Results under both repeat rules, over every small digraph
    Census(census::CensusCommand),
    /// The score of a small Go board
    Go(go::GoCommand),
    /// A script that completes these commands in a shell
    #[command(after_help = "Example:\n  source <(lastmove completions bash)")]
    Completions { shell: clap_complete::Shell },
}

impl Command {
    /// Such a command has no deadline, only a budget for each line, move or cell.
    pub(crate) fn has_no_deadline(&self) -> bool {
        matches!(self, Self::Play(_) | Self::Sweep(_))
            || matches!(self, Self::Value(command) if command.reads_lines())
            || matches!(self, Self::Solve(command) if command.reads_lines())
    }

    /// The time allowed where `--max-seconds` is not given, if it is less than the usual.
    pub(crate) fn default_time(&self) -> Option<Duration> {
        if let Self::Play(command) = self { command.default_time() } else { None }
    }

    pub(crate) fn run(self, budget: &Budget, output: Output) -> Answer {
        match self {
            Self::Play(_) | Self::Draw(_) | Self::Completions { .. } if output.is_json() => {
                Err(Failure::bad_input("this command has no JSON output"))
            }
            Self::Value(command) => command.run(budget, output),
            Self::Solve(command) => command.run(budget, output),
            Self::Compare(command) => command.run(budget, output),
            Self::Sweep(command) => command.run(budget, output),
            Self::Heap(command) => command.run(budget, output),
            Self::Quotient(command) => command.run(budget, output),
            Self::Games(command) => command.run(output),
            Self::Course(command) => command.run(output),
            Self::Play(command) => command.run(budget),
            Self::Explain(command) => command.run(budget, output),
            Self::Draw(command) => command.run(budget),
            Self::Completions { shell } => {
                // It would panic on a closed pipe if it wrote there itself.
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Arguments::command(), "lastmove", &mut script);
                print_line(String::from_utf8_lossy(&script).trim_end())
            }
            Self::Label(command) => command.run(budget, output),
            Self::Repeat(command) => command.run(budget, output),
            Self::Verify(command) => command.run(budget, output),
            Self::Kernel(command) => command.run(budget, output),
            Self::Census(command) => command.run(budget, output),
            Self::Hunt(command) => command.run(budget, output),
            Self::Go(command) => command.run(budget, output),
        }
    }
}
