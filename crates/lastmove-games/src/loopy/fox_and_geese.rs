//! Fox and Geese.

use lastmove_core::{Partisan, Player};

use crate::grid::{Board, Cell, Direction, Square};

/// The two that lead down the board come first.
const DIAGONALS: [Direction; 4] =
    [Direction::new(1, -1), Direction::new(1, 1), Direction::new(-1, -1), Direction::new(-1, 1)];

/// Fox and Geese: Left moves a goose `x` one square diagonally down, and Right moves a fox `o` one
/// square along any diagonal. The square must be empty. Nothing jumps or captures.
///
/// The fox can move for ever, but the geese cannot, so every position is a stopper.
///
/// ```
/// use lastmove_games::FoxAndGeese;
/// use lastmove_loopy::loopy_value;
///
/// assert_eq!(loopy_value(&FoxAndGeese, &".x.x|....|.o..".parse()?)?.to_string(), "over");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct FoxAndGeese;

impl FoxAndGeese {
    /// The usual start on a draughts board, with four geese along the top. Its value is `2over`.
    pub fn start(&self) -> Board {
        let empty = Board::empty(8, 8).expect("64 squares are within the limit");
        let fox = empty.with(Square::new(7, 4), Cell::Piece(Player::Right));
        [1, 3, 5, 7].into_iter().fold(fox, |board, column| {
            board.with(Square::new(0, column), Cell::Piece(Player::Left))
        })
    }
}

impl Partisan for FoxAndGeese {
    type Position = Board;

    fn options(&self, board: &Board, player: Player) -> impl Iterator<Item = Board> {
        let directions = if player == Player::Left { &DIAGONALS[..2] } else { &DIAGONALS[..] };
        board.squares(Cell::Piece(player)).flat_map(move |from| {
            directions
                .iter()
                .map(move |&direction| from.step(direction))
                .filter(|&to| board.cell(to) == Cell::Empty)
                .map(move |to| board.clone().with(from, Cell::Empty).with(to, Cell::Piece(player)))
        })
    }

    fn move_name(&self, board: &Board, _: Player, option: &Board) -> Option<String> {
        Some(board.name_of_change(option))
    }
}
