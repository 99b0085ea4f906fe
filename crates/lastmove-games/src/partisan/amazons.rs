//! Amazons.

use std::iter;

use either::Either;
use lastmove_boards::internal::SmallBoard;
use lastmove_core::{Partisan, Player};

use crate::grid::{Adjacency, Board, Cell, Square, Symmetry};

/// Amazons: move an amazon as a chess queen, then shoot from there in the same way. The square that
/// is hit is blocked for good.
///
/// ```
/// use lastmove_games::Amazons;
/// use lastmove_partisan::value;
///
/// // A lone amazon with three empty squares has three moves to spare.
/// assert_eq!(value(&Amazons, &"x...".parse()?)?.to_string(), "3");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Amazons;

/// The empty squares that a queen on `from` sees.
#[inline]
fn queen_moves(board: Board, from: Square) -> impl Iterator<Item = Square> {
    let mut directions = Adjacency::SidesAndCorners.directions();
    let mut last = from;
    iter::from_fn(move || {
        loop {
            last = last.step(*directions.first()?);
            if board.cell(last) == Cell::Empty {
                return Some(last);
            }
            (last, directions) = (from, &directions[1..]);
        }
    })
}

/// The options on a board of any size.
fn options_by_squares(board: &Board, amazon: Cell) -> impl Iterator<Item = Board> {
    board.squares(amazon).flat_map(move |from| {
        queen_moves(board.clone(), from).flat_map(move |to| {
            let moved = board.clone().with(from, Cell::Empty).with(to, amazon);
            queen_moves(moved.clone(), to).map(move |hit| moved.clone().with(hit, Cell::Blocked))
        })
    })
}

/// The options on a bitboard. Each set of squares holds the choices that are still to come.
#[inline]
fn options_by_bits(board: SmallBoard, amazon: Cell) -> impl Iterator<Item = Board> {
    let take_first = |squares: &mut u64| {
        let first = *squares & squares.wrapping_neg();
        *squares ^= first;
        (first != 0).then_some(first)
    };
    let mut amazons = board.bits(amazon);
    let (mut lifted, mut stops) = (board, 0);
    let (mut moved, mut targets) = (board, 0);
    iter::from_fn(move || {
        loop {
            if let Some(hit) = take_first(&mut targets) {
                return Some(moved.with(hit, Cell::Blocked).into());
            }
            if let Some(to) = take_first(&mut stops) {
                moved = lifted.with(to, amazon);
                targets = moved.queen_moves(to);
            } else {
                let from = take_first(&mut amazons)?;
                lifted = board.with(from, Cell::Empty);
                stops = board.queen_moves(from);
            }
        }
    })
}

/// Whether someone can move in a connected area.
#[inline(always)]
fn has_moves(area: &Board) -> bool {
    area.has(Cell::Empty) && Player::BOTH.into_iter().any(|player| area.has(Cell::Piece(player)))
}

impl Partisan for Amazons {
    type Position = Board;

    const HAS_TESTED_HOOKS: bool = true;

    #[inline]
    fn options(&self, board: &Board, player: Player) -> impl Iterator<Item = Board> {
        match board.small() {
            Some(small) => Either::Left(options_by_bits(small, Cell::Piece(player))),
            None => Either::Right(options_by_squares(board, Cell::Piece(player))),
        }
    }

    #[inline(always)]
    fn parts(&self, board: Board) -> impl Iterator<Item = Board> {
        const ADJACENCY: Adjacency = Adjacency::SidesAndCorners;
        match board.small() {
            Some(mut rest) => Either::Left(iter::from_fn(move || {
                loop {
                    let area = rest.take_component(ADJACENCY)?.into();
                    if has_moves(&area) {
                        return Some(area);
                    }
                }
            })),
            None => Either::Right(board.into_components(ADJACENCY).filter(has_moves)),
        }
    }

    #[inline(always)]
    fn representative(&self, board: Board) -> Board {
        board.least_image(Symmetry::MirrorsAndTurns)
    }

    #[inline]
    fn negative(&self, board: &Board) -> Option<Board> {
        Some(board.colours_swapped())
    }

    fn size(&self, board: &Board) -> Option<u32> {
        Some(board.count(Cell::Empty) as u32)
    }

    /// Where the amazon starts, where it stops, and what it shoots, as in `a1-a3/c3`.
    fn move_name(&self, board: &Board, _: Player, option: &Board) -> Option<String> {
        let is_amazon = |cell| matches!(cell, Cell::Piece(_));
        let amazons =
            Player::BOTH.into_iter().flat_map(|player| board.squares(Cell::Piece(player)));
        let from = amazons.into_iter().find(|&square| !is_amazon(option.cell(square)))?;
        let to = board.squares(Cell::Empty).find(|&square| is_amazon(option.cell(square)))?;
        let hit =
            option.squares(Cell::Blocked).find(|&square| board.cell(square) != Cell::Blocked)?;
        Some(format!("{from}-{to}/{hit}"))
    }
}
