//! Why a solver for finite games gave no answer.

use std::fmt;

use crate::{BudgetError, Verdict, Violation};

/// Implements `Debug` by `Display`, for values and for errors. `Debug` is what a failing `main` and
/// `unwrap` show.
#[doc(hidden)]
#[macro_export]
macro_rules! debug_as_display {
    ($($error:ident $(<$position:ident>)?),+) => {$(
        impl<$($position: ::std::fmt::Debug)?> ::std::fmt::Debug for $error<$($position)?> {
            fn fmt(&self, f: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                ::std::fmt::Display::fmt(self, f)
            }
        }
    )+};
}

/// Why a solver for finite games gave no answer. `P` is the game's position type.
///
/// The positions of a cycle are those that the solver worked on: the representatives of parts.
#[derive(Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError<P> {
    /// The budget ran out.
    #[error(transparent)]
    Budget(#[from] BudgetError),
    /// Play can return to a position.
    #[error("play can go round a cycle: {0}; label the position graph of a game that loops")]
    Cycle(Cycle<P>),
    /// A player with no move does not lose, and the answer asked for exists only in normal play.
    #[error("values need normal play, but having no move at {position:?} is a {ending}")]
    #[non_exhaustive]
    NotNormalPlay {
        /// Where the mover has no move.
        position: P,
        /// The result that the rules give the mover there.
        ending: Verdict,
    },
    /// A hook disagrees with the bare moves; see [`Game::HAS_TESTED_HOOKS`](crate::Game::HAS_TESTED_HOOKS).
    /// The solver forgets what it has stored, and gives this error from then on.
    #[error("{0}")]
    Broken(Violation<P>),
}

debug_as_display!(SolveError<P>);

impl<P> SolveError<P> {
    /// The same error with each position renamed, say to text that can outlive it or cross threads.
    pub fn map<Q>(self, mut rename: impl FnMut(&P) -> Q) -> SolveError<Q> {
        match self {
            Self::Budget(error) => error.into(),
            Self::Cycle(cycle) => SolveError::Cycle(Cycle(cycle.0.iter().map(rename).collect())),
            Self::NotNormalPlay { position, ending } => {
                SolveError::NotNormalPlay { position: rename(&position), ending }
            }
            Self::Broken(violation) => SolveError::Broken(violation.map(rename)),
        }
    }
}

/// Positions of which each leads to the next, and the last leads back to the first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cycle<P>(pub(crate) Vec<P>);

impl<P> Cycle<P> {
    /// The positions in playing order. There is at least one.
    pub fn positions(&self) -> &[P] {
        &self.0
    }
}

impl<P: fmt::Debug> fmt::Display for Cycle<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SHOWN: usize = 12;
        for position in self.0.iter().take(SHOWN) {
            write!(f, "{position:?} -> ")?;
        }
        if self.0.len() > SHOWN {
            write!(f, "({} more) -> ", self.0.len() - SHOWN)?;
        }
        self.0.first().map_or(Ok(()), |first| write!(f, "{first:?}"))
    }
}
