//! `rex` in an expression.

use lastmove_games::{HexPosition, Rex};

use crate::{Editor, Kind, Position, Ruleset};

pub(super) fn ruleset() -> Ruleset {
    Ruleset::new(Kind::InTurns, "rex(3x3)", |text| {
        Ok(Position::in_turns(Rex, text.parse()?).with_diagram(Rex).saved_as::<HexPosition>("rex"))
    })
    .with_rules("Hex in reverse: whoever joins their own two sides loses.")
    .with_editor(Editor::Grid(&[('.', "Empty"), ('x', "Left"), ('o', "Right")]))
    .with_misere_rules("Rex in reverse, which is Hex: whoever joins their own two sides wins.")
    .with_arguments("A grid, and if need be the mover: `x.|..,o`")
}
