//! Machinery shared by the lastmove crates. **Not public API:** it may change in any release.

#![allow(clippy::missing_errors_doc, reason = "every error here is a spent budget")]

mod digraph;
mod retrograde;
mod sat;

pub use digraph::{Digraph, Vertex};
pub use retrograde::{best_child, retrograde};
pub use sat::{Formula, Literal, Satisfied};

use crate::PositionGraph;
pub use crate::explore::{Exploration, explore_metered, explore_while};
pub use crate::packed::{Halt, Link, LinkDown, Member, Processes, label_share};

pub fn arcs<P>(graph: &PositionGraph<P>) -> &Digraph {
    &graph.arcs
}

pub fn vertex<P: Eq + std::hash::Hash>(graph: &PositionGraph<P>, position: &P) -> Option<Vertex> {
    graph.positions.find(position)
}

/// The outcome with these results for Left and for Right, each moving first.
pub fn outcome_of(verdicts: [lastmove_core::Verdict; 2]) -> crate::LoopyOutcome {
    crate::LoopyOutcome(verdicts)
}
