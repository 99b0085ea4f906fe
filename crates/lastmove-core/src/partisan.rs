//! The trait for games in which the players have different moves.

use std::{hash::Hash, iter};

use crate::{Nimber, Player, Verdict};

/// Rules under which Left and Right have different moves, and either may be asked to move.
///
/// Only [`options`](Self::options) is required. [`ending`](Self::ending) is part of the rules. The
/// other methods are hooks: one that obeys its law changes a solver's speed, never its answer.
#[doc(alias = "Partizan")]
pub trait Partisan {
    /// Everything that decides how play can go on. It does not say whose turn it is.
    type Position: Clone + Eq + Hash;

    /// The positions that `player` can move to. The same option may come more than once.
    ///
    /// Solvers that can stop early try the options in this order, so put promising moves first.
    fn options(
        &self,
        position: &Self::Position,
        player: Player,
    ) -> impl Iterator<Item = Self::Position>;

    /// The result for `mover` when they must move and have no option.
    ///
    /// The default is *normal play*: whoever cannot move loses.
    fn ending(&self, position: &Self::Position, mover: Player) -> Verdict {
        let _ = (position, mover);
        Verdict::Loss
    }

    /// Splits a position into independent parts, which are solved and remembered one by one.
    ///
    /// **Law:** the values of the parts add up to the value of the position. A part of value zero
    /// may be left out. Parts are not split again, and only solvers for normal play ask for them.
    fn parts(&self, position: Self::Position) -> impl Iterator<Item = Self::Position> {
        iter::once(position)
    }

    /// Picks one position to stand for all that are symmetric to this one.
    ///
    /// **Law:** the result is the same game. Both have the same endings, and each option of either
    /// is the same game as one of that player's options in the other.
    #[doc(alias = "symmetry", alias = "normalize")]
    fn representative(&self, position: Self::Position) -> Self::Position {
        position
    }

    /// The position with the players' roles exchanged, where these rules have one: a Domineering
    /// board turned on its side, or a Clobber board with the colours swapped.
    ///
    /// **Law:** the value of the result is minus the value of the position.
    fn negative(&self, position: &Self::Position) -> Option<Self::Position> {
        let _ = position;
        None
    }

    /// The value of a position, where a formula shows without search that it is a nimber.
    ///
    /// **Law:** a nimber returned is the position's value under normal play.
    fn known_nimber(&self, position: &Self::Position) -> Option<Nimber> {
        let _ = position;
        None
    }
}

impl<G: Partisan> Partisan for &G {
    type Position = G::Position;

    #[inline]
    fn options(&self, position: &G::Position, player: Player) -> impl Iterator<Item = G::Position> {
        G::options(self, position, player)
    }

    #[inline]
    fn ending(&self, position: &G::Position, mover: Player) -> Verdict {
        G::ending(self, position, mover)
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
    fn negative(&self, position: &G::Position) -> Option<G::Position> {
        G::negative(self, position)
    }

    #[inline]
    fn known_nimber(&self, position: &G::Position) -> Option<Nimber> {
        G::known_nimber(self, position)
    }
}
