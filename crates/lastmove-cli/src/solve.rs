//! The `solve` command.

use clap::Args;
use lastmove::{
    AnyGame, AnyPartisan, AnyPartisanPosition, AnyPosition, Budget, Game, Misere, Negated, Outcome,
    Player, SumOf, Value, games::HexPosition, partisan::Expression, search::VerdictSolver,
};
use serde_json::json;

use crate::{
    arguments::First,
    failure::{Answer, Failure},
    output::Output,
    position::{
        Form, Moves, Position, Question, Solved, Starters, by_search, by_sum_search, in_turns,
        move_name,
    },
    rulesets,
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

/// What the expression comes to.
enum Problem {
    One(Position),
    Sum { positions: Vec<AnyPartisanPosition>, value: Value, is_impartial: bool },
}

impl Problem {
    /// Where no move need be named or played, an impartial term becomes its nimber.
    fn read(text: &str, keeps_terms: bool, budget: &Budget) -> Answer<Self> {
        let expression: Expression = text.parse()?;
        if let Some(term) = expression.as_position() {
            return rulesets::with_term(text, term, |position| Ok(Self::One(position)));
        }
        for term in expression.positions() {
            rulesets::with_term(text, term, |position| position.summand())?;
        }
        let (mut positions, mut value, mut is_impartial) = (Vec::new(), Value::ZERO, true);
        for summand in expression.summands() {
            let term = summand.as_position().or(summand.as_negated_position());
            let position = term.map(|term| rulesets::with_term(text, term, Ok)).transpose()?;
            let is_partisan = |position: &Position| matches!(position.form(), Form::Partisan(_));
            if let Some(position) = position.filter(|position| keeps_terms || is_partisan(position))
            {
                is_impartial &= !is_partisan(&position);
                let boxed = position.summand()?;
                let is_negated = summand.as_position().is_none();
                positions.push(if is_negated {
                    AnyPartisanPosition::new(Negated(AnyPartisan), boxed)
                } else {
                    boxed
                });
            } else {
                let term = summand.evaluate_with(budget, |term| {
                    rulesets::with_term(text, term, |position| position.value(budget))
                })?;
                value = value.within(budget).plus(&term)?;
            }
        }
        Ok(Self::Sum {
            is_impartial: is_impartial && value.as_nimber().is_some(),
            positions,
            value,
        })
    }

    fn is_partisan(&self) -> bool {
        match self {
            Self::One(position) => matches!(position.form(), Form::Partisan(_)),
            Self::Sum { is_impartial, .. } => !is_impartial,
        }
    }

    fn has_outcome(&self) -> bool {
        !matches!(self, Self::One(position) if position.summand().is_err())
    }

    fn with_mover(&self, first: Player) -> AnyPosition {
        match self {
            Self::One(position) => position.with_mover(first),
            Self::Sum { positions, .. } => {
                in_turns(AnyPartisanPosition::new(SumOf(AnyPartisan), positions.clone()), first)
            }
        }
    }
}

impl SolveCommand {
    pub(crate) fn run(self, budget: &Budget, output: Output) -> Answer {
        let plays_out = self.misere || self.fastest;
        if plays_out {
            self.refuse_values()?;
        }
        let problem = Problem::read(&self.expression, plays_out || self.moves, budget)?;
        let first = match &problem {
            Problem::One(position) => position.first_player(self.first)?,
            Problem::Sum { .. } => self.first.map_or(Player::Left, Player::from),
        };
        let knows_mover = self.first.is_some() || !problem.is_partisan();
        let moves = match &problem {
            _ if self.moves => Moves::All,
            Problem::One(_) if knows_mover => Moves::One,
            _ => Moves::None,
        };
        let starters = if self.skip_outcome { Starters::First } else { Starters::Both };
        let solved = self.solve(&problem, Question { first, starters, moves }, budget)?;
        let outcome = if !problem.has_outcome() || self.skip_outcome {
            None
        } else {
            let other = match solved.other_verdict {
                Some(verdict) => verdict,
                None if problem.is_partisan() => {
                    let question = Question {
                        first: first.opponent(),
                        starters: Starters::First,
                        moves: Moves::None,
                    };
                    self.solve(&problem, question, budget)?.verdict
                }
                None => solved.verdict,
            };
            let [left, right] = if first == Player::Left {
                [solved.verdict, other]
            } else {
                [other, solved.verdict]
            };
            Outcome::from_verdicts(left, right)
        };
        let has_result = knows_mover
            || self.moves
            || self.fastest
            || matches!(outcome, Some(Outcome::Next | Outcome::Previous));
        let mut fields = json!({
            "outcome": outcome.map(|outcome| outcome.to_string()),
            "result": has_result.then(|| solved.verdict.to_string()),
        });
        let start = self.start(&problem, first);
        let mut names = solved.winning_moves;
        if self.moves {
            names.sort_by_key(|name| (name.len(), name.clone()));
            fields["map"] = json!(opening_map(&start, &names));
            fields["winning_moves"] = json!(names);
        } else if moves == Moves::One {
            fields["winning_move"] = json!(names.first());
        }
        if self.fastest {
            let fastest =
                VerdictSolver::new(AnyGame).with_budget(budget.clone()).fastest_win(&start)?;
            fields["fastest_plies"] = json!(fastest.as_ref().map(|win| win.plies()));
            fields["fastest_move"] = json!(
                fastest
                    .as_ref()
                    .and_then(|win| win.first_move())
                    .map(|child| move_name(&AnyGame, &start, child))
            );
        }
        output.print(&fields)
    }

    /// A value is a normal-play canonical form, which has neither a game's misère result nor its length.
    fn refuse_values(&self) -> Answer {
        let summands = self.expression.parse::<Expression>()?.summands();
        if summands
            .iter()
            .all(|summand| summand.as_position().or(summand.as_negated_position()).is_some())
        {
            return Ok(());
        }
        Err(Failure::bad_input(
            "--misere and --fastest take positions, not values; write `*3` as `nim(3)`",
        ))
    }

    fn start(&self, problem: &Problem, first: Player) -> AnyPosition {
        let start = problem.with_mover(first);
        if self.misere { AnyPosition::new(Misere(AnyGame), start) } else { start }
    }

    fn solve(&self, problem: &Problem, question: Question, budget: &Budget) -> Answer<Solved> {
        let start = || self.start(problem, question.first);
        match problem {
            Problem::One(position) if self.misere && matches!(position.form(), Form::Loopy(_)) => {
                Position::loopy(AnyGame, start()).solve(question, budget)
            }
            _ if self.misere => by_search(&AnyGame, &start(), question.moves, budget),
            Problem::One(position) => position.solve(question, budget),
            Problem::Sum { positions, value, .. } => {
                by_sum_search(&SumOf(AnyPartisan), positions, value, question, budget)
            }
        }
    }
}

fn opening_map(start: &AnyPosition, winning_moves: &[String]) -> Option<String> {
    let board = start.downcast_ref::<HexPosition>()?;
    let winning = AnyGame
        .children(start)
        .filter(|child| winning_moves.contains(&move_name(&AnyGame, start, child)));
    Some(
        board
            .map_of(&winning.filter_map(|child| child.downcast_ref().cloned()).collect::<Vec<_>>()),
    )
}
