//! The flags that set the budget.

use std::time::Duration;

use clap::Args;
use lastmove::Budget;

use super::values::seconds;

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

    pub(crate) fn budget(&self, default_time: Option<Duration>) -> Budget {
        // The command has its process to itself, so it can watch the resident size as well.
        let bytes = self.max_memory();
        let mut budget = Budget::default().with_memory(bytes).with_resident_memory(bytes);
        if let Some(time) = self.max_seconds.or(default_time) {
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
