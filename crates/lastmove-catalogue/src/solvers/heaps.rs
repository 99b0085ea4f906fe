//! Heaps under one rule: by their nim sequence, and under misère play by their quotient.

use std::slice;

use lastmove_core::{AnyPosition, Budget, Game, Player, Spent, Verdict, solver::Meter};
use lastmove_impartial::{
    heap::{HeapError, HeapRule, HeapSolver},
    misere::HeapQuotientSolver,
};
use lastmove_partisan::Value;

use super::{
    Solved, Wanted,
    own::{Call, Lens, OwnSolver, Shared},
    store::{Owner, Store},
};
use crate::{
    Result,
    position::State,
    term::{Convention, InTurns, Situation, Term, Turn},
};

/// Most short codes have a period within this, and then large heaps cost nothing in a sum.
const QUICK_STEPS: u64 = 1 << 18;
/// A few seconds' work on a quotient.
const MOST_STEPS: u64 = 1 << 30;
/// A table gets the results of no more of the start's children than this.
const MOST_CHILDREN_KEPT: usize = 1 << 12;

const HEAPS: Lens<Vec<u64>> = Lens::TYPED;

pub(crate) struct Heaps<R>(pub(crate) R);

/// The quotient so far, and the most steps with which it has failed.
struct Quotient<R> {
    solver: HeapQuotientSolver<R>,
    failed_with: u64,
}

impl<R: HeapRule + Shared> OwnSolver for Heaps<R> {
    fn value(&self, mut call: Call<'_>) -> Result<Value> {
        let (solver, heaps) = call.solver(&HEAPS, || HeapSolver::new(self.0.clone()))?;
        Ok(solver.ask(|it| it.grundy_of_sum(heaps))?.into())
    }

    fn solve(&self, mut call: Call<'_>, _: Player, wanted: Wanted) -> Result<Solved> {
        let (solver, heaps) = call.solver(&HEAPS, || HeapSolver::new(self.0.clone()))?;
        let verdict = solver.ask(|it| it.grundy_of_sum(heaps))?.verdict();
        let children = match wanted.given(verdict) {
            Wanted::Nothing => Vec::new(),
            Wanted::EveryWin => solver.ask(|it| it.winning_moves(heaps))?,
            _ => Vec::from_iter(solver.ask(|it| it.winning_move(heaps))?),
        };
        Ok(HEAPS.solved(call.position, verdict, children))
    }

    fn prepared(&self, state: &State, meter: &mut Meter<'_>) -> Result<Option<State>> {
        let Some(heaps) = state.inner().downcast_ref::<Vec<u64>>() else { return Ok(None) };
        let mut solver =
            HeapSolver::new(self.0.clone()).with_budget(meter.lend_in_portions(QUICK_STEPS));
        match solver.grundy_of_sum(heaps) {
            Ok(_) => Ok(Some(State::Game(AnyPosition::new(solver.into_game(), heaps.clone())))),
            Err(HeapError::Budget(error))
                if matches!(error.spent(), Spent::Time(_) | Spent::Cancelled) =>
            {
                Err(error.into())
            }
            Err(_) => Ok(None),
        }
    }

    /// A quotient cannot be saved. So a table is asked first, and is given the results of the start and its children.
    fn solve_misere(&self, call: Call<'_>, wanted: Wanted) -> Result<Option<Solved>> {
        let Call { position, store, budget } = call;
        let term = Term::from(position.clone());
        let terms = slice::from_ref(&term);
        let situation = Situation { terms, mover: Player::Left, convention: Convention::Misere };
        let has_table = store.table().is_some();
        if has_table && is_in_table(store, situation, wanted, budget)? {
            return store.search(situation, wanted, budget).map(Some);
        }

        let heaps = HEAPS.start(position);
        let new =
            || Ok(Quotient { solver: HeapQuotientSolver::new(self.0.clone()), failed_with: 0 });
        let Quotient { solver, failed_with } = store.get(Owner::of(position), new)?;
        let steps = allowance(heaps);
        if steps <= *failed_with {
            return Ok(None);
        }
        let meter = &mut Meter::new(budget);
        // Half of the time is left for a search, whose work can be kept for the next run.
        let time = if has_table { meter.time_limit() / 2 } else { meter.time_limit() };
        solver.set_budget(meter.lend_in_portions(steps).with_time(time));
        let verdict = match solver.verdict(heaps) {
            Err(HeapError::Budget(error)) => {
                return match error.spent() {
                    Spent::Time(_) if has_table => Ok(None),
                    Spent::Time(_) | Spent::Cancelled => Err(error.into()),
                    _ => {
                        *failed_with = steps;
                        Ok(None)
                    }
                };
            }
            found => found?,
        };
        solver.set_budget(meter.lend());
        let children = match wanted.given(verdict) {
            Wanted::Nothing => Ok(Vec::new()),
            Wanted::EveryWin => solver.winning_moves(heaps),
            _ => solver.winning_move(heaps).map(Vec::from_iter),
        };
        if has_table {
            let steps = term.steps(Player::Left).take(MOST_CHILDREN_KEPT);
            let results = steps.map_while(|step| {
                let State::Game(child) = step.into_child() else { return None };
                Some((solver.verdict(child.downcast_ref::<Vec<u64>>()?).ok()?, Turn::Game(child)))
            });
            let results = Vec::from_iter(results.chain([(verdict, situation.turn())]));
            keep(store, situation, results, budget)?;
        }
        Ok(Some(HEAPS.solved(position, verdict, children?)))
    }
}

/// The steps that a quotient may take before a search is tried in its place, since it may be infinite. The work
/// of a search grows exponentially with the counters, and so does this.
fn allowance(heaps: &[u64]) -> u64 {
    let counters = heaps.iter().fold(0, |total: u64, &heap| total.saturating_add(heap));
    let doublings = (counters / 5).min(MOST_STEPS.ilog2().into());
    (1 << (14 + doublings)).min(MOST_STEPS)
}

/// Whether the table answers the question with no search.
fn is_in_table(
    store: &mut Store,
    situation: Situation<'_>,
    wanted: Wanted,
    budget: &Budget,
) -> Result<bool> {
    let solver = store.searcher(situation, &budget.clone().with_positions(0))?;
    let (game, start) = (InTurns(situation.convention), situation.turn());
    let children = game.children(&start).take_while(|_| wanted != Wanted::Nothing);
    let mut needed = [start.clone()].into_iter().chain(children);
    Ok(needed.all(|turn| solver.ask(|it| it.verdict(&turn)).is_ok()))
}

fn keep(
    store: &mut Store,
    situation: Situation<'_>,
    results: Vec<(Verdict, Turn)>,
    budget: &Budget,
) -> Result<()> {
    let solver = store.searcher(situation, budget)?.uninterrupted();
    Ok(results.into_iter().try_for_each(|(verdict, turn)| solver.learn(turn, verdict))?)
}
