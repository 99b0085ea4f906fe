//! `hex` in an expression.

use lastmove_games::{Hex, HexPosition};

use crate::{Editor, Kind, Position, Ruleset};

pub(super) fn ruleset() -> Ruleset {
    Ruleset::new(Kind::InTurns, "hex(4x4)", |text| {
        Ok(Position::in_turns(Hex, text.parse()?).with_diagram(Hex).saved_as::<HexPosition>("hex"))
    })
    .with_rules("Take an empty cell. Left wins by joining the top to the bottom, and Right by joining the other two sides.")
.with_editor(Editor::Grid(&[('.', "Empty"), ('x', "Left"), ('o', "Right")]))
    .with_misere_rules("Take an empty cell. Left loses by joining the top to the bottom, and Right by joining the other two sides.")
    .with_arguments("A grid, and if need be the mover: `x.|..,o`")
    .with_complexity("PSPACE-complete (Reisch 1981)")
}
