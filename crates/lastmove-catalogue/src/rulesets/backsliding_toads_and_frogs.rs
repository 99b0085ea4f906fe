//! `backsliding_toads_and_frogs` in an expression.

use lastmove_games::BackslidingToadsAndFrogs;

use crate::{Editor, Kind, Position, Ruleset};

pub(super) fn ruleset() -> Ruleset {
    Ruleset::new(Kind::Partisan, "backsliding_toads_and_frogs(T.F)", |text| {
        Ok(Position::loopy_partisan(BackslidingToadsAndFrogs, text.parse()?)
            .with_diagram(BackslidingToadsAndFrogs))
    })
    .with_rules("Toads and Frogs, in which a piece may also step backwards to an empty square.")
    .with_editor(Editor::STRIP)
    .with_arguments("A strip. Play can loop")
}
