//! Rules that several solvers hold at once.

use std::sync::Arc;

use lastmove_core::{Game, Partisan, ScoringGame, forward_hooks};

/// Each kept solver owns its rules, and a user's need not be `Clone`.
pub(super) struct Shared<G>(Arc<G>);

impl<G> Shared<G> {
    pub(super) fn new(game: G) -> Self {
        Self(Arc::new(game))
    }
}

impl<G> Clone for Shared<G> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<G: Game> Game for Shared<G> {
    type Position = G::Position;

    forward_hooks!(Game, self => *self.0);
}

impl<G: Partisan> Partisan for Shared<G> {
    type Position = G::Position;

    forward_hooks!(Partisan, self => *self.0);
}

impl<G: ScoringGame> ScoringGame for Shared<G> {
    type Position = G::Position;

    forward_hooks!(ScoringGame, self => *self.0);
}
