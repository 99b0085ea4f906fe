//! Whether a rule must add the mover to a position before it compares it.

use lastmove_core::Game;

use crate::Seat;

/// A rule counts the arrivals at each key for each [`Seat`] apart. Where the mover is not to be added, the seat
/// never changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Movers {
    /// The position names its mover, or the game is impartial and the mover does not count.
    Alike,
    /// The position is stored as the mover sees it.
    Apart,
}

impl Movers {
    pub(crate) fn of<G: Game>(game: &G, position: &G::Position) -> Self {
        if game.is_relative_to_mover(position) { Self::Apart } else { Self::Alike }
    }

    /// The seat that an arrival counts for, one ply from an arrival for `seat`.
    pub(crate) fn next(self, seat: Seat) -> Seat {
        match self {
            Self::Alike => seat,
            Self::Apart => seat.other(),
        }
    }

    /// Each of the `earlier` positions with its seat, if the first seat moves at the one that follows them.
    pub(crate) fn seated<P>(self, earlier: &[P]) -> impl Iterator<Item = (&P, Seat)> {
        let seats = [Seat::First, self.next(Seat::First)];
        earlier
            .iter()
            .enumerate()
            .map(move |(ply, position)| (position, seats[(earlier.len() - ply) % 2]))
    }

    /// How many counts one key may have.
    pub(crate) fn counts_per_key(self) -> u64 {
        match self {
            Self::Alike => 1,
            Self::Apart => 2,
        }
    }
}
