//! `cram` in an expression.

use lastmove_games::{Cram, grid::Region};

use crate::{Editor, Kind, Position, Ruleset, hunting::Shape};

pub(super) fn ruleset() -> Ruleset {
    Ruleset::new(Kind::Impartial, "cram(4x5)", |text| {
        Ok(Position::impartial(Cram, text.parse()?).with_diagram(Cram).saved_as::<Region>("cram"))
    })
    .with_rules("Place a domino on two free squares, either way round.")
    .with_editor(Editor::REGION)
    .with_arguments("A grid")
    .hunted_by_nimbers(Cram, Shape::Polyominoes)
}
