//! One entry of a catalogue.

use std::{fmt, sync::Arc};

use lastmove_core::internal::pad;

use crate::{Answer, CatalogueError, Position};

/// The kinds of game, each of which has its own solvers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// Both players have the same moves, every play ends, and whoever cannot move loses.
    Impartial,
    /// Left and Right have different moves, every play ends, and whoever cannot move loses.
    Partisan,
    /// The position says whose turn it is, and every play ends.
    InTurns,
    /// Play can go on for ever.
    Loopy,
    /// Moves gain points or extra turns, and every play ends.
    Scoring,
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        pad(
            f,
            match self {
                Self::Impartial => "impartial",
                Self::Partisan => "partisan",
                Self::InTurns => "in turns",
                Self::Loopy => "loopy",
                Self::Scoring => "scoring",
            },
        )
    }
}

type Reader = Arc<dyn Fn(&str) -> Answer<Position> + Send + Sync>;

/// A name, and the way from the text in its parentheses to a [`Position`].
#[derive(Clone)]
#[must_use]
pub struct Ruleset {
    kind: Kind,
    example: String,
    arguments: String,
    rules: String,
    complexity: Option<String>,
    read: Reader,
}

impl Ruleset {
    /// `example` is a position such as `nim(3,5,7)`, which begins with the ruleset's name. A name is
    /// ASCII letters, digits and underscores, with a letter first.
    ///
    /// `read` is given the arguments, without quotation marks or outer spaces. [`arguments`](crate::arguments)
    /// has readers for the usual kinds.
    pub fn new(
        kind: Kind,
        example: impl Into<String>,
        read: impl Fn(&str) -> Result<Position, CatalogueError> + Send + Sync + 'static,
    ) -> Self {
        Self {
            kind,
            example: example.into(),
            arguments: String::new(),
            rules: String::new(),
            complexity: None,
            read: Arc::new(read),
        }
    }

    /// Says in a few words what the arguments are.
    pub fn with_arguments(self, arguments: impl Into<String>) -> Self {
        Self { arguments: arguments.into(), ..self }
    }

    /// Says in a sentence or two what a move is. Unless they say otherwise, whoever cannot move loses.
    pub fn with_rules(self, rules: impl Into<String>) -> Self {
        Self { rules: rules.into(), ..self }
    }

    /// Says how hard it is to tell who wins, on boards of any size.
    pub fn with_complexity(self, complexity: impl Into<String>) -> Self {
        Self { complexity: Some(complexity.into()), ..self }
    }

    /// The name. In an expression its letter case and its underscores do not matter.
    pub fn name(&self) -> &str {
        self.example.split_once('(').map_or(&self.example[..], |(name, _)| name).trim()
    }

    /// The kind of game.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// A position, as it is typed.
    pub fn example(&self) -> &str {
        &self.example
    }

    /// What the arguments are.
    pub fn arguments(&self) -> &str {
        &self.arguments
    }

    /// The rules in brief, which are empty if none were given.
    pub fn rules(&self) -> &str {
        &self.rules
    }

    /// How hard it is to tell who wins, if that is known.
    pub fn complexity(&self) -> Option<&str> {
        self.complexity.as_deref()
    }

    pub(crate) fn read(&self, arguments: &str) -> Answer<Position> {
        (self.read)(arguments.replace(['"', '\'', '“', '”', '‘', '’'], "").trim())
    }
}

impl fmt::Debug for Ruleset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Ruleset")
            .field("kind", &self.kind)
            .field("example", &self.example)
            .finish_non_exhaustive()
    }
}
