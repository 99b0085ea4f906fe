//! Why a value could not be read or computed.

use lastmove_core::BudgetError;

/// Why a value could not be read or computed.
#[derive(Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ValueError {
    /// The text is not an expression.
    #[error(transparent)]
    Parse(#[from] ParseError),
    /// An operation is not defined for its argument. The message says what it needs.
    #[error("{0}")]
    Domain(String),
    /// The budget ran out.
    #[error(transparent)]
    Budget(#[from] BudgetError),
}

lastmove_core::debug_as_display!(ValueError);

impl ValueError {
    pub(crate) fn domain(cause: impl Into<String>) -> Self {
        Self::Domain(cause.into())
    }
}

/// A fault in the text of a number or an expression, and where it is.
#[derive(Clone, PartialEq, Eq, thiserror::Error)]
#[error("{}, at character {}", .0.cause, .0.column)]
pub struct ParseError(Box<Details>);

lastmove_core::debug_as_display!(ParseError);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    cause: String,
    offset: usize,
    column: usize,
}

impl ParseError {
    pub(crate) fn new(text: &str, offset: usize, cause: impl Into<String>) -> Self {
        let column = text[..offset].chars().count() + 1;
        Self(Box::new(Details { cause: cause.into(), offset, column }))
    }

    /// The byte offset of the fault in the text.
    pub fn offset(&self) -> usize {
        self.0.offset
    }
}
