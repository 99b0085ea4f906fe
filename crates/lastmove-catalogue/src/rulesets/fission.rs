//! `fission` in an expression.

use lastmove_core::Player;
use lastmove_games::{
    Fission,
    grid::{Board, Cell},
};

use crate::{CatalogueError, Editor, Kind, Position, Ruleset};

pub(super) fn ruleset() -> Ruleset {
    Ruleset::new(Kind::Partisan, "fission(...|.x.|...)", |text| {
        let board: Board = text.parse()?;
        if text.starts_with(|symbol: char| symbol.is_ascii_digit()) {
            return Err(CatalogueError::other(format!("there is no usual start on {text}")));
        }
        if let Some(square) = board.squares(Cell::Piece(Player::Right)).next() {
            let fault = format!("{square} is `o`, but the stones belong to nobody, so each is `x`");
            return Err(CatalogueError::other(fault));
        }
        Ok(Position::boxed_partisan(Fission, board)
            .with_diagram(Fission)
            .saved_as::<Board>("fission"))
    })
    .with_rules(
        "Left replaces a stone by two, just above and below it, and Right by two, just to its left \
         and right. Both squares must be empty.",
    )
    .with_editor(Editor::Grid(&[('.', "Empty"), ('x', "Stone"), ('#', "Hole")]))
    .with_arguments("A grid in which `x` is a stone")
}
