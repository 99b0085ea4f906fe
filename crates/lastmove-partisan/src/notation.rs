//! Reading and printing values.

mod cursor;
mod expression;
mod names;
mod parse;
mod print;
mod sort;

pub use expression::{Expression, PositionTerm};
pub(crate) use sort::Sorter;
