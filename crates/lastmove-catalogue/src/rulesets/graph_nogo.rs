//! `graph_nogo` in an expression.

use lastmove_games::{GraphNoGo, Network};

use crate::{Editor, Kind, Position, Ruleset, arguments::named_network, hunting::Shape};

pub(super) fn ruleset() -> Ruleset {
    Ruleset::new_within(Kind::Partisan, "graph_nogo(cycle 6)", |text, catalogue, _| {
        let (graph, names) = named_network(text, catalogue)?;
        Ok(Position::boxed_partisan(GraphNoGo, graph).with_numbering(names).with_diagram(GraphNoGo).saved_as::<Network>("graph_nogo"))
    })
    .with_rules("Place a stone on an empty vertex, so that every group of either colour still touches an empty one.")
.with_editor(Editor::GraphWithPieces)
    .with_arguments("A graph")
    .with_complexity("PSPACE-complete, even if planar (Burke and Hearn)")
    .hunted(Shape::Graphs)
}
