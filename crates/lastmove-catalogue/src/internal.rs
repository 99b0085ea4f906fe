//! Machinery shared by the lastmove crates. **Not public API:** it may change in any release.

#![allow(clippy::missing_errors_doc, reason = "the errors are those of `Problem::value`")]

use std::sync::Arc;

use lastmove_core::Budget;
use lastmove_games::internal::Illustrator;
use lastmove_loopy::LoopyForm;
use lastmove_partisan::{Expression, GameTree};

use crate::{Answer, AnyProblem, Position, Problem};

/// A term of a sum.
#[derive(Debug)]
pub enum Term {
    /// A position.
    Position(Position),
    /// A position with Left and Right exchanged.
    Negated(Position),
    /// A short game, with a tree that is good for normal play.
    Written(GameTree, Typed),
    /// A game in a loopy expression.
    Loopy {
        /// It is good for normal play.
        form: LoopyForm,
        /// Whether the form has every move that was typed.
        is_exact: bool,
    },
}

/// A short game as it was typed.
#[derive(Debug)]
pub struct Typed {
    problem: Arc<Problem>,
    summand: Expression,
}

impl Typed {
    /// Its tree, with every move. That can be far larger than normal play needs.
    pub fn tree(&self, budget: &Budget) -> Answer<GameTree> {
        self.problem.whole_tree_of(&self.summand, budget)
    }
}

/// The terms of a problem, from left to right.
pub fn terms(problem: &AnyProblem, budget: &Budget) -> Answer<Vec<Term>> {
    let problem = match problem {
        AnyProblem::Plain(problem) => Arc::new(problem.clone()),
        AnyProblem::Loopy(problem) => return problem.terms(budget),
    };
    let term = |summand: Expression| {
        Ok(match (summand.as_position(), summand.as_negated_position()) {
            (Some(term), _) => Term::Position(problem.position_at(term).clone()),
            (_, Some(term)) => Term::Negated(problem.position_at(term).clone()),
            _ => Term::Written(
                problem.tree_of(&summand, budget)?,
                Typed { problem: problem.clone(), summand },
            ),
        })
    };
    problem.expression.summands().into_iter().map(term).collect()
}

/// What draws the position, and those that follow from it.
pub fn illustrator(position: &Position) -> Option<Illustrator> {
    position.illustrator.clone()
}
