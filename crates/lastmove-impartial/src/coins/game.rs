//! A coin rule as a game.

use std::collections::BTreeSet;

use lastmove_core::{Game, Nimber, drop_hooks};

use super::CoinRule;

/// A [`CoinRule`] as a [`Game`]. A position is the set of coins that show heads, and each head is a part.
///
/// A move is named by the coins that it turns, as in `2,5`.
///
/// ```
/// use lastmove_impartial::{Game, coins::{CoinGame, Turning}};
///
/// let turning_turtles = CoinGame(Turning::any(1..=2));
/// assert_eq!(turning_turtles.children(&[4].into()).count(), 5);
/// assert_eq!(turning_turtles.move_name(&[4].into(), &[1].into()).as_deref(), Some("2,5"));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct CoinGame<R>(pub R);

#[deny(clippy::missing_trait_methods)]
impl<R: CoinRule> Game for CoinGame<R> {
    type Position = BTreeSet<R::Coin>;

    fn children(&self, heads: &Self::Position) -> impl Iterator<Item = Self::Position> {
        heads.iter().flat_map(move |last| {
            self.0.turns(last).map(move |others| {
                let mut child = heads.clone();
                child.remove(last);
                for coin in others {
                    if !child.remove(&coin) {
                        child.insert(coin);
                    }
                }
                child
            })
        })
    }

    /// Turning a head to tails is as good as adding a second head in its place, since equal games cancel.
    fn parts(&self, heads: Self::Position) -> impl Iterator<Item = Self::Position> {
        heads.into_iter().map(|head| BTreeSet::from([head]))
    }

    fn known_nimber(&self, heads: &Self::Position) -> Option<Nimber> {
        heads.iter().map(|head| self.0.coin_nimber(head)).sum()
    }

    fn move_name(&self, heads: &Self::Position, child: &Self::Position) -> Option<String> {
        let names = heads.symmetric_difference(child).map(|coin| self.0.coin_name(coin));
        Some(names.collect::<Option<Vec<_>>>()?.join(","))
    }

    /// A set takes a node with room for about a dozen coins, however few it holds.
    fn owned_bytes(&self, heads: &Self::Position) -> Option<usize> {
        const NODE_COINS: usize = 12;
        let own = lastmove_core::internal::estimated_bytes(heads);
        Some(own + (heads.len() + NODE_COINS) * size_of::<R::Coin>())
    }

    fn has_tested_hooks(&self, _: &Self::Position) -> bool {
        true
    }

    // A rule has no such hooks.
    drop_hooks!(Game: ending, representative, candidates, size, known_verdict, is_relative_to_mover,
        moves_to, children_differing_by, known_misere_nimber, misere_candidates);
    // There may be any number of coins.
    drop_hooks!(Game: packed, unpacked, possible_parents);
}
