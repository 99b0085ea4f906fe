//! The search for a pairing: a fixed reply at each drawn position, no two of them alike.
//!
//! Suppose that a player has a reply at every drawn position that they can meet, that no two
//! replies are the same position, and that none is the start or a position at which that player
//! moves. Then play reaches a reply only from the position that it answers, so it has been visited
//! less often and is never refused. Every play ends, so the opponent runs out of moves, whatever
//! the limit.
//!
//! These conditions go to a SAT solver, with a variable for each drawn arc. A game can be won
//! without a pairing, so finding none proves nothing.

mod known;

use lastmove_core::{BudgetError, solver::Meter};
use lastmove_graph::{
    Label,
    internal::{Digraph, Formula, Literal, Satisfied, Vertex},
};

pub(crate) use self::known::KnownPairings;
use crate::{Seat, problem::START};

/// A pairing is a shortcut, so looking for one may not cost more than this.
const ROUNDS: u32 = 10;
/// Each round allows twice the conflicts of the one before.
const FIRST_CONFLICTS: u64 = 16;
const MOST_ARCS: usize = 1 << 21;

/// The winner's fixed reply at each vertex where they have one.
pub(crate) type Replies = Vec<Option<Vertex>>;

/// Fixed replies that win under refusal.
pub(crate) struct Pairing {
    pub(crate) winner: Seat,
    pub(crate) replies: Replies,
}

/// A pairing for either seat, if one is found in time. The start must be drawn.
pub(crate) fn find_pairing(
    graph: &Digraph,
    labels: &[Label],
    meter: &mut Meter<'_>,
) -> Result<Option<Pairing>, BudgetError> {
    let is_drawn = |vertex: Vertex| labels[vertex as usize] == Label::Drawn;
    let drawn = Digraph::from_arcs(
        labels.len(),
        graph.arcs().filter(|&(from, to)| is_drawn(from) && is_drawn(to)),
        meter,
    )?;
    if drawn.arc_count() > MOST_ARCS {
        return Ok(None);
    }
    // Showing that the loser has no pairing is a pigeonhole problem, which is slow, so the seats take
    // turns. A formula is built at its first turn, and dropped once it is refuted.
    let mut attempts = [None, None];
    for round in 0..ROUNDS {
        for (seat, slot) in [Seat::First, Seat::Second].into_iter().zip(&mut attempts) {
            if round == 0 {
                *slot = encode(seat, &drawn, meter)?;
            }
            let Some(Attempt { formula, is_reply }) = slot else { continue };
            match formula.solve(FIRST_CONFLICTS << round, meter)? {
                Satisfied::Yes => {
                    let reply =
                        |vertex| drawn.arcs_from(vertex).find(|&arc| formula.holds(is_reply[arc]));
                    let replies =
                        drawn.vertices().map(|vertex| reply(vertex).map(|arc| drawn.target(arc)));
                    return Ok(Some(Pairing { winner: seat, replies: replies.collect() }));
                }
                Satisfied::No => *slot = None,
                Satisfied::Undecided => {}
            }
        }
    }
    Ok(None)
}

struct Attempt {
    formula: Formula,
    /// For each drawn arc, whether it is one of the winner's replies.
    is_reply: Vec<Literal>,
}

/// The formula whose solutions are the pairings for `seat`, unless the start has no drawn move.
fn encode(
    seat: Seat,
    drawn: &Digraph,
    meter: &mut Meter<'_>,
) -> Result<Option<Attempt>, BudgetError> {
    meter.require(512 * drawn.arc_count() as u64)?;
    let mut formula = Formula::default();
    // Whether the winner may have to move at a vertex, and whether the loser may.
    let turns: Vec<_> = (drawn.vertices())
        .map(|vertex| {
            (!drawn.children(vertex).is_empty()).then(|| [formula.variable(), formula.variable()])
        })
        .collect();
    let Some([winner_starts, loser_starts]) = turns[START as usize] else { return Ok(None) };
    formula.require_any([if seat == Seat::First { winner_starts } else { loser_starts }]);

    let is_reply: Vec<_> = drawn.arcs().map(|_| formula.variable()).collect();
    let mut replies_into = vec![Vec::new(); turns.len()];
    for vertex in drawn.vertices() {
        let Some([winners_turn, losers_turn]) = turns[vertex as usize] else { continue };
        // A vertex belongs to one player at most, and at the winner's some arc is a reply.
        formula.require_any([!winners_turn, !losers_turn]);
        formula
            .require_any(drawn.arcs_from(vertex).map(|arc| is_reply[arc]).chain([!winners_turn]));
        for arc in drawn.arcs_from(vertex) {
            meter.step()?;
            let child = drawn.target(arc);
            // A drawn ending has no turns, so neither player may get there.
            let next = turns[child as usize];
            // The loser may take any arc, and then it is the winner's turn.
            formula.require_any(next.map(|[winner, _]| winner).into_iter().chain([!losers_turn]));
            // After a reply it is the loser's turn, and no reply is the start.
            let reply_target = next.filter(|_| child != START).map(|[_, loser]| loser);
            formula.require_any(reply_target.into_iter().chain([!is_reply[arc]]));
            replies_into[child as usize].push(is_reply[arc]);
        }
    }
    // No two replies lead to the same vertex.
    replies_into.iter().for_each(|replies| formula.require_at_most_one(replies));

    Ok(Some(Attempt { formula, is_reply }))
}
