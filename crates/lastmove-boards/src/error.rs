//! Why a game could not be set up.

/// A position, the record of a game, or a parameter of the rules is impossible, written wrongly, or too large to
/// hold or to draw. The message names the cause and the place.
#[derive(Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SetupError(String);

lastmove_core::debug_as_display!(SetupError);

impl SetupError {
    /// An error with this message, such as for the parser of your own positions.
    pub fn new(message: impl Into<String>) -> Self {
        Self(message.into())
    }
}
