//! The `heap` command.

use std::{path::PathBuf, time::Duration};

use clap::Args;
use lastmove::{
    Budget, Nimber,
    impartial::heap::{GrundysGame, HeapRule, HeapSolver, TakeAndBreak},
};
use serde_json::json;

use crate::{
    arguments::seconds,
    failure::{Answer, Failure},
    output::Output,
};

const MOST_PRINTED: u64 = 10_000_000;

#[derive(Args)]
#[command(after_help = "\
Examples:
  lastmove heap 0.77 --up-to 200 --values
  lastmove heap 0.6 --up-to 10000000 --checkpoint officers.heap")]
pub(crate) struct HeapCommand {
    /// A take-and-break code such as `0.77`, `0.3F` or `0.00[3]`, or `grundy` for Grundy's game
    code: String,
    /// The largest heap to solve
    #[arg(long, value_name = "N")]
    up_to: u64,
    /// List the nim values of heaps 0 to N
    #[arg(long)]
    values: bool,
    /// Resume from this file if it exists, and save to it as the work goes on
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    /// How often to save
    #[arg(long, value_name = "SECONDS", value_parser = seconds, default_value = "60", requires = "checkpoint")]
    save_every: Duration,
}

impl HeapCommand {
    pub(crate) fn run(self, budget: &Budget, output: Output) -> Answer {
        if self.code.to_ascii_lowercase().starts_with("grundy") {
            return self.run_rule(GrundysGame, budget, output);
        }
        self.run_rule(self.code.parse::<TakeAndBreak>()?, budget, output)
    }

    fn run_rule(&self, rule: impl HeapRule, budget: &Budget, output: Output) -> Answer {
        if self.values && self.up_to > MOST_PRINTED {
            return Err(Failure::bad_input(format!(
                "--values lists heaps up to {MOST_PRINTED} at most"
            )));
        }
        let mut solver = HeapSolver::new(rule).with_budget(budget.clone());
        if let Some(path) = &self.checkpoint {
            solver = solver
                .with_checkpoint(path, self.save_every)
                .map_err(|error| Failure::from(error).at(path.display()))?;
        }
        let period = solver.period(self.up_to)?;
        let mut fields = json!({
            "proved": period.is_some(),
            "period": period.map(|period| period.length()),
            "preperiod": period.map(|period| period.preperiod()),
            "saltus": period.map(|period| period.saltus()),
            "last_value": solver.nimber(self.up_to)?.get(),
        });
        if self.values {
            fields["values"] = solver.nimbers(self.up_to)?.map(Nimber::get).collect();
        }
        output.print(&fields)
    }
}
