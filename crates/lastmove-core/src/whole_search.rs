//! A game's own shortcuts for a position that is played alone.

use std::{convert::Infallible, iter};

use crate::Player;

/// What [`Partisan::whole_search`](crate::Partisan::whole_search) gives: a compact form of the game, for the one
/// question of who wins a position of type `P` that has nothing added to it, under normal play.
///
/// In a sum a move may be skipped only if another is at least as good in every company. Alone, any move that
/// is known to lose may be skipped, and one that is known to win ends the search.
///
/// Each position with its mover is a number. Several may share one, if they have the same winner.
///
/// ```
/// use lastmove_core::{Partisan, Player, WholeSearch};
///
/// /// Left takes one or two counters from a heap, and Right one or three.
/// struct Heap;
///
/// impl Partisan for Heap {
///     type Position = u32;
///
///     fn options(&self, &heap: &u32, player: Player) -> impl Iterator<Item = u32> {
///         [1, 2 + player as u32].into_iter().filter_map(move |taken| heap.checked_sub(taken))
///     }
///
///     fn whole_search(&self) -> Option<impl WholeSearch<u32>> {
///         Some(Heap)
///     }
/// }
///
/// impl WholeSearch<u32> for Heap {
///     fn number(&self, &heap: &u32, mover: Player) -> Option<u128> {
///         Some(2 * u128::from(heap) + mover as u128)
///     }
///
///     fn position(&self, number: u128) -> Option<(u32, Player)> {
///         Some(((number / 2).try_into().ok()?, Player::BOTH[number as usize % 2]))
///     }
///
///     fn replies(&self, number: u128) -> impl Iterator<Item = u128> {
///         let (heap, mover) = self.position(number).unwrap();
///         let mut options = Vec::from_iter(self.options(&heap, mover));
///         // Taking the last counter wins, so nothing else need be tried.
///         if options.contains(&0) {
///             options = vec![0];
///         }
///         options.into_iter().filter_map(move |option| self.number(&option, mover.opponent()))
///     }
/// }
///
/// assert_eq!(Heap.replies(Heap.number(&2, Player::Left).unwrap()).count(), 1);
/// ```
pub trait WholeSearch<P> {
    /// The number for `position` with `mover` to move, unless it is too large for one. Numbers below 2^56 take
    /// the least room in a table.
    ///
    /// **Law:** by [`replies`](Self::replies), the number is won exactly when `mover` wins the position.
    fn number(&self, position: &P, mover: Player) -> Option<u128>;

    /// Some position with its mover that has this number, so that results can be listed and saved.
    ///
    /// **Law:** it undoes [`number`](Self::number), as far as who wins.
    fn position(&self, number: u128) -> Option<(P, Player)>;

    /// The numbers to try, the most promising first. A number is *won* if one of its replies is not. So a
    /// position that is known to be lost needs none, and one that is known to be won needs only some lost number.
    fn replies(&self, number: u128) -> impl Iterator<Item = u128>;

    /// Whether to search this position whole. The search of sums is far quicker on one that is in pieces, or
    /// soon will be. There is no law: a poor choice only costs time.
    fn suits(&self, position: &P) -> bool {
        let _ = position;
        true
    }
}

/// The type to name for a game that has none, as in `None::<Infallible>`.
impl<P> WholeSearch<P> for Infallible {
    fn number(&self, _: &P, _: Player) -> Option<u128> {
        None
    }

    fn position(&self, _: u128) -> Option<(P, Player)> {
        None
    }

    fn replies(&self, _: u128) -> impl Iterator<Item = u128> {
        iter::empty()
    }
}
