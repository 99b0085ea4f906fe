//! The questions that every labelling answers, however it is stored.

use std::{fmt, hash::Hash, path::Path};

use lastmove_core::{
    FileError, Game, Indexed, Verdict,
    internal::{archive::other_kind, saved::unstorable},
};

use crate::{
    IndexedLabelling, Label, Labelling, PackedLabelling, PositionGraph, SavedPackedLabelling,
};

/// What a [`Labeller`](crate::Labeller) returns. `'a` is the lifetime of the game.
pub type AnyLabels<'a, P> = Box<dyn Labels<P> + Send + Sync + 'a>;

/// A labelling of positions of type `P`, however it is stored. Every result is for the mover.
///
/// A question about a position can fail only if the labels are read from a file as they are needed, or are a
/// [`LabelledShare`](crate::LabelledShare), which answers only for its start. The types that hold all their labels in
/// memory have methods of the same names that return no `Result`.
pub trait Labels<P> {
    /// The label of `position`, or `None` if it was not labelled or distances were not kept.
    ///
    /// # Errors
    /// If the label is not in memory, and cannot be read.
    fn label(&self, position: &P) -> Result<Option<Label>, FileError>;

    /// The result of `position`, or `None` if it was not labelled.
    ///
    /// # Errors
    /// As for [`label`](Self::label).
    fn verdict(&self, position: &P) -> Result<Option<Verdict>, FileError> {
        Ok(self.label(position)?.map(Label::verdict))
    }

    /// The child that wins soonest, keeps the draw, or loses latest. It is `None` if `position` has no children, or
    /// no [`label`](Self::label).
    ///
    /// # Errors
    /// As for [`label`](Self::label).
    fn best_move(&self, position: &P) -> Result<Option<P>, FileError>;

    /// How many positions have this result. With symmetry, only representatives count. It may take linear time.
    fn count(&self, verdict: Verdict) -> u64;

    /// How many positions were labelled. It may take linear time.
    fn position_count(&self) -> u64 {
        let counts = [Verdict::Win, Verdict::Loss, Verdict::Draw].map(|it| self.count(it));
        counts.into_iter().fold(0, u64::saturating_add)
    }

    /// The greatest distance of a won or lost position, if there is one and distances were kept. It may take linear
    /// time.
    fn most_plies(&self) -> Option<u32>;

    /// Whether every position of the game was labelled, and not only those that a start reaches.
    fn has_every_position(&self) -> bool {
        false
    }

    /// The position graph, if its arcs were stored and no symmetry was used. It gives the number of arcs, the
    /// [longest play](PositionGraph::play_length) and the [nim values](PositionGraph::loopy_nimbers).
    fn graph(&self) -> Option<&PositionGraph<P>> {
        None
    }

    /// The bytes that this process sent to the others, if a cluster made the labels.
    fn bytes_sent(&self) -> Option<u64> {
        None
    }

    /// Writes a file for [`Labeller::open`](crate::Labeller::open), and replaces any old one atomically. `rules` names
    /// the game with all its parameters. A labelling by index uses [`Indexed::rules_name`] instead.
    ///
    /// # Errors
    /// If the file cannot be written or holds anything else, the labels are in a file already, or their positions are
    /// not packed or indexed.
    fn save(&self, path: &Path, rules: &str) -> Result<(), FileError> {
        let _ = (path, rules);
        Err(unstorable(
            "the labels are in a file already, or their positions are not packed".into(),
        ))
    }
}

impl<P> fmt::Debug for dyn Labels<P> + Send + Sync + '_ {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Labels").finish_non_exhaustive()
    }
}

impl<P: Clone + Eq + Hash> Labels<P> for Labelling<P> {
    fn label(&self, position: &P) -> Result<Option<Label>, FileError> {
        Ok(self.label(position))
    }

    fn best_move(&self, position: &P) -> Result<Option<P>, FileError> {
        Ok(self.best_move(position).cloned())
    }

    fn count(&self, verdict: Verdict) -> u64 {
        self.count(verdict)
    }

    fn most_plies(&self) -> Option<u32> {
        self.most_plies()
    }

    fn graph(&self) -> Option<&PositionGraph<P>> {
        Some(self.graph())
    }
}

impl<G: Game> Labels<G::Position> for PackedLabelling<G> {
    fn label(&self, position: &G::Position) -> Result<Option<Label>, FileError> {
        Ok(self.label(position))
    }

    fn best_move(&self, position: &G::Position) -> Result<Option<G::Position>, FileError> {
        Ok(self.best_move(position))
    }

    fn count(&self, verdict: Verdict) -> u64 {
        self.count(verdict)
    }

    fn most_plies(&self) -> Option<u32> {
        self.most_plies()
    }

    fn save(&self, path: &Path, rules: &str) -> Result<(), FileError> {
        self.save(path, rules)
    }
}

impl<G: Game + Sync> Labels<G::Position> for SavedPackedLabelling<G> {
    fn label(&self, position: &G::Position) -> Result<Option<Label>, FileError> {
        self.label(position)
    }

    fn best_move(&self, position: &G::Position) -> Result<Option<G::Position>, FileError> {
        self.best_move(position)
    }

    fn count(&self, verdict: Verdict) -> u64 {
        self.count(verdict)
    }

    fn most_plies(&self) -> Option<u32> {
        self.most_plies()
    }
}

impl<G: Indexed> Labels<G::Position> for IndexedLabelling<G> {
    fn label(&self, position: &G::Position) -> Result<Option<Label>, FileError> {
        Ok(self.label(position))
    }

    fn verdict(&self, position: &G::Position) -> Result<Option<Verdict>, FileError> {
        Ok(self.verdict(position))
    }

    fn best_move(&self, position: &G::Position) -> Result<Option<G::Position>, FileError> {
        Ok(self.best_move(position))
    }

    fn count(&self, verdict: Verdict) -> u64 {
        self.count(verdict)
    }

    fn most_plies(&self) -> Option<u32> {
        self.most_plies()
    }

    fn has_every_position(&self) -> bool {
        true
    }

    fn save(&self, path: &Path, _: &str) -> Result<(), FileError> {
        self.save(path)
    }
}

/// Refuses a file that saving would destroy. `is_own` is asked only about a regular file that is not empty.
pub(crate) fn require_replaceable(
    path: &Path,
    is_own: impl FnOnce(&Path) -> bool,
) -> Result<(), FileError> {
    let is_occupied = path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0);
    if is_occupied && !is_own(path) {
        return Err(other_kind("matching labelling"));
    }
    Ok(())
}
