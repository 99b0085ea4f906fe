//! `clobber` in an expression.

use lastmove_games::{Clobber, grid::Board};

use crate::{Editor, Kind, Position, Ruleset, arguments::board, hunting::Shape};

pub(super) fn ruleset() -> Ruleset {
    Ruleset::new(Kind::Partisan, "clobber(3x4)", |text| {
        Ok(Position::partisan(
            Clobber,
            board(text, |rows, columns| Board::chequered(rows, columns).ok())?,
        )
        .with_diagram(Clobber)
        .saved_as::<Board>("clobber"))
    })
    .with_rules("Move one of your stones on to an enemy stone beside it, which is removed.")
    .with_editor(Editor::BOARD)
    .with_arguments("A grid; `RxC` is chequered")
    .with_complexity("NP-hard")
    .hunted_by_values(&Clobber, Shape::Boards)
}
