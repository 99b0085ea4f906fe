//! The misère quotient of a heap game.
//!
//! Heaps are added in order of size. If the rule is a code whose moves take a bounded number of counters, and
//! the classes repeat for long enough, then by Guy and Smith's argument each later heap has the same class and
//! the same classes of options as the heap a period smaller. It would pass the verification as that one did,
//! so the quotient is the full one.

use std::fmt;

use lastmove_core::{
    Budget, BudgetError, Game, Verdict,
    internal::MoveList,
    solver::{BudgetResult, Meter, budget_methods},
};

use super::{Class, Quotient, growth::Growth, monoid::Element, options::Options};
use crate::heap::{HeapError, HeapGame, HeapRule, Period, Remainder};

/// The misère quotient for sums of heaps of at most `up_to` counters.
///
/// ```
/// use lastmove_impartial::{heap::TakeAndBreak, misere::heap_quotient};
///
/// let dawsons_kayles: TakeAndBreak = "0.07".parse()?;
/// assert_eq!(heap_quotient(&dawsons_kayles, 24)?.order(), 24);
/// assert_eq!(heap_quotient(&dawsons_kayles, 25)?.order(), 144);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If a move leaves a heap that is no smaller, or the default budget runs out.
pub fn heap_quotient(rule: &impl HeapRule, up_to: u64) -> Result<Quotient, HeapError> {
    HeapQuotientSolver::new(rule).extend_to(up_to).cloned()
}

/// Grows the misère quotient of a heap game, and plays sums by it.
///
/// ```
/// use lastmove_impartial::{Verdict, heap::TakeAndBreak, misere::HeapQuotientSolver};
///
/// let mut kayles = HeapQuotientSolver::new("0.77".parse::<TakeAndBreak>()?);
/// assert_eq!(kayles.extend_to(1000)?.order(), 40);
/// assert_eq!(kayles.period().map(|period| period.length()), Some(12));
///
/// let rows = kayles.winning_move(&[1_000_000_000_000, 777, 5])?.expect("the mover wins");
/// assert_eq!(kayles.verdict(&rows)?, Verdict::Loss);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct HeapQuotientSolver<R> {
    rule: R,
    budget: Budget,
    growth: Growth,
    period: Option<Period>,
    /// How many heaps there were at the last look for a period.
    heaps_at_last_look: usize,
}

impl<R: HeapRule> HeapQuotientSolver<R> {
    /// A solver that knows only the empty heap, with the default budget. `rule` may be a reference.
    pub fn new(rule: R) -> Self {
        let growth = Growth::new();
        Self { rule, budget: Budget::default(), growth, period: None, heaps_at_last_look: 0 }
    }

    budget_methods!();

    /// The rule that it was made with.
    pub fn rule(&self) -> &R {
        &self.rule
    }

    /// The last quotient that was verified, which is for heaps up to [`largest_heap`](Self::largest_heap).
    pub fn quotient(&self) -> &Quotient {
        &self.growth.quotient
    }

    /// The largest heap that has been worked out. With a [`period`](Self::period), all others follow.
    pub fn largest_heap(&self) -> u64 {
        self.growth.classes().len() as u64 - 1
    }

    /// The period of the heaps' classes, which proves that the quotient is the full one. Without it the
    /// quotient is only partial, however long it has stayed the same.
    ///
    /// It needs a [`code`](HeapRule::code) with no repeating digits.
    pub fn period(&self) -> Option<Period> {
        self.period
    }

    /// The class of a heap, if the quotient covers it.
    pub fn class_of(&self, heap: u64) -> Option<Class<'_>> {
        self.covers(heap).then(|| self.quotient().class(self.element_of(heap)))
    }

    /// Grows the quotient until it covers heaps up to `heap`. It never shrinks. A new heap can split
    /// classes, so those of smaller heaps may change.
    ///
    /// # Errors
    /// If a move leaves a heap that is no smaller, or the budget runs out. The quotient may be infinite, and then
    /// no budget is enough. The solver keeps the last [`quotient`](Self::quotient) that it verified.
    pub fn extend_to(&mut self, heap: u64) -> Result<&Quotient, HeapError> {
        self.once_covering(&[heap], |_, _| Ok(()))?;
        Ok(self.quotient())
    }

    /// The result for the mover in the misère sum of `heaps`. The quotient grows to cover them.
    ///
    /// # Errors
    /// As for [`extend_to`](Self::extend_to).
    pub fn verdict(&mut self, heaps: &[u64]) -> Result<Verdict, HeapError> {
        self.once_covering(heaps, |solver, _| {
            Ok(solver.quotient().class(solver.element_of_sum(heaps)).verdict())
        })
    }

    /// The heaps after a winning move, in which what is left of a heap takes its place. It is `None` if the
    /// mover loses, or wins by having no move. With a period, the size of the heaps costs no time.
    ///
    /// # Errors
    /// As for [`extend_to`](Self::extend_to).
    pub fn winning_move(&mut self, heaps: &[u64]) -> Result<Option<Vec<u64>>, HeapError> {
        self.once_covering(heaps, |solver, meter| {
            Ok(solver.moves_to_p(heaps, Wanted::One, meter)?.pop())
        })
    }

    /// The heaps after each winning move. This tries every move.
    ///
    /// # Errors
    /// As for [`extend_to`](Self::extend_to).
    pub fn winning_moves(&mut self, heaps: &[u64]) -> Result<Vec<Vec<u64>>, HeapError> {
        self.once_covering(heaps, |solver, meter| solver.moves_to_p(heaps, Wanted::All, meter))
    }

    /// A winning move if there is one, and otherwise any move. It is `None` if the mover has no move.
    ///
    /// # Errors
    /// As for [`extend_to`](Self::extend_to).
    pub fn best_move(&mut self, heaps: &[u64]) -> Result<Option<Vec<u64>>, HeapError> {
        let winning = self.winning_move(heaps)?;
        Ok(winning.or_else(|| HeapGame::new(&self.rule).children(&heaps.to_vec()).next()))
    }

    /// Grows the quotient to cover `heaps`, and then asks `question`, all within one budget.
    fn once_covering<T>(
        &mut self,
        heaps: &[u64],
        question: impl FnOnce(&Self, &mut Meter<'_>) -> BudgetResult<T>,
    ) -> Result<T, HeapError> {
        let budget = self.budget.clone();
        let meter = &mut Meter::new(&budget);
        let largest = heaps.iter().copied().max().unwrap_or(0);
        while !self.covers(largest) {
            let options = self.options_of_next_heap(meter)?;
            self.growth.add(options, meter).map_err(|cause| self.unfinished(cause))?;
            // Looking for a period takes time linear in the heaps, so it is done each time they grow by an eighth.
            let is_due = self.growth.classes().len() > self.heaps_at_last_look / 8 * 9;
            if is_due || self.largest_heap() == largest {
                self.look_for_period(meter).map_err(|cause| self.unfinished(cause))?;
            }
        }
        question(self, meter).map_err(|cause| self.unfinished(cause))
    }

    fn unfinished(&self, cause: BudgetError) -> HeapError {
        let (heap, order) = (self.largest_heap(), self.quotient().order());
        let verified = format!(
            "the misère quotient is verified up to heap {heap}, where its order is {order}"
        );
        cause.with_partial_result(verified).into()
    }

    fn options_of_next_heap(&self, meter: &mut Meter<'_>) -> Result<Options, HeapError> {
        let heap = self.largest_heap() + 1;
        let mut options = Options::default();
        for remainder in self.rule.moves(heap) {
            meter.step().map_err(|cause| self.unfinished(cause))?;
            let left = remainder.largest_heap();
            if left >= heap {
                return Err(HeapError::NotSmaller { heap, left });
            }
            for option in remainder.into_members() {
                let heaps = option.into_iter().map(|heap| heap as u32);
                options.push(heaps, meter).map_err(|cause| self.unfinished(cause))?;
            }
        }
        Ok(options)
    }

    fn look_for_period(&mut self, meter: &mut Meter<'_>) -> BudgetResult<()> {
        let Some(code) = self.rule.code() else {
            return Ok(());
        };
        let classes = self.growth.classes();
        meter.steps(classes.len() as u64)?;
        let _matches = meter.hold(size_of_val(classes))?;
        self.period = Period::plain(code, classes);
        self.heaps_at_last_look = classes.len();
        Ok(())
    }

    fn covers(&self, heap: u64) -> bool {
        self.period.is_some() || heap <= self.largest_heap()
    }

    /// The quotient must cover the heap.
    fn element_of(&self, heap: u64) -> Element {
        let like = self.period.map_or(heap, |period| period.first_like(heap));
        self.growth.classes()[like as usize]
    }

    fn element_of_sum(&self, heaps: &[u64]) -> Element {
        self.quotient().product_of(heaps.iter().map(|&heap| self.element_of(heap)))
    }

    fn moves_to_p(
        &self,
        heaps: &[u64],
        wanted: Wanted,
        meter: &mut Meter<'_>,
    ) -> BudgetResult<Vec<Vec<u64>>> {
        let quotient = self.quotient();
        let mut found = MoveList::default();
        if quotient.is_p(self.element_of_sum(heaps)) {
            return Ok(Vec::new());
        }
        let classes = Vec::from_iter(heaps.iter().map(|&heap| self.element_of(heap)));
        for (index, context) in quotient.contexts(&classes).into_iter().enumerate() {
            let heap = heaps[index];
            let skipped = match self.period.zip(self.rule.code()) {
                Some((period, code)) if wanted == Wanted::One => period.spare_rounds(code, heap),
                _ => 0,
            };
            let moves = (heap > 0).then(|| self.rule.moves(heap - skipped));
            for mut left in moves.into_iter().flatten().flat_map(Remainder::into_members) {
                meter.step()?;
                if !quotient.is_p(quotient.monoid.product(context, self.element_of_sum(&left))) {
                    continue;
                }
                left.last_mut().into_iter().for_each(|largest| *largest += skipped);
                let child = [&heaps[..index], &left, &heaps[index + 1..]].concat();
                if wanted == Wanted::One {
                    return Ok(vec![child]);
                }
                if !found.contains(&child) {
                    let owned = size_of_val(&child[..]);
                    found.push(child, owned, meter)?;
                }
            }
        }
        Ok(found.into_vec())
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Wanted {
    One,
    All,
}

impl<R: fmt::Debug> fmt::Debug for HeapQuotientSolver<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("HeapQuotientSolver")
            .field("rule", &self.rule)
            .field("budget", &self.budget)
            .field("quotient", &self.growth.quotient)
            .field("period", &self.period)
            .finish_non_exhaustive()
    }
}
