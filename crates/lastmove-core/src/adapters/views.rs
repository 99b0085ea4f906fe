//! Wrappers that look at one game in another way.

use crate::{
    Bounds, Game, MisereNimber, NamedMove, Nimber, Numbering, Partisan, Player, Score, Scored,
    Verdict, drop_hooks, forward_hooks,
};

/// A [`Game`] as a [`Partisan`] game in which both players have the same options.
///
/// ```
/// use lastmove_core::{AsPartisan, Partisan, Player, from_fn};
///
/// let nim_heap = from_fn(|&heap: &u32| 0..heap);
/// assert!(AsPartisan(nim_heap).options(&2, Player::Right).eq([0, 1]));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct AsPartisan<G>(pub G);

#[deny(clippy::missing_trait_methods)]
impl<G: Game> Partisan for AsPartisan<G> {
    type Position = G::Position;

    fn options(&self, position: &G::Position, _: Player) -> impl Iterator<Item = G::Position> {
        self.0.children(position)
    }

    fn ending(&self, position: &G::Position, _: Player) -> Verdict {
        self.0.ending(position)
    }

    fn parts(&self, position: G::Position) -> impl Iterator<Item = G::Position> {
        self.0.parts(position)
    }

    fn representative(&self, position: G::Position) -> G::Position {
        self.0.representative(position)
    }

    /// A position is its own negative only if it has a nimber, which a loop or another ending denies it.
    fn negative(&self, position: &G::Position) -> Option<G::Position> {
        self.0.known_nimber(position).map(|_| position.clone())
    }

    // An impartial game has no such hook.
    drop_hooks!(Partisan: ordinal_parts);

    fn size(&self, position: &G::Position) -> Option<u32> {
        self.0.size(position)
    }

    fn move_name(&self, position: &G::Position, _: Player, option: &G::Position) -> Option<String> {
        self.0.move_name(position, option)
    }

    fn moves_to(
        &self,
        position: &Self::Position,
        numbering: &Numbering,
        _: Player,
        option: &Self::Position,
    ) -> Vec<NamedMove> {
        self.0.moves_to(position, numbering, option)
    }

    fn known_nimber(&self, position: &G::Position) -> Option<Nimber> {
        self.0.known_nimber(position)
    }

    #[inline]
    fn owned_bytes(&self, position: &G::Position) -> Option<usize> {
        self.0.owned_bytes(position)
    }

    fn has_tested_hooks(&self, position: &Self::Position) -> bool {
        self.0.has_tested_hooks(position)
    }

    fn packed(&self, position: &G::Position) -> Option<u128> {
        self.0.packed(position)
    }

    fn unpacked(&self, number: u128) -> Option<G::Position> {
        self.0.unpacked(number)
    }

    // A game's candidates keep its winner, but those of a partisan game must keep its value.
    drop_hooks!(Partisan: candidates);
    // A `Game` has no such hooks.
    drop_hooks!(Partisan: bounds, whole_search);
}

/// A [`Partisan`] game played in strict turns: a [`Game`] whose position is `(position, mover)`.
///
/// ```
/// use lastmove_core::{Game, Player, Turns, partisan_from_fn};
///
/// // Left takes one counter, and Right takes two.
/// let game = partisan_from_fn(|&n: &u32, player| n.checked_sub(if player == Player::Left { 1 } else { 2 }));
/// assert!(Turns(game).children(&(5, Player::Left)).eq([(4, Player::Right)]));
/// ```
///
/// **Add first, and take turns last.** `Turns(SumOf(game))` is the sum of the games. `SumOf(Turns(game))`
/// compiles too, but there each component has a turn of its own, and either player may make its next move.
/// The same goes for [`Sum`](crate::Sum).
///
/// ```
/// use lastmove_core::{Game, Player::{Left, Right}, SumOf, Turns, partisan_from_fn};
///
/// // The number n: Left has n free moves. After her first in 1 + 1, Right should have none.
/// let number = partisan_from_fn(|&n: &u32, player| n.checked_sub(1).filter(|_| player == Left));
/// assert_eq!(Turns(SumOf(number)).children(&(vec![0, 1], Right)).count(), 0);
/// // In the wrong form he plays her other move, and she loses.
/// assert_eq!(SumOf(Turns(number)).children(&vec![(0, Right), (1, Left)]).count(), 1);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Turns<G>(pub G);

/// The same game and the same scores, with the mover written into each position.
#[deny(clippy::missing_trait_methods)]
impl<G: Scored> Scored for Turns<AsPartisan<G>> {
    fn score(&self, (position, _): &Self::Position) -> Score {
        self.0.0.score(position)
    }
}

#[deny(clippy::missing_trait_methods)]
impl<G: Partisan> Game for Turns<G> {
    type Position = (G::Position, Player);

    fn children(&self, (position, mover): &Self::Position) -> impl Iterator<Item = Self::Position> {
        self.0.options(position, *mover).map(|option| (option, mover.opponent()))
    }

    fn ending(&self, (position, mover): &Self::Position) -> Verdict {
        self.0.ending(position, *mover)
    }

    fn representative(&self, (position, mover): Self::Position) -> Self::Position {
        (self.0.representative(position), mover)
    }

    fn known_verdict(&self, (position, mover): &Self::Position) -> Option<Verdict> {
        let by_nimber = self.0.known_nimber(position).map(Nimber::verdict);
        by_nimber.or_else(|| self.0.bounds(position).verdict(*mover))
    }

    fn candidates(
        &self,
        (position, mover): &Self::Position,
    ) -> impl Iterator<Item = Self::Position> {
        self.0.candidates(position, *mover).map(|option| (option, mover.opponent()))
    }

    fn move_name(&self, position: &Self::Position, child: &Self::Position) -> Option<String> {
        self.0.move_name(&position.0, position.1, &child.0)
    }

    fn moves_to(
        &self,
        position: &Self::Position,
        numbering: &Numbering,
        child: &Self::Position,
    ) -> Vec<NamedMove> {
        self.0.moves_to(&position.0, numbering, position.1, &child.0)
    }

    #[inline]
    fn owned_bytes(&self, position: &Self::Position) -> Option<usize> {
        self.0.owned_bytes(&position.0)
    }

    fn has_tested_hooks(&self, position: &Self::Position) -> bool {
        self.0.has_tested_hooks(&position.0)
    }

    #[inline]
    fn packed(&self, (position, mover): &Self::Position) -> Option<u128> {
        Some(self.0.packed(position)?.checked_mul(2)? + *mover as u128)
    }

    #[inline]
    fn unpacked(&self, number: u128) -> Option<Self::Position> {
        Some((self.0.unpacked(number / 2)?, Player::BOTH[number as usize % 2]))
    }

    // The parts share one turn, so they are not independent.
    drop_hooks!(Game: parts);
    // In a sum a player may move twice running, so the value there is not the nimber here.
    drop_hooks!(Game: known_nimber);
    // With a size, the solver prunes its search for a nimber, and so may miss a cycle that is there.
    drop_hooks!(Game: size);
    // A position names its mover.
    drop_hooks!(Game: is_relative_to_mover);
    // A partisan game has no such hooks.
    drop_hooks!(Game: children_differing_by, known_misere_nimber, misere_candidates, possible_parents);
}

/// The same moves, with winning and losing endings exchanged: whoever cannot move wins.
///
/// The hooks that hold only for normal play, such as parts and known nimbers, are dropped.
///
/// ```
/// use lastmove_core::{Game, Misere, Verdict, from_fn};
///
/// let nim_heap = from_fn(|&heap: &u32| 0..heap);
/// assert_eq!(Misere(nim_heap).ending(&0), Verdict::Win);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Misere<G>(pub G);

#[deny(clippy::missing_trait_methods)]
impl<G: Game> Game for Misere<G> {
    type Position = G::Position;

    fn ending(&self, position: &G::Position) -> Verdict {
        self.0.ending(position).for_opponent()
    }

    fn known_verdict(&self, position: &G::Position) -> Option<Verdict> {
        self.0.known_misere_nimber(position).map(MisereNimber::verdict)
    }

    forward_hooks!(Game, self => self.0, only:
        children, representative, move_name, moves_to, has_tested_hooks, is_relative_to_mover,
        owned_bytes, packed, unpacked, possible_parents);

    // Nimbers do not add under misère play.
    drop_hooks!(Game: parts);
    // They go by the nimbers under the other endings.
    drop_hooks!(Game: known_nimber, children_differing_by);
    // Forwarded, it would give `Misere(Misere(game))` the verdicts of `Misere(game)`.
    drop_hooks!(Game: known_misere_nimber, misere_candidates);
    // A move that is best under one ending may be worst under the other.
    drop_hooks!(Game: candidates);
    // Only solvers for normal play ask for a size.
    drop_hooks!(Game: size);
}

#[deny(clippy::missing_trait_methods)]
impl<G: Partisan> Partisan for Misere<G> {
    type Position = G::Position;

    fn ending(&self, position: &G::Position, mover: Player) -> Verdict {
        self.0.ending(position, mover).for_opponent()
    }

    forward_hooks!(Partisan, self => self.0, only:
        options, representative, move_name, moves_to, has_tested_hooks, owned_bytes, packed, unpacked);

    // Values do not add under misère play.
    drop_hooks!(Partisan: parts);
    // They speak of values and winners under the other endings.
    drop_hooks!(Partisan: negative, known_nimber, ordinal_parts, bounds, whole_search);
    // A move that is best under one ending may be worst under the other.
    drop_hooks!(Partisan: candidates);
    // Only solvers for normal play ask for a size.
    drop_hooks!(Partisan: size);
}

/// A [`Partisan`] game with Left and Right exchanged, so that every value is negated.
///
/// ```
/// use lastmove_core::{Negated, Partisan, Player, partisan_from_fn};
///
/// // Left takes one counter, and Right takes two.
/// let game = partisan_from_fn(|&n: &u32, player| n.checked_sub(if player == Player::Left { 1 } else { 2 }));
/// assert!(Negated(game).options(&5, Player::Left).eq([3]));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Negated<G>(pub G);

#[deny(clippy::missing_trait_methods)]
impl<G: Partisan> Partisan for Negated<G> {
    type Position = G::Position;

    fn options(&self, position: &G::Position, player: Player) -> impl Iterator<Item = G::Position> {
        self.0.options(position, player.opponent())
    }

    fn ending(&self, position: &G::Position, mover: Player) -> Verdict {
        self.0.ending(position, mover.opponent())
    }

    fn bounds(&self, position: &G::Position) -> Bounds {
        -self.0.bounds(position)
    }

    fn candidates(
        &self,
        position: &G::Position,
        player: Player,
    ) -> impl Iterator<Item = G::Position> {
        self.0.candidates(position, player.opponent())
    }

    fn move_name(
        &self,
        position: &G::Position,
        player: Player,
        option: &G::Position,
    ) -> Option<String> {
        self.0.move_name(position, player.opponent(), option)
    }

    fn moves_to(
        &self,
        position: &Self::Position,
        numbering: &Numbering,
        player: Player,
        option: &Self::Position,
    ) -> Vec<NamedMove> {
        self.0.moves_to(position, numbering, player.opponent(), option)
    }

    forward_hooks!(Partisan, self => self.0, only:
        parts, representative, negative, size, known_nimber, ordinal_parts, has_tested_hooks, owned_bytes, packed, unpacked);

    // It is for a position that is played alone, and a negative is made to be added to something.
    drop_hooks!(Partisan: whole_search);
}
