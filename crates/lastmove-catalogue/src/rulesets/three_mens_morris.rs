//! `three_mens_morris` in an expression.

use lastmove_games::{MorrisPosition, ThreeMensMorris};

use crate::{Editor, Kind, Position, Ruleset, arguments::or_usual};

pub(super) fn ruleset() -> Ruleset {
    Ruleset::new(Kind::Loopy, "three_mens_morris", |text| {
        Ok(Position::loopy(ThreeMensMorris, or_usual(text, || ThreeMensMorris.start())?)
            .with_packing(ThreeMensMorris).with_diagram(ThreeMensMorris).saved_as::<MorrisPosition>("three_mens_morris"))
    })
    .with_rules("Place three men in turn, and then slide one along a line to an empty point. Three in a line win.")
.with_editor(Editor::Grid(&[('.', "Empty"), ('x', "Left"), ('o', "Right")]))
    .with_misere_rules("Place three men in turn, and then slide one along a line to an empty point. Three in a line lose.")
    .with_arguments("Nothing, or a grid in which `x` is the mover's")
}
