//! The `label` command.

use std::path::PathBuf;

use clap::Args;
use lastmove::{
    Budget, Verdict,
    catalogue::{AllLabels, Position, Tablebase},
};
use serde_json::{Value as Json, json};

use crate::{
    io::{
        failure::{Answer, Failure},
        output::Output,
        stopping::saving_to,
        watchdog::watched,
    },
    options::source::{Extent, Graph, NimValue},
};

#[derive(Args)]
#[command(after_help = "\
Examples:
  lastmove label three_mens_morris
  lastmove label --graph arcs.csv --start home --nim-value
  lastmove label 'quixo(4x4)' --save quixo.labels")]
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
        let position = self.graph.source().position(budget)?;
        let extent = self.graph.extent();
        let suits_table = self.table.is_used() || extent == Extent::Everything && !self.nim_value;
        match position.as_ref().and_then(Position::tablebase).filter(|_| suits_table) {
            Some(tablebase) => output.print(&self.table.label(tablebase, output, budget)?),
            None if self.table.is_used() => Err(Failure::bad_input(
                "these options are for a ruleset that numbers its positions, such as `quixo`",
            )),
            None => {
                let nim_value = if self.nim_value { NimValue::Wanted } else { NimValue::Skipped };
                let game = self.graph.source().load_from(position)?;
                output.print(&game.noted(game.label(extent, nim_value, budget)?, output))
            }
        }
    }
}

#[derive(Args)]
#[command(next_help_heading = "Rulesets that number their positions (each implies --all)")]
struct TableOptions {
    /// Label and count one position of each symmetry class
    #[arg(long)]
    symmetry: bool,
    /// Keep two bits a position, and no distances or best moves
    #[arg(long)]
    no_distances: bool,
    /// Write the labels to this file
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Answer from labels that --save wrote
    #[arg(long, value_name = "FILE", conflicts_with_all = ["symmetry", "no_distances"])]
    load: Option<PathBuf>,
}

impl TableOptions {
    fn is_used(&self) -> bool {
        self.symmetry || self.no_distances || self.save.is_some() || self.load.is_some()
    }

    fn labels(&self, mut tablebase: Tablebase, budget: &Budget) -> Answer<AllLabels> {
        if let Some(path) = &self.load {
            return watched(|| tablebase.load(path))
                .map_err(|error| Failure::bad_input(error).at(path.display()));
        }
        if self.symmetry {
            tablebase = tablebase.with_symmetry();
        }
        if self.no_distances {
            tablebase = tablebase.without_distances();
        }
        Ok(tablebase.label_all(budget)?)
    }

    fn label(&self, tablebase: Tablebase, output: Output, budget: &Budget) -> Answer<Json> {
        let labels = self.labels(tablebase, budget)?;
        if let Some(path) = &self.save {
            saving_to(path, || labels.save(path))
                .map_err(|error| Failure::not_written(path, error))?;
        }
        let [won, lost, drawn] =
            [Verdict::Win, Verdict::Loss, Verdict::Draw].map(|verdict| labels.count(verdict));
        Ok(json!({
            "positions": won + lost + drawn,
            "arcs": null,
            "won": won,
            "lost": lost,
            "drawn": drawn,
            "result": labels.verdict().map(|verdict| verdict.to_string()),
            "distance": labels.label().and_then(|label| label.plies()),
            "best_move": labels.best_move(),
            "best_move_name": labels.best_move().filter(|_| output.is_json()),
        }))
    }
}
