//! `atropos` in an expression.

use lastmove_games::{Atropos, AtroposPosition};

use crate::{Kind, Position, Ruleset, arguments::number};

pub(super) fn ruleset() -> Ruleset {
    Ruleset::new(Kind::InTurns, "atropos(4)", |text| {
        Ok(Position::in_turns(Atropos, AtroposPosition::empty(number(text)?)?)
            .with_diagram(Atropos).saved_as::<AtroposPosition>("atropos"))
    })
    .with_rules("Give an open circle one of three colours, beside the circle coloured last if you can. Three touching circles may never show all three colours.")
.with_arguments("The open circles along a side")
    .with_complexity("PSPACE-complete (Burke and Teng)")
}
