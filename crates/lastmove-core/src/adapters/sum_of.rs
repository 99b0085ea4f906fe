//! The sum of any number of positions from one ruleset.

use either::Either;

use super::{ending_of_sum, size_of_sum};
use crate::{
    Bounds, Game, MisereNimber, NamedMove, Nimber, Numbering, Partisan, Player, Verdict,
    drop_hooks,
    internal::ALLOCATION_BYTES,
    solver::{owned_bytes, owned_bytes_of_partisan},
};

/// Many positions of one game side by side: a move is a move in any one of them.
///
/// A position is a `Vec`, and each component keeps its place in it. Endings are as in
/// [`Sum`](crate::Sum).
///
/// ```
/// use lastmove_core::{Game, SumOf, from_fn};
///
/// let nim = SumOf(from_fn(|&heap: &u32| 0..heap));
/// assert_eq!(nim.children(&vec![1, 2]).collect::<Vec<_>>(), [[0, 2], [1, 0], [1, 1]]);
/// ```
///
/// **To play a sum of partisan games in turns, write `Turns(SumOf(game))`.** `SumOf(Turns(game))` compiles,
/// but gives each component a turn of its own, so that Left loses 1 + 1 moving first. [`Turns`](crate::Turns)
/// shows both.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct SumOf<G>(pub G);

fn moves_in_each<'a, P: Clone, I: Iterator<Item = P>>(
    components: &'a [P],
    moves: impl Fn(&'a P) -> I,
) -> impl Iterator<Item = Vec<P>> {
    components.iter().enumerate().flat_map(move |(index, component)| {
        moves(component).map(move |moved| {
            let mut child = components.to_vec();
            child[index] = moved;
            child
        })
    })
}

fn bytes_of_list<P>(components: &[P], owned: impl Fn(&P) -> usize) -> usize {
    ALLOCATION_BYTES + size_of_val(components) + components.iter().map(owned).sum::<usize>()
}

fn moves_to<P: Eq>(
    sum: &[P],
    numbering: &Numbering,
    child: &[P],
    moves: impl Fn(&P, &Numbering, &P) -> Vec<NamedMove>,
) -> Vec<NamedMove> {
    let changed = sum.iter().zip(child).position(|(from, to)| from != to);
    let in_component = |index: usize| {
        numbering.moves_in_component(index, sum.len(), |inside| {
            moves(&sum[index], inside, &child[index])
        })
    };
    changed.map(in_component).unwrap_or_default()
}

/// The hooks that are the same in both traits. It takes the function that measures a component.
macro_rules! common_hooks {
    ($owned_bytes:ident) => {
        fn parts(&self, sum: Self::Position) -> impl Iterator<Item = Self::Position> {
            sum.into_iter().flat_map(|component| self.0.parts(component)).map(|part| vec![part])
        }

        fn representative(&self, sum: Self::Position) -> Self::Position {
            sum.into_iter().map(|component| self.0.representative(component)).collect()
        }

        fn known_nimber(&self, sum: &Self::Position) -> Option<Nimber> {
            sum.iter().map(|component| self.0.known_nimber(component)).sum()
        }

        fn size(&self, sum: &Self::Position) -> Option<u32> {
            size_of_sum(sum.iter().map(|component| self.0.size(component)))
        }

        #[inline]
        fn owned_bytes(&self, position: &Self::Position) -> Option<usize> {
            Some(bytes_of_list(position, |component| $owned_bytes(&self.0, component)))
        }

        fn has_tested_hooks(&self, position: &Self::Position) -> bool {
            position.iter().all(|component| self.0.has_tested_hooks(component))
        }
    };
}

#[deny(clippy::missing_trait_methods)]
impl<G: Game> Game for SumOf<G> {
    type Position = Vec<G::Position>;

    fn children(&self, sum: &Self::Position) -> impl Iterator<Item = Self::Position> {
        moves_in_each(sum, |component| self.0.children(component))
    }

    fn ending(&self, sum: &Self::Position) -> Verdict {
        ending_of_sum(sum.iter().map(|component| self.0.ending(component)))
    }

    fn children_differing_by(
        &self,
        sum: &Self::Position,
        difference: Nimber,
    ) -> impl Iterator<Item = Self::Position> {
        moves_in_each(sum, move |component| self.0.children_differing_by(component, difference))
    }

    // The next three hooks speak of a game played alone, so they hold only for a lone component.

    fn known_misere_nimber(&self, sum: &Self::Position) -> Option<MisereNimber> {
        if let [only] = &sum[..] { self.0.known_misere_nimber(only) } else { None }
    }

    // Under misère play, a move that loses in one component can win in the sum.
    drop_hooks!(Game: misere_candidates);

    fn known_verdict(&self, sum: &Self::Position) -> Option<Verdict> {
        if let [only] = &sum[..] { self.0.known_verdict(only) } else { None }
    }

    fn candidates(&self, sum: &Self::Position) -> impl Iterator<Item = Self::Position> {
        match sum.len() {
            1 => Either::Left(moves_in_each(sum, |component| self.0.candidates(component))),
            _ => Either::Right(self.children(sum)),
        }
    }

    fn move_name(&self, from: &Self::Position, to: &Self::Position) -> Option<String> {
        Some(self.moves_to(from, &Numbering::default(), to).first()?.name().into())
    }

    fn moves_to(
        &self,
        sum: &Self::Position,
        numbering: &Numbering,
        child: &Self::Position,
    ) -> Vec<NamedMove> {
        moves_to(sum, numbering, child, |from, inside, to| self.0.moves_to(from, inside, to))
    }

    fn is_relative_to_mover(&self, position: &Self::Position) -> bool {
        position.iter().any(|component| self.0.is_relative_to_mover(component))
    }

    common_hooks!(owned_bytes);

    // Each component may need all 128 bits.
    drop_hooks!(Game: packed, unpacked, possible_parents);
}

#[deny(clippy::missing_trait_methods)]
impl<G: Partisan> Partisan for SumOf<G> {
    type Position = Vec<G::Position>;

    fn options(
        &self,
        sum: &Self::Position,
        player: Player,
    ) -> impl Iterator<Item = Self::Position> {
        moves_in_each(sum, move |component| self.0.options(component, player))
    }

    fn ending(&self, sum: &Self::Position, mover: Player) -> Verdict {
        ending_of_sum(sum.iter().map(|component| self.0.ending(component, mover)))
    }

    fn bounds(&self, sum: &Self::Position) -> Bounds {
        sum.iter().map(|component| self.0.bounds(component)).sum()
    }

    fn candidates(
        &self,
        sum: &Self::Position,
        player: Player,
    ) -> impl Iterator<Item = Self::Position> {
        // One component's pruning assumes normal play, which another's endings may spoil.
        match sum.len() {
            1 => Either::Left(moves_in_each(sum, move |component| {
                self.0.candidates(component, player)
            })),
            _ => Either::Right(self.options(sum, player)),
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
        sum: &Self::Position,
        numbering: &Numbering,
        player: Player,
        option: &Self::Position,
    ) -> Vec<NamedMove> {
        moves_to(sum, numbering, option, |from, inside, to| {
            self.0.moves_to(from, inside, player, to)
        })
    }

    fn negative(&self, sum: &Self::Position) -> Option<Self::Position> {
        sum.iter().map(|component| self.0.negative(component)).collect()
    }

    fn ordinal_parts(&self, sum: &Self::Position) -> Option<[Self::Position; 2]> {
        let [only] = &sum[..] else { return None };
        Some(self.0.ordinal_parts(only)?.map(|part| vec![part]))
    }

    common_hooks!(owned_bytes_of_partisan);

    // They serve only a position that is played alone.
    drop_hooks!(Partisan: packed, unpacked, whole_search);
}
