//! Positions of scoring games, and what an answer says of them.

use std::fmt::Debug;

use lastmove_core::{AnyScoringPosition, Budget, Score, ScoringGame, ScoringMove, Verdict};
use lastmove_search::MarginSolver;

use super::{
    Form, Position,
    kept::Keeping,
    solvers::{Moves, Request, Shared, Solved, Solvers},
};
use crate::{Answer, CatalogueError, Kind, Question};

impl Position {
    /// A position of a game in which moves gain points or extra turns. It is solved for its margin.
    pub fn scoring<G>(game: G, start: G::Position) -> Self
    where
        G: ScoringGame<Position: Debug + Send + Sync> + Clone + Send + Sync + 'static,
    {
        Self::new(
            Form::Scoring(AnyScoringPosition::new(game.clone(), start.clone())),
            Scoring(game, start),
        )
    }

    /// Refuses a question that a scoring game cannot answer.
    pub(crate) fn check_scoring(&self, question: Question) -> Answer<()> {
        if self.kind() == Kind::Scoring && (question.is_misere || question.wants_length) {
            return Err(CatalogueError::WonOnPoints);
        }
        Ok(())
    }
}

/// The margin of a scoring game, and a play in which both sides do their best.
///
/// ```
/// use lastmove_catalogue::{Budget, Catalogue, Question};
///
/// let budget = Budget::default();
/// let solution = Catalogue::bundled().read("kalah(0,2,1/1,0,0)", &budget)?.solve(Question::new(), &budget)?;
/// let play = solution.best_play().expect("Kalah is a scoring game");
/// assert_eq!(play.score().to_f64(), 2.0);
/// assert_eq!(play.best_move(), Some("3"));
/// # Ok::<(), lastmove_catalogue::CatalogueError>(())
/// ```
#[derive(Clone, Debug)]
pub struct BestPlay {
    score: Score,
    turns: Vec<Vec<String>>,
    /// The names of the moves that end ahead, as far as they were asked for.
    pub(crate) winning_moves: Vec<String>,
}

impl BestPlay {
    /// How many more points than the opponent the mover gains.
    pub fn score(&self) -> Score {
        self.score
    }

    /// The first move of the play, unless the game is already over.
    pub fn best_move(&self) -> Option<&str> {
        Some(self.turns.first()?.first()?)
    }

    /// The players' turns, the mover's first. A turn is all the moves that one player makes in a row.
    pub fn turns(&self) -> &[Vec<String>] {
        &self.turns
    }
}

pub(super) struct Scoring<G: ScoringGame>(pub(super) G, pub(super) G::Position);

impl<G: ScoringGame<Position: Debug>> Scoring<G> {
    /// A move with no name of its own is called by the position that it leads to.
    fn name(&self, position: &G::Position, play: &ScoringMove<G::Position>) -> String {
        self.0.scoring_move_name(position, play).unwrap_or_else(|| format!("{:?}", play.child()))
    }

    fn turns(&self, line: &[ScoringMove<G::Position>]) -> Vec<Vec<String>> {
        let mut position = &self.1;
        let mut turns = Vec::new();
        for turn in line.split_inclusive(|play| !play.has_extra_turn()) {
            let names = turn
                .iter()
                .map(|play| self.name(std::mem::replace(&mut position, play.child()), play));
            turns.push(names.collect());
        }
        turns
    }
}

impl<G: ScoringGame> Keeping for Scoring<G> {}

impl<G: ScoringGame<Position: Debug + Shared> + Shared> Solvers for Scoring<G> {
    fn solve(&self, Request { moves, shelf, .. }: Request, budget: &Budget) -> Answer<Solved> {
        let Self(game, start) = self;
        let mut solver = shelf.keep(MarginSolver::new(game), game, start, budget)?;
        let score = solver.ask(|it| it.margin_in_parallel(start))?;
        let line = solver.ask(|it| it.best_line(start))?;
        let winning = match (score.verdict(), moves) {
            (Verdict::Win, Moves::All) => solver.ask(|it| it.winning_moves(start))?,
            (Verdict::Win, Moves::One) => Vec::from_iter(line.first().cloned()),
            _ => Vec::new(),
        };
        let winning_moves = winning.iter().map(|play| self.name(start, play)).collect();
        Ok(Solved {
            verdict: score.verdict(),
            other_verdict: None,
            winning_moves: Vec::new(),
            best_play: Some(BestPlay { score, turns: self.turns(&line), winning_moves }),
        })
    }
}
