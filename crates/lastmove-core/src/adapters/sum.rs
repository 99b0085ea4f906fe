//! The sum of positions from two rulesets.

use either::Either;

use super::{ending_of_sum, size_of_sum};
use crate::{
    Bounds, Game, MisereNimber, NamedMove, Nimber, Numbering, Partisan, Player, Verdict,
    drop_hooks,
    solver::{owned_bytes, owned_bytes_of_partisan},
};

/// Two games side by side: a move is a move in either one. Its positions are [`Pair`]s.
///
/// It is a [`Game`] if both are, and [`Partisan`] if both are; wrap one in
/// [`AsPartisan`](crate::AsPartisan) to mix the kinds. A player with no move in either loses,
/// unless a component has another ending; then the first such ending holds.
///
/// Turns in one component need not alternate, so a game whose position says whose turn it is does
/// not belong in a sum.
///
/// ```
/// use lastmove_core::{Game, Pair, Sum, from_fn};
///
/// let nim_heap = from_fn(|&heap: &u32| 0..heap);
/// let children = Vec::from_iter(Sum(nim_heap, nim_heap).children(&Pair::Both(1, 1)));
/// assert_eq!(children, [Pair::Both(0, 1), Pair::Both(1, 0)]);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Sum<A, B>(pub A, pub B);

/// A position of a [`Sum`]. Start from `Both`, whose children are all `Both`; the other two are
/// its parts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Pair<A, B> {
    /// A position of each game.
    Both(A, B),
    /// A position of the first game alone.
    First(A),
    /// A position of the second game alone.
    Second(B),
}

impl<A, B> From<(A, B)> for Pair<A, B> {
    fn from((first, second): (A, B)) -> Self {
        Self::Both(first, second)
    }
}

impl<A: Clone, B: Clone> Pair<A, B> {
    /// The position of the first game, if it is present.
    pub fn first(&self) -> Option<&A> {
        match self {
            Self::Both(first, _) | Self::First(first) => Some(first),
            Self::Second(_) => None,
        }
    }

    /// The position of the second game, if it is present.
    pub fn second(&self) -> Option<&B> {
        match self {
            Self::Both(_, second) | Self::Second(second) => Some(second),
            Self::First(_) => None,
        }
    }

    fn moves<'a, I: Iterator<Item = A>, J: Iterator<Item = B>>(
        &'a self,
        in_first: impl Fn(&'a A) -> I,
        in_second: impl Fn(&'a B) -> J,
    ) -> impl Iterator<Item = Self> {
        let firsts = self.first().into_iter().flat_map(in_first).map(|first| match self.second() {
            Some(second) => Self::Both(first, second.clone()),
            None => Self::First(first),
        });
        let seconds =
            self.second().into_iter().flat_map(in_second).map(|second| match self.first() {
                Some(first) => Self::Both(first.clone(), second),
                None => Self::Second(second),
            });
        firsts.chain(seconds)
    }

    fn parts<I: Iterator<Item = A>, J: Iterator<Item = B>>(
        self,
        of_first: impl Fn(A) -> I,
        of_second: impl Fn(B) -> J,
    ) -> impl Iterator<Item = Self> {
        let (first, second) = match self {
            Self::Both(first, second) => (Some(first), Some(second)),
            Self::First(first) => (Some(first), None),
            Self::Second(second) => (None, Some(second)),
        };
        let firsts = first.into_iter().flat_map(of_first).map(Self::First);
        firsts.chain(second.into_iter().flat_map(of_second).map(Self::Second))
    }

    fn map(self, on_first: impl Fn(A) -> A, on_second: impl Fn(B) -> B) -> Self {
        match self {
            Self::Both(first, second) => Self::Both(on_first(first), on_second(second)),
            Self::First(first) => Self::First(on_first(first)),
            Self::Second(second) => Self::Second(on_second(second)),
        }
    }

    fn moves_to(
        &self,
        numbering: &Numbering,
        child: &Self,
        in_first: impl Fn(&A, &Numbering, &A) -> Vec<NamedMove>,
        in_second: impl Fn(&B, &Numbering, &B) -> Vec<NamedMove>,
    ) -> Vec<NamedMove>
    where
        A: Eq,
        B: Eq,
    {
        match (self.first().zip(child.first()), self.second().zip(child.second())) {
            (Some((from, to)), _) if from != to => {
                numbering.moves_in_component(0, 2, |inside| in_first(from, inside, to))
            }
            (_, Some((from, to))) if from != to => {
                numbering.moves_in_component(1, 2, |inside| in_second(from, inside, to))
            }
            _ => Vec::new(),
        }
    }

    fn each<T>(
        &self,
        of_first: impl Fn(&A) -> T,
        of_second: impl Fn(&B) -> T,
    ) -> impl Iterator<Item = T> {
        self.first().map(of_first).into_iter().chain(self.second().map(of_second))
    }
}

/// The hooks that are the same in both traits. It takes the function that measures a component.
macro_rules! common_hooks {
    ($owned_bytes:ident) => {
        fn parts(&self, pair: Self::Position) -> impl Iterator<Item = Self::Position> {
            pair.parts(|a| self.0.parts(a), |b| self.1.parts(b))
        }

        fn representative(&self, pair: Self::Position) -> Self::Position {
            pair.map(|a| self.0.representative(a), |b| self.1.representative(b))
        }

        fn known_nimber(&self, pair: &Self::Position) -> Option<Nimber> {
            pair.each(|a| self.0.known_nimber(a), |b| self.1.known_nimber(b)).sum()
        }

        fn size(&self, pair: &Self::Position) -> Option<u32> {
            size_of_sum(pair.each(|a| self.0.size(a), |b| self.1.size(b)))
        }

        #[inline]
        fn owned_bytes(&self, position: &Self::Position) -> Option<usize> {
            Some(position.each(|a| $owned_bytes(&self.0, a), |b| $owned_bytes(&self.1, b)).sum())
        }

        fn has_tested_hooks(&self, position: &Self::Position) -> bool {
            position
                .each(|a| self.0.has_tested_hooks(a), |b| self.1.has_tested_hooks(b))
                .all(|holds| holds)
        }
    };
}

#[deny(clippy::missing_trait_methods)]
impl<A: Game, B: Game> Game for Sum<A, B> {
    type Position = Pair<A::Position, B::Position>;

    fn children(&self, pair: &Self::Position) -> impl Iterator<Item = Self::Position> {
        pair.moves(|a| self.0.children(a), |b| self.1.children(b))
    }

    fn ending(&self, pair: &Self::Position) -> Verdict {
        ending_of_sum(pair.each(|a| self.0.ending(a), |b| self.1.ending(b)))
    }

    fn children_differing_by(
        &self,
        pair: &Self::Position,
        difference: Nimber,
    ) -> impl Iterator<Item = Self::Position> {
        pair.moves(
            move |a| self.0.children_differing_by(a, difference),
            move |b| self.1.children_differing_by(b, difference),
        )
    }

    fn move_name(&self, from: &Self::Position, to: &Self::Position) -> Option<String> {
        Some(self.moves_to(from, &Numbering::default(), to).first()?.name().into())
    }

    fn moves_to(
        &self,
        pair: &Self::Position,
        numbering: &Numbering,
        child: &Self::Position,
    ) -> Vec<NamedMove> {
        pair.moves_to(
            numbering,
            child,
            |a, inside, to| self.0.moves_to(a, inside, to),
            |b, inside, to| self.1.moves_to(b, inside, to),
        )
    }

    // The next three hooks speak of a game played alone, so they hold only for a lone component.

    fn known_misere_nimber(&self, pair: &Self::Position) -> Option<MisereNimber> {
        match pair {
            Pair::Both(..) => None,
            Pair::First(a) => self.0.known_misere_nimber(a),
            Pair::Second(b) => self.1.known_misere_nimber(b),
        }
    }

    // Under misère play, a move that loses in one component can win in the sum.
    drop_hooks!(Game: misere_candidates);

    fn known_verdict(&self, pair: &Self::Position) -> Option<Verdict> {
        match pair {
            Pair::Both(..) => None,
            Pair::First(a) => self.0.known_verdict(a),
            Pair::Second(b) => self.1.known_verdict(b),
        }
    }

    fn candidates(&self, pair: &Self::Position) -> impl Iterator<Item = Self::Position> {
        match pair {
            Pair::Both(..) => Either::Left(self.children(pair)),
            _ => Either::Right(pair.moves(|a| self.0.candidates(a), |b| self.1.candidates(b))),
        }
    }

    fn is_relative_to_mover(&self, position: &Self::Position) -> bool {
        position
            .each(|a| self.0.is_relative_to_mover(a), |b| self.1.is_relative_to_mover(b))
            .any(|holds| holds)
    }

    common_hooks!(owned_bytes);

    // Each component may need all 128 bits.
    drop_hooks!(Game: packed, unpacked, possible_parents);
}

#[deny(clippy::missing_trait_methods)]
impl<A: Partisan, B: Partisan> Partisan for Sum<A, B> {
    type Position = Pair<A::Position, B::Position>;

    fn options(
        &self,
        pair: &Self::Position,
        player: Player,
    ) -> impl Iterator<Item = Self::Position> {
        pair.moves(move |a| self.0.options(a, player), move |b| self.1.options(b, player))
    }

    fn ending(&self, pair: &Self::Position, mover: Player) -> Verdict {
        ending_of_sum(pair.each(|a| self.0.ending(a, mover), |b| self.1.ending(b, mover)))
    }

    fn bounds(&self, pair: &Self::Position) -> Bounds {
        pair.each(|a| self.0.bounds(a), |b| self.1.bounds(b)).sum()
    }

    fn candidates(
        &self,
        pair: &Self::Position,
        player: Player,
    ) -> impl Iterator<Item = Self::Position> {
        // One game's pruning assumes normal play, which the other's endings may spoil.
        match pair {
            Pair::Both(..) => Either::Left(self.options(pair, player)),
            _ => Either::Right(pair.moves(
                move |a| self.0.candidates(a, player),
                move |b| self.1.candidates(b, player),
            )),
        }
    }

    fn move_name(
        &self,
        from: &Self::Position,
        player: Player,
        to: &Self::Position,
    ) -> Option<String> {
        Some(self.moves_to(from, &Numbering::default(), player, to).first()?.name().into())
    }

    fn moves_to(
        &self,
        pair: &Self::Position,
        numbering: &Numbering,
        player: Player,
        option: &Self::Position,
    ) -> Vec<NamedMove> {
        pair.moves_to(
            numbering,
            option,
            |a, inside, to| self.0.moves_to(a, inside, player, to),
            |b, inside, to| self.1.moves_to(b, inside, player, to),
        )
    }

    fn negative(&self, pair: &Self::Position) -> Option<Self::Position> {
        Some(match pair {
            Pair::Both(a, b) => Pair::Both(self.0.negative(a)?, self.1.negative(b)?),
            Pair::First(a) => Pair::First(self.0.negative(a)?),
            Pair::Second(b) => Pair::Second(self.1.negative(b)?),
        })
    }

    fn ordinal_parts(&self, pair: &Self::Position) -> Option<[Self::Position; 2]> {
        match pair {
            Pair::First(a) => Some(self.0.ordinal_parts(a)?.map(Pair::First)),
            Pair::Second(b) => Some(self.1.ordinal_parts(b)?.map(Pair::Second)),
            _ => None,
        }
    }

    common_hooks!(owned_bytes_of_partisan);

    // They serve only a position that is played alone.
    drop_hooks!(Partisan: packed, unpacked, whole_search);
}
