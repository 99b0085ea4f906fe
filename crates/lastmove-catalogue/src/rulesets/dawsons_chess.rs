//! `dawsons_chess` in an expression.

use lastmove_games::DawsonsChess;

use super::coded;
use crate::{Editor, Kind, Ruleset, hunting::Shape};

pub(super) fn ruleset() -> Ruleset {
    Ruleset::new(Kind::Impartial, "dawsons_chess(20)", |text| {
        Ok(coded(DawsonsChess, text)?.with_diagram(DawsonsChess))
    })
    .with_rules(
        "Remove a counter from a row, with any counters beside it. What is left may be two rows.",
    )
    .with_editor(Editor::Heaps)
    .with_arguments("The rows")
    .hunted(Shape::Heaps)
}
