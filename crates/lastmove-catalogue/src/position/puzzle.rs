//! Puzzles for one player.

use lastmove_core::{AnyGame, AnyPosition, Budget, Game, Numbering};
use lastmove_graph::Explorer;
use lastmove_search::VerdictSolver;

use super::{Form, Position};
use crate::{Answer, CatalogueError, Kind, Move, Question, moves::TypedNumbering};

impl Position {
    /// Says that this is a [puzzle](Kind::Puzzle): after each move the opponent can only pass, unless the game is
    /// over. So the mover wins exactly when the puzzle can be solved, and a [`Solution`](crate::Solution) then
    /// has the [steps](crate::Solution::steps).
    ///
    /// It is for a position that is [in turns](Self::in_turns) or [loopy](Self::loopy), and leaves another as it is.
    ///
    /// ```
    /// use lastmove_catalogue::{Kind, Position};
    /// use lastmove_games::ConstraintLogic;
    ///
    /// let puzzle = ConstraintLogic::from_cnf([[1, 2], [-1, 2]])?;
    /// let start = puzzle.start();
    /// assert_eq!(Position::boxed_in_turns(puzzle, start).for_one_player().kind(), Kind::Puzzle);
    /// # Ok::<(), lastmove_games::SetupError>(())
    /// ```
    #[must_use]
    pub fn for_one_player(self) -> Self {
        Self { is_puzzle: matches!(self.form, Form::InTurns(_) | Form::Loopy(_)), ..self }
    }

    /// Refuses a question that needs an opponent.
    pub(crate) fn check_puzzle(&self, question: Question) -> Answer<()> {
        if self.kind() == Kind::Puzzle && (question.is_misere || question.wants_length) {
            return Err(CatalogueError::OnePlayer);
        }
        Ok(())
    }

    /// The moves that solve a puzzle whose mover wins. `first` is a winning child, if one is known.
    pub(crate) fn steps(&self, first: Option<&AnyPosition>, budget: &Budget) -> Answer<Vec<Move>> {
        match &self.form {
            Form::InTurns(start) => {
                let mut solver = VerdictSolver::new(AnyGame).with_budget(budget.clone());
                let mut first = first.cloned();
                follow(start, &self.numbering, |position| match first.take() {
                    None => Ok(solver.winning_move(position)?),
                    known => Ok(known),
                })
            }
            // A move that merely keeps the win may go round in a circle, and the labelling's best does not.
            Form::Loopy(start) => {
                let labelling =
                    Explorer::new(AnyGame).with_budget(budget.clone()).label([start.clone()])?;
                follow(start, &self.numbering, |position| {
                    Ok(labelling.best_move(position).cloned())
                })
            }
            _ => Ok(Vec::new()),
        }
    }
}

/// Plays to the end, and names the moves that are chosen. The opponent's passes are left out.
fn follow(
    start: &AnyPosition,
    numbering: &Numbering,
    mut choose: impl FnMut(&AnyPosition) -> Answer<Option<AnyPosition>>,
) -> Answer<Vec<Move>> {
    let mut steps = Vec::new();
    let mut position = start.clone();
    let mut numbering = numbering.clone();
    while let Some(child) = choose(&position)? {
        steps.push(Move::all_to(&position, &TypedNumbering::of_one(&numbering), &child).remove(0));
        if let Some(named) = AnyGame.moves_to(&position, &numbering, &child).first() {
            numbering = named.numbering().clone();
        }
        let Some(after_pass) = AnyGame.children(&child).next() else { break };
        position = after_pass;
    }
    Ok(steps)
}
