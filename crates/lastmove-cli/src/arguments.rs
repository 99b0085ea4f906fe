//! The commands, and the options that they share.

use std::time::Duration;

use clap::{Args, Parser, Subcommand, ValueEnum};
use lastmove::{Budget, Player, repeat::Limit};

use crate::{
    census, draw, explain, games, go, graphs, heap, hunt, output::Output, play, solve, value,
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

Exit status: 0 answered, 1 not written, 2 bad input or past a size limit, 3 budget spent, 130 interrupted,
143 terminated."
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
    /// The nim values of a heap game, and their period
    Heap(heap::HeapCommand),
    /// Play a game against perfect play, with hints and undo
    Play(play::PlayCommand),
    /// The working behind a value, a nim value or a labelling
    Explain(explain::ExplainCommand),
    /// A thermograph, tree, board or nim sequence as SVG, or a position graph as DOT
    Draw(draw::DrawCommand),
    /// The rulesets, each with an example and its known complexity
    Games(games::GamesCommand),
    /// The Domineering regions that have a value or a temperature
    Hunt(hunt::HuntCommand),
    /// Who wins from each position of a game that may loop
    Label(graphs::LabelCommand),
    /// Who wins under a repeat rule
    Repeat(graphs::RepeatCommand),
    /// Check a certificate that `repeat` wrote, without solving anything
    Verify(graphs::VerifyCommand),
    /// A stable set of a position graph, or all of them
    Kernel(graphs::KernelCommand),
    /// Results under both repeat rules, over every small digraph
    Census(census::CensusCommand),
    /// The score of a small Go board
    Go(go::GoCommand),
    /// A script that completes these commands in a shell
    #[command(after_help = "Example:\n  source <(lastmove completions bash)")]
    Completions { shell: clap_complete::Shell },
}

impl Command {
    /// Such a command has no deadline, only a budget for each line or move.
    pub(crate) fn waits_for_input(&self) -> bool {
        matches!(self, Self::Play(_))
            || matches!(self, Self::Value(command) if command.reads_lines())
    }
}

const DEFAULT_MEBIBYTES: u64 = 2048;
const DEFAULT_TIME: Duration = Duration::from_secs(600);
const DEFAULT_MEBIBYTES: u64 = 2048;

#[derive(Args)]
#[command(next_help_heading = "Budget")]
pub(crate) struct Limits {
    /// Stop when memory has grown by this many MiB [default: 2048]
    #[arg(long, global = true, value_name = "MIB")]
    max_memory: Option<u64>,
    /// Stop after this long, and lift the default limit on steps [default: 600]
    #[arg(long, global = true, value_name = "SECONDS", value_parser = seconds)]
    max_seconds: Option<Duration>,
    /// Stop after storing this many positions
    #[arg(long, global = true, value_name = "COUNT")]
    max_positions: Option<u64>,
    /// Stop after generating this many children [default: 10000000000]
    #[arg(long, global = true, value_name = "COUNT")]
    max_steps: Option<u64>,
}

impl Limits {
    /// In bytes.
    pub(crate) fn max_memory(&self) -> u64 {
        self.max_memory.unwrap_or(DEFAULT_MEBIBYTES).saturating_mul(1 << 20)
    }

    pub(crate) fn max_time(&self) -> Duration {
        self.max_seconds.unwrap_or(DEFAULT_TIME)
    }

    pub(crate) fn budget(&self) -> Budget {
        // The command has its process to itself, so it can watch the resident size as well.
        let bytes = self.max_memory.unwrap_or(DEFAULT_MEBIBYTES).saturating_mul(1 << 20);
        let mut budget = Budget::default().with_memory(bytes).with_resident_memory(bytes);
        if let Some(time) = self.max_seconds {
            budget = budget.with_time(time).with_steps(u64::MAX);
        }
        if let Some(positions) = self.max_positions {
            budget = budget.with_positions(positions);
        }
        if let Some(steps) = self.max_steps {
            budget = budget.with_steps(steps);
        }
        budget
    }
}

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum First {
    Left,
    Right,
}

impl From<First> for Player {
    fn from(first: First) -> Self {
        if matches!(first, First::Left) { Self::Left } else { Self::Right }
    }
}

type ArgumentError = Box<dyn std::error::Error + Send + Sync>;

pub(crate) fn seconds(text: &str) -> Result<Duration, ArgumentError> {
    Ok(Duration::try_from_secs_f64(text.parse()?)?)
}

pub(crate) fn limit(text: &str) -> Result<Limit, ArgumentError> {
    Ok(Limit::new(text.parse()?)?)
}
