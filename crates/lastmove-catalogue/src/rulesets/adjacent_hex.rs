//! `adjacent_hex` in an expression.

use lastmove_games::{AdjacentHex, HexPosition};

use crate::{Editor, Kind, Position, Ruleset};

pub(super) fn ruleset() -> Ruleset {
    Ruleset::new(Kind::InTurns, "adjacent_hex(4x4)", |text| {
        Ok(Position::in_turns(AdjacentHex, text.parse()?)
            .with_diagram(AdjacentHex)
            .saved_as::<HexPosition>("adjacent_hex"))
    })
    .with_rules(
        "Hex, in which each move must touch the opponent's last one, if an empty cell does.",
    )
    .with_editor(Editor::Grid(&[('.', "Empty"), ('x', "Left"), ('o', "Right")]))
    .with_misere_rules("Each move must touch the opponent's last one, if an empty cell does. Whoever joins their own two sides loses.")
    .with_arguments("A grid, and if need be the mover and the last cell: `x.|..,o,a1`")
}
