//! A game with its start, and what the commands on graphs all need of it.

use std::fmt::Debug;

use lastmove::{
    Budget, Game, Numbering,
    graph::{Explorer, Labelling, PositionGraph},
};

use crate::io::failure::{Answer, Failure};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Extent {
    Reachable,
    Everything,
}

pub(crate) struct Started<G: Game> {
    pub(crate) game: G,
    /// A file need not have one.
    pub(crate) start: Option<G::Position>,
    pub(crate) name: fn(&G::Position) -> String,
    pub(super) all: Listing<G::Position>,
    pub(super) numbering: Numbering,
}

/// Every position, where the game can list them.
type Listing<P> = Box<dyn Fn() -> Option<Vec<P>>>;

impl<G: Game<Position: Debug>> Started<G> {
    /// Every position if the game can list them, and otherwise what the start reaches.
    pub(crate) fn widest_extent(&self) -> Extent {
        if (self.all)().is_some() { Extent::Everything } else { Extent::Reachable }
    }

    fn starts(&self, extent: Extent) -> Answer<Vec<G::Position>> {
        let others = match extent {
            Extent::Reachable => Vec::new(),
            Extent::Everything => (self.all)().ok_or_else(|| {
                Failure::bad_input("this ruleset has no list of all its positions")
            })?,
        };
        Ok(self.start.clone().into_iter().chain(others).collect())
    }

    pub(crate) fn graph(
        &self,
        extent: Extent,
        budget: &Budget,
    ) -> Answer<PositionGraph<G::Position>> {
        Ok(Explorer::new(&self.game).with_budget(budget.clone()).explore(self.starts(extent)?)?)
    }

    pub(crate) fn labelling(
        &self,
        extent: Extent,
        budget: &Budget,
    ) -> Answer<Labelling<G::Position>> {
        Ok(Explorer::new(&self.game).with_budget(budget.clone()).label(self.starts(extent)?)?)
    }

    /// The name of a move from the start, in the numbering that was typed. One with none is called by its child.
    pub(crate) fn move_name(&self, child: &G::Position) -> Option<String> {
        let named = self.game.moves_to(self.start.as_ref()?, &self.numbering, child);
        Some(named.first().map_or_else(|| format!("{child:?}"), |it| it.name().into()))
    }
}
