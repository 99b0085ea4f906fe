//! Machinery shared by the lastmove crates. **Not public API:** it may change in any release.

#![allow(clippy::missing_errors_doc, reason = "the errors are those of `Expression`")]

use lastmove_core::Budget;

pub use crate::laws::{PartisanCheck, PartisanLaws, unchecked_solver};
pub use crate::notation::{
    ValuePrinter,
    definitions::{names_in, needed_definitions},
    expression::{Function, Instruction},
    loopy::{Loopy, LoopyFunction},
    symbols::Symbols,
};
pub use crate::solver::KeptValues;
pub use crate::value_list::{ValueWriter, read_values};
use crate::{
    Expression, GameTree, Notation, ParseError, Value, ValueError,
    form::engine::Engine,
    notation::{Sorter, loopy::Dialect},
};

/// Reads the loopy dialect. The result must not be evaluated as a short expression.
pub fn parse_loopy(text: &str, budget: &Budget) -> Result<Expression, ValueError> {
    Expression::parse_in(Dialect::Loopy, text, budget)
}

/// The instructions, in postfix order.
pub fn program(expression: &Expression) -> &[Instruction] {
    &expression.program
}

/// The instructions of each definition.
pub fn definitions(expression: &Expression) -> &[Vec<Instruction>] {
    &expression.definitions
}

/// A tree for normal play alone: braces keep their options, and any other part is in canonical form.
pub fn outline(expression: &Expression, budget: &Budget) -> Result<GameTree, ValueError> {
    expression.outline(budget)
}

/// Runs an instruction that is not loopy, a name or a position.
pub fn run(
    instruction: &Instruction,
    operands: &[Value],
    budget: &Budget,
) -> Result<Value, ValueError> {
    instruction.run(&mut Engine::new(budget), operands)
}

/// A fault at a byte offset of the expression's text.
pub fn error_at(expression: &Expression, offset: usize, cause: impl Into<String>) -> ValueError {
    ParseError::new(&expression.text, offset, cause).into()
}

/// Puts values in the order in which options print.
pub fn sort(values: &mut [Value]) {
    Sorter::default().sort(values);
}

/// What tells one game tree from another without walking them.
pub fn identity(tree: &GameTree) -> (&Value, Option<usize>) {
    (tree.value(), tree.address())
}

/// The symbols of a notation.
pub fn symbols(notation: Notation) -> &'static Symbols {
    notation.symbols()
}
