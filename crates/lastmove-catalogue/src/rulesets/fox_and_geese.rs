//! `fox_and_geese` in an expression.

use lastmove_games::FoxAndGeese;

use crate::{Editor, Kind, Position, Ruleset, arguments::or_usual};

pub(super) fn ruleset() -> Ruleset {
    Ruleset::new(Kind::Partisan, "fox_and_geese(.x.x|....|.o..)", |text| {
        Ok(Position::loopy_partisan(FoxAndGeese, or_usual(text, || FoxAndGeese.start())?).with_diagram(FoxAndGeese))
    })
    .with_rules("Left steps a goose diagonally down the board. Right steps the fox diagonally in any direction. Nothing is captured.")
.with_editor(Editor::BOARD)
    .with_arguments("Nothing, or a grid in which the geese `x` move down. Play can loop")
}
