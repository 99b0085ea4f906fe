//! Clobber.

mod alone;

use lastmove_core::{Partisan, Player, WholeSearch};

use crate::grid::{Adjacency, Board, Cell, Symmetry};

/// Clobber: move a stone onto an enemy stone beside it, which is removed.
///
/// The usual start is [`Board::chequered`].
///
/// ```
/// use lastmove_games::Clobber;
/// use lastmove_partisan::value;
///
/// // Left can take the last enemy stone. Right can take one, and then be taken.
/// assert_eq!(value(&Clobber, &"xxo".parse()?)?.to_string(), "^");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Clobber;

/// No stone ever moves to an empty square.
fn stones_only(board: &Board) -> Board {
    board.map(|cell| if cell == Cell::Empty { Cell::Blocked } else { cell })
}

impl Partisan for Clobber {
    type Position = Board;

    const HAS_TESTED_HOOKS: bool = true;

    fn options(&self, board: &Board, player: Player) -> impl Iterator<Item = Board> {
        board.squares(Cell::Piece(player)).flat_map(move |from| {
            let beside =
                Adjacency::Sides.directions().iter().map(move |&direction| from.step(direction));
            let enemies =
                beside.filter(move |&to| board.cell(to) == Cell::Piece(player.opponent()));
            enemies
                .map(move |to| board.clone().with(from, Cell::Empty).with(to, Cell::Piece(player)))
        })
    }

    fn parts(&self, board: Board) -> impl Iterator<Item = Board> {
        stones_only(&board).into_components(Adjacency::Sides).filter(Board::has_both_colours)
    }

    fn representative(&self, board: Board) -> Board {
        stones_only(&board).least_image(Symmetry::MirrorsAndTurns)
    }

    fn negative(&self, board: &Board) -> Option<Board> {
        Some(board.colours_swapped())
    }

    fn whole_search(&self) -> Option<impl WholeSearch<Board>> {
        Some(alone::Alone)
    }

    fn size(&self, board: &Board) -> Option<u32> {
        Some(Player::BOTH.into_iter().map(|player| board.count(Cell::Piece(player)) as u32).sum())
    }

    fn move_name(&self, board: &Board, _: Player, option: &Board) -> Option<String> {
        Some(board.name_of_change(option))
    }
}
