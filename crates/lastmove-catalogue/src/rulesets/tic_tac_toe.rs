//! `tic_tac_toe` in an expression.

use lastmove_games::{InARow, grid::Board};

use crate::{Editor, Kind, Position, Ruleset};

pub(super) fn ruleset() -> Ruleset {
    Ruleset::new(Kind::InTurns, "tic_tac_toe", |text| {
        let board = if text.is_empty() { Board::empty(3, 3)? } else { text.parse()? };
        Ok(Position::in_turns(InARow::TIC_TAC_TOE, board)
            .with_diagram(InARow::TIC_TAC_TOE)
            .saved_as::<Board>("in_a_row(3)"))
    })
    .with_rules("Mark an empty square, and win with three in a line. A full board is a draw.")
    .with_editor(Editor::BOARD)
    .with_misere_rules(
        "Mark an empty square, and lose with three in a line. A full board is a draw.",
    )
    .with_arguments("Nothing, or a grid")
}
