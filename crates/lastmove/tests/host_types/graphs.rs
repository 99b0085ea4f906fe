//! Every function that takes a petgraph graph, on every type that it accepts.
//!
//! Each type is built from one list of edges, and must give what `UnGraph` or `DiGraph` gives.
//! Those two are checked against a plain search.

use std::hash::Hash;

use lastmove::{graph::OnGraph, prelude::*};
use lastmove_games::{Geography, Hackenbush, Network, hackenbush::Picture};
use petgraph::{
    Directed, EdgeType, Graph, Undirected,
    acyclic::Acyclic,
    adj,
    csr::Csr,
    graph::{Frozen, NodeIndex},
    graphmap::GraphMap,
    matrix_graph::MatrixGraph,
    stable_graph::StableGraph,
    visit::{
        EdgeFiltered, EdgeRef, GraphProp, IntoEdgeReferences, IntoNeighbors, IntoNodeIdentifiers,
        NodeFiltered, NodeIndexable, Reversed, UndirectedAdaptor,
    },
};
use proptest::prelude::*;

const VERTICES: usize = 5;

type Owner = Option<Player>;
/// The ends, and the weight.
type Edge = (usize, usize, Owner);
type Matrix<Ty> = MatrixGraph<(), Owner, std::hash::RandomState, Ty>;

/// What lastmove makes of a graph. Each list has an item for each vertex, in the graph's order.
#[derive(Debug, PartialEq)]
struct Answers {
    network: Network,
    vertex_geography: Vec<Verdict>,
    edge_geography: Vec<Verdict>,
    first_edge_moves: Vec<usize>,
    sliding: Vec<Option<Verdict>>,
    sliding_arcs: usize,
}

fn answers<G>(graph: G) -> Answers
where
    G: IntoEdgeReferences<EdgeWeight = Owner> + IntoNeighbors<NodeId: Eq + Hash>,
    G: IntoNodeIdentifiers + NodeIndexable + GraphProp,
{
    let budget = Budget::default();
    let indices = || graph.node_identifiers().map(|node| graph.to_index(node));
    let verdicts = |game: &Geography| {
        indices().map(|vertex| game.solve(vertex, &budget).unwrap().verdict()).collect()
    };
    let by_edges = Geography::edge(graph);
    let labelling = OnGraph(graph).explore_all(&budget).unwrap().into_labelling();
    Answers {
        network: Network::from_graph(graph, |_| None, |edge| *edge.weight()).unwrap(),
        vertex_geography: verdicts(&Geography::vertex(graph)),
        edge_geography: verdicts(&by_edges),
        first_edge_moves: indices()
            .map(|vertex| by_edges.children(&by_edges.start(vertex)).count())
            .collect(),
        sliding: graph.node_identifiers().map(|node| labelling.verdict(&node)).collect(),
        sliding_arcs: labelling.graph().arc_count(),
    }
}

fn graph<Ty: EdgeType>(edges: &[Edge]) -> Graph<(), Owner, Ty> {
    let mut graph = Graph::default();
    let nodes = [(); VERTICES].map(|()| graph.add_node(()));
    graph.extend_with_edges(edges.iter().map(|&(a, b, owner)| (nodes[a], nodes[b], owner)));
    graph
}

/// A vertex has been removed before each one that stays, and an edge with it.
fn stable_graph_with_holes<Ty: EdgeType>(edges: &[Edge]) -> StableGraph<(), Owner, Ty> {
    let mut graph = StableGraph::default();
    let nodes = [(); VERTICES].map(|()| [graph.add_node(()), graph.add_node(())]);
    for &(a, b, owner) in edges {
        graph.add_edge(nodes[a][0], nodes[b][1], owner);
        graph.add_edge(nodes[a][1], nodes[b][1], owner);
    }
    for [hole, _] in nodes {
        graph.remove_node(hole);
    }
    graph
}

fn matrix_with_holes<Ty: EdgeType>(edges: &[Edge]) -> Matrix<Ty> {
    let mut graph = Matrix::<Ty>::with_capacity(2 * VERTICES);
    let nodes = [(); VERTICES].map(|()| [graph.add_node(()), graph.add_node(())]);
    for &(a, b, owner) in edges {
        graph.add_edge(nodes[a][1], nodes[b][1], owner);
    }
    for [hole, _] in nodes {
        graph.remove_node(hole);
    }
    graph
}

fn graph_map<Ty: EdgeType>(edges: &[Edge]) -> GraphMap<char, Owner, Ty> {
    let mut graph = GraphMap::new();
    let nodes = ['q', 'w', 'e', 'r', 't'].map(|name| graph.add_node(name));
    graph.extend(edges.iter().map(|&(a, b, owner)| (nodes[a], nodes[b], owner)));
    graph
}

fn csr<Ty: EdgeType>(vertices: usize, edges: &[Edge]) -> Csr<(), Owner, Ty> {
    let mut graph = Csr::with_nodes(vertices);
    for &(a, b, owner) in edges {
        graph.add_edge(a as u32, b as u32, owner);
    }
    graph
}

fn adjacency_list(edges: &[Edge]) -> adj::List<Owner> {
    let mut graph = adj::List::new();
    let nodes = [(); VERTICES].map(|()| graph.add_node());
    for &(a, b, owner) in edges {
        graph.add_edge(nodes[a], nodes[b], owner);
    }
    graph
}

fn without_parallels<Ty: EdgeType>(edges: &[Edge]) -> Vec<Edge> {
    let mut kept: Vec<Edge> = Vec::new();
    for &(a, b, owner) in edges {
        let is_parallel =
            |&(c, d, _): &Edge| [a, b] == [c, d] || !Ty::is_directed() && [a, b] == [d, c];
        if !kept.iter().any(is_parallel) {
            kept.push((a, b, owner));
        }
    }
    kept
}

#[derive(Clone, Copy)]
enum UsedUp {
    Vertices,
    Edges,
}

/// Geography by its definition: a move deletes its edge, or every edge at the vertex that it leaves.
fn mover_wins<Ty: EdgeType>(edges: &[Edge], token: usize, used_up: UsedUp) -> bool {
    edges.iter().enumerate().any(|(number, &(a, b, _))| {
        let to = match token {
            _ if token == a => b,
            _ if token == b && !Ty::is_directed() => a,
            _ => return false,
        };
        let mut left = edges.to_vec();
        match used_up {
            UsedUp::Vertices if to == token => return false,
            UsedUp::Vertices => left.retain(|&(a, b, _)| a != token && b != token),
            UsedUp::Edges => drop(left.remove(number)),
        }
        !mover_wins::<Ty>(&left, to, used_up)
    })
}

fn check_types_with_parallel_edges<Ty: EdgeType>(edges: &[Edge]) {
    let mut plain = graph::<Ty>(edges);
    let expected = answers(&plain);
    let searched = |used_up| {
        let wins = (0..VERTICES).map(|start| mover_wins::<Ty>(edges, start, used_up));
        Vec::from_iter(wins.map(|wins| if wins { Verdict::Win } else { Verdict::Loss }))
    };
    assert_eq!(expected.vertex_geography, searched(UsedUp::Vertices));
    assert_eq!(expected.edge_geography, searched(UsedUp::Edges));
    let listed = edges.iter().map(|&(a, b, owner)| ([a, b], owner));
    assert_eq!(expected.network, Network::new([None; VERTICES], listed).unwrap());

    assert_eq!(answers(&stable_graph_with_holes::<Ty>(edges)), expected);
    assert_eq!(answers(&Frozen::new(&mut &plain)), expected);
    let turned = Vec::from_iter(edges.iter().map(|&(a, b, owner)| (b, a, owner)));
    assert_eq!(answers(Reversed(&graph::<Ty>(&turned))), expected);

    let hidden_edge = plain.add_edge(NodeIndex::new(0), NodeIndex::new(1), None);
    assert_eq!(answers(&EdgeFiltered::from_fn(&plain, |edge| edge.id() != hidden_edge)), expected);
    plain.remove_edge(hidden_edge);
    let hidden_node = plain.add_node(());
    plain.add_edge(NodeIndex::new(0), hidden_node, None);
    assert_eq!(answers(&NodeFiltered::from_fn(&plain, |node| node != hidden_node)), expected);
}

fn check_types_without_parallel_edges<Ty: EdgeType>(edges: &[Edge]) {
    let edges = without_parallels::<Ty>(edges);
    let expected = answers(&graph::<Ty>(&edges));
    assert_eq!(answers(&graph_map::<Ty>(&edges)), expected);
    assert_eq!(answers(&matrix_with_holes::<Ty>(&edges)), expected);
    assert_eq!(answers(&csr::<Ty>(VERTICES, &edges)), expected);

    let larger = csr::<Ty>(VERTICES + 1, &[&edges[..], &[(0, VERTICES, None)]].concat());
    assert_eq!(answers(&NodeFiltered::from_fn(&larger, |node| node < VERTICES as u32)), expected);

    let owned = Vec::from_iter(edges.iter().copied().filter(|edge| edge.2.is_some()));
    let whole = csr::<Ty>(VERTICES, &edges);
    let filtered = EdgeFiltered::from_fn(&whole, |edge| edge.weight().is_some());
    assert_eq!(answers(&filtered), answers(&graph::<Ty>(&owned)));
}

fn edge_lists() -> impl Strategy<Value = Vec<Edge>> {
    let owner = prop::sample::select(vec![None, Some(Player::Left), Some(Player::Right)]);
    prop::collection::vec((0..VERTICES, 0..VERTICES, owner), 0..8)
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(100))]

    #[test]
    fn undirected_types_agree(edges in edge_lists()) {
        check_types_with_parallel_edges::<Undirected>(&edges);
        check_types_without_parallel_edges::<Undirected>(&edges);
        let expected = answers(&graph::<Undirected>(&edges));
        assert_eq!(answers(UndirectedAdaptor(&graph::<Directed>(&edges))), expected);
    }

    #[test]
    fn directed_types_agree(edges in edge_lists()) {
        check_types_with_parallel_edges::<Directed>(&edges);
        check_types_without_parallel_edges::<Directed>(&edges);
        assert_eq!(answers(&adjacency_list(&edges)), answers(&graph::<Directed>(&edges)));

        let upwards = Vec::from_iter(edges.into_iter().filter(|(a, b, _)| a < b));
        let acyclic = Acyclic::try_from_graph(graph::<Directed>(&upwards)).unwrap();
        assert_eq!(answers(&acyclic), answers(&graph::<Directed>(&upwards)));
    }
}

fn edge_count<G>(graph: G) -> usize
where
    G: IntoNodeIdentifiers + IntoNeighbors + IntoEdgeReferences + NodeIndexable + GraphProp,
{
    Network::from_graph(graph, |_| None, |_| None).unwrap().edges().len()
}

#[test]
fn one_edge_of_an_undirected_csr_is_one_edge() {
    let graph = csr::<Undirected>(2, &[(0, 1, Some(Player::Left))]);
    let solution = Geography::edge(&graph).solve(0, &Budget::default()).unwrap();
    assert_eq!(solution.verdict(), Verdict::Win);
    let stalk = Network::from_graph(&graph, |_| None, |edge| *edge.weight()).unwrap();
    let picture = Picture::new(&stalk, &[0]).unwrap();
    assert_eq!(value(&Hackenbush, &picture).unwrap().to_string(), "1");

    assert_eq!(edge_count(&EdgeFiltered::from_fn(&graph, |edge| edge.source() == 0)), 1);
    assert_eq!(edge_count(&EdgeFiltered::from_fn(&graph, |edge| edge.source() == 1)), 1);
}

#[test]
fn a_csr_is_recognised_whatever_its_weights_and_indices() {
    fn both_ways<W: Clone, Ty: EdgeType>(weight: W) -> Csr<(), W, Ty, u8> {
        let mut graph = Csr::with_nodes(2);
        graph.add_edge(0, 1, weight.clone());
        graph.add_edge(1, 0, weight);
        graph
    }
    assert_eq!(edge_count(&both_ways::<_, Undirected>(())), 1);
    assert_eq!(edge_count(&both_ways::<_, Undirected>((1u8, "text", || ()))), 1);
    assert_eq!(edge_count(&both_ways::<_, Undirected>(None::<Directed>)), 1);
    assert_eq!(edge_count(&both_ways::<_, Directed>(None::<Undirected>)), 2);
}

#[test]
fn an_edge_to_a_vertex_that_was_never_added_causes_no_panic() {
    let mut graph = Matrix::<Undirected>::default();
    let only = graph.add_node(());
    graph.add_edge(only, 3.into(), None);
    assert!(Network::from_graph(&graph, |_| None, |_| None).is_err());
    let solution = Geography::edge(&graph).solve(0, &Budget::default()).unwrap();
    assert_eq!(solution.verdict(), Verdict::Win);
}
