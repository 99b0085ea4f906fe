//! A hunt in a bundled ruleset that is chosen by name.

mod evaluators;
mod members;

use std::{fmt::Debug, ops::RangeInclusive, sync::Arc};

use lastmove_core::{Budget, Game, Partisan};
use lastmove_hunt::{
    Hunt,
    internal::{Evaluator, Nimbers, Values},
};
use lastmove_partisan::Value;

use self::evaluators::{Adapted, boxed};
pub(crate) use self::members::Shape;
pub use self::members::{Member, Source};
use crate::{Catalogue, CatalogueError, Result, Ruleset};

/// It is given the values that are wanted, if only some are.
type NewEvaluator = dyn Fn(Option<Vec<Value>>) -> Box<dyn Evaluator<Member, Value>> + Send + Sync;

/// How a ruleset is hunted.
#[derive(Clone)]
pub(crate) struct Hunting {
    shape: Shape,
    /// Without one, members are boxed for the shared solvers.
    own_evaluator: Option<Arc<NewEvaluator>>,
}

/// The type of the ruleset's positions must be that of the `shape`'s members.
impl Ruleset {
    pub(crate) fn hunted(mut self, shape: Shape) -> Self {
        self.hunting = Some(Hunting { shape, own_evaluator: None });
        self
    }

    pub(crate) fn hunted_by_nimbers<G>(mut self, game: G, shape: Shape) -> Self
    where
        G: Game<Position: Debug + Send> + Copy + Send + Sync + 'static,
    {
        let new = move |_| Adapted::typed(Nimbers::new(game));
        self.hunting = Some(Hunting { shape, own_evaluator: Some(Arc::new(new)) });
        self
    }

    /// It takes a reference, since the solver of that is compiled already.
    pub(crate) fn hunted_by_values<G>(mut self, game: &'static G, shape: Shape) -> Self
    where
        G: Partisan<Position: Debug + Send> + Sync,
    {
        let new = move |wanted| Adapted::typed(Values::new(game, wanted));
        self.hunting = Some(Hunting { shape, own_evaluator: Some(Arc::new(new)) });
        self
    }
}

/// A ruleset that can be hunted.
#[derive(Clone, Copy)]
#[allow(missing_debug_implementations, reason = "only `internal` exports it")]
pub struct Hunted<'c> {
    catalogue: &'c Catalogue,
    ruleset: &'c Ruleset,
    hunting: &'c Hunting,
}

impl<'c> Hunted<'c> {
    pub fn find(catalogue: &'c Catalogue, name: &str) -> Result<Self> {
        let ruleset = catalogue.find(name)?;
        let hunting = ruleset.hunting.as_ref().ok_or_else(|| {
            let others = catalogue.rulesets().iter().filter(|it| it.hunting.is_some());
            let others = Vec::from_iter(others.map(Ruleset::name)).join(", ");
            CatalogueError::other(format!(
                "`{}` has no family to hunt in; these have: {others}",
                ruleset.name()
            ))
        })?;
        Ok(Self { catalogue, ruleset, hunting })
    }

    pub fn name(self) -> &'c str {
        self.ruleset.name()
    }

    /// The family that is hunted unless another is named.
    pub fn usual_source(self) -> Source {
        self.hunting.shape.usual_source()
    }

    /// Whether a region that is turned on its side has the negative value.
    pub fn is_negated_by_turns(self) -> bool {
        self.hunting.shape == Shape::PolyominoesNegatedByTurns
    }

    /// A hunt among the members of `source`, once for each class under the ruleset's symmetries.
    ///
    /// `up_to_negation` lists only one of a region and its turn, even if that [negates](Self::is_negated_by_turns) it. Members whose
    /// value is not `wanted`, nor then its negative, may be passed over.
    pub fn hunt(
        self,
        source: Source,
        sizes: RangeInclusive<usize>,
        wanted: Option<&Value>,
        up_to_negation: bool,
        budget: &Budget,
    ) -> Result<Hunt<'static, Member, Value>> {
        let Hunting { shape, own_evaluator } = self.hunting;
        let takes_negatives = up_to_negation && self.is_negated_by_turns();
        let family = shape.family(source, takes_negatives).ok_or_else(|| {
            CatalogueError::other(format!(
                "the game is `{}`, which is played on {}",
                self.name(),
                shape.usual_source().name()
            ))
        })?;
        let wanted = wanted.map(|value| {
            Vec::from_iter([value.clone()].into_iter().chain(takes_negatives.then(|| -value)))
        });
        let evaluator = match own_evaluator {
            Some(new) => new(wanted),
            None => boxed(self.catalogue.position(self.ruleset.example(), budget)?.state, wanted)?,
        };
        Ok(Hunt::with_evaluator(family, sizes, evaluator).with_budget(budget.clone()))
    }
}
