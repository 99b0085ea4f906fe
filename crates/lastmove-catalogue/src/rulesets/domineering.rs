//! `domineering` in an expression.

use lastmove_games::{Domineering, grid::Region};

use crate::{Editor, Kind, Position, Ruleset, hunting::Shape};

pub(super) fn ruleset() -> Ruleset {
    Ruleset::new(Kind::Partisan, "domineering(4x5)", |text| {
        Ok(Position::partisan(Domineering, text.parse()?)
            .with_diagram(Domineering)
            .saved_as::<Region>("domineering"))
    })
    .with_rules("Place a domino on two free squares: Left vertically, and Right horizontally.")
    .with_editor(Editor::REGION)
    .with_arguments("A grid. Left plays vertically")
    .hunted_by_values(&Domineering, Shape::PolyominoesNegatedByTurns)
}
