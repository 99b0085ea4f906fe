//! One error type for a program that calls several solvers.

use std::{
    error::Error as StdError,
    fmt::{self, Debug, Display},
    panic::AssertUnwindSafe,
    sync::Arc,
};

use lastmove_core::{SetupError, Violation};

use crate::{BudgetError, FileError, SolveError, graph, impartial::heap, partisan, proof, repeat};

/// Any error of lastmove, whatever the type of its positions. Each converts with `?`.
///
/// It has the message of the error that caused it, and keeps that error as its
/// [`source`](std::error::Error::source), which can be downcast. There are two exceptions:
///
/// - A spent budget is kept as the [`BudgetError`] itself, whichever error brought it. Only a catalogue's
///   error is kept whole, since it names the term.
/// - Other errors that are generic over a position, such as a [`SolveError`], leave only their
///   message, since a position may borrow, or be tied to its thread. To get at evidence such as a
///   cycle, match on the solver's own error.
///
/// ```
/// use std::error::Error as _;
///
/// use lastmove::{games::{Domineering, SetupError}, partisan::ValueSolver, prelude::*};
///
/// fn value_of(board: &str, budget: Budget) -> Result<Value, lastmove::Error> {
///     Ok(ValueSolver::new(Domineering).with_budget(budget).value(&board.parse()?)?)
/// }
///
/// assert!(value_of("8x8", Budget::default().with_positions(9)).unwrap_err().as_budget().is_some());
///
/// let error = value_of("8x", Budget::default()).unwrap_err();
/// assert!(error.as_budget().is_none());
/// assert!(error.source().is_some_and(|cause| cause.is::<SetupError>()));
/// ```
#[derive(Clone)]
pub struct Error(Cause);

#[derive(Clone)]
enum Cause {
    Budget(BudgetError),
    /// The cause is only ever read, so a panic cannot leave it half changed.
    Kept(Arc<AssertUnwindSafe<Box<dyn StdError + Send + Sync>>>),
    Message(String),
}

impl Error {
    fn keeping(cause: impl StdError + Send + Sync + 'static) -> Self {
        Self(Cause::Kept(Arc::new(AssertUnwindSafe(Box::new(cause)))))
    }

    fn message_of(cause: impl Display) -> Self {
        Self(Cause::Message(cause.to_string()))
    }

    /// The budget that ran out, if that is the cause. A larger one may then give an answer.
    pub fn as_budget(&self) -> Option<&BudgetError> {
        match &self.0 {
            Cause::Budget(error) => Some(error),
            #[cfg(feature = "catalogue")]
            Cause::Kept(cause) => {
                cause.0.downcast_ref::<crate::catalogue::CatalogueError>()?.as_budget()
            }
            _ => None,
        }
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Cause::Budget(error) => Display::fmt(error, f),
            Cause::Kept(cause) => write!(f, "{}", cause.0),
            Cause::Message(message) => f.write_str(message),
        }
    }
}

/// The message, since this is what a `main` that fails prints.
impl Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}

/// Two errors are equal if their messages are.
impl PartialEq for Error {
    fn eq(&self, other: &Self) -> bool {
        self.to_string() == other.to_string()
    }
}

impl Eq for Error {}

impl StdError for Error {
    fn source(&self) -> Option<&(dyn StdError + 'static)> {
        match &self.0 {
            Cause::Budget(error) => Some(error),
            Cause::Kept(cause) => Some(&*cause.0),
            Cause::Message(_) => None,
        }
    }
}

impl From<BudgetError> for Error {
    fn from(error: BudgetError) -> Self {
        Self(Cause::Budget(error))
    }
}

impl<P: Debug> From<Violation<P>> for Error {
    fn from(violation: Violation<P>) -> Self {
        Self::message_of(violation)
    }
}

impl<M, A> From<crate::hunt::HuntError<M, A>> for Error {
    fn from(error: crate::hunt::HuntError<M, A>) -> Self {
        match error {
            crate::hunt::HuntError::Budget(spent, _) => spent.into(),
            other => Self::message_of(other),
        }
    }
}

/// Converts errors that have no budget among their variants.
macro_rules! from_plain_errors {
    ($($(#[$condition:meta])* $error:path,)*) => {$(
        $(#[$condition])*
        impl From<$error> for Error {
            fn from(error: $error) -> Self {
                Self::keeping(error)
            }
        }
    )*};
}

/// Converts errors with a `Budget` variant. After the arrow is what becomes of the other variants.
macro_rules! from_solver_errors {
    ($($(#[$condition:meta])* $($name:ident)::+ $(<$position:ident>)? => $convert:ident,)*) => {$(
        $(#[$condition])*
        impl<$($position: Debug)?> From<$($name)::+<$($position)?>> for Error {
            fn from(error: $($name)::+<$($position)?>) -> Self {
                match error {
                    $($name)::+::Budget(spent) => spent.into(),
                    other => Self::$convert(other),
                }
            }
        }
    )*};
}

from_plain_errors! {
    SetupError,
    partisan::ParseError,
    #[cfg(feature = "sweep")]
    crate::sweep::SweepError,
    #[cfg(feature = "catalogue")]
    crate::catalogue::CatalogueError,
    #[cfg(feature = "formats")]
    crate::formats::GraphFileError,
}

from_solver_errors! {
    FileError => keeping,
    #[cfg(feature = "cluster")]
    crate::cluster::ClusterError => keeping,
    graph::LabelError => keeping,
    heap::HeapError => keeping,
    partisan::ValueError => keeping,
    repeat::RepeatError => keeping,
    #[cfg(feature = "play")]
    crate::play::PlayError => keeping,
    SolveError<P> => message_of,
    proof::ProofError<P> => message_of,
    repeat::StrategyError<P> => message_of,
    #[cfg(feature = "proptest")]
    crate::testing::CheckError<P> => message_of,
}

#[test]
fn an_error_keeps_its_cause_and_can_go_anywhere() {
    use std::{io, panic};

    fn goes_anywhere(_: impl Send + Sync + panic::UnwindSafe + panic::RefUnwindSafe + 'static) {}

    let error = Error::from(FileError::from(io::Error::other("the disk is full")));
    assert_eq!(error.to_string(), "the disk is full");
    let cause = error.source().and_then(|cause| cause.downcast_ref());
    assert!(matches!(cause, Some(FileError::Io(_))));
    goes_anywhere(error);
}
