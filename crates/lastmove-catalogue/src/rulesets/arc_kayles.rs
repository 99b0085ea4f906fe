//! `arc_kayles` in an expression.

use lastmove_games::{ArcKayles, Network};

use crate::{Kind, Position, Ruleset, arguments::network};

pub(super) fn ruleset() -> Ruleset {
    Ruleset::new(Kind::Impartial, "arc_kayles(petersen 5,2)", |text| {
        Ok(Position::boxed_impartial(ArcKayles, network(text)?)
            .with_diagram(ArcKayles)
            .saved_as::<Network>("arc_kayles"))
    })
    .with_rules("Choose an edge, and remove both its ends with all their edges.")
    .with_arguments("A graph")
}
