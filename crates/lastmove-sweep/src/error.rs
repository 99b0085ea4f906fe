//! Why a cell has no result, and why a sweep has no table.

use std::{convert::Infallible, error::Error, fmt, iter, sync::Arc};

use lastmove_core::{BudgetError, SolveError};
use lastmove_partisan::ValueError;

use crate::MOST_CELLS;

/// The error of one cell. A sweep marks a spent budget by its limit, and stops at a cancelled one.
///
/// For an error of your own, an empty `impl` will do if any [`BudgetError`] is in its [`source`](Error::source) chain.
/// `Arc<dyn Error + Send + Sync>` holds any error, on the same condition.
pub trait CellError: Error + Clone + 'static {
    /// The budget that ran out, if that is the cause.
    fn as_budget(&self) -> Option<&BudgetError> {
        find_budget(self)
    }
}

fn find_budget<'a>(error: &'a (dyn Error + 'static)) -> Option<&'a BudgetError> {
    iter::successors(Some(error), |&error| error.source()).find_map(|error| error.downcast_ref())
}

impl CellError for Infallible {}

impl CellError for BudgetError {}

impl CellError for Arc<dyn Error + Send + Sync> {
    fn as_budget(&self) -> Option<&BudgetError> {
        find_budget(&**self)
    }
}

impl<P: Clone + fmt::Debug + 'static> CellError for SolveError<P> {
    fn as_budget(&self) -> Option<&BudgetError> {
        if let Self::Budget(spent) = self { Some(spent) } else { None }
    }
}

impl CellError for ValueError {
    fn as_budget(&self) -> Option<&BudgetError> {
        if let Self::Budget(spent) = self { Some(spent) } else { None }
    }
}

/// Why a sweep gave no table, or why its table is not whole. `E` is the error of a cell.
#[derive(thiserror::Error)]
#[non_exhaustive]
pub enum SweepError<E> {
    /// There would be more than 1,000,000 cells.
    #[error("a sweep may have at most {MOST_CELLS} cells")]
    TooManyCells,
    /// The text of a [`Family`](crate::Family) has no range, or more than two.
    #[error("a family has one or two ranges such as `{{1..12}}`, and this has {found}")]
    #[non_exhaustive]
    RangeCount {
        /// How many it has.
        found: usize,
    },
    /// A range of a [`Family`](crate::Family) is empty, an end of it does not fit in 64 bits, or its ends are padded
    /// with zeros to different widths.
    #[error(
        "the range `{range}` must run upwards, between integers of 64 bits, and pad both to one width or neither"
    )]
    #[non_exhaustive]
    BadRange {
        /// The range as it was typed.
        range: String,
    },
    /// A range of a [`Family`](crate::Family) has negative numbers where their sign would subtract, as in `*{-2..2}`.
    #[error("the range `{range}` has negative numbers, and no sign can stand there")]
    #[non_exhaustive]
    MisplacedSign {
        /// The range as it was typed.
        range: String,
    },
    /// A cell failed. Only [`Sweep::check`](crate::Sweep::check) gives this.
    #[error("at {place}: {cause}")]
    #[non_exhaustive]
    InCell {
        /// Its parameters, as in `m = 2, n = 5`.
        place: String,
        /// What went wrong there.
        #[source]
        cause: E,
    },
}

/// The message, since this is what a `main` that fails prints.
impl<E: fmt::Display> fmt::Debug for SweepError<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
