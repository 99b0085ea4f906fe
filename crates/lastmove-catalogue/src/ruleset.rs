//! One entry of a catalogue.

use std::{fmt, sync::Arc};

use lastmove_core::{Budget, internal::pad};

use crate::{Catalogue, CatalogueError, Editor, Position, Result};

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
    /// There is one player. It is in turns or loopy, with an opponent who only passes.
    Puzzle,
}

impl Kind {
    /// Whether such a game can be added to another, and has a value.
    pub fn is_summand(self) -> bool {
        matches!(self, Self::Impartial | Self::Partisan)
    }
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
                Self::Puzzle => "puzzle",
            },
        )
    }
}

type Reader = Arc<dyn Fn(&str, &Catalogue, &Budget) -> Result<Position> + Send + Sync>;

/// A name, and the way from the text in its parentheses to a [`Position`].
#[derive(Clone)]
#[must_use]
pub struct Ruleset {
    kind: Kind,
    example: String,
    arguments: String,
    rules: String,
    pub(crate) misere_rules: Option<String>,
    complexity: Option<String>,
    pub(crate) editor: Option<Editor>,
    /// Where a bundled ruleset comes in the order of teaching, and under which heading.
    pub(crate) topic: Option<(usize, &'static str)>,
    read: Reader,
    #[cfg(feature = "bundled")]
    pub(crate) hunting: Option<crate::hunting::Hunting>,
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
        Self::with_reader(kind, example.into(), Arc::new(move |text, _, _| read(text)))
    }

    /// As [`new`](Self::new), where reading takes a search, or the arguments are another position. `read` is also
    /// given the catalogue that is reading the expression, and what is left of its budget. Parentheses in
    /// the arguments may be 32 deep, so that it is safe to read them by recursion.
    ///
    /// ```
    /// use lastmove_catalogue::{AnyPartisan, Budget, Catalogue, Kind, Negated, Position, Ruleset};
    ///
    /// let swapped = Ruleset::new_within(Kind::Partisan, "swapped(cutcake(1x3))", |text, catalogue, budget| {
    ///     Ok(Position::boxed_partisan(Negated(AnyPartisan), catalogue.position(text, budget)?.summand()?))
    /// });
    /// let budget = Budget::default();
    /// let problem = Catalogue::bundled().with(swapped).read("swapped(cutcake(1x3))", &budget)?;
    /// assert_eq!(problem.value(&budget)?.to_string(), "-2");
    /// # Ok::<(), lastmove_catalogue::CatalogueError>(())
    /// ```
    pub fn new_within(
        kind: Kind,
        example: impl Into<String>,
        read: impl Fn(&str, &Catalogue, &Budget) -> Result<Position, CatalogueError>
        + Send
        + Sync
        + 'static,
    ) -> Self {
        let read_if_shallow = move |text: &str, catalogue: &Catalogue, budget: &Budget| {
            check_depth(text)?;
            read(text, catalogue, budget)
        };
        Self::with_reader(kind, example.into(), Arc::new(read_if_shallow))
    }

    fn with_reader(kind: Kind, example: String, read: Reader) -> Self {
        Self {
            kind,
            example,
            arguments: String::new(),
            rules: String::new(),
            misere_rules: None,
            complexity: None,
            editor: None,
            topic: None,
            read,
            #[cfg(feature = "bundled")]
            hunting: None,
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

    /// Says them again for misère play, where they say who wins.
    pub fn with_misere_rules(self, rules: impl Into<String>) -> Self {
        Self { misere_rules: Some(rules.into()), ..self }
    }

    /// Lets a start be set up by clicking, on the page.
    pub fn with_editor(self, editor: Editor) -> Self {
        Self { editor: Some(editor), ..self }
    }

    /// Says how hard it is to tell who wins, on boards of any size.
    pub fn with_complexity(self, complexity: impl Into<String>) -> Self {
        Self { complexity: Some(complexity.into()), ..self }
    }

    /// The name. In an expression its letter case and its underscores do not matter.
    pub fn name(&self) -> &str {
        self.example.split_once('(').map_or(&self.example[..], |(name, _)| name).trim()
    }

    /// The kind of game that its example is. Other arguments may give another kind.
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

    pub(crate) fn read(
        &self,
        arguments: &str,
        catalogue: &Catalogue,
        budget: &Budget,
    ) -> Result<Position> {
        (self.read)(unquoted(arguments).trim(), catalogue, budget).map_err(|error| match error {
            CatalogueError::Other(_) => CatalogueError::BadArguments {
                cause: Box::new(error),
                example: self.example.clone(),
            },
            _ => error,
        })
    }
}

pub(crate) fn unquoted(text: &str) -> String {
    text.replace(['"', '\'', '“', '”', '‘', '’'], "")
}

fn check_depth(text: &str) -> Result<()> {
    const DEEPEST: usize = 32;
    let mut depth = 0usize;
    for symbol in text.bytes() {
        match symbol {
            b'(' if depth == DEEPEST => {
                return Err(CatalogueError::other(format!(
                    "parentheses are more than {DEEPEST} deep"
                )));
            }
            b'(' => depth += 1,
            b')' => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    Ok(())
}

impl fmt::Debug for Ruleset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Ruleset")
            .field("kind", &self.kind)
            .field("example", &self.example)
            .finish_non_exhaustive()
    }
}
