//! Misère sums of heaps, by their quotient.

use lastmove_core::{AnyGame, AnyPosition, Budget, Misere, Spent, internal::Meter};
use lastmove_impartial::{
    heap::{HeapGame, HeapRule},
    misere::{HeapQuotientSolver, QuotientError},
};

use super::{Moves, Solved, solvers::Shared};
use crate::{Answer, CatalogueError};

/// A few seconds' work.
const MOST_STEPS: u64 = 1 << 30;

/// The steps that a quotient may take before a search is tried in its place, since it may be infinite. The work
/// of a search grows exponentially with the counters, and so does this.
fn allowance(heaps: &[u64]) -> u64 {
    let counters = heaps.iter().fold(0, |total: u64, &heap| total.saturating_add(heap));
    let doublings = (counters / 5).min(MOST_STEPS.ilog2().into());
    (1 << (14 + doublings)).min(MOST_STEPS)
}

/// Who wins, or `None` if the quotient is out of reach.
pub(super) fn solve<R: HeapRule + Shared>(
    rule: &R,
    heaps: &[u64],
    moves: Moves,
    budget: &Budget,
) -> Answer<Option<Solved>> {
    let meter = &mut Meter::new(budget);
    let mut solver =
        HeapQuotientSolver::new(rule).with_budget(meter.lend_in_portions(allowance(heaps)));
    let verdict = match solver.verdict(heaps) {
        Ok(verdict) => verdict,
        Err(QuotientError::Unfinished(error))
            if !matches!(error.budget_error().spent(), Spent::Time(_) | Spent::Cancelled) =>
        {
            return Ok(None);
        }
        Err(error) => return Err(catalogued(error)),
    };
    let mut solver = solver.with_budget(meter.lend());
    let solved = moves.solved(verdict, || {
        let children = match moves {
            Moves::All => solver.winning_moves(heaps),
            _ => solver.winning_move(heaps).map(Vec::from_iter),
        };
        let game = HeapGame::new(rule.clone());
        let boxed =
            |child| AnyPosition::new(Misere(AnyGame), AnyPosition::new(game.clone(), child));
        Ok(children.map_err(catalogued)?.into_iter().map(boxed).collect())
    });
    solved.map(Some)
}

fn catalogued(error: QuotientError) -> CatalogueError {
    match error {
        QuotientError::Unfinished(error) => error.budget_error().clone().into(),
        other => CatalogueError::other(other),
    }
}
