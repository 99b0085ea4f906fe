//! How well an opponent plays.

use std::{fmt, str::FromStr};

use lastmove_core::SetupError;

/// How well an [`Opponent`](super::Opponent) plays. At every level it takes a win in one move, and avoids a loss in one if
/// it can. As text a level is its name, in lower case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Level {
    /// Otherwise it plays at random.
    Easy,
    /// It samples 200 games, by the bare moves and with no hook.
    Medium,
    /// As well as the budget allows, which is perfectly if the position can be solved.
    #[default]
    Best,
}

impl Level {
    fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Best => "best",
        }
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Level {
    type Err = SetupError;

    fn from_str(text: &str) -> Result<Self, SetupError> {
        let found = [Self::Easy, Self::Medium, Self::Best]
            .into_iter()
            .find(|it| it.name().eq_ignore_ascii_case(text));
        found.ok_or_else(|| SetupError::new("a level is easy, medium or best"))
    }
}
