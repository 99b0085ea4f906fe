//! Labelling with stored arcs, where each position stands for its symmetry class.

use std::{fmt::Debug, slice};

use lastmove_core::{
    Budget, FileError, Game, Law, Verdict, Violation, forward_hooks,
    internal::laws::{GameLaws, checked_labelling},
    solver::Meter,
};

use crate::{Explorer, Label, LabelError, Labelling, Labels, symmetry::check_labels};

/// The labels of representatives. They answer for any position whose representative was reached.
pub(super) struct QuotientLabelling<G: Game> {
    game: G,
    labelling: Labelling<G::Position>,
}

/// A game in which each child is replaced by its representative. It is only explored, which takes no other hook.
struct Quotient<'a, G>(&'a G);

impl<G: Game> Game for Quotient<'_, G> {
    type Position = G::Position;

    fn children(&self, position: &G::Position) -> impl Iterator<Item = G::Position> {
        self.0.children(position).map(|child| self.0.representative(child))
    }

    forward_hooks!(Game, self => self.0, only: ending, owned_bytes);
}

impl<G: Game<Position: Debug>> QuotientLabelling<G> {
    pub(super) fn new(game: G, start: &G::Position, budget: &Budget) -> Result<Self, LabelError> {
        let meter = &mut Meter::new(budget);
        let broken = |violation: Violation<G::Position>| LabelError::WrongRepresentative {
            evidence: violation.to_string(),
        };
        let run = || {
            let explorer = Explorer::new(Quotient(&game)).with_budget(budget.clone());
            // The start's own children are explored too, in case its representative's are represented by others.
            let children = explorer.game().children(start);
            explorer.label([game.representative(start.clone())].into_iter().chain(children))
        };
        let roots = slice::from_ref(start);
        let laws = GameLaws(&game, &[Law::Representative]);
        let labelling = checked_labelling(&laws, roots, budget, run).map_err(broken)??;
        let labels = Self { game, labelling };
        let count = labels.labelling.graph().position_count() as u64;
        check_labels(&labels.game, roots, count, |position| labels.find(position), meter)
            .map_err(broken)?;
        Ok(labels)
    }
}

impl<G: Game> QuotientLabelling<G> {
    fn find(&self, position: &G::Position) -> Option<Label> {
        self.labelling.label(&self.game.representative(position.clone()))
    }
}

impl<G: Game> Labels<G::Position> for QuotientLabelling<G> {
    fn label(&self, position: &G::Position) -> Result<Option<Label>, FileError> {
        Ok(self.find(position))
    }

    fn best_move(&self, position: &G::Position) -> Result<Option<G::Position>, FileError> {
        let Some(label) = self.find(position) else { return Ok(None) };
        let mut children = self.game.children(position);
        Ok(children.find(|child| self.find(child).map(Label::for_parent) == Some(label)))
    }

    fn count(&self, verdict: Verdict) -> u64 {
        self.labelling.count(verdict)
    }

    fn most_plies(&self) -> Option<u32> {
        self.labelling.most_plies()
    }
}
