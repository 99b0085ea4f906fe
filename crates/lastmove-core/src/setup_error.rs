//! Why a game, or a piece of work, could not be set up.

/// A position, a parameter of the rules or a setting is impossible, too large or written wrongly. The message
/// names the cause and the place.
///
/// It also suits the constructors and parsers of your own game.
#[derive(Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SetupError(String);

crate::debug_as_display!(SetupError);

impl SetupError {
    /// An error with this message.
    pub fn new(message: impl Into<String>) -> Self {
        Self(message.into())
    }
}
