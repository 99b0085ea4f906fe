//! The `label` command.

mod processes;
mod tables;

use clap::Args;
use lastmove::{
    Budget, Verdict,
    catalogue::{AllLabels, Position},
};
use serde_json::{Value as Json, json};

use self::tables::TableOptions;
use crate::{
    io::{
        failure::{Answer, Failure},
        output::Output,
    },
    options::source::{Extent, Graph, NimValue},
};

#[derive(Args)]
#[command(after_help = "\
Examples:
  lastmove label three_mens_morris
  lastmove label --graph arcs.csv --start home --nim-value
  lastmove label 'quixo(4x4)' --save quixo.labels
  lastmove label dobutsu_shogi --symmetry --max-memory 8192 --checkpoint dobutsu.labels")]
pub(crate) struct LabelCommand {
    #[command(flatten)]
    graph: Graph,
    /// Give the start's generalised nim value, as an impartial game
    #[arg(long)]
    nim_value: bool,
    #[command(flatten)]
    table: TableOptions,
}

impl LabelCommand {
    pub(crate) fn run(self, budget: &Budget, output: Output) -> Answer {
        let source = self.graph.source();
        let position = self.graph.position(budget)?;
        let extent = self.graph.extent();
        let reachable = position.as_ref().map(|position| position.reachable(source.first()));
        let suits_index = !self.nim_value && (self.table.is_used() || extent == Extent::Everything);
        let tablebase = position
            .as_ref()
            .and_then(Position::tablebase)
            .filter(|_| suits_index && !self.table.needs_packing());
        if let Some((tablebase, reachable)) = tablebase.zip(reachable.as_ref()) {
            return self
                .finish(&self.table.by_index(tablebase, reachable, extent, budget)?, output);
        }
        // A labelling with no index and no arcs can answer only for what the start reaches, and has no nim values.
        let reachable = reachable.filter(|_| extent == Extent::Reachable && !self.nim_value);
        let by_packing =
            |reachable| self.finish(&self.table.by_packing(reachable, budget)?, output);
        if self.table.is_used() {
            return by_packing(reachable.ok_or_else(|| {
                Failure::bad_input(
                    "the options for large games take a position, and no --graph, --all or --nim-value",
                )
            })?);
        }
        let nim_value = if self.nim_value { NimValue::Wanted } else { NimValue::Skipped };
        let game = source.load_from(position)?;
        self.table.announce("labelling with arcs");
        match (game.label(extent, nim_value, budget), reachable) {
            (Err(Failure::MemorySpent(_)), Some(reachable)) if reachable.is_packed() => {
                by_packing(reachable)
            }
            (answer, _) => output.print(&game.noted(answer?, output)),
        }
    }

    /// The file comes first, since a reader that closes the pipe ends the command. The answer is printed even if the
    /// file fails.
    fn finish(&self, labels: &AllLabels, output: Output) -> Answer {
        let saved = self.table.save(labels);
        saved.and(output.print(&fields(labels, output)))
    }
}

fn fields(labels: &AllLabels, output: Output) -> Json {
    let [won, lost, drawn] =
        [Verdict::Win, Verdict::Loss, Verdict::Draw].map(|verdict| labels.count(verdict));
    let mut fields = json!({
        "positions": won.saturating_add(lost).saturating_add(drawn),
        "arcs": null,
        "won": won,
        "lost": lost,
        "drawn": drawn,
        "result": labels.verdict().map(|verdict| verdict.to_string()),
        "distance": labels.label().and_then(|label| label.plies()),
        "best_move": labels.best_move(),
        "best_move_name": labels.best_move().filter(|_| output.is_json()),
    });
    if let Some(bytes) = labels.bytes_sent() {
        fields["bytes_sent"] = bytes.into();
    }
    fields
}
