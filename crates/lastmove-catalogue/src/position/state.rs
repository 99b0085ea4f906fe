//! The one place where the type of a position is erased.

use std::{any::Any, fmt};

use lastmove_core::{
    AnyGame, AnyPartisan, AnyPartisanPosition, AnyPosition, AnyScoring, AnyScoringPosition,
    internal::Boxed,
    solver::{owned_bytes, owned_bytes_of_partisan, owned_bytes_of_scoring},
};

/// A ruleset's own position, boxed with its rules, by the trait that those implement.
#[derive(Clone, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "only `internal` exports it")]
pub enum State {
    Game(AnyPosition),
    Partisan(AnyPartisanPosition),
    Scoring(AnyScoringPosition),
}

impl State {
    /// The position in the box.
    pub(crate) fn inner(&self) -> &dyn Any {
        match self {
            Self::Game(boxed) => boxed.inner(),
            Self::Partisan(boxed) => boxed.inner(),
            Self::Scoring(boxed) => boxed.inner(),
        }
    }

    /// Another position under the same rules, if it has their type.
    pub(crate) fn with_inner(&self, position: Box<dyn Any>) -> Option<Self> {
        match self {
            Self::Game(boxed) => boxed.with_inner(position).map(Self::Game),
            Self::Partisan(boxed) => boxed.with_inner(position).map(Self::Partisan),
            Self::Scoring(boxed) => boxed.with_inner(position).map(Self::Scoring),
        }
    }

    /// The same position under `other`'s copy of the rules. Two states can be equal only if they share one.
    pub(crate) fn under_rules_of(&self, other: &Self) -> Option<Self> {
        match (self, other) {
            (Self::Game(own), Self::Game(other)) => own.under_rules_of(other).map(Self::Game),
            (Self::Partisan(own), Self::Partisan(other)) => {
                own.under_rules_of(other).map(Self::Partisan)
            }
            (Self::Scoring(own), Self::Scoring(other)) => {
                own.under_rules_of(other).map(Self::Scoring)
            }
            _ => None,
        }
    }

    pub(crate) fn owned_bytes(&self) -> usize {
        match self {
            Self::Game(boxed) => owned_bytes(&AnyGame, boxed),
            Self::Partisan(boxed) => owned_bytes_of_partisan(&AnyPartisan, boxed),
            Self::Scoring(boxed) => owned_bytes_of_scoring(&AnyScoring, boxed),
        }
    }
}

impl fmt::Debug for State {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Game(boxed) => boxed.fmt(f),
            Self::Partisan(boxed) => boxed.fmt(f),
            Self::Scoring(boxed) => boxed.fmt(f),
        }
    }
}
