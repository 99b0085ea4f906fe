//! An expression whose positions have been read.

pub(crate) mod loopy;

use std::{fmt, sync::Arc};

use lastmove_core::{AnyPartisan, Budget, internal::Meter};
use lastmove_partisan::{Expression, GameTree, PositionTerm, Value, internal::outline};

use crate::{Answer, Catalogue, CatalogueError, Position, saving::Shelf};

/// Roughly what a [`Position`] takes beside its board.
const POSITION_BYTES: usize = 256;

/// A position, a value or a sum of them, as [`Catalogue::read`] gives it.
#[derive(Clone)]
pub struct Problem {
    text: Arc<str>,
    pub(crate) expression: Expression,
    /// Each with the offset of its name, from left to right.
    positions: Vec<(usize, Position)>,
    pub(crate) shelf: Shelf,
}

impl Problem {
    pub(crate) fn read(catalogue: &Catalogue, text: &str, budget: &Budget) -> Answer<Self> {
        let meter = &mut Meter::new(budget);
        let expression = Expression::parse_within(text, &meter.lend())?;
        let mut positions = Vec::new();
        for term in expression.positions() {
            let position = in_term(text, term, || {
                let position = catalogue.read_term(term, &meter.lend())?;
                if expression.as_position().is_none() {
                    position.summand()?;
                }
                meter.poll()?;
                // Once boxed, and once for the solvers of its own type.
                meter.allocate((POSITION_BYTES + 2 * position.form().owned_bytes()) as u64)?;
                position.prepared(meter)
            })?;
            positions.push((term.offset(), position));
        }
        meter.allocate(text.len() as u64)?;
        Ok(Self { text: text.into(), expression, positions, shelf: Shelf::default() })
    }

    /// Makes [`value`](Self::value), [`solve`](Self::solve) and [`ranked_moves`](Self::ranked_moves) start from what
    /// `table` has, and leave their work there even if they fail. It needs the `serde` feature.
    ///
    /// Loading counts against their budget's memory and time, but not its positions or steps.
    ///
    /// # Errors
    /// If a position cannot be saved; see [`Position::saved_as`]. Or if the file has only other rulesets.
    #[cfg(feature = "serde")]
    pub fn with_table(self, table: &crate::Table) -> Result<Self, CatalogueError> {
        for term in self.expression.positions() {
            in_term(&self.text, term, || Shelf::check(self.position_at(term)))?;
        }
        let shelf = Shelf::new(table, self.positions.iter().map(|(_, position)| position))?;
        Ok(Self { shelf, ..self })
    }

    /// The position, if the whole expression is one.
    pub fn as_position(&self) -> Option<&Position> {
        self.expression.as_position().map(|term| self.position_at(term))
    }

    /// The canonical form. Each position is solved by itself, with the whole budget.
    ///
    /// # Errors
    /// If a position has no value, an operation is outside its domain, or the budget runs out.
    pub fn value(&self, budget: &Budget) -> Result<Value, CatalogueError> {
        self.value_of(&self.expression, budget)
    }

    /// The game tree of one position, or of a game as it is written.
    ///
    /// # Errors
    /// If the expression has a position and anything else, the position has no value, or the budget
    /// runs out.
    pub fn tree(&self, budget: &Budget) -> Result<GameTree, CatalogueError> {
        if self.positions.is_empty() {
            return Ok(self.expression.tree(budget)?);
        }
        let position = self.as_position().ok_or(CatalogueError::NotOnePosition)?;
        Ok(GameTree::of_position(&AnyPartisan, &position.summand()?, budget)?)
    }

    /// The value of the expression, or of one of its summands.
    pub(crate) fn value_of(&self, part: &Expression, budget: &Budget) -> Answer<Value> {
        part.evaluate_with(budget, |term| {
            in_term(&self.text, term, || self.position_at(term).value_on(&self.shelf, budget))
        })
    }

    /// A tree of a summand for normal play. Its braces keep their options, unless it has a position.
    pub(crate) fn tree_of(&self, summand: &Expression, budget: &Budget) -> Answer<GameTree> {
        Ok(match summand.positions().next() {
            None => outline(summand, budget)?,
            Some(_) => self.value_of(summand, budget)?.into(),
        })
    }

    /// The tree of a summand with every move that was typed, as misère play needs.
    pub(crate) fn whole_tree_of(&self, summand: &Expression, budget: &Budget) -> Answer<GameTree> {
        summand.tree_with(budget, |term| {
            in_term(&self.text, term, || {
                let position = self.position_at(term);
                position.check_real_moves()?;
                Ok(GameTree::of_position(&AnyPartisan, &position.summand()?, budget)?)
            })
        })
    }

    pub(crate) fn position_at(&self, term: &PositionTerm) -> &Position {
        &self.positions[self.positions.partition_point(|(offset, _)| *offset < term.offset())].1
    }
}

/// Runs `work`, and names the term in any error.
pub(crate) fn in_term<T>(
    text: &str,
    term: &PositionTerm,
    work: impl FnOnce() -> Answer<T>,
) -> Answer<T> {
    work().map_err(|cause| CatalogueError::InTerm {
        name: term.name().into(),
        column: text[..term.offset()].chars().count() + 1,
        cause: Box::new(cause),
    })
}

impl fmt::Debug for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Problem").field(&self.text).finish()
    }
}
