//! `nimania` in an expression.

use lastmove_games::{Nimania, NimaniaPosition};

use crate::{Editor, Kind, Position, Ruleset, arguments::numbers};

pub(super) fn ruleset() -> Ruleset {
    Ruleset::new(Kind::Impartial, "nimania(3)", |text| {
        Ok(Position::boxed_impartial(Nimania, NimaniaPosition::new(numbers(text)?))
            .with_diagram(Nimania).saved_as::<NimaniaPosition>("nimania"))
    })
    .with_rules("On turn k, remove a pile of 1, or replace a larger pile by k + 1 piles that are each one smaller.")
.with_editor(Editor::Heaps)
    .with_arguments("The piles, before the first turn")
}
