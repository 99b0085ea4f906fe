//! The `explain` command.

use clap::Args;
use lastmove::{AnyGame, Budget, catalogue::Form, graph::Explorer, impartial::GrundySolver};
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
  lastmove explain 'domineering(2x3)'  the same, for each position
  lastmove explain 'kayles(5)'         the mex behind a nim value
  lastmove explain pong_hau_ki         the rounds of a labelling")]
pub(crate) struct ExplainCommand {
    /// A game in braces, or one position
    #[arg(allow_hyphen_values = true)]
    expression: String,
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
        let problem = CATALOGUE.read(&self.expression, budget)?;
        match problem.as_position().map(|position| position.form().clone()) {
            Some(Form::Impartial(start)) => {
                say(&GrundySolver::new(AnyGame).with_budget(budget.clone()).explain(&start)?)
            }
            Some(Form::InTurns(start) | Form::Loopy(start)) => {
                let labelling =
                    Explorer::new(AnyGame).with_budget(budget.clone()).label([start])?;
                labelling.rounds().iter().try_for_each(|round| say(round))
            }
            _ => {
                let tree = problem.tree(budget)?;
                let steps = tree.steps(budget)?;
                steps.iter().try_for_each(|step| say(step))?;
                say(&format_args!("The value is {}", tree.value()))
            }
        }
    }
}
