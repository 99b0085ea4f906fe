//! One error type for a program that calls several solvers.

use std::fmt::{self, Debug, Display};

use crate::{
    BudgetError, FileError, ShardError, SolveError, games, graph, impartial::heap, partisan, repeat,
};

/// Any error of lastmove, whatever the type of its positions. Each converts with `?`.
///
/// It keeps the message, and whether a budget ran out. To get at other evidence, such as a cycle,
/// match on the solver's own error.
///
/// ```
/// use lastmove::{games::Domineering, partisan::ValueSolver, prelude::*};
///
/// fn value_of(board: &str, budget: Budget) -> Result<Value, lastmove::Error> {
///     Ok(ValueSolver::new(Domineering).with_budget(budget).value(&board.parse()?)?)
/// }
///
/// assert!(value_of("8x8", Budget::default().with_positions(9)).unwrap_err().as_budget().is_some());
/// assert!(value_of("8x", Budget::default()).unwrap_err().as_budget().is_none());
/// ```
pub struct Error(Cause);

enum Cause {
    Budget(BudgetError),
    Other(String),
}

impl Error {
    /// The budget that ran out, if that is the cause. A larger one may then give an answer.
    pub fn as_budget(&self) -> Option<&BudgetError> {
        if let Cause::Budget(error) = &self.0 { Some(error) } else { None }
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Cause::Budget(error) => Display::fmt(error, f),
            Cause::Other(message) => f.write_str(message),
        }
    }
}

/// The message, since this is what a `main` that fails prints.
impl Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}

impl From<BudgetError> for Error {
    fn from(error: BudgetError) -> Self {
        Self(Cause::Budget(error))
    }
}

macro_rules! from_errors {
    ($($(#[$condition:meta])* $($name:ident)::+ $(<$position:ident>)? $(| $budget:ident)?,)*) => {$(
        from_errors!(@one $(#[$condition])* [$($name)::+] [$($position)?] [$($budget)?]);
    )*};
    (@one $(#[$condition:meta])* [$($name:tt)+] [$($position:ident)?] []) => {
        $(#[$condition])*
        impl From<$($name)+> for Error {
            fn from(error: $($name)+) -> Self {
                Self(Cause::Other(error.to_string()))
            }
        }
    };
    (@one $(#[$condition:meta])* [$($name:tt)+] [$($position:ident)?] [$budget:ident]) => {
        $(#[$condition])*
        impl<$($position: Debug)?> From<$($name)+<$($position)?>> for Error {
            fn from(error: $($name)+<$($position)?>) -> Self {
                match error {
                    $($name)+::$budget(spent) => spent.into(),
                    other => Self(Cause::Other(other.to_string())),
                }
            }
        }
    };
}

// After the bar is the variant that holds a spent budget.
from_errors! {
    FileError,
    ShardError,
    SolveError<P> | Budget,
    games::GraphFileError,
    games::SetupError,
    graph::IndexError | Budget,
    heap::CodeError,
    heap::HeapError | Budget,
    partisan::DomainError,
    partisan::ParseError,
    partisan::ValueError | Budget,
    repeat::CensusError | Budget,
    repeat::CertificateError<P> | Budget,
    repeat::LimitError,
    repeat::StrategyError<P> | Budget,
    #[cfg(feature = "draw")]
    crate::draw::DrawError,
    #[cfg(feature = "proptest")]
    crate::testing::CheckError<P> | Budget,
}
