//! Why a certificate could not be made, or was not accepted.

use std::fmt::{self, Debug};

use lastmove_core::{BudgetError, SolveError, debug_as_display, internal::capped};

/// Why a certificate could not be made, or was not accepted. `P` is the game's position type.
///
/// If the solver that makes a certificate finds a gap in its own proof, then a hook has broken its law.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum ProofError<P> {
    /// The budget ran out.
    Budget(BudgetError),
    /// There is no answer to prove: play can cycle, or an ending that must be a loss is not. Or the solver has found a hook wrong.
    Unsolved(SolveError<P>),
    /// A move refutes a claim, for all that the certificate shows.
    #[non_exhaustive]
    Unanswered {
        /// The position of the claim.
        position: P,
        /// Where the move leads.
        child: P,
        /// Whose move it is, and its name if it has one.
        description: String,
    },
    /// A claim, or the answer, does not follow for some other cause.
    #[non_exhaustive]
    Unproved {
        /// The position of the claim, or the start.
        position: P,
        /// What is missing there.
        cause: String,
    },
}

impl<P: Debug> fmt::Display for ProofError<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // A position may come from a file, and be of any size.
        let shown = |position: &P| {
            capped(format_args!("{position:?}"), 1 << 12)
                .unwrap_or_else(|| "(too long to show)".into())
        };
        match self {
            Self::Budget(error) => write!(f, "{error}"),
            Self::Unsolved(error) => write!(f, "{error}"),
            Self::Unanswered { position, child, description } => {
                write!(
                    f,
                    "the proof fails at `{}`: {description} to `{}` has no answer",
                    shown(position),
                    shown(child)
                )
            }
            Self::Unproved { position, cause } => {
                write!(f, "the proof fails at `{}`: {cause}", shown(position))
            }
        }
    }
}

debug_as_display!(ProofError<P>);

impl<P: Debug> std::error::Error for ProofError<P> {}

impl<P> From<BudgetError> for ProofError<P> {
    fn from(error: BudgetError) -> Self {
        Self::Budget(error)
    }
}

impl<P> ProofError<P> {
    /// The same error with each position renamed, say to text that can outlive it or cross threads.
    pub fn map<Q>(self, mut rename: impl FnMut(&P) -> Q) -> ProofError<Q> {
        match self {
            Self::Budget(error) => error.into(),
            Self::Unsolved(error) => error.map(rename).into(),
            Self::Unanswered { position, child, description } => ProofError::Unanswered {
                position: rename(&position),
                child: rename(&child),
                description,
            },
            Self::Unproved { position, cause } => {
                ProofError::Unproved { position: rename(&position), cause }
            }
        }
    }
}

impl<P> From<SolveError<P>> for ProofError<P> {
    fn from(error: SolveError<P>) -> Self {
        match error {
            SolveError::Budget(spent) => spent.into(),
            other => Self::Unsolved(other),
        }
    }
}

#[cold]
#[doc(hidden)]
pub fn unproved<P: Clone>(position: &P, cause: impl ToString) -> ProofError<P> {
    ProofError::Unproved { position: position.clone(), cause: cause.to_string() }
}

/// `whose` is such as `Left's`.
pub(crate) fn describe_move(whose: &str, name: Option<String>) -> String {
    name.map_or(format!("{whose} move"), |name| format!("{whose} move {name}"))
}
