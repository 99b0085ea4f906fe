//! Short sums under normal play.
//!
//! The written terms of a sum are added up into one value, and only its positions are searched.

use lastmove_core::{
    AnyGame, Budget, FileError, Game, Nimber, Partisan, SumOf, Verdict,
    internal::MoveList,
    solver::{Meter, owned_bytes_of_partisan},
};
use lastmove_partisan::{Value, ValueSolver};
use lastmove_search::OutcomeSolver;

use super::{Solved, Solvers, Wanted, own::search_sum, store::Owner};
use crate::{
    Position, Result,
    position::State,
    saving::{Layout, Resumable},
    term::{Component, Components, Ply, Situation, Step, Term},
};

const SUMS: &SumOf<Components> = &SumOf(Components);

/// The terms of a sum, sorted into positions and written games.
struct Sorted<'t> {
    situation: Situation<'t>,
    /// Where the positions are among the terms.
    indices: Vec<usize>,
    positions: Vec<Component>,
    written: Vec<(usize, &'t Term)>,
}

impl<'t> Sorted<'t> {
    fn new(situation: Situation<'t>) -> Self {
        let (written, others): (Vec<_>, Vec<_>) =
            situation.terms.iter().enumerate().partition(|(_, term)| term.as_written().is_some());
        let positions = others.iter().filter_map(|(_, term)| term.component()).collect();
        Self { situation, indices: others.iter().map(|it| it.0).collect(), positions, written }
    }

    fn layout(&self) -> Result<Layout<Vec<Component>>, FileError> {
        Layout::of_sum(self.indices.iter().map(|&index| &self.situation.terms[index]))
    }

    fn ply_to(&self, option: Vec<Component>) -> Option<Ply> {
        self.situation.ply_among(self.indices.iter().copied(), option)
    }
}

impl Solvers {
    /// A sum of impartial games is won by a move that changes one term's nimber by the nim-sum of all.
    pub(super) fn solve_by_nimbers(
        &mut self,
        situation: Situation<'_>,
        wanted: Wanted,
        budget: &Budget,
    ) -> Result<Solved> {
        let mut nimber =
            |term: &Term| Ok(self.value(term, budget)?.as_nimber().unwrap_or_default());
        let nimbers = situation.terms.iter().map(&mut nimber).collect::<Result<Vec<_>>>()?;
        let total: Nimber = nimbers.iter().copied().sum();
        let verdict = total.verdict();
        let meter = &mut Meter::new(budget);
        let wanted = wanted.given(verdict);
        let mut plies = Vec::new();
        for (index, (term, &own)) in situation.terms.iter().zip(&nimbers).enumerate() {
            // A term can move to any smaller nimber, and may be able to move to a larger one.
            let is_worth_trying =
                wanted == Wanted::EveryWin || wanted == Wanted::OneWin && own + total < own;
            let (State::Game(start), true) = (&term.position.state, is_worth_trying) else {
                continue;
            };
            for child in AnyGame.children_differing_by(start, total) {
                meter.step()?;
                let ply = Ply::to(index, State::Game(child));
                if nimber(&term.after(ply.step.clone(), None))? != own + total {
                    continue;
                }
                meter.allocate(ply.step.child().owned_bytes() as u64)?;
                meter.push(&mut plies, ply)?;
                if wanted == Wanted::OneWin {
                    return Ok(Solved { verdict, plies });
                }
            }
        }
        Ok(Solved { verdict, plies })
    }

    pub(super) fn solve_sum(
        &mut self,
        situation: Situation<'_>,
        wanted: Wanted,
        budget: &Budget,
    ) -> Result<Solved> {
        let (sum, mover) = (Sorted::new(situation), situation.mover);
        let written = self.total(sum.written.iter().map(|it| it.1), budget)?;
        let mut solver = self.sum_searcher(&sum, budget)?;
        let mut search = |summand: Value, mover, wanted| match &mut solver {
            None => Ok((summand.outcome().verdict(mover), Vec::new())),
            Some(solver) => {
                solver.change(|it| it.with_summand(summand));
                search_sum(solver, &sum.positions, mover, wanted)
            }
        };
        let (verdict, options) = search(written.clone(), mover, wanted)?;
        let mut plies = Vec::from_iter(options.into_iter().filter_map(|it| sum.ply_to(it)));
        let wanted = wanted.given(verdict);
        let is_enough = |plies: &[Ply]| match wanted {
            Wanted::EveryWin => false,
            Wanted::Nothing => true,
            _ => !plies.is_empty(),
        };
        let meter = &mut Meter::new(budget);
        for &(index, term) in &sum.written {
            if is_enough(&plies) {
                break;
            }
            let others = written.within(budget).minus(&written_value(term, budget)?)?;
            for step in steps_worth_trying(term, &others, &sum) {
                meter.step()?;
                let option = written_value(&term.after(step.clone(), None), budget)?;
                let after = others.within(budget).plus(&option)?;
                if search(after, mover.opponent(), Wanted::Nothing)?.0 == Verdict::Loss {
                    meter.push(&mut plies, Ply { term: index, step })?;
                    if is_enough(&plies) {
                        break;
                    }
                }
            }
        }
        Ok(Solved { verdict, plies })
    }

    /// A sum of values alone needs none.
    fn sum_searcher(
        &mut self,
        sum: &Sorted<'_>,
        budget: &Budget,
    ) -> Result<Option<&mut Resumable<OutcomeSolver<SumOf<Components>>>>> {
        if sum.positions.is_empty() {
            return Ok(None);
        }
        self.store
            .resumable(Owner::SUMS, || OutcomeSolver::new(*SUMS), || sum.layout(), budget)
            .map(Some)
    }

    /// Every move of a short sum, each with the value of the whole after it.
    pub(crate) fn option_values(
        &mut self,
        situation: Situation<'_>,
        budget: &Budget,
    ) -> Result<Vec<(Ply, Value)>> {
        let (sum, mover) = (Sorted::new(situation), situation.mover);
        let written = self.total(sum.written.iter().map(|it| it.1), budget)?;
        let size = self.store.table_size(budget);
        // Loading comes first, since its positions are not to count.
        let solver = self.store.resumable(
            Owner::SUMS,
            || ValueSolver::new(SUMS).with_table_size(size),
            || sum.layout(),
            budget,
        )?;
        let meter = &mut Meter::new(budget);
        let budget = &meter.lend();
        solver.set_budget(budget);

        let mut values = Vec::new();
        let mut seen = MoveList::default();
        for option in SUMS.options(&sum.positions, mover) {
            meter.step()?;
            if !seen.contains(&option) {
                seen.push(option.clone(), owned_bytes_of_partisan(SUMS, &option), meter)?;
                let after = solver.ask(|it| it.value(&option))?.within(budget).plus(&written)?;
                values.extend(sum.ply_to(option).map(|ply| (ply, after)));
            }
        }
        for &(index, term) in &sum.written {
            let total = solver.ask(|it| it.value(&sum.positions))?.within(budget).plus(&written)?;
            let others = total.within(budget).minus(&written_value(term, budget)?)?;
            for step in term.steps(mover) {
                meter.step()?;
                let option = written_value(&term.after(step.clone(), None), budget)?;
                let after = others.within(budget).plus(&option)?;
                meter.push(&mut values, (Ply { term: index, step }, after))?;
            }
        }
        Ok(values)
    }
}

fn written_value(term: &Term, budget: &Budget) -> Result<Value> {
    term.signed(term.as_written().expect("it was sorted as one").value().clone(), budget)
}

/// In a sum of nimbers, the one winning move in a term is to the sum of the `others`.
fn steps_worth_trying<'t>(
    term: &'t Term,
    others: &Value,
    sum: &Sorted<'_>,
) -> Box<dyn Iterator<Item = Step> + 't> {
    /// A smaller heap may have been written with options of its own, and trying them all costs nothing.
    const LARGE_HEAP: u64 = 1 << 16;
    match (term.as_written().and_then(|tree| tree.value().as_nimber()), others.as_nimber()) {
        (Some(heap), Some(target)) if heap.get() > LARGE_HEAP && sum.positions.is_empty() => {
            let step = || Step::new(Position::written(others.clone().into()).state, 0);
            Box::new((target < heap).then(step).into_iter())
        }
        _ => term.steps(sum.situation.mover),
    }
}
