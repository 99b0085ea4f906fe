//! The conjunctive and selective sums of two partisan games.

use lastmove_core::{
    NamedMove, Numbering, Partisan, Player, Verdict, drop_hooks, solver::owned_bytes_of_partisan,
};

use super::joint_ending;

/// Two games side by side, where a move is made in both. A player who lacks a move in either has none.
///
/// A position is a pair, and a move is named as `1:c3 & 2:a1`. The [module](super) has an example.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[doc(alias = "join")]
pub struct ConjunctiveSum<A, B>(pub A, pub B);

/// Two games side by side, where a move is made in either or in both.
///
/// Positions and names are as in a [`ConjunctiveSum`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[doc(alias = "union")]
pub struct SelectiveSum<A, B>(pub A, pub B);

type Both<A, B> = (<A as Partisan>::Position, <B as Partisan>::Position);

/// Whether a move must be made in a component, or may be made in the other alone.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Duty {
    Must,
    May,
}

/// What a component may become. Where it may stay, that comes first.
fn choices<G: Partisan>(
    game: &G,
    position: &G::Position,
    player: Player,
    duty: Duty,
) -> impl Iterator<Item = G::Position> {
    (duty == Duty::May).then(|| position.clone()).into_iter().chain(game.options(position, player))
}

/// The ending of a component, if `mover` has no move in it.
fn ending_in<G: Partisan>(game: &G, position: &G::Position, mover: Player) -> Option<Verdict> {
    game.options(position, mover).next().is_none().then(|| game.ending(position, mover))
}

/// Joins a name for the move in each component, or `None` for one that has stayed. It is empty if a component
/// names no move.
fn joint_move(numbering: &Numbering, moves: [Option<Vec<NamedMove>>; 2]) -> Vec<NamedMove> {
    let mut names = Vec::new();
    let mut inside = [0, 1].map(|index| numbering.component(index));
    for (index, moves) in moves.iter().enumerate() {
        let Some(moves) = moves else { continue };
        let Some(named) = moves.first() else { return Vec::new() };
        names.push(match named.name() {
            nested if nested.contains('&') => format!("{}:({nested})", index + 1),
            name => format!("{}:{name}", index + 1),
        });
        inside[index] = named.numbering().clone();
    }
    vec![NamedMove::new(names.join(" & "), numbering.with_components(inside))]
}

/// The two sums differ only in their [`Duty`].
macro_rules! partisan_sum {
    ($sum:ident, $duty:expr) => {
        #[deny(clippy::missing_trait_methods)]
        impl<A: Partisan, B: Partisan> Partisan for $sum<A, B> {
            type Position = (A::Position, B::Position);

            fn options(
                &self,
                (a, b): &Both<A, B>,
                player: Player,
            ) -> impl Iterator<Item = Both<A, B>> {
                let seconds = move || choices(&self.1, b, player, $duty);
                // Without this, a long list of firsts would be gone through with no move to show for it.
                let has_second = seconds().next().is_some();
                let firsts = choices(&self.0, a, player, $duty).take_while(move |_| has_second);
                let pairs = firsts.flat_map(move |a| seconds().map(move |b| (a.clone(), b)));
                // It is no move if both stay.
                pairs.skip(($duty == Duty::May).into())
            }

            fn ending(&self, (a, b): &Both<A, B>, mover: Player) -> Verdict {
                joint_ending(
                    ending_in(&self.0, a, mover).into_iter().chain(ending_in(&self.1, b, mover)),
                )
            }

            fn representative(&self, (a, b): Both<A, B>) -> Both<A, B> {
                (self.0.representative(a), self.1.representative(b))
            }

            fn size(&self, (a, b): &Both<A, B>) -> Option<u32> {
                Some(self.0.size(a)?.saturating_add(self.1.size(b)?))
            }

            fn move_name(
                &self,
                from: &Both<A, B>,
                player: Player,
                to: &Both<A, B>,
            ) -> Option<String> {
                Some(self.moves_to(from, &Numbering::default(), player, to).pop()?.name().into())
            }

            fn moves_to(
                &self,
                from: &Both<A, B>,
                numbering: &Numbering,
                player: Player,
                to: &Both<A, B>,
            ) -> Vec<NamedMove> {
                // If neither looks any different, a move has brought one back to itself.
                let in_first = $duty == Duty::Must
                    || from.0 != to.0
                    || from == to && self.0.options(&from.0, player).any(|option| option == to.0);
                let in_second = $duty == Duty::Must || from.1 != to.1 || !in_first;
                let first = || self.0.moves_to(&from.0, &numbering.component(0), player, &to.0);
                let second = || self.1.moves_to(&from.1, &numbering.component(1), player, &to.1);
                joint_move(numbering, [in_first.then(first), in_second.then(second)])
            }

            fn owned_bytes(&self, (a, b): &Both<A, B>) -> Option<usize> {
                Some(owned_bytes_of_partisan(&self.0, a) + owned_bytes_of_partisan(&self.1, b))
            }

            fn has_tested_hooks(&self, (a, b): &Self::Position) -> bool {
                self.0.has_tested_hooks(a) && self.1.has_tested_hooks(b)
            }

            // Their laws speak only of the components' values, and this sum depends on their forms.
            drop_hooks!(Partisan: parts, negative, known_nimber, ordinal_parts, bounds, candidates);
            // They serve only a position that is played alone.
            drop_hooks!(Partisan: packed, unpacked, whole_search);
        }
    };
}

partisan_sum!(ConjunctiveSum, Duty::Must);
partisan_sum!(SelectiveSum, Duty::May);
