//! `dawsons_chess` in an expression.

use lastmove_games::DawsonsChess;

use super::coded;
use crate::{Kind, Ruleset, hunting::Shape};

pub(super) fn ruleset() -> Ruleset {
    Ruleset::new(Kind::Impartial, "dawsons_chess(20)", |text| coded(DawsonsChess, text))
        .with_rules("Remove a counter from a row, with any counters beside it. What is left may be two rows.")
.with_arguments("The rows")
    .hunted(Shape::Heaps)
}
