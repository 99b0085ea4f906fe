//! `node_kayles` in an expression.

use lastmove_games::{Network, NodeKayles};

use crate::{Kind, Position, Ruleset, arguments::network};

pub(super) fn ruleset() -> Ruleset {
    Ruleset::new(Kind::Impartial, "node_kayles(4;0-1,1-2)", |text| {
        Ok(Position::impartial(NodeKayles, network(text)?)
            .with_diagram(NodeKayles)
            .saved_as::<Network>("node_kayles"))
    })
    .with_rules("Remove a vertex and all its neighbours.")
    .with_arguments("A graph")
    .with_complexity("PSPACE-complete (Schaefer 1978)")
}
