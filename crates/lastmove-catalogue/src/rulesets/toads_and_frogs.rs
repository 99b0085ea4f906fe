//! `toads_and_frogs` in an expression.

use lastmove_games::ToadsAndFrogs;

use crate::{Kind, Position, Ruleset};

pub(super) fn ruleset() -> Ruleset {
    Ruleset::new(Kind::Partisan, "toads_and_frogs(TT..FF)", |text| {
        Ok(Position::partisan(ToadsAndFrogs, text.parse()?))
    })
    .with_arguments("A strip")
}
