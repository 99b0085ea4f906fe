//! Reading and printing values.

mod cursor;
pub(crate) mod expression;
pub(crate) mod loopy;
mod names;
mod parse;
mod print;
mod sort;
pub(crate) mod symbols;

pub use expression::{Expression, PositionTerm};
pub(crate) use sort::Sorter;
pub use symbols::Notation;
