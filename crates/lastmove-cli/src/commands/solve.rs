//! The `solve` command.

mod best_play;

use clap::Args;
use lastmove::{
    AnyGame, Budget, Game, Player, Verdict,
    catalogue::{AnyProblem, Move, Question, move_name},
    games::HexPosition,
    partisan::RankedMove,
};
use serde_json::{Value as Json, json};

use crate::{
    io::{
        failure::{Answer, Failure},
        input, loopy,
        output::{Output, capped},
    },
    options::{CATALOGUE, table::TableFile, values::First},
};

#[derive(Args)]
#[command(after_help = "\
Examples:
  lastmove solve 'hex(5x5)' --moves
  lastmove solve 'clobber(1x20) + nogo(2x3) - 1/2' --first right
  lastmove solve 'kayles(7,7,12)' --misere
  lastmove solve 'domineering(2x3) + {3|-1}' --ranked")]
pub(crate) struct SolveCommand {
    /// A position, or a sum of positions and values. A lone `-` reads one from each line of standard input
    #[arg(allow_hyphen_values = true)]
    expression: String,
    /// Who starts a partisan game [default for --moves, --ranked and --fastest: left]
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
    /// List every move, the best first, with the value, the stop and the temperature after it
    #[arg(long, conflicts_with = "misere")]
    ranked: bool,
    /// Find the win that ends the game soonest, or else the defence that holds out longest
    #[arg(long)]
    fastest: bool,
    #[command(flatten)]
    table: TableFile,
}

impl SolveCommand {
    pub(crate) fn reads_lines(&self) -> bool {
        self.expression == "-"
    }

    pub(crate) fn run(self, budget: &Budget, output: Output) -> Answer {
        if !self.reads_lines() {
            return self
                .table
                .reporting(|| output.print(&self.answer(&self.expression, budget, output)?));
        }
        input::for_each_line(|text| {
            self.table.reporting(|| output.print_on_one_line(&self.answer(text, budget, output)?))
        })
    }

    fn answer(&self, text: &str, budget: &Budget, output: Output) -> Answer<Json> {
        let problem = CATALOGUE.read_any(text, budget)?;
        let first = self.first.map_or(Player::Left, Player::from);
        let ranked = match &problem {
            _ if !self.ranked => None,
            AnyProblem::Plain(problem) => Some(
                self.table.ask(problem, budget, |problem| problem.ranked_moves(first, budget))?,
            ),
            AnyProblem::Loopy(_) => {
                return Err(Failure::bad_input(
                    "--ranked needs temperatures, which a loopy game does not have",
                ));
            }
        };
        let (loopy_outcome, solution) = match &problem {
            AnyProblem::Plain(problem) => (
                None,
                self.table
                    .ask(problem, budget, |problem| problem.solve(self.question(), budget))?,
            ),
            AnyProblem::Loopy(problem) => self
                .table
                .refuse_for(problem)?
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
            Some(moves) if self.moves => {
                let names = Vec::from_iter(moves.iter().map(Move::name));
                fields["map"] = json!(opening_map(&problem, &names).filter(|_| !self.misere));
                if output.is_json() {
                    let mut texts = Vec::from_iter(moves.iter().map(Move::text));
                    texts.dedup();
                    fields["winning_moves"] = json!(texts);
                    fields["winning_move_names"] = json!(names);
                } else {
                    fields["winning_moves"] = json!(names);
                }
            }
            Some(moves) => put_move(&mut fields, "winning_move", moves.first(), output),
            None => {}
        }
        if self.fastest {
            for (kind, verdict) in [("fastest", Verdict::Win), ("defence", Verdict::Loss)] {
                let applies = solution.verdict() == Some(verdict);
                fields[format!("{kind}_plies")] = json!(solution.plies().filter(|_| applies));
                put_move(
                    &mut fields,
                    &format!("{kind}_move"),
                    solution.timed_move().filter(|_| applies),
                    output,
                );
            }
        }
        if let Some(steps) = solution.steps() {
            fields["steps"] = steps.iter().map(Move::name).collect();
        }
        if let Some(play) = solution.best_play() {
            best_play::add_fields(&mut fields, play, output);
        }
        if let Some(ranked) = ranked {
            fields["ranked_moves"] = ranked.iter().map(ranked_fields).collect::<Answer<_>>()?;
        }
        Ok(fields)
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

/// A person is shown a move's name. A program gets its text, with the name in a second field.
fn put_move(fields: &mut Json, field: &str, found: Option<&Move>, output: Output) {
    if output.is_json() {
        fields[field] = json!(found.map(Move::text));
        fields[format!("{field}_name")] = json!(found.map(Move::name));
    } else {
        fields[field] = json!(found.map(Move::name));
    }
}

fn ranked_fields(ranked: &RankedMove<Move>) -> Answer<Json> {
    Ok(json!({
        "move": ranked.choice().name(),
        "result": ranked.verdict().to_string(),
        "stop": ranked.stop().to_string(),
        "cost": ranked.cost().to_string(),
        "temperature": ranked.temperature().to_string(),
        "dominated": ranked.is_dominated(),
        "value": capped(ranked.value())?,
    }))
}

/// A Hex board with the winning cells marked.
fn opening_map(problem: &AnyProblem, winning_moves: &[&str]) -> Option<String> {
    let AnyProblem::Plain(problem) = problem else { return None };
    let start = &problem.as_position()?.with_mover(Player::Left);
    let board = start.downcast_ref::<HexPosition>()?;
    let winning = AnyGame
        .children(start)
        .filter(|child| winning_moves.contains(&&move_name(&AnyGame, start, child)[..]));
    Some(
        board
            .map_of(&winning.filter_map(|child| child.downcast_ref().cloned()).collect::<Vec<_>>()),
    )
}
