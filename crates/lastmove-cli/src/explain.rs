//! The `explain` command.

use clap::Args;
use lastmove::{
    AnyGame, AnyPartisan, Budget, Player,
    graph::Explorer,
    impartial::GrundySolver,
    partisan::{Expression, GameTree},
};
use serde_json::json;

use crate::{
    failure::{Answer, Failure},
    output::{MOST_TEXT_BYTES, Output, capped},
    position::Form,
    rulesets,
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

/// The tree of one position, or of a game as it is written.
pub(crate) fn tree(text: &str, budget: &Budget) -> Answer<GameTree> {
    let expression: Expression = text.parse()?;
    if expression.positions().next().is_none() {
        return Ok(expression.tree(budget)?);
    }
    Ok(GameTree::of_position(&AnyPartisan, &rulesets::position(text)?.summand()?, budget)?)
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
        let is_position = self.expression.parse::<Expression>()?.as_position().is_some();
        let position = is_position.then(|| rulesets::position(&self.expression)).transpose()?;
        match position.as_ref().map(|position| (position.form(), position.with_mover(Player::Left)))
        {
            Some((Form::Impartial(_), start)) => {
                say(&GrundySolver::new(AnyGame).with_budget(budget.clone()).explain(&start)?)
            }
            Some((Form::InTurns(_) | Form::Loopy(_), start)) => {
                let labelling =
                    Explorer::new(AnyGame).with_budget(budget.clone()).label([start])?;
                labelling.rounds().iter().try_for_each(|round| say(round))
            }
            _ => {
                let tree = tree(&self.expression, budget)?;
                let steps = tree.steps(budget)?;
                steps.iter().try_for_each(|step| say(step))?;
                say(&format_args!("The value is {}", tree.value()))
            }
        }
    }
}
