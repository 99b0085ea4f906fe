//! `adjacent_hex` in an expression.

use lastmove_games::{AdjacentHex, HexPosition};

use crate::{Kind, Position, Ruleset};

pub(super) fn ruleset() -> Ruleset {
    Ruleset::new(Kind::InTurns, "adjacent_hex(4x4)", |text| {
        Ok(Position::in_turns(AdjacentHex, text.parse()?)
            .with_diagram(AdjacentHex)
            .saved_as::<HexPosition>("adjacent_hex"))
    })
    .with_rules(
        "Hex, in which each move must touch the opponent's last one, if an empty cell does.",
    )
    .with_arguments("A grid, and if need be the mover and the last cell: `x.|..,o,a1`")
}
