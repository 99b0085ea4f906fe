//! The L game.

use lastmove_boards::internal::joined;
use lastmove_core::{Game, Player};

use crate::grid::{Adjacency, Board, Cell, Direction, Square, Symmetry};

const OWN: Cell = Cell::Piece(Player::Left);

/// Edward de Bono's L game: put your L tetromino on a different set of free squares, turned or
/// flipped as you like, and then move a neutral piece to any free square if you wish. You lose if
/// your L cannot move.
///
/// A position is a [`Board`] as the mover sees it: their L is Left's, and the neutral pieces are
/// blocked squares. A move is named by the L's squares, and then the neutral piece's move.
///
/// ```
/// use lastmove_core::Game;
/// use lastmove_games::LGame;
///
/// // The L has five places to go. Then either neutral piece may move to one of six squares.
/// assert_eq!(LGame.children(&LGame.start()).count(), 5 * (1 + 2 * 6));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct LGame;

/// Each way to lay an L on the empty squares.
fn placements(board: &Board) -> Vec<[Square; 4]> {
    let ways = Adjacency::Sides.directions();
    let is_across = |a: Direction, b: Direction| a != b && a != b.reversed();
    let shapes = ways.iter().flat_map(|&long| {
        ways.iter().filter(move |&&short| is_across(long, short)).map(move |&short| (long, short))
    });
    let at = |corner: Square| {
        shapes.clone().map(move |(long, short)| {
            [corner.step(short), corner, corner.step(long), corner.step(long).step(long)]
        })
    };
    board
        .squares(Cell::Empty)
        .flat_map(at)
        .filter(|squares| squares.iter().all(|&square| board.cell(square) == Cell::Empty))
        .collect()
}

fn with_all(board: &Board, squares: &[Square], cell: Cell) -> Board {
    squares.iter().fold(board.clone(), |board, &square| board.with(square, cell))
}

fn layings(board: &Board, cell: Cell) -> impl Iterator<Item = Board> + use<> {
    let board = board.clone();
    placements(&board).into_iter().map(move |squares| with_all(&board, &squares, cell))
}

impl LGame {
    /// The usual start, on 4×4.
    pub fn start(&self) -> Board {
        "#xx.|.ox.|.ox.|.oo#".parse().expect("the grid is well formed")
    }

    /// All 18,368 positions on 4×4 with two neutral pieces.
    pub fn positions(&self) -> impl Iterator<Item = Board> + use<> {
        let empty = self.start().map(|_| Cell::Empty);
        layings(&empty, OWN).flat_map(|board| layings(&board, Cell::Piece(Player::Right))).flat_map(
            |board| {
                let free: Vec<_> = board.squares(Cell::Empty).collect();
                let pairs = (0..free.len())
                    .flat_map(|second| (0..second).map(move |first| [first, second]));
                pairs.map(move |pair| {
                    with_all(&board, &pair.map(|index| free[index]), Cell::Blocked)
                })
            },
        )
    }
}

impl Game for LGame {
    type Position = Board;

    const HAS_TESTED_HOOKS: bool = true;

    fn children(&self, board: &Board) -> impl Iterator<Item = Board> {
        let lifted = board.map(|cell| if cell == OWN { Cell::Empty } else { cell });
        layings(&lifted, OWN).filter(move |laid| laid != board).flat_map(|laid| {
            let laid = laid.colours_swapped();
            let moves = laid
                .squares(Cell::Blocked)
                .flat_map(|from| laid.squares(Cell::Empty).map(move |to| (from, to)));
            let moved = moves
                .map(|(from, to)| laid.clone().with(from, Cell::Empty).with(to, Cell::Blocked));
            [laid.clone()].into_iter().chain(moved).collect::<Vec<_>>()
        })
    }

    fn representative(&self, board: Board) -> Board {
        // A grid's least image is cropped, and here a blocked square at the edge is still in play.
        let image = board.least_image(Symmetry::MirrorsAndTurns);
        if image.rows() * image.columns() == board.rows() * board.columns() { image } else { board }
    }

    fn move_name(&self, board: &Board, child: &Board) -> Option<String> {
        let laid = joined(child.squares(Cell::Piece(Player::Right)));
        let only_in = |a: &Board, b: &Board| {
            a.squares(Cell::Blocked).find(|&square| b.cell(square) != Cell::Blocked)
        };
        Some(
            only_in(board, child)
                .zip(only_in(child, board))
                .map_or(laid.clone(), |(from, to)| format!("{laid}/{from}-{to}")),
        )
    }

    fn is_relative_to_mover(&self, _: &Self::Position) -> bool {
        true
    }
}
