//! The rulesets that an expression can name.

use lastmove_core::Budget;
use lastmove_partisan::PositionTerm;

use crate::{CatalogueError, Position, Problem, Result, Ruleset};

/// The rulesets that an expression can name. The default has none.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Catalogue {
    rulesets: Vec<Ruleset>,
    #[cfg(feature = "bundled")]
    pub(crate) graph: Option<std::sync::Arc<crate::named_graph::NamedGraph>>,
}

/// What matters in a name.
fn letters(name: &str) -> impl Iterator<Item = char> {
    name.chars().filter(|&letter| letter != '_').map(|letter| letter.to_ascii_lowercase())
}

impl Catalogue {
    /// Every bundled ruleset, by kind and then by name. It needs the default feature `bundled`.
    #[cfg(feature = "bundled")]
    pub fn bundled() -> Self {
        let mut rulesets = crate::rulesets::bundled();
        rulesets.sort_by(|a, b| (a.kind(), a.name()).cmp(&(b.kind(), b.name())));
        Self { rulesets, graph: None }
    }

    /// Adds a ruleset. It takes the place of any with the same name.
    pub fn with(mut self, ruleset: Ruleset) -> Self {
        self.rulesets.retain(|known| !letters(known.name()).eq(letters(ruleset.name())));
        self.rulesets.push(ruleset);
        self
    }

    /// The rulesets, with those that were added last.
    pub fn rulesets(&self) -> &[Ruleset] {
        &self.rulesets
    }

    /// Reads an [`Expression`](lastmove_partisan::Expression), or a [loopy one](lastmove_loopy::LoopyExpression), and
    /// each position in it. Nothing is solved yet, so a slip in the last term does not wait for the first.
    ///
    /// # Errors
    /// If the text or a ruleset's arguments are wrong, a game with no value is in a sum, or the budget
    /// runs out.
    pub fn read(&self, text: &str, budget: &Budget) -> Result<Problem, CatalogueError> {
        Problem::read(self, text, budget)
    }

    /// Reads text that is one position.
    ///
    /// ```
    /// use lastmove_catalogue::{Budget, Catalogue, Kind};
    ///
    /// assert_eq!(Catalogue::bundled().position("hex(3x3)", &Budget::default())?.kind(), Kind::InTurns);
    /// # Ok::<(), lastmove_catalogue::CatalogueError>(())
    /// ```
    ///
    /// # Errors
    /// As for [`read`](Self::read), or if the text is a value or a sum.
    pub fn position(&self, text: &str, budget: &Budget) -> Result<Position, CatalogueError> {
        self.read(text, budget)?.as_position().cloned().ok_or(CatalogueError::NotOnePosition)
    }

    pub(crate) fn read_term(&self, term: &PositionTerm, budget: &Budget) -> Result<Position> {
        self.find(term.name())?.read(term.arguments(), self, budget)
    }

    pub(crate) fn find(&self, name: &str) -> Result<&Ruleset> {
        let found = self.rulesets.iter().find(|known| letters(known.name()).eq(letters(name)));
        found.ok_or_else(|| CatalogueError::UnknownRuleset { nearest: self.nearest(name) })
    }

    fn nearest(&self, name: &str) -> Option<String> {
        let distance = |known: &&str| {
            strsim::damerau_levenshtein(
                &String::from_iter(letters(known)),
                &String::from_iter(letters(name)),
            )
        };
        let names = self.rulesets.iter().map(Ruleset::name);
        let nearest =
            names.filter(|known| known.len().abs_diff(name.len()) <= 3).min_by_key(distance)?;
        (distance(&nearest) <= nearest.len() / 3).then(|| nearest.into())
    }
}
