//! Why a position could not be made.

/// A position breaks its game's rules, is too large, or is written wrongly. The message names the
/// cause and the place.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct PositionError(String);

impl PositionError {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self(message.into())
    }
}
