//! A game with its hooks off.

use lastmove_core::{Game, Partisan, Player, Verdict};

/// A game with only its moves and endings. Every hook for speed has its default, so a solver's answer for it
/// is the one to compare with.
///
/// ```
/// use lastmove_testing::{Bare, Game, SumOf, from_fn};
///
/// let nim = SumOf(from_fn(|&heap: &u32| 0..heap));
/// assert_eq!(nim.parts(vec![3, 5]).count(), 2);
/// assert_eq!(Bare(nim).parts(vec![3, 5]).count(), 1);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Bare<G>(pub G);

impl<G: Game> Game for Bare<G> {
    type Position = G::Position;

    fn children(&self, position: &G::Position) -> impl Iterator<Item = G::Position> {
        self.0.children(position)
    }

    fn ending(&self, position: &G::Position) -> Verdict {
        self.0.ending(position)
    }

    fn owned_bytes(&self, position: &G::Position) -> Option<usize> {
        self.0.owned_bytes(position)
    }

    fn has_tested_hooks(&self, _: &G::Position) -> bool {
        true
    }
}

impl<G: Partisan> Partisan for Bare<G> {
    type Position = G::Position;

    fn options(&self, position: &G::Position, player: Player) -> impl Iterator<Item = G::Position> {
        self.0.options(position, player)
    }

    fn ending(&self, position: &G::Position, mover: Player) -> Verdict {
        self.0.ending(position, mover)
    }

    fn owned_bytes(&self, position: &G::Position) -> Option<usize> {
        self.0.owned_bytes(position)
    }

    fn has_tested_hooks(&self, _: &G::Position) -> bool {
        true
    }
}
