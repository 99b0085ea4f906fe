//! Reading and printing values.

mod cursor;
mod expression;
mod names;
mod parse;
mod print;
mod sort;
mod symbols;

pub use expression::{Expression, PositionTerm};
pub(crate) use sort::Sorter;
pub use symbols::Notation;
