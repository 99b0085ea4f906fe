//! The trait for games that can number their positions.

use std::iter;

use crate::Game;

/// A [`Game`] that can number its positions, so that they can all be labelled in a few bits each,
/// with no position or arc stored.
pub trait Indexed: Game {
    /// Names the rules, with every parameter. A saved labelling opens only for the same name.
    fn rules_name(&self) -> String;

    /// Every index is below this. Some may be unused.
    fn index_count(&self) -> u64;

    /// The index of a position, or `None` if it is not one of this game's.
    ///
    /// **Law:** the position at that index is this one, and every child of a position with an index
    /// has one too.
    fn index(&self, position: &Self::Position) -> Option<u64>;

    /// The position with this index, or `None` if the index is unused.
    ///
    /// **Law:** a position returned has this index.
    fn position(&self, index: u64) -> Option<Self::Position>;

    /// The positions one move earlier, or `None` if the game never gives them. Without them each
    /// round of a labelling looks at every position that is still open.
    ///
    /// **Law:** every position with an index that has this child is returned. Anything else
    /// returned has no index, or no children at all.
    #[doc(alias = "predecessors", alias = "unmoves")]
    fn parents(&self, position: &Self::Position) -> Option<impl Iterator<Item = Self::Position>> {
        let _ = position;
        None::<iter::Empty<_>>
    }
}

#[deny(clippy::missing_trait_methods)]
impl<G: Indexed> Indexed for &G {
    fn rules_name(&self) -> String {
        G::rules_name(self)
    }

    fn index_count(&self) -> u64 {
        G::index_count(self)
    }

    #[inline]
    fn index(&self, position: &G::Position) -> Option<u64> {
        G::index(self, position)
    }

    #[inline]
    fn position(&self, index: u64) -> Option<G::Position> {
        G::position(self, index)
    }

    #[inline]
    fn parents(&self, position: &G::Position) -> Option<impl Iterator<Item = G::Position>> {
        G::parents(self, position)
    }
}
