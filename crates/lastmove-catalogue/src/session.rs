//! Many questions, with one solver for each ruleset.

use std::{convert::Infallible, fmt};

use lastmove_core::{Budget, Outcome, SequenceTerm, Spent, Verdict, internal::Meter};
use lastmove_partisan::{Expression, Value};

use crate::{Answer, Catalogue, CatalogueError, position::KeptSolvers, problem::in_term};

/// Who wins, in the form that suits the game. It prints as what it holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum WhoWins {
    /// For an impartial or a partisan game, in which either player may start.
    Outcome(Outcome),
    /// The result for the mover, where the position says whose turn it is.
    Mover(Verdict),
}

impl fmt::Display for WhoWins {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Outcome(outcome) => outcome.fmt(f),
            Self::Mover(verdict) => verdict.fmt(f),
        }
    }
}

/// There is never a saltus.
impl SequenceTerm for WhoWins {
    type Saltus = Infallible;
}

/// Answers one expression after another, and keeps each ruleset's solver and its table between them.
///
/// Each call has its budget afresh. One that runs out of memory empties the tables, to leave room for the
/// next. Rules that have fields are kept only [with a key](crate::Position::with_solver_key).
///
/// ```
/// use lastmove_catalogue::{Budget, Catalogue, Session};
///
/// let catalogue = Catalogue::bundled();
/// let mut session = Session::new(&catalogue);
/// let value = session.value("cram(3x4)", &Budget::default())?;
/// // The second time, there is nothing new to store.
/// assert_eq!(session.value("cram(3x4)", &Budget::default().with_positions(0))?, value);
/// # Ok::<(), lastmove_catalogue::CatalogueError>(())
/// ```
pub struct Session<'c> {
    catalogue: &'c Catalogue,
    solvers: KeptSolvers,
}

impl<'c> Session<'c> {
    /// A session with no solvers yet.
    pub fn new(catalogue: &'c Catalogue) -> Self {
        Self { catalogue, solvers: KeptSolvers::new() }
    }

    /// The canonical form of an expression.
    ///
    /// # Errors
    /// As for [`Catalogue::read`] and [`Problem::value`](crate::Problem::value).
    pub fn value(&mut self, text: &str, budget: &Budget) -> Result<Value, CatalogueError> {
        self.answer(text, budget, |session, expression, budget| {
            session.evaluate(text, expression, budget)
        })
    }

    /// Who wins under normal play. One position is searched, and anything else goes by its value.
    ///
    /// # Errors
    /// As for [`Catalogue::read`], or if a solver refuses the game.
    pub fn who_wins(&mut self, text: &str, budget: &Budget) -> Result<WhoWins, CatalogueError> {
        self.answer(text, budget, |session, expression, budget| match expression.as_position() {
            Some(term) => in_term(text, term, || {
                session.catalogue.read_term(term, budget)?.kept_winner(&mut session.solvers, budget)
            }),
            None => Ok(WhoWins::Outcome(session.evaluate(text, expression, budget)?.outcome())),
        })
    }

    /// Reads `text` and asks `question` of it, as one call.
    fn answer<T>(
        &mut self,
        text: &str,
        budget: &Budget,
        question: impl FnOnce(&mut Self, &Expression, &Budget) -> Answer<T>,
    ) -> Answer<T> {
        let mut meter = Meter::new(budget);
        let budget = meter.lend();
        let answer = question(self, &Expression::parse_within(text, &budget)?, &budget);
        let spent = answer.as_ref().err().and_then(CatalogueError::as_budget);
        if spent.is_some_and(|error| matches!(error.spent(), Spent::Memory(_) | Spent::Capacity)) {
            self.solvers.clear();
        }
        answer
    }

    fn evaluate(&mut self, text: &str, expression: &Expression, budget: &Budget) -> Answer<Value> {
        expression.evaluate_with(budget, |term| {
            in_term(text, term, || {
                self.catalogue.read_term(term, budget)?.kept_value(&mut self.solvers, budget)
            })
        })
    }
}

impl fmt::Debug for Session<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Session").field("solvers", &self.solvers.len()).finish_non_exhaustive()
    }
}
