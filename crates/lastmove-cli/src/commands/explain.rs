//! The `explain` command.

use clap::Args;
use lastmove::{AnyGame, Budget, graph::Explorer, play::Playable};
use serde_json::json;

use crate::{
    io::{
        failure::{Answer, Failure},
        output::{MOST_TEXT_BYTES, Output, capped},
    },
    options::CATALOGUE,
};

#[derive(Args)]
#[command(after_help = "\
Examples:
  lastmove explain '{-1,*|1}'          the steps to a canonical form
  lastmove explain 'domineering(2x3)'  the same, with the options as boards
  lastmove explain 'kayles(5)'         the mex behind a nim value
  lastmove explain 'nim(3,5,7)'        a nim-sum in binary
  lastmove explain pong_hau_ki --rounds")]
pub(crate) struct ExplainCommand {
    /// A position, a game in braces, or a sum
    #[arg(allow_hyphen_values = true)]
    expression: String,
    /// Explain every position that is fewer than so many moves away
    #[arg(long, value_name = "MOVES", default_value = "1", value_parser = clap::value_parser!(u32).range(1..))]
    depth: u32,
    /// Show the rounds in which one position's whole graph is labelled
    #[arg(long, conflicts_with = "depth")]
    rounds: bool,
}

impl ExplainCommand {
    pub(crate) fn run(self, budget: &Budget, output: Output) -> Answer {
        let mut printed = 0;
        let mut say = |text: &dyn std::fmt::Display| {
            let text = capped(text)?;
            printed += text.len();
            if printed > MOST_TEXT_BYTES {
                return Err(Failure::bad_input(format!(
                    "the explanation is longer than {} MiB",
                    MOST_TEXT_BYTES >> 20
                )));
            }
            output.print_row(&json!({ "explanation": text }), &text)
        };
        if self.rounds {
            let position = CATALOGUE.position(&self.expression, budget)?;
            position.check_played_out()?;
            let explorer = Explorer::new(AnyGame).with_budget(budget.clone());
            let labelling = explorer.label([position.with_mover(None)?])?;
            return labelling.rounds().iter().try_for_each(|round| say(round));
        }
        let game = Playable::read(&CATALOGUE, &self.expression, budget)?;
        for (index, explanation) in game.explain(self.depth as usize)?.iter().enumerate() {
            let gap = if index == 0 || output.is_json() { "" } else { "\n" };
            say(&format_args!("{gap}{explanation}"))?;
        }
        Ok(())
    }
}
