//! `toads_and_frogs` in an expression.

use lastmove_games::{Strip, ToadsAndFrogs};

use crate::{Editor, Kind, Position, Ruleset, hunting::Shape};

pub(super) fn ruleset() -> Ruleset {
    Ruleset::new(Kind::Partisan, "toads_and_frogs(TT..FF)", |text| {
        Ok(Position::partisan(ToadsAndFrogs, text.parse()?).with_diagram(ToadsAndFrogs).saved_as::<Strip>("toads_and_frogs"))
    })
    .with_rules("Left's toads go right, and Right's frogs go left: by a step to an empty square, or a jump over one enemy.")
.with_editor(Editor::STRIP)
    .with_arguments("A strip")
    .hunted_by_values(&ToadsAndFrogs, Shape::Strips)
}
