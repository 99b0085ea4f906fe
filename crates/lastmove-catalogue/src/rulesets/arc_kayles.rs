//! `arc_kayles` in an expression.

use lastmove_games::{ArcKayles, Network};

use crate::{Editor, Kind, Position, Ruleset, arguments::named_network, hunting::Shape};

pub(super) fn ruleset() -> Ruleset {
    Ruleset::new_within(Kind::Impartial, "arc_kayles(petersen 5,2)", |text, catalogue, _| {
        let (graph, names) = named_network(text, catalogue)?;
        Ok(Position::boxed_impartial(ArcKayles, graph)
            .with_numbering(names)
            .with_diagram(ArcKayles)
            .saved_as::<Network>("arc_kayles"))
    })
    .with_rules("Choose an edge, and remove both its ends with all their edges.")
    .with_editor(Editor::Graph)
    .with_arguments("A graph")
    .hunted_by_nimbers(ArcKayles, Shape::Graphs)
}
