//! `atropos` in an expression.

use lastmove_games::{Atropos, AtroposPosition};

use crate::{Kind, Position, Ruleset, arguments::number};

pub(super) fn ruleset() -> Ruleset {
    Ruleset::new(Kind::InTurns, "atropos(4)", |text| {
        Ok(Position::in_turns(Atropos, AtroposPosition::empty(number(text)?)?)
            .saved_as::<AtroposPosition>("atropos"))
    })
    .with_arguments("The open circles along a side")
    .with_complexity("PSPACE-complete (Burke and Teng)")
}
