//! What a solver is built from.

mod budget_methods;
pub(crate) mod moves;

pub use self::moves::select_moves;
#[doc(inline)]
pub use crate::__budget_methods as budget_methods;
