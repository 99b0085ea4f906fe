//! `dawsons_kayles` in an expression.

use lastmove_games::DawsonsKayles;

use super::coded;
use crate::{Editor, Kind, Ruleset, hunting::Shape};

pub(super) fn ruleset() -> Ruleset {
    Ruleset::new(Kind::Impartial, "dawsons_kayles(20)", |text| coded(DawsonsKayles, text))
        .with_rules(
            "Remove two counters that are side by side in a row. What is left may be two rows.",
        )
        .with_editor(Editor::Heaps)
        .with_arguments("The rows")
        .hunted(Shape::Heaps)
}
