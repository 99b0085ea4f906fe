//! The edges of any petgraph graph, each taken once.
//!
//! Most of petgraph's types list an undirected edge once, but a `Csr` lists it from both of its ends. The list
//! alone does not tell that from two parallel edges. The degrees do: they count every edge at both ends, so
//! their sum is the length of the list only if the list does too.

use std::collections::HashSet;

use petgraph::visit::{
    EdgeRef, GraphProp, IntoEdgeReferences, IntoNeighbors, IntoNodeIdentifiers, NodeIndexable,
};

/// An edge, with its ends as the graph indexes them.
#[derive(Debug)]
pub struct ListedEdge<R> {
    /// Where the graph first lists it, from 0.
    pub number: usize,
    /// The source, and then the target.
    pub ends: [usize; 2],
    /// The edge as petgraph gives it.
    pub reference: R,
}

/// Every edge in the graph's own order, loops and parallel edges included.
pub fn distinct_edges<G>(graph: G) -> impl Iterator<Item = ListedEdge<G::EdgeRef>>
where
    G: IntoNodeIdentifiers + IntoNeighbors + IntoEdgeReferences + NodeIndexable + GraphProp,
{
    let degrees = graph.node_identifiers().map(|node| graph.neighbors(node).count());
    let lists_twice = !graph.is_directed() && graph.edge_references().count() == degrees.sum();
    // Keeping only the edges that lead upwards would not do: a filter may have hidden just that copy.
    let mut seen = HashSet::new();
    let mut is_second_copy = move |[a, b]: [usize; 2]| {
        seen.insert([a, b]);
        a != b && seen.contains(&[b, a])
    };
    graph
        .edge_references()
        .enumerate()
        .map(move |(number, reference)| {
            let ends = [reference.source(), reference.target()].map(|node| graph.to_index(node));
            ListedEdge { number, ends, reference }
        })
        .filter(move |edge| !(lists_twice && is_second_copy(edge.ends)))
}

#[test]
fn an_edge_listed_twice_is_told_from_two_edges() {
    use petgraph::{Undirected, csr::Csr, graph::UnGraph};

    let mut csr = Csr::<(), (), Undirected>::with_nodes(2);
    csr.add_edge(0, 1, ());
    csr.add_edge(1, 1, ());
    assert_eq!(distinct_edges(&csr).count(), 2);
    for edges in [[(0, 1), (1, 0)], [(0, 1), (0, 1)], [(0, 0), (0, 0)]] {
        assert_eq!(distinct_edges(&UnGraph::<(), ()>::from_edges(edges)).count(), 2);
    }
}
