//! The `kernel` command.

use clap::Args;
use lastmove::Budget;
use serde_json::json;

use crate::{
    io::{escape, failure::Answer, output::Output},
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
            let has_start =
                self.graph.source().start().map(|start| kernel.iter().any(|it| it == start));
            let fields = json!({ "exists": true, "kernel": kernel, "has_start": has_start });
            let fields = game.noted(fields, output);
            if self.every {
                let note =
                    has_start.map(|has| if has { "(has the start)" } else { "(lacks the start)" });
                let row = Vec::from_iter(
                    kernel.iter().map(|name| escape::as_one_line(name)).chain(note.map(Into::into)),
                );
                output.print_row(&fields, &row.join("  "))
            } else {
                output.print(&fields)
            }
            .map(|()| self.every)
        })?;
        if exists {
            return Ok(());
        }
        output.print(
            &game.noted(json!({ "exists": false, "kernel": null, "has_start": null }), output),
        )
    }
}
