//! Hex, Rex and Adjacent Hex.

mod connections;
mod position;

use lastmove_core::{Game, Verdict, forward_hooks};
pub use position::HexPosition;
use smallvec::SmallVec;

use self::position::{Cells, members};

/// Hex, without the swap rule: colour an empty cell, and win by joining your two sides.
///
/// Left, who is Black and starts, joins the top row to the bottom one. Right joins the first and last
/// columns. A move is named by its cell, and `a1` is an acute corner.
///
/// ```
/// use lastmove_games::{Hex, HexPosition};
/// use lastmove_search::VerdictSolver;
///
/// let board = HexPosition::empty(3, 3)?;
/// let openings = VerdictSolver::new(Hex).winning_moves(&board)?;
/// assert_eq!(board.map_of(&openings), ". . *\n * * *\n  * . .");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Hex;

/// Reverse [`Hex`]: whoever joins their own two sides loses.
///
/// ```
/// use lastmove_games::{HexPosition, Rex};
/// use lastmove_search::{Verdict, verdict};
///
/// // The first player wins on a square board exactly when its side is even.
/// assert_eq!(verdict(&Rex, &HexPosition::empty(2, 2)?)?, Verdict::Win);
/// assert_eq!(verdict(&Rex, &HexPosition::empty(3, 3)?)?, Verdict::Loss);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rex;

/// [`Hex`] in which a stone must go beside the last one played, if that has an empty neighbour.
///
/// ```
/// use lastmove_core::Game;
/// use lastmove_games::{AdjacentHex, HexPosition};
///
/// // A stone in the acute corner leaves only its two neighbours.
/// let board = HexPosition::empty(3, 3)?;
/// let corner = AdjacentHex.children(&board).next().expect("a1 is empty");
/// assert_eq!(AdjacentHex.children(&corner).count(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct AdjacentHex;

/// The cells, in rising order of `rank`.
fn ranked(cells: Cells, rank: impl Fn(u32) -> i32) -> impl Iterator<Item = u32> {
    let mut ranks: SmallVec<[_; 32]> = members(cells).map(|cell| (rank(cell), cell)).collect();
    ranks.sort_unstable();
    ranks.into_iter().map(|(_, cell)| cell)
}

impl Game for Hex {
    type Position = HexPosition;

    const HAS_TESTED_HOOKS: bool = true;

    fn children(&self, position: &HexPosition) -> impl Iterator<Item = HexPosition> {
        members(position.playable()).map(|cell| position.after(cell))
    }

    fn ending(&self, position: &HexPosition) -> Verdict {
        position.verdict_at_end()
    }

    fn representative(&self, position: HexPosition) -> HexPosition {
        position.least_turn()
    }

    /// By virtual connections: chains that a player can complete whatever the opponent does.
    fn known_verdict(&self, position: &HexPosition) -> Option<Verdict> {
        if position.playable() == 0 {
            return Some(position.verdict_at_end());
        }
        if connections::winning_cell(position).is_some() {
            return Some(Verdict::Win);
        }
        (connections::defences(position) == 0).then_some(Verdict::Loss)
    }

    fn candidates(&self, position: &HexPosition) -> impl Iterator<Item = HexPosition> {
        let cells = match position.playable() {
            0 => 0,
            all => Some(connections::defences(position)).filter(|&cells| cells != 0).unwrap_or(all),
        };
        ranked(cells, |cell| position.remoteness(cell)).map(|cell| position.after(cell))
    }

    fn move_name(&self, position: &HexPosition, child: &HexPosition) -> Option<String> {
        position.square_played(child).map(|square| square.to_string())
    }
}

impl Game for Rex {
    type Position = HexPosition;

    const HAS_TESTED_HOOKS: bool = true;

    fn ending(&self, position: &HexPosition) -> Verdict {
        position.verdict_at_end().for_opponent()
    }

    fn candidates(&self, position: &HexPosition) -> impl Iterator<Item = HexPosition> {
        ranked(position.playable(), |cell| -position.remoteness(cell))
            .map(|cell| position.after(cell))
    }

    forward_hooks!(Game, self => Hex, only: children, representative, move_name);
}

impl Game for AdjacentHex {
    type Position = HexPosition;

    const HAS_TESTED_HOOKS: bool = true;

    fn children(&self, position: &HexPosition) -> impl Iterator<Item = HexPosition> {
        members(position.playable_beside_last()).map(|cell| position.after(cell).with_last(cell))
    }

    fn candidates(&self, position: &HexPosition) -> impl Iterator<Item = HexPosition> {
        let rank = |cell| position.after(cell).lead() * 64 + position.remoteness(cell);
        ranked(position.playable_beside_last(), rank)
            .map(|cell| position.after(cell).with_last(cell))
    }

    forward_hooks!(Game, self => Hex, only: ending, representative, move_name);
}
