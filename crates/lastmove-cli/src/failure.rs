//! Why a command gave no answer, and the exit status that says so.

use std::{
    fmt::Display,
    io::{self, Write},
    path::Path,
    process::ExitCode,
};

use lastmove::Spent;

pub(crate) type Answer<T = ()> = Result<T, Failure>;

/// What a shell reports for a process that Ctrl-C has ended.
pub(crate) const INTERRUPTED: u8 = 130;

#[derive(Debug)]
pub(crate) enum Failure {
    BadInput(String),
    BudgetSpent(String),
    Interrupted(String),
    NotWritten(String),
    Output(io::Error),
}

impl Failure {
    pub(crate) fn bad_input(cause: impl Display) -> Self {
        Self::BadInput(cause.to_string())
    }

    pub(crate) fn not_written(path: impl AsRef<Path>, cause: impl Display) -> Self {
        Self::NotWritten(format!("cannot write {}: {cause}", path.as_ref().display()))
    }

    /// Puts the place of the fault in front of its cause.
    pub(crate) fn at(self, place: impl Display) -> Self {
        match self {
            Self::BadInput(cause) => Self::BadInput(format!("{place}: {cause}")),
            Self::BudgetSpent(cause) => Self::BudgetSpent(format!("{place}: {cause}")),
            Self::Interrupted(_) | Self::NotWritten(_) | Self::Output(_) => self,
        }
    }

    pub(crate) fn report(self) -> ExitCode {
        let (message, status) = match self {
            Self::NotWritten(message) => (message, 1),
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

impl<E: Into<lastmove::Error>> From<E> for Failure {
    fn from(error: E) -> Self {
        let error = error.into();
        let Some(budget) = error.as_budget() else { return Self::bad_input(error) };
        let flag = match budget.spent() {
            Spent::Positions(_) => "--max-positions",
            Spent::Steps(_) => "--max-steps",
            Spent::Memory(_) => "--max-memory",
            Spent::Time(_) => "--max-seconds",
            Spent::Cancelled => match crate::monitor::deadline_passed() {
                Some(time) => {
                    return Self::BudgetSpent(format!(
                        "{}; --max-seconds allows more",
                        Spent::Time(time)
                    ));
                }
                None => return Self::Interrupted(error.to_string()),
            },
            _ => return Self::BudgetSpent(error.to_string()),
        };
        Self::BudgetSpent(format!("{error}; {flag} allows more"))
    }
}
