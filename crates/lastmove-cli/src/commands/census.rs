//! The `census` command.

use std::path::PathBuf;

use clap::Args;
use lastmove::{
    Budget,
    repeat::{Census, CensusPart, Limit, Shard},
};
use serde_json::json;

use crate::{
    io::{
        failure::Answer,
        input::JsonFile,
        output::{Output, print_line},
        watchdog::watched,
    },
    options::values::limit,
};

#[derive(Args)]
#[command(after_help = "Example:\n  lastmove census 4")]
pub(crate) struct CensusCommand {
    /// The number of positions in each graph
    #[arg(value_name = "N", required_unless_present = "merge")]
    positions: Option<u32>,
    /// Take only the graphs numbered 0, K, 2K, …
    #[arg(long, value_name = "K", default_value_t = 1)]
    step: u64,
    /// The arrival that the rules act on. Flips compare it with the next
    #[arg(long, value_name = "L", value_parser = limit, default_value = "2")]
    limit: Limit,
    /// Run share I of N, counted from 1, and print it as a part for --merge
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Add up the parts that --shard printed
    #[arg(long, value_name = "FILE", num_args = 1.., conflicts_with_all = ["positions", "step", "limit", "shard"])]
    merge: Vec<PathBuf>,
}

impl CensusCommand {
    pub(crate) fn run(self, budget: &Budget, output: Output) -> Answer {
        let census = |positions| {
            Census::new(positions)
                .with_step(self.step)
                .with_limit(self.limit)
                .with_budget(budget.clone())
        };
        let (counts, step) = match (self.positions.map(census), self.shard) {
            (Some(census), Some(shard)) => {
                return print_line(&json!(census.run_shard(shard)?).to_string());
            }
            (Some(census), None) => (census.run()?, self.step),
            (None, _) => {
                let parts = self.merge.iter().map(|path| JsonFile::read(path)?.parse());
                let parts: Vec<CensusPart> = watched(|| parts.collect::<Answer<_>>())?;
                let step = parts.first().map_or(1, CensusPart::step);
                (CensusPart::merge(parts)?, step)
            }
        };
        output.print(&json!({
            "step": (step > 1).then_some(step),
            "won": counts.won(),
            "lost": counts.lost(),
            "drawn": counts.drawn(),
            "refusal_wins": counts.refusal_wins(),
            "refusal_losses": counts.refusal_losses(),
            "flips": counts.flips(),
            "changed": counts.changed(),
        }))
    }
}
