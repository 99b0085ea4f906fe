//! Reading and printing loopy values.

mod evaluate;
mod expression;
mod names;
mod print;
mod written;

pub use expression::LoopyExpression;
pub(crate) use names::Name;
