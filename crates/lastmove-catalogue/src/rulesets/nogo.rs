//! `nogo` in an expression.

use lastmove_games::{NoGo, grid::Board};

use crate::{Editor, Kind, Position, Ruleset, hunting::Shape};

pub(super) fn ruleset() -> Ruleset {
    Ruleset::new(Kind::Partisan, "nogo(1x9)", |text| {
        Ok(Position::partisan(NoGo, text.parse()?).with_diagram(NoGo).saved_as::<Board>("nogo"))
    })
    .with_rules("Place a stone on an empty point, so that every group of either colour still touches an empty point.")
.with_editor(Editor::BOARD)
    .with_arguments("A grid")
    .hunted(Shape::Boards)
}
