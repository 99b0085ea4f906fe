//! Labelling a ruleset that numbers its positions.

use std::{fmt::Debug, path::PathBuf};

use clap::Args;
use lastmove::{
    Budget, Indexed, Verdict,
    graph::{IndexedLabelling, IndexedSolver},
};
use serde_json::{Value as Json, json};

use super::move_name;
use crate::{
    failure::{Answer, Failure},
    stopping::saving_to,
    watchdog::watched,
};

#[derive(Args)]
#[command(next_help_heading = "Rulesets that number their positions (each implies --all)")]
pub(crate) struct TableOptions {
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
    pub(crate) fn is_used(&self) -> bool {
        self.symmetry || self.no_distances || self.save.is_some() || self.load.is_some()
    }

    fn labelling<G: Indexed + Sync>(
        &self,
        game: G,
        budget: &Budget,
    ) -> Answer<IndexedLabelling<G>> {
        if let Some(path) = &self.load {
            return watched(|| IndexedLabelling::load(game, path))
                .map_err(|error| Failure::bad_input(error).at(path.display()));
        }
        let mut solver = IndexedSolver::new(game).with_budget(budget.clone());
        if self.symmetry {
            solver = solver.with_symmetry();
        }
        if self.no_distances {
            solver = solver.without_distances();
        }
        Ok(solver.label_all()?)
    }
}

pub(crate) trait Table {
    fn label(&self, options: &TableOptions, budget: &Budget) -> Answer<Json>;
}

impl<G: Indexed<Position: Debug + 'static> + Sync> Table for (G, G::Position) {
    fn label(&self, options: &TableOptions, budget: &Budget) -> Answer<Json> {
        let (game, start) = self;
        let labelling = options.labelling(game, budget)?;
        if let Some(path) = &options.save {
            saving_to(path, || labelling.save(path))
                .map_err(|error| Failure::not_written(path, error))?;
        }
        let [won, lost, drawn] =
            [Verdict::Win, Verdict::Loss, Verdict::Draw].map(|verdict| labelling.count(verdict));
        Ok(json!({
            "positions": won + lost + drawn,
            "arcs": null,
            "won": won,
            "lost": lost,
            "drawn": drawn,
            "result": labelling.verdict(start).map(|verdict| verdict.to_string()),
            "distance": labelling.label(start).and_then(|label| label.plies()),
            "best_move": labelling.best_move(start).map(|child| move_name(game, start, &child)),
        }))
    }
}
