//! The labels of packed positions, in memory.

use std::{convert::Infallible, fmt, path::Path};

use lastmove_core::{FileError, Game, Verdict};

use super::{rules::Classes, run::Solved};
use crate::Label;

/// The result, for the mover, of every position that a start can reach. A [`PackedSolver`](super::PackedSolver) makes it.
pub struct PackedLabelling<G> {
    pub(super) classes: Classes<G>,
    pub(super) solved: Solved,
}

impl<G: Game> PackedLabelling<G> {
    /// The game that was labelled.
    pub fn game(&self) -> &G {
        &self.classes.game
    }

    /// The label of `position` for the mover, or `None` if it was not reached.
    pub fn label(&self, position: &G::Position) -> Option<Label> {
        self.solved.labels.label(self.classes.queried(position)?)
    }

    /// The result of `position` for the mover, or `None` if it was not reached.
    pub fn verdict(&self, position: &G::Position) -> Option<Verdict> {
        self.label(position).map(Label::verdict)
    }

    /// The child that wins soonest, keeps the draw, or loses latest. It is `None` if `position` has no children or was
    /// not reached.
    pub fn best_move(&self, position: &G::Position) -> Option<G::Position> {
        let label_of = |number| Ok::<_, Infallible>(self.solved.labels.label(number));
        let Ok(child) = self.classes.best_move(position, label_of);
        child
    }

    /// Every position that was stored, with its label, in no useful order.
    pub fn iter(&self) -> impl Iterator<Item = (G::Position, Label)> {
        self.solved
            .labels
            .all()
            .filter_map(|(number, label)| Some((self.game().unpacked(number)?, label)))
    }

    /// How many positions were stored.
    pub fn position_count(&self) -> u64 {
        self.solved.totals.position_count()
    }

    /// How many of them have this result for the mover.
    pub fn count(&self, verdict: Verdict) -> u64 {
        self.solved.totals.count(verdict)
    }

    /// The greatest distance of a won or lost position, if there is one.
    pub fn most_plies(&self) -> Option<u32> {
        self.solved.totals.most_plies()
    }

    /// Writes the labels to a file, which [`SavedPackedLabelling`](super::SavedPackedLabelling) opens. `rules` names the game with
    /// all its parameters. The file is replaced atomically.
    ///
    /// # Errors
    /// If the file cannot be written, or holds anything but such labels for these rules.
    pub fn save(&self, path: impl AsRef<Path>, rules: &str) -> Result<(), FileError> {
        self.solved.save(path.as_ref(), rules)
    }
}

impl<G> fmt::Debug for PackedLabelling<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PackedLabelling")
            .field("symmetry", &self.classes.symmetry)
            .field("totals", &self.solved.totals)
            .finish_non_exhaustive()
    }
}
