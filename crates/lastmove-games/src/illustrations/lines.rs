//! The lines of pieces that end a game.

use std::iter;

use lastmove_core::Player;

use crate::{
    diagram::{Diagram, Mark, Place},
    grid::{Board, Cell, Direction, Square},
};

/// The squares that are in a row, a column or a diagonal of at least `length` pieces of one player.
pub(crate) fn in_lines(board: &Board, length: usize) -> Vec<Square> {
    let directions =
        [(0, 1), (1, 0), (1, 1), (1, -1)].map(|(down, right)| Direction::new(down, right));
    let mut squares = Vec::new();
    for piece in Player::BOTH.map(Cell::Piece) {
        for (first, direction) in
            board.squares(piece).flat_map(|it| directions.map(|way| (it, way)))
        {
            if board.cell(first.step(direction.reversed())) == piece {
                continue;
            }
            let onwards = iter::successors(Some(first), |square| Some(square.step(direction)));
            let run = Vec::from_iter(onwards.take_while(|&square| board.cell(square) == piece));
            if run.len() >= length {
                squares.extend(run);
            }
        }
    }
    squares
}

/// Marks `place` if its `square` is among the `line`.
pub(crate) fn marked(place: Place, square: Square, line: &[Square]) -> Place {
    if line.contains(&square) { place.with_mark(Mark::Line) } else { place }
}

/// A board, with its lines of `length` marked.
pub(super) fn board_with_lines(board: &Board, length: usize) -> Diagram {
    let line = in_lines(board, length);
    Diagram::grid(board.rows(), board.columns(), |square, place| {
        marked(place.with_content(board.cell(square)), square, &line)
    })
}
