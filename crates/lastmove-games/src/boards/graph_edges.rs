//! The edges of any petgraph graph, each taken once.
//!
//! petgraph's types list an edge once, with one exception: an undirected `Csr` lists it from both of
//! its ends, under two ids. So does any adaptor of one.

use std::any::type_name;

use hashbrown::HashSet;
use petgraph::{
    Undirected, csr,
    visit::{EdgeRef, IntoEdgeReferences, NodeIndexable},
};

/// An edge, with its ends as the graph indexes them.
pub(crate) struct ListedEdge<R> {
    /// Where the graph first lists it, from 0.
    pub(crate) number: usize,
    /// The source, and then the target.
    pub(crate) ends: [usize; 2],
    pub(crate) reference: R,
}

/// Every edge in the graph's own order, loops and parallel edges included.
pub(crate) fn distinct_edges<G: IntoEdgeReferences + NodeIndexable>(
    graph: G,
) -> impl Iterator<Item = ListedEdge<G::EdgeRef>> {
    let may_repeat = is_from_undirected_csr::<G::EdgeRef>();
    // A `Csr` has no parallel edges, so a pair of ends that comes again is the same edge. Keeping
    // only the edges that lead upwards would not do: a filter may have hidden just that copy.
    let mut seen = HashSet::new();
    graph
        .edge_references()
        .enumerate()
        .map(move |(number, reference)| {
            let ends = [reference.source(), reference.target()].map(|node| graph.to_index(node));
            ListedEdge { number, ends, reference }
        })
        .filter(move |&ListedEdge { ends: [a, b], .. }| {
            !may_repeat || seen.insert([a.min(b), a.max(b)])
        })
}

/// Whether `R` is `csr::EdgeReference<_, Undirected>`, bare or inside an adaptor's reference.
///
/// Only the type can tell. Through the traits, one such edge looks exactly like two parallel edges
/// that were added in opposite directions. `TypeId` cannot match a generic type, so this reads the
/// type's name, and asks the compiler how it spells each piece.
fn is_from_undirected_csr<R: EdgeRef>() -> bool {
    let after_weight = || {
        let (csr_edge, _) =
            type_name::<csr::EdgeReference<'_, (), Undirected>>().split_once('<')?;
        let (_, arguments) = type_name::<R>().split_once(csr_edge)?;
        let (_, rest) = arguments.split_once(type_name::<R::Weight>())?;
        Some(rest.trim_start_matches([',', ' ']))
    };
    after_weight().is_some_and(|rest| rest.starts_with(type_name::<Undirected>()))
}
