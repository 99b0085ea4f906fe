//! `graph_nogo` in an expression.

use lastmove_games::{GraphNoGo, Network};

use crate::{Kind, Position, Ruleset, arguments::network};

pub(super) fn ruleset() -> Ruleset {
    Ruleset::new(Kind::Partisan, "graph_nogo(cycle 6)", |text| {
        Ok(Position::boxed_partisan(GraphNoGo, network(text)?).saved_as::<Network>("graph_nogo"))
    })
    .with_arguments("A graph")
    .with_complexity("PSPACE-complete, even if planar (Burke and Hearn)")
}
