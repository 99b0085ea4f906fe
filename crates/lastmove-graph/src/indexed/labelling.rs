//! The labels of a game that numbers its positions.

use std::fmt;

use lastmove_core::{Indexed, Verdict};

use super::Numbering;
use crate::Label;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum State {
    /// Drawn, once the labelling is done.
    Open,
    Won,
    Lost,
    Unused,
}

impl State {
    /// The state of `index`, from the byte that holds four.
    #[inline]
    pub(super) fn within(byte: u8, index: usize) -> Self {
        match byte >> (index % 4 * 2) & 3 {
            0 => Self::Open,
            1 => Self::Won,
            2 => Self::Lost,
            _ => Self::Unused,
        }
    }

    fn verdict(self) -> Option<Verdict> {
        [Some(Verdict::Draw), Some(Verdict::Win), Some(Verdict::Loss), None][self as usize]
    }
}

/// The low byte of every distance, then the next byte of every one, for as many as are needed.
#[derive(Clone)]
pub(super) struct Distances(pub(super) Vec<Vec<u8>>);

/// The result of every position of an [`Indexed`] game, for the mover. It can be saved and loaded.
#[derive(Clone)]
pub struct IndexedLabelling<G> {
    pub(super) numbering: Numbering<G>,
    pub(super) states: Vec<u8>,
    pub(super) distances: Option<Distances>,
}

impl<G: Indexed> IndexedLabelling<G> {
    /// The game that was labelled.
    pub fn game(&self) -> &G {
        &self.numbering.game
    }

    /// The result of `position` for the mover, or `None` if it has no index.
    pub fn verdict(&self, position: &G::Position) -> Option<Verdict> {
        self.verdict_at(self.numbering.index(position.clone())?)
    }

    /// The result of `position` with its distance, or `None` if it has no index or the distances
    /// were not kept.
    pub fn label(&self, position: &G::Position) -> Option<Label> {
        self.label_at(self.numbering.index(position.clone())?)
    }

    /// The child that wins soonest, keeps the draw, or loses latest. It is `None` if `position` has
    /// no children, or no [`label`](Self::label).
    pub fn best_move(&self, position: &G::Position) -> Option<G::Position> {
        let label = self.label(position)?;
        self.game()
            .children(position)
            .find(|child| self.label(child).map(Label::for_parent) == Some(label))
    }

    /// Every position that was labelled with its result, in the order of their indices.
    pub fn verdicts(&self) -> impl Iterator<Item = (G::Position, Verdict)> {
        self.indices().filter_map(|index| {
            self.verdict_at(index)
                .and_then(|verdict| Some((self.game().position(index as u64)?, verdict)))
        })
    }

    /// How many positions have this result for the mover. It takes linear time.
    pub fn count(&self, verdict: Verdict) -> u64 {
        self.indices().filter(|&index| self.verdict_at(index) == Some(verdict)).count() as u64
    }

    /// The greatest distance of a won or lost position, if there is one and distances were kept.
    /// It takes linear time.
    pub fn most_plies(&self) -> Option<u32> {
        self.indices().filter_map(|index| self.label_at(index)?.plies()).max()
    }

    fn indices(&self) -> std::ops::Range<usize> {
        0..self.numbering.count as usize
    }

    #[inline]
    fn verdict_at(&self, index: usize) -> Option<Verdict> {
        State::within(self.states[index / 4], index).verdict()
    }

    #[inline]
    pub(super) fn label_at(&self, index: usize) -> Option<Label> {
        let plies = self
            .distances
            .as_ref()?
            .0
            .iter()
            .rev()
            .fold(0, |plies, plane| plies << 8 | u32::from(plane[index]));
        self.verdict_at(index).map(|verdict| match verdict {
            Verdict::Win => Label::Won { plies },
            Verdict::Loss => Label::Lost { plies },
            Verdict::Draw => Label::Drawn,
        })
    }
}

impl<G: Indexed> fmt::Debug for IndexedLabelling<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("IndexedLabelling")
            .field("rules", &self.game().rules_name())
            .field("uses_symmetry", &self.numbering.uses_symmetry)
            .field("has_distances", &self.distances.is_some())
            .finish_non_exhaustive()
    }
}
