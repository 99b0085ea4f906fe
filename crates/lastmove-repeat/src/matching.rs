//! Undirected vertex geography, by the theorem of Fraenkel, Scheinerman and Ullman (1993): the
//! first player wins exactly when every maximum matching covers the start.

use lastmove_core::{BudgetError, Score, internal::Meter};
use lastmove_graph::internal::{Digraph, Vertex};
use petgraph::{algo::maximum_matching, graph::UnGraph};

use crate::{
    Limit, Seat,
    pairing::Replies,
    problem::{Problem, START},
};

/// The winner and their replies, if the problem is undirected geography. The rule must be a
/// refusal that counts each position by itself; vertices that the history has used are left out.
pub(crate) fn solve_by_matching(
    problem: &Problem,
    meter: &mut Meter<'_>,
) -> Result<Option<(Seat, Replies)>, BudgetError> {
    let graph = &problem.graph;
    let counts_each_alone =
        problem.rooms.len() == graph.vertex_count() && problem.exempt_arcs.not_any();
    let ends_normally = |vertex| {
        !graph.children(vertex).is_empty() || problem.endings[vertex as usize] == Score::LOSS
    };
    if problem.limit != Limit::TWO
        || !counts_each_alone
        || !graph.vertices().all(ends_normally)
        || !is_symmetric(graph)
    {
        return Ok(None);
    }
    let is_free = |vertex: Vertex| problem.rooms[vertex as usize] > 0;
    let (with_start, larger) = matching(graph, |vertex| vertex == START || is_free(vertex), meter)?;
    let (without_start, smaller) = matching(graph, is_free, meter)?;
    Ok(Some(if larger > smaller {
        (Seat::First, with_start)
    } else {
        (Seat::Second, without_start)
    }))
}

fn is_symmetric(graph: &Digraph) -> bool {
    // Reversing sorts each list of children, so the second and third reversals can be compared.
    let reversed = graph.reversed();
    reversed == reversed.reversed()
}

/// The mates in a maximum matching of the vertices kept, and its size.
fn matching(
    graph: &Digraph,
    keep: impl Fn(Vertex) -> bool,
    meter: &mut Meter<'_>,
) -> Result<(Replies, usize), BudgetError> {
    // The matching cannot be interrupted, so it is paid for beforehand. It sets up one pass over
    // the vertices for each that a greedy matching leaves uncovered.
    let mut edges = UnGraph::<(), ()>::with_capacity(graph.vertex_count(), graph.arc_count() / 2);
    graph.vertices().for_each(|_| _ = edges.add_node(()));
    edges.extend_with_edges(graph.arcs().filter(|&(a, b)| a < b && keep(a) && keep(b)));
    let stack_bytes = (1 << 20) + 256 * graph.vertex_count();
    let uncovered = graph.vertex_count() - 2 * petgraph::algo::greedy_matching(&edges).len();
    meter.steps(
        (uncovered as u64 + 1).saturating_mul((graph.vertex_count() + graph.arc_count()) as u64)
            / 8,
    )?;
    // It also recurses along each augmenting path.
    let matching = stacker::maybe_grow(stack_bytes, stack_bytes, || maximum_matching(&edges));
    let mates =
        edges.node_indices().map(|node| matching.mate(node).map(|mate| mate.index() as Vertex));
    Ok((mates.collect(), matching.len()))
}
