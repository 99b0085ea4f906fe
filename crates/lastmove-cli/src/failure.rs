//! Why a command gave no answer, and the exit status that says so.

use std::{
    fmt::{Debug, Display},
    io::{self, Write},
    process::ExitCode,
};

use lastmove::{
    BudgetError, SolveError, Spent,
    games::SetupError,
    graph::IndexError,
    impartial::heap::{CodeError, HeapError},
    partisan::{ParseError, ValueError},
    repeat::CensusError,
};

pub(crate) type Answer<T = ()> = Result<T, Failure>;

/// What a shell reports for a process that Ctrl-C has ended.
pub(crate) const INTERRUPTED: u8 = 130;

#[derive(Debug)]
pub(crate) enum Failure {
    BadInput(String),
    BudgetSpent(String),
    Interrupted(String),
    Output(io::Error),
}

impl Failure {
    pub(crate) fn bad_input(cause: impl Display) -> Self {
        Self::BadInput(cause.to_string())
    }

    /// Puts the place of the fault in front of its cause.
    pub(crate) fn at(self, place: impl Display) -> Self {
        match self {
            Self::BadInput(cause) => Self::BadInput(format!("{place}: {cause}")),
            Self::BudgetSpent(cause) => Self::BudgetSpent(format!("{place}: {cause}")),
            Self::Interrupted(_) | Self::Output(_) => self,
        }
    }

    pub(crate) fn report(self) -> ExitCode {
        let (message, status) = match self {
            Self::BadInput(message) => (message, 2),
            Self::BudgetSpent(message) => (message, 3),
            Self::Interrupted(message) => (message, INTERRUPTED),
            // The reader has all that it wanted.
            Self::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => {
                return ExitCode::SUCCESS;
            }
            Self::Output(error) => (format!("cannot write the answer: {error}"), 1),
        };
        // If standard error is closed too, the status is all that can be said.
        let _ = writeln!(io::stderr(), "error: {message}");
        status.into()
    }
}

impl From<BudgetError> for Failure {
    fn from(error: BudgetError) -> Self {
        let flag = match error.spent() {
            Spent::Positions(_) => "--max-positions",
            Spent::Steps(_) => "--max-steps",
            Spent::Memory(_) => "--max-memory",
            Spent::Time(_) => "--max-seconds",
            Spent::Cancelled => return Self::Interrupted(error.to_string()),
            _ => return Self::BudgetSpent(error.to_string()),
        };
        Self::BudgetSpent(format!("{error}; {flag} allows more"))
    }
}

impl<P: Debug> From<SolveError<P>> for Failure {
    fn from(error: SolveError<P>) -> Self {
        if let SolveError::Budget(spent) = error { spent.into() } else { Self::bad_input(error) }
    }
}

impl From<ValueError> for Failure {
    fn from(error: ValueError) -> Self {
        if let ValueError::Budget(spent) = error { spent.into() } else { Self::bad_input(error) }
    }
}

impl From<CensusError> for Failure {
    fn from(error: CensusError) -> Self {
        if let CensusError::Budget(spent) = error { spent.into() } else { Self::bad_input(error) }
    }
}

impl From<HeapError> for Failure {
    fn from(error: HeapError) -> Self {
        if let HeapError::Budget(spent) = error { spent.into() } else { Self::bad_input(error) }
    }
}

impl From<IndexError> for Failure {
    fn from(error: IndexError) -> Self {
        if let IndexError::Budget(spent) = error { spent.into() } else { Self::bad_input(error) }
    }
}

impl From<CodeError> for Failure {
    fn from(error: CodeError) -> Self {
        Self::bad_input(error)
    }
}

impl From<ParseError> for Failure {
    fn from(error: ParseError) -> Self {
        Self::bad_input(error)
    }
}

impl From<SetupError> for Failure {
    fn from(error: SetupError) -> Self {
        Self::bad_input(error)
    }
}
