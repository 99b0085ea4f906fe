//! `graph_nogo` in an expression.

use lastmove_games::{GraphNoGo, Network};

use crate::{Kind, Position, Ruleset, arguments::network};

pub(super) fn ruleset() -> Ruleset {
    Ruleset::new(Kind::Partisan, "graph_nogo(cycle 6)", |text| {
        Ok(Position::boxed_partisan(GraphNoGo, network(text)?).with_diagram(GraphNoGo).saved_as::<Network>("graph_nogo"))
    })
    .with_rules("Place a stone on an empty vertex, so that every group of either colour still touches an empty one.")
.with_arguments("A graph")
    .with_complexity("PSPACE-complete, even if planar (Burke and Hearn)")
}
