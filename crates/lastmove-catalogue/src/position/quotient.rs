//! Misère sums of heaps, by their quotient.

use lastmove_core::{AnyGame, AnyPosition, Budget, Game, Misere, Spent, Verdict, internal::Meter};
use lastmove_impartial::{
    heap::{HeapGame, HeapRule},
    misere::{HeapQuotientSolver, QuotientError},
};

use lastmove_search::VerdictSolver;

use super::{Moves, Request, Solved, by_search, solvers::Shared};
use crate::{Answer, CatalogueError, saving::Shelf};

/// A few seconds' work.
const MOST_STEPS: u64 = 1 << 30;
/// A table gets the results of no more of the start's children than this.
const MOST_CHILDREN_KEPT: usize = 1 << 12;

/// The steps that a quotient may take before a search is tried in its place, since it may be infinite. The work
/// of a search grows exponentially with the counters, and so does this.
fn allowance(heaps: &[u64]) -> u64 {
    let counters = heaps.iter().fold(0, |total: u64, &heap| total.saturating_add(heap));
    let doublings = (counters / 5).min(MOST_STEPS.ilog2().into());
    (1 << (14 + doublings)).min(MOST_STEPS)
}

/// Who wins, or `None` if the quotient is out of reach. `start` is `heaps`, boxed for a search.
///
/// A quotient cannot be saved. So a table is asked first, and is given the results of the start and its children.
pub(super) fn solve<R: HeapRule + Shared>(
    rule: &R,
    heaps: &[u64],
    start: &AnyPosition,
    request @ Request { moves, shelf, .. }: Request,
    budget: &Budget,
) -> Answer<Option<Solved>> {
    if shelf.has_table() && is_kept(start, request, budget)? {
        return by_search(&AnyGame, start, request, budget).map(Some);
    }
    let meter = &mut Meter::new(budget);
    // Half of the time is left for a search, whose work can be kept for the next run.
    let time = if shelf.has_table() { meter.time_limit() / 2 } else { meter.time_limit() };
    let portion = meter.lend_in_portions(allowance(heaps)).with_time(time);
    let mut solver = HeapQuotientSolver::new(rule).with_budget(portion);
    let verdict = match solver.verdict(heaps) {
        Ok(verdict) => verdict,
        Err(QuotientError::Unfinished(error)) => {
            return match error.budget_error().spent() {
                Spent::Time(_) if shelf.has_table() => Ok(None),
                Spent::Time(_) | Spent::Cancelled => Err(error.budget_error().clone().into()),
                _ => Ok(None),
            };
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
    if shelf.has_table() {
        let children = AnyGame.children(start).take(MOST_CHILDREN_KEPT);
        let results = children.map_while(|child| {
            let heaps: &Vec<u64> = child.downcast_ref::<AnyPosition>()?.downcast_ref()?;
            Some((solver.verdict(heaps).ok()?, child.clone()))
        });
        keep(results.chain([(verdict, start.clone())]).collect(), start, shelf, budget)?;
    }
    solved.map(Some)
}

/// Whether the table answers the request with no search.
fn is_kept(
    start: &AnyPosition,
    Request { moves, shelf, .. }: Request,
    budget: &Budget,
) -> Answer<bool> {
    let budget = &budget.clone().with_positions(0);
    let mut solver = shelf.keep(VerdictSolver::new(AnyGame), &AnyGame, start, budget)?;
    let children = AnyGame.children(start).take_while(|_| moves != Moves::None);
    Ok([start.clone()]
        .into_iter()
        .chain(children)
        .all(|it| solver.ask(|solver| solver.verdict(&it)).is_ok()))
}

fn keep(
    results: Vec<(Verdict, AnyPosition)>,
    start: &AnyPosition,
    shelf: &Shelf,
    budget: &Budget,
) -> Answer<()> {
    let mut solver = shelf.keep(VerdictSolver::new(AnyGame), &AnyGame, start, budget)?;
    results
        .into_iter()
        .try_for_each(|(verdict, position)| Ok(solver.uninterrupted().learn(position, verdict)?))
}

fn catalogued(error: QuotientError) -> CatalogueError {
    match error {
        QuotientError::Unfinished(error) => error.budget_error().clone().into(),
        other => CatalogueError::other(other),
    }
}
