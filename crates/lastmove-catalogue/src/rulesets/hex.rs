//! `hex` in an expression.

use lastmove_games::{Hex, HexPosition};

use crate::{Kind, Position, Ruleset};

pub(super) fn ruleset() -> Ruleset {
    Ruleset::new(Kind::InTurns, "hex(4x4)", |text| {
        Ok(Position::in_turns(Hex, text.parse()?).saved_as::<HexPosition>("hex"))
    })
    .with_arguments("A grid, and if need be the mover: `x.|..,o`")
    .with_complexity("PSPACE-complete (Reisch 1981)")
}
