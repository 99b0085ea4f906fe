//! What a solver is built from.

mod budget_methods;

#[doc(inline)]
pub use crate::__budget_methods as budget_methods;
