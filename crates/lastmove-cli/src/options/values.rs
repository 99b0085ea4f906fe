//! The kinds of value that several flags take.

use std::time::Duration;

use clap::ValueEnum;
use lastmove::{
    Player,
    repeat::{Limit, RepeatRule},
};

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum Rule {
    /// The L-th arrival at a position ends the game as a draw
    Draw,
    /// The move that would make the L-th arrival is illegal
    Refuse,
}

impl Rule {
    pub(crate) fn with_limit<P: Clone + 'static>(self, limit: Limit) -> RepeatRule<P> {
        match self {
            Self::Draw => RepeatRule::draw(limit),
            Self::Refuse => RepeatRule::refusal(limit),
        }
    }
}

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum First {
    Left,
    Right,
}

impl From<First> for Player {
    fn from(first: First) -> Self {
        if matches!(first, First::Left) { Self::Left } else { Self::Right }
    }
}

type ArgumentError = Box<dyn std::error::Error + Send + Sync>;

pub(crate) fn seconds(text: &str) -> Result<Duration, ArgumentError> {
    Ok(Duration::try_from_secs_f64(text.parse()?)?)
}

pub(crate) fn limit(text: &str) -> Result<Limit, ArgumentError> {
    Ok(Limit::new(text.parse()?)?)
}
