//! Machinery shared by the lastmove crates. **Not public API:** it may change in any release.

#![allow(clippy::missing_errors_doc, reason = "every error here is a spent budget")]

mod digraph;
mod retrograde;
mod sat;

use std::path::Path;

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

// MERGE: use Labeller
/// What moving to a position with this label is worth.
pub fn for_parent(label: crate::Label) -> crate::Label {
    label.for_parent()
}

/// The outcome with these results for Left and for Right, each moving first.
pub fn outcome_of(verdicts: [lastmove_core::Verdict; 2]) -> crate::LoopyOutcome {
    crate::LoopyOutcome(verdicts)
}

// MERGE: use Labeller::is_saved_in_indexed
/// Whether `path` has a labelling by index, for rules of this game's name.
pub fn has_indexed_labels(game: &impl lastmove_core::Indexed, path: &Path) -> bool {
    crate::IndexedLabelling::is_saved_in(game, path)
}

// MERGE: use Labeller::is_saved_in
/// Whether `path` has a labelling of packed positions, or a share of one, for the rules with this name.
pub fn has_packed_labels(path: &Path, rules: &str) -> bool {
    crate::SavedPackedLabelling::is_saved_in(path, rules)
}
