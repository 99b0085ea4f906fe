//! The `solve` command.

use clap::Args;
use lastmove::{
    AnyGame, Budget, Game, Player,
    catalogue::{AnyProblem, Question, move_name},
    games::HexPosition,
};
use serde_json::json;

use crate::{
    io::{failure::Answer, loopy, output::Output},
    options::{CATALOGUE, values::First},
};

#[derive(Args)]
#[command(after_help = "\
Examples:
  lastmove solve 'hex(5x5)' --moves
  lastmove solve 'clobber(1x20) + nogo(2x3) - 1/2' --first right
  lastmove solve 'kayles(7,7,12)' --misere")]
pub(crate) struct SolveCommand {
    /// A position, or a sum of positions and values
    #[arg(allow_hyphen_values = true)]
    expression: String,
    /// Who starts a partisan game [default for --moves and --fastest: left]
    #[arg(long, value_enum, ignore_case = true)]
    first: Option<First>,
    /// Do not search what happens if the other player starts
    #[arg(long, requires = "first")]
    skip_outcome: bool,
    /// Whoever cannot move wins
    #[arg(long)]
    misere: bool,
    /// List every winning move
    #[arg(long)]
    moves: bool,
    /// Find the win that ends the game soonest
    #[arg(long)]
    fastest: bool,
}

impl SolveCommand {
    pub(crate) fn run(self, budget: &Budget, output: Output) -> Answer {
        let problem = CATALOGUE.read_any(&self.expression, budget)?;
        let (loopy_outcome, solution) = match &problem {
            AnyProblem::Plain(problem) => (None, problem.solve(self.question(), budget)?),
            AnyProblem::Loopy(problem) => problem
                .solve(self.question(), budget)
                .map(|(outcome, solution)| (Some(outcome), solution))?,
        };
        let mut fields = json!({
            "outcome": solution.outcome().map(|outcome| outcome.to_string()),
            "result": solution.verdict().map(|verdict| verdict.to_string()),
        });
        if let Some(outcome) = loopy_outcome {
            loopy::add_results(&mut fields, outcome);
        }
        match solution.winning_moves() {
            Some(names) if self.moves => {
                fields["map"] = json!(opening_map(&problem, names).filter(|_| !self.misere));
                fields["winning_moves"] = json!(names);
            }
            Some(names) => fields["winning_move"] = json!(names.first()),
            None => {}
        }
        if self.fastest {
            fields["fastest_plies"] = json!(solution.plies());
            fields["fastest_move"] = json!(solution.timed_move());
        }
        output.print(&fields)
    }

    fn question(&self) -> Question {
        let mut question = Question::new();
        if let Some(first) = self.first {
            question = question.with_first(first.into());
        }
        if self.skip_outcome {
            question = question.without_outcome();
        }
        if self.misere {
            question = question.with_misere_play();
        }
        if self.moves {
            question = question.with_every_move();
        }
        if self.fastest {
            question = question.with_length();
        }
        question
    }
}

/// A Hex board with the winning cells marked.
fn opening_map(problem: &AnyProblem, winning_moves: &[String]) -> Option<String> {
    let AnyProblem::Plain(problem) = problem else { return None };
    let start = &problem.as_position()?.with_mover(Player::Left);
    let board = start.downcast_ref::<HexPosition>()?;
    let winning = AnyGame
        .children(start)
        .filter(|child| winning_moves.contains(&move_name(&AnyGame, start, child)));
    Some(
        board
            .map_of(&winning.filter_map(|child| child.downcast_ref().cloned()).collect::<Vec<_>>()),
    )
}
