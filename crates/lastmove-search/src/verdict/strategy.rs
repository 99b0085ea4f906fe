//! A strategy written out in full.
//!
//! It has a best move at the start, and again at every position to which the opponent can answer
//! one of its moves. Each best move is a search, which the transposition table has mostly done
//! already.

use std::{fmt, hash::Hash};

use lastmove_core::{
    Game, Verdict,
    internal::Table,
    solver::{Held, SearchResult, owned_bytes},
};

use super::alpha_beta::AlphaBeta;

/// A move for one player at each position that they can meet while following it. Playing these
/// moves gets them at least the [`verdict`](Self::verdict), with no further search.
#[derive(Clone)]
pub struct FullStrategy<P> {
    verdict: Verdict,
    replies: Table<P, P>,
}

impl<P: Eq + Hash> FullStrategy<P> {
    /// The result for the player who follows it, who is the mover at the start.
    pub fn verdict(&self) -> Verdict {
        self.verdict
    }

    /// The child to move to. There is none where the game is over, or the strategy never comes.
    pub fn reply(&self, position: &P) -> Option<&P> {
        self.replies.get(position)
    }

    /// Each position with its reply, in no set order.
    pub fn replies(&self) -> impl ExactSizeIterator<Item = (&P, &P)> {
        self.replies.iter()
    }
}

impl<P> fmt::Debug for FullStrategy<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FullStrategy")
            .field("verdict", &self.verdict)
            .field("replies", &self.replies.len())
            .finish()
    }
}

pub(super) fn build<G: Game>(
    search: &mut AlphaBeta<'_, G>,
    start: &G::Position,
) -> SearchResult<FullStrategy<G::Position>, G::Position> {
    let mut strategy = FullStrategy { verdict: search.verdict(start)?, replies: Table::default() };
    let mut pending = vec![start.clone()];
    let mut pending_owned = Held::NOTHING;
    while let Some(position) = pending.pop() {
        pending_owned.reduce(owned_bytes(search.game, &position));
        if strategy.replies.contains_key(&position) {
            continue;
        }
        let Some(reply) = search.best_move(&position)? else { continue };
        for answer in search.game.children(&reply) {
            search.meter.step()?;
            pending_owned.absorb(search.meter.hold(owned_bytes(search.game, &answer))?);
            search.meter.push(&mut pending, answer)?;
        }
        let owned = owned_bytes(search.game, &position) + owned_bytes(search.game, &reply);
        search.meter.allocate(owned as u64)?;
        search.meter.store(&mut strategy.replies, position, reply)?;
    }
    Ok(strategy)
}
