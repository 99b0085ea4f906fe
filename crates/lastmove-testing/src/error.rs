//! What a check found.

use std::fmt::{self, Debug};

use lastmove_core::{
    BudgetError, Law, SolveError, Violation, debug_as_display, internal::laws::violation,
};
use lastmove_proof::ProofError;

/// Why a check did not pass. `unwrap` shows it as its message.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum CheckError<P> {
    /// A law is broken.
    Broken(Violation<P>),
    /// A solver's answer cannot be proved from the bare moves, so a hook is wrong.
    Unproved(ProofError<P>),
    /// A conjecture is false.
    #[non_exhaustive]
    Counterexample {
        /// The first member of the family of which it is false.
        member: P,
        /// Its size. The conjecture holds at each smaller one that was asked for.
        size: usize,
        /// The member as a board, if its family can draw it.
        picture: Option<String>,
    },
    /// The budget ran out, so the starts are too large.
    Budget(BudgetError),
    /// An answer to compare with does not exist, since play can cycle, an ending is not a loss, or no
    /// start was given.
    #[non_exhaustive]
    NoAnswer {
        /// Which of those, and where.
        cause: String,
    },
}

impl<P> CheckError<P> {
    /// The same error with each position renamed.
    pub fn map<Q>(self, mut rename: impl FnMut(&P) -> Q) -> CheckError<Q> {
        match self {
            Self::Broken(violation) => CheckError::Broken(violation.map(rename)),
            Self::Unproved(error) => CheckError::Unproved(error.map(rename)),
            Self::Counterexample { member, size, picture } => {
                CheckError::Counterexample { member: rename(&member), size, picture }
            }
            Self::Budget(error) => error.into(),
            Self::NoAnswer { cause } => CheckError::NoAnswer { cause },
        }
    }

    /// The law that is broken, if that is the cause.
    pub fn law(&self) -> Option<Law> {
        if let Self::Broken(violation) = self { Some(violation.law()) } else { None }
    }
}

pub(crate) fn require<P: Clone>(
    holds: bool,
    law: Law,
    position: &P,
    evidence: impl FnOnce() -> String,
) -> Result<(), CheckError<P>> {
    if holds {
        Ok(())
    } else {
        Err(CheckError::Broken(violation(law, position.clone(), [evidence().into()])))
    }
}

impl<P> From<BudgetError> for CheckError<P> {
    fn from(error: BudgetError) -> Self {
        Self::Budget(error)
    }
}

impl<P, Q: Debug> From<SolveError<Q>> for CheckError<P> {
    fn from(error: SolveError<Q>) -> Self {
        if let SolveError::Budget(spent) = error {
            spent.into()
        } else {
            Self::NoAnswer { cause: error.to_string() }
        }
    }
}

impl<P: Debug> From<ProofError<P>> for CheckError<P> {
    fn from(error: ProofError<P>) -> Self {
        match error {
            ProofError::Budget(spent) => spent.into(),
            ProofError::Unsolved(SolveError::Broken(violation)) => Self::Broken(violation),
            ProofError::Unsolved(error) => error.into(),
            other => Self::Unproved(other),
        }
    }
}

impl<P: Debug> fmt::Display for CheckError<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Broken(violation) => write!(f, "{violation}"),
            Self::Unproved(error) => write!(f, "{error}"),
            Self::Counterexample { member, size, picture } => {
                write!(f, "a smallest counterexample has size {size}: `{member:?}`")?;
                picture.iter().try_for_each(|picture| write!(f, "\n{picture}"))
            }
            Self::Budget(error) => write!(f, "{error}; check from smaller starts"),
            Self::NoAnswer { cause } => write!(f, "there is no answer to check against: {cause}"),
        }
    }
}

debug_as_display!(CheckError<P>);

impl<P: Debug> std::error::Error for CheckError<P> {}
