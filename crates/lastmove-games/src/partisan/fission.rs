//! Fission.

use lastmove_core::{Partisan, Player};

use crate::grid::{Adjacency, Board, Cell, Direction, Square, Symmetry};

/// Fission: Left replaces a stone by two, just above and below it, and Right by two, just to its left and
/// right. Both squares must be empty.
///
/// The stones belong to nobody, so their colour does not matter. A move is named by the stone that splits.
///
/// ```
/// use lastmove_games::Fission;
/// use lastmove_partisan::value;
///
/// assert_eq!(value(&Fission, &"...|.x.|x..|...|...".parse()?)?.to_string(), "3*");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Fission;

fn stones(board: &Board) -> impl Iterator<Item = Square> {
    Player::BOTH.into_iter().flat_map(|colour| board.squares(Cell::Piece(colour)))
}

impl Partisan for Fission {
    type Position = Board;

    const HAS_TESTED_HOOKS: bool = true;

    fn options(&self, board: &Board, player: Player) -> impl Iterator<Item = Board> {
        let direction = if player == Player::Left { Direction::UP } else { Direction::LEFT };
        stones(board).filter_map(move |square| {
            let stone = board.cell(square);
            let [near, far] = [direction, direction.reversed()].map(|way| square.step(way));
            (board.cell(near) == Cell::Empty && board.cell(far) == Cell::Empty)
                .then(|| board.clone().with(square, Cell::Empty).with(near, stone).with(far, stone))
        })
    }

    fn parts(&self, board: Board) -> impl Iterator<Item = Board> {
        board.into_components(Adjacency::Sides).filter(|part| stones(part).next().is_some())
    }

    fn representative(&self, board: Board) -> Board {
        board.least_image(Symmetry::Mirrors)
    }

    fn negative(&self, board: &Board) -> Option<Board> {
        Some(board.transposed())
    }

    fn size(&self, board: &Board) -> Option<u32> {
        Some(board.count(Cell::Empty) as u32)
    }

    fn move_name(&self, board: &Board, _: Player, option: &Board) -> Option<String> {
        Some(stones(board).find(|&square| option.cell(square) == Cell::Empty)?.to_string())
    }
}
