//! A chase in the open, as at the end of a game of Stratego.

use lastmove_boards::internal::joined;
use lastmove_core::{Game, Player};

use crate::{
    MovesPieces,
    grid::{Adjacency, Board, Cell, Square, Symmetry},
};

/// A piece steps to a square beside it. Left's outrank Right's, and may capture one by stepping on
/// it. A player who cannot move loses.
///
/// It is our own cut-down Stratego, with nothing hidden, on which to try the
/// [`TwoSquareRule`](crate::TwoSquareRule). A position is a [`Board`] and the mover.
///
/// ```
/// use lastmove_games::Chase;
/// use lastmove_graph::{Player, Verdict, label};
///
/// // In a corridor the prey has nowhere to dodge.
/// let start = ("x..o".parse()?, Player::Left);
/// assert_eq!(label(&Chase, &start)?.verdict(&start), Some(Verdict::Win));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Chase;

impl Game for Chase {
    type Position = (Board, Player);

    const HAS_TESTED_HOOKS: bool = true;

    fn children(&self, (board, mover): &(Board, Player)) -> impl Iterator<Item = (Board, Player)> {
        let own = Cell::Piece(*mover);
        let can_enter = move |&to: &Square| {
            board.cell(to) == Cell::Empty
                || board.cell(to) == Cell::Piece(Player::Right) && *mover == Player::Left
        };
        board.squares(own).flat_map(move |from| {
            let steps = Adjacency::Sides
                .directions()
                .iter()
                .map(move |&way| from.step(way))
                .filter(can_enter);
            steps.map(move |to| {
                (board.clone().with(from, Cell::Empty).with(to, own), mover.opponent())
            })
        })
    }

    fn representative(&self, (board, mover): (Board, Player)) -> (Board, Player) {
        (board.least_image(Symmetry::MirrorsAndTurns), mover)
    }

    fn move_name(&self, position: &(Board, Player), child: &(Board, Player)) -> Option<String> {
        Some(joined(self.path(position, child)))
    }
}

impl MovesPieces for Chase {
    type Place = Square;

    fn path(&self, (before, mover): &(Board, Player), (after, _): &(Board, Player)) -> Vec<Square> {
        let own = Cell::Piece(*mover);
        let only_in = |a: &Board, b: &Board| a.squares(own).find(|&square| b.cell(square) != own);
        [only_in(before, after), only_in(after, before)].into_iter().flatten().collect()
    }
}
