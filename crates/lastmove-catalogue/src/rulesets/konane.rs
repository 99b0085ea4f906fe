//! `konane` in an expression.

use lastmove_games::{Konane, grid::Board};

use crate::{Editor, Kind, Position, Ruleset, arguments::board, hunting::Shape};

pub(super) fn ruleset() -> Ruleset {
    Ruleset::new(Kind::Partisan, "konane(xo.o.)", |text| {
        Ok(Position::partisan(Konane, board(text, |_, _| None)?).with_diagram(Konane).saved_as::<Board>("konane"))
    })
    .with_rules("Jump a stone over an enemy stone beside it, which is removed. It may go on jumping in the same direction.")
.with_editor(Editor::BOARD)
    .with_arguments("A grid")
    .with_complexity("PSPACE-complete (Hearn 2009)")
    .hunted(Shape::Boards)
}
