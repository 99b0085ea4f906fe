//! The `go` command.

use clap::{Args, ValueEnum};
use lastmove::{
    Budget, Game, Player, Score,
    games::{Go, GoPosition, go::KoRule, grid::Board},
    repeat::RepeatSolver,
};
use serde_json::{Value as Json, json};

use crate::io::{
    failure::{Answer, Failure},
    output::Output,
};

#[derive(Args)]
#[command(after_help = "Example:\n  lastmove go 2x2 --rule positional")]
pub(crate) struct GoCommand {
    /// The rows and columns, such as `2x3`
    #[arg(value_name = "RxC")]
    size: Board,
    /// What happens when a board recurs
    #[arg(long, value_enum, ignore_case = true)]
    rule: Rule,
    /// Allow a move that leaves its own group without liberties
    #[arg(long)]
    suicide: bool,
    /// The stones at the start, such as `x.|.o`. Black, `x`, is to move
    #[arg(long, value_name = "GRID")]
    board: Option<Board>,
    /// Points added to White's score: a whole or half number
    #[arg(long, value_parser = komi, default_value = "0", allow_negative_numbers = true)]
    komi: Score,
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
        let go =
            if self.suicide { Go::new().with_suicide() } else { Go::new() }.with_komi(self.komi);
        if let Some(other) = self.compare {
            return go.disagreements(&self.size, [self.rule.into(), other.into()], budget).try_for_each(|found| {
                let found = found?;
                let board = found.position().board();
                let [score, other] = found.scores();
                let fields = json!({ "board": board, "score": number(score), "other_score": number(other) });
                output.print_row(&fields, &format!("{board}  {score} against {other}"))
            });
        }
        let size = |board: &Board| format!("{}x{}", board.rows(), board.columns());
        let board = self.board.unwrap_or_else(|| self.size.clone());
        if size(&board) != size(&self.size) {
            return Err(Failure::bad_input(format!(
                "the board is {}, not {}",
                size(&board),
                size(&self.size)
            )));
        }
        let mut solver =
            RepeatSolver::new(go, KoRule::from(self.rule).into()).with_budget(budget.clone());
        let start = GoPosition::new(board, Player::Left)?;
        let solution = solver.solve_for_score(&start)?;
        output.print(&json!({
            "score": number(solution.score()),
            "best_move": solution.best_move().and_then(|child| go.move_name(&start, child)),
            "method": solution.method().to_string(),
            "states": solution.states_stored(),
        }))
    }
}
