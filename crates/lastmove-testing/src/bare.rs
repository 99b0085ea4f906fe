//! A game with its hooks off.

use lastmove_core::{Game, Partisan, forward_hooks};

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

    const HAS_TESTED_HOOKS: bool = true;

    forward_hooks!(Game, self => self.0, only: children, ending, owned_bytes);
}

impl<G: Partisan> Partisan for Bare<G> {
    type Position = G::Position;

    const HAS_TESTED_HOOKS: bool = true;

    forward_hooks!(Partisan, self => self.0, only: options, ending, owned_bytes);
}
