//! `kayles` in an expression.

use lastmove_games::Kayles;

use super::coded;
use crate::{Editor, Kind, Ruleset, hunting::Shape};

pub(super) fn ruleset() -> Ruleset {
    Ruleset::new(Kind::Impartial, "kayles(5,4)", |text| coded(Kayles, text))
        .with_rules("Knock down one pin of a row, or two side by side.")
        .with_editor(Editor::Heaps)
        .with_arguments("The rows")
        .hunted(Shape::Heaps)
}
