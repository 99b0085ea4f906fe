//! `in_a_row` in an expression.

use lastmove_games::{InARow, grid::Board};

use crate::{
    Editor, Kind, Position, Ruleset,
    arguments::{fields, number},
};

pub(super) fn ruleset() -> Ruleset {
    Ruleset::new(Kind::InTurns, "in_a_row(3x4,3)", |text| {
        let [board, length] =
            fields(text, ',', "the grid and the length of a line, as in `3x4,3`")?;
        let length = number(length)?;
        let game = InARow::new(length)?;
Ok(Position::in_turns(game, board.parse()?).with_diagram(game)
            .saved_as::<Board>(&format!("in_a_row({length})")))
    })
    .with_rules("Mark an empty square, and win with a long enough row, column or diagonal. A full board is a draw.")
.with_editor(Editor::BOARD)
    .with_misere_rules("Mark an empty square, and lose with a long enough row, column or diagonal. A full board is a draw.")
    .with_arguments("A grid, and the length of a winning line")
}
