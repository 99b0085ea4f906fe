//! The `label` command.

mod large;
mod processes;

use std::fmt::Debug;

use clap::Args;
use lastmove::{
    Budget, Game, Verdict,
    graph::{Labels, PlayLength},
};
use serde_json::{Value as Json, json};

use self::large::LargeGames;
use crate::{
    io::{
        failure::{Answer, Failure},
        output::Output,
    },
    options::source::{Extent, Graph, Started, with_game},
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
    /// Store the arcs even of a ruleset that needs none, to count them and to find the longest play
    #[arg(long, conflicts_with_all = ["graph", "nim_value", "all"])]
    arcs: bool,
    #[command(flatten)]
    large: LargeGames,
}

impl LabelCommand {
    pub(crate) fn run(self, budget: &Budget, output: Output) -> Answer {
        let (source, extent) = (self.graph.source(), self.graph.extent());
        match self.graph.position(budget)? {
            Some(position) if self.arcs && !position.is_packed() => Err(Failure::bad_input(
                "this ruleset's arcs are always stored, so leave out --arcs",
            )),
            _ if self.arcs && self.large.is_used() => Err(Failure::bad_input(
                "the options for large games store no arcs, so leave out --arcs",
            )),
            Some(position)
                if !self.arcs
                    && !self.nim_value
                    && (extent == Extent::Reachable || position.is_indexed()) =>
            {
                let game = source.started(position.clone())?;
                let start = game.start.as_ref().expect("a position is a start");
                let labels = self.large.labels(&position, start, extent, budget)?;
                // The file comes first, since a reader that closes the pipe ends the command. The answer is printed
                // even if the file fails.
                let saved = self.large.save(&position, &*labels);
                saved.and(output.print(&fields(&game, &*labels)?))
            }
            _ if self.large.is_used() => Err(Failure::bad_input(
                "the options for large games take a position, and no --graph, --all or --nim-value",
            )),
            position => with_game!(source.load_from(position)?, |game| {
                output.print(&output.with_names_on_one_line(self.with_arcs(game, budget)?))
            }),
        }
    }

    fn with_arcs<G: Game<Position: Debug>>(
        &self,
        game: &Started<G>,
        budget: &Budget,
    ) -> Answer<Json> {
        if self.nim_value && game.start.is_none() {
            return Err(Failure::bad_input("--nim-value is the start's, so name one with --start"));
        }
        self.large.announce("labelling");
        let labelling = game.labelling(self.graph.extent(), budget)?;
        let mut fields = fields(game, &labelling)?;
        if self.nim_value {
            fields["nim_value"] = json!(labelling.graph().loopy_nimbers(budget)?[0].to_string());
        }
        Ok(fields)
    }
}

fn fields<G: Game<Position: Debug>>(
    game: &Started<G>,
    labels: &dyn Labels<G::Position>,
) -> Answer<Json> {
    let [won, lost, drawn] =
        [Verdict::Win, Verdict::Loss, Verdict::Draw].map(|verdict| labels.count(verdict));
    let longest_play = labels.graph().map(|graph| match graph.play_length() {
        PlayLength::Bounded(play) => Some(play.len() - 1),
        PlayLength::Unbounded(_) => None,
    });
    let (verdict, label, best) = match &game.start {
        Some(start) => (labels.verdict(start)?, labels.label(start)?, labels.best_move(start)?),
        None => (None, None, None),
    };
    let mut fields = json!({
        "positions": won.saturating_add(lost).saturating_add(drawn),
        "arcs": labels.graph().map(|graph| graph.arc_count()),
        "won": won,
        "lost": lost,
        "drawn": drawn,
        "bounded": longest_play.map(|play| play.is_some()),
        "longest_play": longest_play.flatten(),
        "result": verdict.map(|verdict| verdict.to_string()),
        "distance": label.and_then(|label| label.plies()),
        "best_move": best.and_then(|child| game.move_name(&child)),
        "nim_value": null,
    });
    if let Some(bytes) = labels.bytes_sent() {
        fields["bytes_sent"] = bytes.into();
    }
    Ok(fields)
}
