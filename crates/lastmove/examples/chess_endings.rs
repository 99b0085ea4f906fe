//! Labels two chess endings, with the moves from someone else's crate.
//!
//! Run it with `cargo run --release -p lastmove --example chess_endings`.

use cozy_chess::{Board, BoardBuilder, Color, Piece, Square};
use lastmove::{BudgetError, graph::Explorer, prelude::*};

/// Chess with no fifty-move rule, so that the position alone decides what can happen.
struct Chess;

impl Game for Chess {
    type Position = Board;

    fn children(&self, board: &Board) -> impl Iterator<Item = Board> {
        let mut moves = Vec::new();
        board.generate_moves(|of_one_piece| {
            moves.extend(of_one_piece);
            false
        });
        moves.into_iter().map(|chosen| {
            let mut child = board.clone();
            child.play_unchecked(chosen);
            child.set_halfmove_clock(0);
            child.set_fullmove_number(1);
            child
        })
    }

    fn ending(&self, board: &Board) -> Verdict {
        if board.checkers().is_empty() { Verdict::Draw } else { Verdict::Loss }
    }
}

/// Every legal way to place White's king and `piece` and Black's king, with White to move.
fn placements(piece: Piece) -> impl Iterator<Item = Board> {
    let triples = Square::ALL
        .into_iter()
        .flat_map(|a| Square::ALL.into_iter().flat_map(move |b| Square::ALL.map(|c| [a, b, c])));
    triples
        .filter(|[king, other, enemy]| {
            king != other && other != enemy && !cozy_chess::get_king_moves(*king).has(*enemy)
        })
        .filter_map(move |squares| {
            let mut builder = BoardBuilder::empty();
            let men =
                [(Piece::King, Color::White), (piece, Color::White), (Piece::King, Color::Black)];
            squares
                .into_iter()
                .zip(men)
                .for_each(|(square, man)| *builder.square_mut(square) = Some(man));
            builder.build().ok()
        })
}

/// The most moves that White needs to mate, and a position that needs them.
fn longest_mate(piece: Piece) -> Result<Option<(u32, String)>, BudgetError> {
    let labelling = Explorer::new(Chess).label(placements(piece))?;
    let wins = labelling.iter().filter(|(_, label)| label.verdict() == Verdict::Win);
    let longest = wins
        .filter_map(|(board, label)| Some((label.plies()?, board)))
        .max_by_key(|(plies, _)| *plies);
    Ok(longest.map(|(plies, board)| (plies.div_ceil(2), board.to_string())))
}

fn main() -> Result<(), BudgetError> {
    for piece in [Piece::Queen, Piece::Rook] {
        if let Some((moves, position)) = longest_mate(piece)? {
            println!(
                "King and {piece:?} against king: mate in {moves} at most, as from {position}"
            );
        }
    }
    Ok(())
}

#[test]
fn the_longest_mates_are_the_published_ones() {
    assert_eq!(
        [Piece::Queen, Piece::Rook].map(|piece| longest_mate(piece).unwrap().unwrap().0),
        [10, 16]
    );
}
