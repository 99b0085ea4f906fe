//! `breakthrough` in an expression.

use lastmove_core::Player;
use lastmove_games::{Breakthrough, grid::Board};

use crate::{
    Editor, Kind, Position, Ruleset,
    arguments::{choice, size},
};

pub(super) fn ruleset() -> Ruleset {
    Ruleset::new(Kind::InTurns, "breakthrough(5x3)", |text| {
        let (board, mover) = text.split_once(',').unwrap_or((text, "x"));
        let board = match board.trim_start().starts_with(|symbol: char| symbol.is_ascii_digit()) {
            true => size(board).and_then(|[rows, columns]| Ok(Breakthrough::start(rows, columns)?.0))?,
            false => board.parse()?,
        };
        let mover = choice(mover, &[("x", Player::Left), ("o", Player::Right)])?;
        Ok(Position::in_turns(Breakthrough, (board, mover))
            .with_diagram(Breakthrough)
            .saved_as::<(Board, Player)>("breakthrough"))
    })
    .with_rules(
        "Step a pawn one row forward: straight on to an empty square, or diagonally, where it may capture. \
         Whoever reaches the far row wins.",
    )
    .with_editor(Editor::BOARD)
    .with_misere_rules("Step a pawn one row forward: straight on to an empty square, or diagonally, where it may capture. \
         Whoever reaches the far row loses.")
    .with_arguments("The rows and columns, or a grid in which `x` goes up; and if need be the mover: `5x3,o`")
}
