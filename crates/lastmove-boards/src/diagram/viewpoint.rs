//! What the players know of a game, beyond its position.

use std::sync::Arc;

use lastmove_core::{Numbering, Player};

use super::Diagram;

/// What the players know, and a position may have forgotten. The default is that of Left at the start.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Viewpoint {
    mover: Player,
    numbering: Numbering,
    start: Option<Arc<Diagram>>,
    history: Vec<PlayedMove>,
}

/// One move of a [`Viewpoint`]'s history.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct PlayedMove {
    player: Player,
    name: Arc<str>,
    places: Arc<[String]>,
    gain: i32,
}

impl Viewpoint {
    /// With `mover` to move, in a position whose places have this `numbering`.
    pub fn new(mover: Player, numbering: Numbering) -> Self {
        Self { mover, numbering, start: None, history: Vec::new() }
    }

    /// Says what the board looked like when play began, and which moves have been made since.
    pub fn with_history(
        self,
        start: impl Into<Arc<Diagram>>,
        moves: impl IntoIterator<Item = PlayedMove>,
    ) -> Self {
        Self { start: Some(start.into()), history: moves.into_iter().collect(), ..self }
    }

    /// Whose turn it is. A position that is stored as its mover sees it needs this to keep its colours.
    pub fn mover(&self) -> Player {
        self.mover
    }

    /// What the position's vertices, heaps or cells were called when play began.
    pub fn numbering(&self) -> &Numbering {
        &self.numbering
    }

    /// What the board looked like when play began, if this position is part of a game.
    pub fn start(&self) -> Option<&Diagram> {
        self.start.as_deref()
    }

    /// The moves that have been made on this board, from the first.
    pub fn history(&self) -> &[PlayedMove] {
        &self.history
    }
}

impl Default for Viewpoint {
    fn default() -> Self {
        Self::new(Player::Left, Numbering::default())
    }
}

impl PlayedMove {
    /// The move that `player` made by clicking `places`, or could have.
    pub fn new(player: Player, name: &str, places: impl IntoIterator<Item: ToString>) -> Self {
        let places = places.into_iter().map(|place| place.to_string()).collect();
        Self { player, name: name.into(), places, gain: 0 }
    }

    /// Says how many points it gained.
    pub fn with_gain(self, gain: i32) -> Self {
        Self { gain, ..self }
    }

    /// Who made it.
    pub fn player(&self) -> Player {
        self.player
    }

    /// The game's name for it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The names of the places of its [`Clicks`](super::Clicks).
    pub fn places(&self) -> &[String] {
        &self.places
    }

    /// The points that it gained, in a scoring game.
    pub fn gain(&self) -> i32 {
        self.gain
    }
}
