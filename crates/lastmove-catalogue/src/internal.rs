//! Machinery shared by the lastmove crates. **Not public API:** it may change in any release.

#![allow(clippy::missing_errors_doc, reason = "the errors are those of `Problem::value`")]

use lastmove_core::Budget;
use lastmove_games::internal::Illustrator;
use lastmove_loopy::LoopyForm;
use lastmove_partisan::{Expression, GameTree};

use crate::{Answer, AnyProblem, Position};

/// A term of a sum, with the moves that it was typed with.
#[derive(Debug)]
pub enum Term {
    /// A position.
    Position(Position),
    /// A position with Left and Right exchanged.
    Negated(Position),
    /// A short value.
    Written(GameTree),
    /// A value in a loopy expression.
    Loopy(LoopyForm),
}

/// The terms of a problem, from left to right.
pub fn terms(problem: &AnyProblem, budget: &Budget) -> Answer<Vec<Term>> {
    let problem = match problem {
        AnyProblem::Plain(problem) => problem,
        AnyProblem::Loopy(problem) => return problem.terms(budget),
    };
    let term = |summand: &Expression| {
        Ok(match (summand.as_position(), summand.as_negated_position()) {
            (Some(term), _) => Term::Position(problem.position_at(term).clone()),
            (_, Some(term)) => Term::Negated(problem.position_at(term).clone()),
            _ => Term::Written(problem.tree_of(summand, budget)?),
        })
    };
    problem.expression.summands().iter().map(term).collect()
}

/// What draws the position, and those that follow from it.
pub fn illustrator(position: &Position) -> Option<Illustrator> {
    position.illustrator.clone()
}
