//! Nimania.

#[cfg(feature = "serde")]
mod stored;

use std::fmt;

use lastmove_core::{Game, Nimber};
use smallvec::SmallVec;

/// Fraenkel and Nešetřil's Nimania. On turn k, a pile of 1 may be removed, or a larger pile replaced
/// by k + 1 piles that are each one smaller.
///
/// Every play ends, but from a pile of 4 a play can be longer than any search, which then ends in a
/// budget error. In a [`SumOf`](lastmove_core::SumOf) each component counts its own turns, so a sum
/// is not the position with all the piles.
///
/// ```
/// use lastmove_games::{Nimania, NimaniaPosition};
/// use lastmove_impartial::{Nimber, SumOf, grundy};
///
/// let two = NimaniaPosition::new([2]);
/// assert_eq!(grundy(&SumOf(Nimania), &vec![two.clone(), two])?, Nimber::ZERO);
/// assert_ne!(grundy(&Nimania, &NimaniaPosition::new([2, 2]))?, Nimber::ZERO);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Nimania;

/// The piles of a game of [`Nimania`], and the number of the turn. It debugs as `2,1x3;3`.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct NimaniaPosition {
    /// Each size with its count, the smallest first. A count is below the square of the turn, and
    /// the turn rises by one a move, so neither can overflow in any run.
    piles: SmallVec<[(u64, u128); 3]>,
    turn: u64,
}

impl NimaniaPosition {
    /// These piles, before the first turn. Empty piles are left out.
    pub fn new(piles: impl IntoIterator<Item = u64>) -> Self {
        let mut sizes: Vec<u64> = piles.into_iter().filter(|&size| size > 0).collect();
        sizes.sort_unstable();
        let piles = sizes.chunk_by(u64::eq).map(|same| (same[0], same.len() as u128)).collect();
        Self { piles, turn: 1 }
    }

    /// Each size of pile with how many there are, the smallest first.
    pub fn piles(&self) -> impl Iterator<Item = (u64, u128)> {
        self.piles.iter().copied()
    }

    /// The number of the next turn, from 1.
    pub fn turn(&self) -> u64 {
        self.turn
    }

    fn after_move_in(&self, index: usize) -> Self {
        let mut piles = self.piles.clone();
        let turn = self.turn + 1;
        piles[index].1 -= 1;
        match (piles[index].0 - 1, index.checked_sub(1)) {
            (0, _) => {}
            (size, Some(below)) if piles[below].0 == size => piles[below].1 += u128::from(turn),
            (size, _) => piles.insert(index, (size, turn.into())),
        }
        piles.retain(|(_, count)| *count > 0);
        Self { piles, turn }
    }
}

impl Game for Nimania {
    type Position = NimaniaPosition;

    const HAS_TESTED_HOOKS: bool = true;

    fn children(&self, position: &NimaniaPosition) -> impl Iterator<Item = NimaniaPosition> {
        (0..position.piles.len()).map(|index| position.after_move_in(index))
    }

    fn known_nimber(&self, position: &NimaniaPosition) -> Option<Nimber> {
        if let [(1, count)] = position.piles[..] {
            Some(Nimber::new(count as u64 % 2))
        } else {
            None
        }
    }

    /// The size of the pile moved in.
    fn move_name(&self, position: &NimaniaPosition, child: &NimaniaPosition) -> Option<String> {
        let index = self.children(position).position(|found| found == *child)?;
        Some(position.piles[index].0.to_string())
    }
}

impl fmt::Debug for NimaniaPosition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let pile = |&(size, count): &(u64, u128)| {
            if count == 1 { size.to_string() } else { format!("{size}x{count}") }
        };
        write!(
            f,
            "{};{}",
            self.piles.iter().rev().map(pile).collect::<Vec<_>>().join(","),
            self.turn
        )
    }
}
