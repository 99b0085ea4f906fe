//! The `kernel` command.

use clap::Args;
use lastmove::Budget;
use serde_json::json;

use crate::{
    io::{failure::Answer, output::Output},
    options::source::Graph,
};

#[derive(Args)]
#[command(after_help = "Example:\n  lastmove kernel pong_hau_ki --every")]
pub(crate) struct KernelCommand {
    #[command(flatten)]
    graph: Graph,
    /// Print every kernel, one result for each
    #[arg(long)]
    every: bool,
}

impl KernelCommand {
    pub(crate) fn run(self, budget: &Budget, output: Output) -> Answer {
        let mut exists = false;
        let game = self.graph.load(budget)?;
        game.kernels(self.graph.extent(), budget, &mut |kernel| {
            exists = true;
            let fields = game.noted(json!({ "exists": true, "kernel": kernel }), output);
            if self.every {
                output.print_row(&fields, &kernel.join("  "))
            } else {
                output.print(&fields)
            }
            .map(|()| self.every)
        })?;
        if exists {
            return Ok(());
        }
        output.print(&game.noted(json!({ "exists": false, "kernel": null }), output))
    }
}
