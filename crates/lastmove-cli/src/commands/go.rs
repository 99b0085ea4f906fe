//! The `go` command.

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use lastmove::{
    Budget, Game, Player, Score,
    formats::GoReader,
    games::{Go, GoPosition, go::KoRule, grid::Board},
    repeat::RepeatSolver,
};
use serde_json::{Value as Json, json};

use crate::io::{
    failure::{Answer, Failure},
    input::read_file,
    output::Output,
    watchdog::watched,
};

/// A capture can empty the board, so its size decides the cost of a search, however few points are free.
const MOST_POINTS_TO_SEARCH: usize = 49;

#[derive(Args)]
#[command(after_help = "\
Examples:
  lastmove go 2x2 --rule positional
  lastmove go --sgf game.sgf --after 4 --rule situational")]
pub(crate) struct GoCommand {
    /// The rows and columns, such as `2x3`
    #[arg(value_name = "RxC", required_unless_present = "sgf")]
    size: Option<Board>,
    /// Solve the position at the end of this record's main line. `-` is standard input
    #[arg(long, value_name = "FILE", conflicts_with_all = ["size", "board", "compare"])]
    sgf: Option<PathBuf>,
    /// Take only the first N moves of the record
    #[arg(long, value_name = "N", conflicts_with = "size")]
    after: Option<usize>,
    /// Score the record by area, whatever its rules, handicap and territory marks
    #[arg(long, conflicts_with = "size")]
    area: bool,
    /// What happens when a board recurs
    #[arg(long, value_enum, ignore_case = true)]
    rule: Rule,
    /// Allow a move that leaves its own group without liberties
    #[arg(long)]
    suicide: bool,
    /// The stones at the start, such as `x.|.o`. Black, `x`, is to move
    #[arg(long, value_name = "GRID")]
    board: Option<Board>,
    /// Points added to White's score: a whole or half number [default: the record's, or 0]
    #[arg(long, value_parser = komi, allow_negative_numbers = true)]
    komi: Option<Score>,
    /// List the boards on which this other rule gives a different score
    #[arg(long, value_enum, ignore_case = true, value_name = "RULE", conflicts_with = "board")]
    compare: Option<Rule>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Rule {
    /// No earlier board may recur
    Positional,
    /// No earlier board may recur with the same player to move
    Situational,
    /// A move may not undo the opponent's last; endless play scores 0
    Ko,
    /// No move is barred; endless play scores 0
    Draw,
}

impl From<Rule> for KoRule {
    fn from(rule: Rule) -> Self {
        match rule {
            Rule::Positional => Self::PositionalSuperko,
            Rule::Situational => Self::SituationalSuperko,
            Rule::Ko => Self::Basic,
            Rule::Draw => Self::Draw,
        }
    }
}

fn komi(text: &str) -> Result<Score, &'static str> {
    let halves = text.parse::<f64>().ok().map(|points| 2.0 * points);
    let exact = halves.filter(|&halves| f64::from(halves as i32) == halves);
    exact
        .map(|halves| Score::half_points(halves as i32))
        .ok_or("komi is a whole or half number of points")
}

fn number(score: Score) -> Json {
    let points = score.to_f64();
    if points.fract() == 0.0 { json!(points as i64) } else { json!(points) }
}

impl GoCommand {
    pub(crate) fn run(self, budget: &Budget, output: Output) -> Answer {
        if let Some(path) = &self.sgf {
            return output.print(&self.solve_record(path, budget)?);
        }
        let go = self.rules(self.komi.unwrap_or_default());
        let empty = self.size.as_ref().expect("clap requires a size or a record");
        if let Some(other) = self.compare {
            return go.disagreements(empty, [self.rule.into(), other.into()], budget).try_for_each(|found| {
                let found = found?;
                let board = found.position().board();
                let [score, other] = found.scores();
                let fields = json!({ "board": board, "score": number(score), "other_score": number(other) });
                output.print_row(&fields, &format!("{board}  {score} against {other}"))
            });
        }
        let size = |board: &Board| format!("{}x{}", board.rows(), board.columns());
        let board = self.board.as_ref().unwrap_or(empty);
        if size(board) != size(empty) {
            return Err(Failure::bad_input(format!(
                "the board is {}, not {}",
                size(board),
                size(empty)
            )));
        }
        let start = GoPosition::new(board.clone(), Player::Left)?;
        output.print(&self.solve(go, Vec::new(), &start, budget)?)
    }

    fn rules(&self, komi: Score) -> Go {
        let go = if self.suicide { Go::new().with_suicide() } else { Go::new() };
        go.with_komi(komi)
    }

    fn solve_record(&self, path: &Path, budget: &Budget) -> Answer<Json> {
        let in_file = |error| Failure::bad_input(error).at(path.display());
        let reader = if self.area { GoReader::new().with_area_scoring() } else { GoReader::new() };
        let reader = self.komi.map_or(reader, |komi| reader.with_komi(komi));
        let mut record = watched(|| reader.read(read_file(path)?).map_err(in_file))?;
        if let Some(moves) = self.after {
            if moves > record.move_count() {
                let cause =
                    format!("--after may be at most {} for this record", record.move_count());
                return Err(Failure::bad_input(cause).at(path.display()));
            }
            record = record.truncated(moves);
        }
        let go = self.rules(record.komi());
        let (history, position) =
            watched(|| record.replay(go, self.rule.into())).map_err(in_file)?;
        let is_over = go.children(&position).next().is_none();
        let (rows, columns) = (position.board().rows(), position.board().columns());
        if !is_over && rows * columns > MOST_POINTS_TO_SEARCH {
            let cause = format!(
                "the game is unfinished, and {rows}x{columns} is far too large to solve; end the record with two passes to score the board as it stands"
            );
            return Err(Failure::bad_input(cause).at(path.display()));
        }
        let mut fields = self.solve(go, history, &position, budget)?;
        let mover = if position.mover() == Player::Left { "black" } else { "white" };
        fields["board"] = json!(position.board());
        fields["to_move"] = json!((!is_over).then_some(mover));
        fields["komi"] = number(record.komi());
        Ok(fields)
    }

    /// The score is Black's, whoever is to move.
    fn solve(
        &self,
        go: Go,
        history: Vec<GoPosition>,
        start: &GoPosition,
        budget: &Budget,
    ) -> Answer<Json> {
        let solver = RepeatSolver::new(go, KoRule::from(self.rule).into());
        let solution =
            solver.with_budget(budget.clone()).with_history(history).solve_for_score(start)?;
        let score =
            if start.mover() == Player::Left { solution.score() } else { -solution.score() };
        Ok(json!({
            "score": number(score),
            "best_move": solution.best_move().and_then(|child| go.move_name(start, child)),
            "method": solution.method().to_string(),
            "states": solution.states_stored(),
        }))
    }
}
