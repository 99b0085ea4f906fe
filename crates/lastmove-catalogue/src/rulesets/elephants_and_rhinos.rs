//! `elephants_and_rhinos` in an expression.

use lastmove_games::{ElephantsAndRhinos, Strip};

use crate::{Editor, Kind, Position, Ruleset, hunting::Shape};

pub(super) fn ruleset() -> Ruleset {
    Ruleset::new(Kind::Partisan, "elephants_and_rhinos(T..F)", |text| {
        // Any other strip takes `E` to be empty.
        let strip = text.replace(['E', 'e'], "T").parse()?;
        Ok(Position::boxed_partisan(ElephantsAndRhinos, strip)
            .with_diagram(ElephantsAndRhinos)
            .saved_as::<Strip>("elephants_and_rhinos"))
    })
    .with_rules("Left's elephants step right and Right's rhinos step left, into an empty square.")
    .with_editor(Editor::STRIP)
    .with_arguments("A strip, in which `E` is an elephant too: `E..R`")
    .hunted(Shape::Strips)
}
