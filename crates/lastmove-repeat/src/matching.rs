//! Undirected vertex geography, by the theorem of Fraenkel, Scheinerman and Ullman (1993): the
//! first player wins exactly when every maximum matching covers the start.
//!
//! In that game a token slides along the edges of a graph and never returns to a vertex. A
//! *matching* is a set of edges with no end in common, and the winner always moves along one of its
//! edges. We find a maximum matching without the start, and see whether adding the start enlarges
//! it.

mod blossom;

use self::blossom::Matching;
use crate::{
    Limit, Seat,
    pairing::Pairing,
    problem::{Problem, START},
};
use lastmove_core::{BudgetError, Score, solver::Meter};
use lastmove_graph::internal::{Digraph, Vertex};

/// The winner and their replies, if the problem is undirected geography. The rule must be a
/// refusal that counts each position by itself; vertices that the history has used are left out.
pub(crate) fn solve_by_matching(
    problem: &Problem,
    meter: &mut Meter<'_>,
) -> Result<Option<Pairing>, BudgetError> {
    let graph = &problem.graph;
    let counts_each_alone =
        problem.rooms.len() == graph.vertex_count() && problem.exempt_arcs.is_clear();
    let ends_normally = |vertex| {
        !graph.children(vertex).is_empty() || problem.endings[vertex as usize] == Score::LOSS
    };
    if problem.limit != Limit::TWO
        || !counts_each_alone
        || !graph.vertices().all(ends_normally)
        || !is_symmetric(graph, meter)?
    {
        return Ok(None);
    }
    let is_free = |vertex: Vertex| problem.rooms[vertex as usize] > 0;
    let mut matching =
        Matching::maximum(graph, |vertex| vertex != START && is_free(vertex), meter)?;
    let winner = if matching.grows_with(START, meter)? { Seat::First } else { Seat::Second };
    Ok(Some(Pairing { winner, replies: matching.mates }))
}

fn is_symmetric(graph: &Digraph, meter: &mut Meter<'_>) -> Result<bool, BudgetError> {
    // Reversing sorts each list of children, so the graph reversed once can be compared with it reversed twice.
    let reversed = graph.reversed(meter)?;
    Ok(reversed == reversed.reversed(meter)?)
}
