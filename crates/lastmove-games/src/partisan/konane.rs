//! Kōnane.

use std::iter;

use lastmove_core::{Partisan, Player};

use crate::grid::{Adjacency, Board, Cell, Symmetry};

/// Kōnane: jump a stone along a row or column over an enemy stone beside it, which is removed, to
/// the empty square behind. The stone may go on jumping in the same direction, or stop.
///
/// Play starts from any board; the opening removal of two stones is not a move here.
///
/// ```
/// use lastmove_games::Konane;
/// use lastmove_partisan::value;
///
/// // Left can jump once or twice, and Right has nowhere to land.
/// assert_eq!(value(&Konane, &"xo.o.".parse()?)?.to_string(), "1");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Konane;

impl Partisan for Konane {
    type Position = Board;

    const HAS_TESTED_HOOKS: bool = true;

    fn options(&self, board: &Board, player: Player) -> impl Iterator<Item = Board> {
        let own = Cell::Piece(player);
        let enemy = Cell::Piece(player.opponent());
        board.squares(own).flat_map(move |start| {
            Adjacency::Sides.directions().iter().flat_map(move |&direction| {
                let jumps = iter::successors(Some((board.clone(), start)), move |(board, from)| {
                    let over = from.step(direction);
                    let to = from.step(direction).step(direction);
                    let can_jump = board.cell(over) == enemy && board.cell(to) == Cell::Empty;
                    can_jump.then(|| {
                        (
                            board
                                .clone()
                                .with(*from, Cell::Empty)
                                .with(over, Cell::Empty)
                                .with(to, own),
                            to,
                        )
                    })
                });
                jumps.skip(1).map(|(board, _)| board)
            })
        })
    }

    fn parts(&self, board: Board) -> impl Iterator<Item = Board> {
        without_unreachable_squares(&board)
            .into_components(Adjacency::Sides)
            .filter(Board::has_both_colours)
    }

    fn representative(&self, board: Board) -> Board {
        board.least_image(Symmetry::MirrorsAndTurns)
    }

    fn negative(&self, board: &Board) -> Option<Board> {
        Some(board.colours_swapped())
    }

    /// The squares emptied, and then the one landed on.
    fn move_name(&self, board: &Board, _: Player, option: &Board) -> Option<String> {
        Some(board.name_of_change(option))
    }
}

/// Blocks the empty squares that no stone could reach even if jumped stones stayed where they were.
/// Stones that look apart may still meet, so gaps alone do not separate parts.
fn without_unreachable_squares(board: &Board) -> Board {
    // On each player's map, their piece marks every square that they might come to occupy.
    let mut maps = [board.clone(), board.clone()];
    let mut pending: Vec<_> = Player::BOTH
        .into_iter()
        .flat_map(|player| board.squares(Cell::Piece(player)).map(move |square| (player, square)))
        .collect();
    while let Some((player, square)) = pending.pop() {
        for &direction in Adjacency::Sides.directions() {
            let near = square.step(direction);
            let enemy = player.opponent();
            if maps[enemy as usize].cell(near) != Cell::Piece(enemy) {
                continue;
            }
            for (jumper, to) in
                [(player, near.step(direction)), (enemy, square.step(direction.reversed()))]
            {
                let map = &mut maps[jumper as usize];
                if ![Cell::Blocked, Cell::Piece(jumper)].contains(&map.cell(to)) {
                    *map = map.clone().with(to, Cell::Piece(jumper));
                    pending.push((jumper, to));
                }
            }
        }
    }
    let unreachable =
        maps[0].squares(Cell::Empty).filter(|&square| maps[1].cell(square) == Cell::Empty);
    unreachable.fold(board.clone(), |board, square| board.with(square, Cell::Blocked))
}
