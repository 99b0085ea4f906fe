//! The trait for games that are a plain graph of positions.

use std::{hash::Hash, iter};

use crate::{MisereNimber, Nimber, Verdict};

/// Rules under which both players have the same moves, or the position says whose turn it is.
///
/// Only [`children`](Self::children) is required. [`ending`](Self::ending) is part of the rules.
/// The other methods are hooks: one that obeys its law changes a solver's speed, never its answer.
/// Those that speak of nimbers are for games in which every ending is a loss.
pub trait Game {
    /// Everything that decides how play can go on. Equal positions have the same children.
    type Position: Clone + Eq + Hash;

    /// The positions one move away. The same child may come more than once.
    ///
    /// Solvers that can stop early try the children in this order, so put promising moves first.
    #[doc(alias = "getChildren", alias = "moves", alias = "successors")]
    fn children(&self, position: &Self::Position) -> impl Iterator<Item = Self::Position>;

    /// The result for the mover at a position with no children. Solvers ask about no other.
    ///
    /// The default is *normal play*: whoever cannot move loses.
    fn ending(&self, position: &Self::Position) -> Verdict {
        let _ = position;
        Verdict::Loss
    }

    /// Splits a position into independent parts, which are solved and remembered one by one.
    ///
    /// **Law:** the nimbers of the parts add up to the nimber of the position. A part of value zero
    /// may be left out. Parts are not split again, and only solvers for normal play ask for them.
    fn parts(&self, position: Self::Position) -> impl Iterator<Item = Self::Position> {
        iter::once(position)
    }

    /// Picks one position to stand for all that are symmetric to this one.
    ///
    /// **Law:** the result is the same game. Both have the same ending, and each child of either is
    /// the same game as some child of the other. Repeat rules never use this hook, because a
    /// position and its mirror image are different arrivals.
    #[doc(alias = "symmetry", alias = "normalize")]
    fn representative(&self, position: Self::Position) -> Self::Position {
        position
    }

    /// The nimber of a position, where a formula gives it without search.
    ///
    /// **Law:** a nimber returned is the position's nimber under normal play.
    fn known_nimber(&self, position: &Self::Position) -> Option<Nimber> {
        let _ = position;
        None
    }

    /// Narrows the search for the children whose nimber is this position's plus `difference`.
    /// With it, the winning moves from a Nim heap of 10^18 are found at once.
    ///
    /// **Law:** everything returned is a child, and every such child is returned. Other children
    /// may come too, since the solver checks each one.
    fn children_differing_by(
        &self,
        position: &Self::Position,
        difference: Nimber,
    ) -> impl Iterator<Item = Self::Position> {
        let _ = difference;
        self.children(position)
    }

    /// The misère nim value of a position, where a formula gives it without search.
    ///
    /// **Law:** a value returned is 1 if there is no child, and otherwise the mex of the
    /// children's misère nim values.
    fn known_misere_nimber(&self, position: &Self::Position) -> Option<MisereNimber> {
        let _ = position;
        None
    }

    /// The result for the mover, where it can be seen without search.
    ///
    /// **Law:** a verdict returned is the result of perfect play from this position alone.
    fn known_verdict(&self, position: &Self::Position) -> Option<Verdict> {
        let _ = position;
        None
    }

    /// The children that a search for the winner should try, the most promising first.
    ///
    /// **Law:** everything returned is a child, and if there is any child then one of the best for
    /// the mover is returned.
    #[doc(alias = "move ordering", alias = "pruning")]
    fn candidates(&self, position: &Self::Position) -> impl Iterator<Item = Self::Position> {
        self.children(position)
    }

    /// Roughly how much play is left, such as the number of free squares.
    ///
    /// Solvers take small parts first, and prove the nimber of a large one without finding those
    /// of all its children. There is no law: a poor size only costs time.
    fn size(&self, position: &Self::Position) -> Option<u32> {
        let _ = position;
        None
    }

    /// What a player calls the move from `position` to `child`, such as `c3`.
    ///
    /// **Law:** different children of one position have different names.
    #[doc(alias = "notation")]
    fn move_name(&self, position: &Self::Position, child: &Self::Position) -> Option<String> {
        let _ = (position, child);
        None
    }

    /// The bytes of heap memory that a position owns, for the memory budget.
    ///
    /// Solvers estimate this from what the position hashes, which suits a derived `Hash`. Give it if
    /// the hash is only a digest, or if positions share their memory. There is no law: a poor figure
    /// only makes a budget too loose or too tight.
    fn owned_bytes(&self, position: &Self::Position) -> Option<usize> {
        let _ = position;
        None
    }
}

#[deny(clippy::missing_trait_methods)]
impl<G: Game> Game for &G {
    type Position = G::Position;

    #[inline]
    fn children(&self, position: &G::Position) -> impl Iterator<Item = G::Position> {
        G::children(self, position)
    }

    #[inline]
    fn ending(&self, position: &G::Position) -> Verdict {
        G::ending(self, position)
    }

    #[inline]
    fn parts(&self, position: G::Position) -> impl Iterator<Item = G::Position> {
        G::parts(self, position)
    }

    #[inline]
    fn representative(&self, position: G::Position) -> G::Position {
        G::representative(self, position)
    }

    #[inline]
    fn known_nimber(&self, position: &G::Position) -> Option<Nimber> {
        G::known_nimber(self, position)
    }

    #[inline]
    fn children_differing_by(
        &self,
        position: &G::Position,
        difference: Nimber,
    ) -> impl Iterator<Item = G::Position> {
        G::children_differing_by(self, position, difference)
    }

    #[inline]
    fn known_misere_nimber(&self, position: &G::Position) -> Option<MisereNimber> {
        G::known_misere_nimber(self, position)
    }

    #[inline]
    fn known_verdict(&self, position: &G::Position) -> Option<Verdict> {
        G::known_verdict(self, position)
    }

    #[inline]
    fn candidates(&self, position: &G::Position) -> impl Iterator<Item = G::Position> {
        G::candidates(self, position)
    }

    #[inline]
    fn size(&self, position: &G::Position) -> Option<u32> {
        G::size(self, position)
    }

    fn move_name(&self, position: &G::Position, child: &G::Position) -> Option<String> {
        G::move_name(self, position, child)
    }

    #[inline]
    fn owned_bytes(&self, position: &G::Position) -> Option<usize> {
        G::owned_bytes(self, position)
    }
}
