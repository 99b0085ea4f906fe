//! Solvers that are kept from one position to the next.

use std::{
    any::{Any, TypeId},
    collections::HashMap,
    fmt::Debug,
    sync::Arc,
};

use lastmove_core::{Budget, Game, Outcome, Partisan, Player, internal::Boxed};
use lastmove_impartial::{
    GrundySolver,
    heap::{HeapRule, HeapSolver},
};
use lastmove_partisan::{Value, ValueSolver};
use lastmove_search::{OutcomeSolver, VerdictSolver};

use super::{
    Form, Position,
    solvers::{Finite, Heaps, Impartial, Loopy, Moves, Request, Shared, Starters, TwoSided},
};
use crate::{Answer, CatalogueError, WhoWins, saving::Shelf};

/// Solvers by their type, which includes that of their rules, and by the key of those rules.
pub(crate) type KeptSolvers = HashMap<(TypeId, Arc<str>), Box<dyn Any>>;

/// Where one position's solver is kept.
pub(super) struct Slot<'a> {
    solvers: &'a mut KeptSolvers,
    /// Without one, rules of one type may differ, and so nothing is kept.
    key: Option<Arc<str>>,
}

impl Slot<'_> {
    /// Asks `question` of the kept solver, or of a `new` one. `prepare` gives it this call's budget.
    fn ask<S: 'static, T>(
        self,
        new: impl FnOnce() -> S,
        prepare: impl FnOnce(S) -> S,
        question: impl FnOnce(&mut S) -> Answer<T>,
    ) -> Answer<T> {
        let key = self.key.map(|key| (TypeId::of::<S>(), key));
        let kept = key.as_ref().and_then(|key| self.solvers.remove(key)?.downcast().ok());
        let mut solver = prepare(kept.map_or_else(new, |solver| *solver));
        let answer = question(&mut solver);
        if let Some(key) = key {
            self.solvers.insert(key, Box::new(solver));
        }
        answer
    }
}

/// Evaluates `$work` with rules that a kept solver can own.
///
/// Rules with no fields are all alike, so they need no key. A reference to them can also last for ever at no
/// cost, and the solvers for such a reference have been compiled already.
macro_rules! with_lasting_rules {
    ($rules:expr, $type:ty, |$game:ident, $slot:ident| $work:expr) => {
        if const { size_of::<$type>() == 0 } {
            let $game: &'static $type = Box::leak(Box::new($rules.clone()));
            let $slot = Slot { key: Some($slot.key.unwrap_or_default()), ..$slot };
            $work
        } else {
            let $game = $rules.clone();
            $work
        }
    };
}

/// The questions that a kind of game can put to a kept solver.
pub(super) trait Keeping {
    fn kept_value(&self, _: Slot<'_>, _: &Budget) -> Answer<Value> {
        Err(CatalogueError::NoValue)
    }

    /// `None` if no solver is kept for this.
    fn kept_winner(&self, _: Slot<'_>, _: &Budget) -> Answer<Option<WhoWins>> {
        Ok(None)
    }
}

impl<G: Game<Position: Debug + Shared> + Shared> Keeping for Impartial<G> {
    fn kept_value(&self, slot: Slot<'_>, budget: &Budget) -> Answer<Value> {
        with_lasting_rules!(self.0, G, |game, slot| slot.ask(
            || GrundySolver::new(game),
            |solver| solver.with_budget(budget.clone()),
            |solver| Ok(solver.grundy(&self.1)?.into()),
        ))
    }

    fn kept_winner(&self, slot: Slot<'_>, budget: &Budget) -> Answer<Option<WhoWins>> {
        let verdict = with_lasting_rules!(self.0, G, |game, slot| slot.ask(
            || GrundySolver::new(game),
            |solver| solver.with_budget(budget.clone()),
            |solver| Ok(solver.verdict(&self.1)?),
        ))?;
        Ok(Outcome::from_verdicts(verdict, verdict).map(WhoWins::Outcome))
    }
}

impl<R: HeapRule + Shared> Keeping for Heaps<R> {
    fn kept_value(&self, slot: Slot<'_>, budget: &Budget) -> Answer<Value> {
        let by_code = || self.0.code().map(|code| code.to_string().into());
        let key = slot.key.or_else(|| (size_of::<R>() == 0).then(Arc::default)).or_else(by_code);
        Slot { key, ..slot }.ask(
            || HeapSolver::new(self.0.clone()),
            |solver| solver.with_budget(budget.clone()),
            |solver| Ok(solver.grundy_of_sum(&self.1)?.into()),
        )
    }

    fn kept_winner(&self, slot: Slot<'_>, budget: &Budget) -> Answer<Option<WhoWins>> {
        Ok(Some(WhoWins::Outcome(self.kept_value(slot, budget)?.outcome())))
    }
}

impl<G: Partisan<Position: Debug + Shared> + Shared> Keeping for TwoSided<G> {
    fn kept_value(&self, slot: Slot<'_>, budget: &Budget) -> Answer<Value> {
        with_lasting_rules!(self.0, G, |game, slot| slot.ask(
            || ValueSolver::new(game),
            |solver| solver.with_budget(budget.clone()),
            |solver| Ok(solver.value_in_parallel(&self.1)?),
        ))
    }

    fn kept_winner(&self, slot: Slot<'_>, budget: &Budget) -> Answer<Option<WhoWins>> {
        let key = slot.key.or_else(|| (size_of::<G>() == 0).then(Arc::default));
        Slot { key, ..slot }.ask(
            || OutcomeSolver::new(self.0.clone()),
            |solver| solver.with_budget(budget.clone()),
            |solver| {
                let left_first = solver.verdict_in_parallel(&self.1, Player::Left)?;
                let right_first = solver.verdict_in_parallel(&self.1, Player::Right)?;
                Ok(Outcome::from_verdicts(left_first, right_first).map(WhoWins::Outcome))
            },
        )
    }
}

impl<G: Game<Position: Debug + Shared> + Shared> Keeping for Finite<G> {
    fn kept_winner(&self, slot: Slot<'_>, budget: &Budget) -> Answer<Option<WhoWins>> {
        with_lasting_rules!(self.0, G, |game, slot| slot.ask(
            || VerdictSolver::new(game),
            |solver| solver.with_budget(budget.clone()),
            |solver| Ok(Some(WhoWins::Mover(solver.verdict_in_parallel(&self.1)?))),
        ))
    }
}

/// Labelling has no table that outlives a call.
impl Keeping for Loopy {}

impl Position {
    /// Lets a [`Session`](crate::Session) keep one solver for all positions whose rules have this type and
    /// this `key`. Rules with no fields need none, and nor does a heap rule with a code.
    ///
    /// **Law:** rules of one type with equal keys are the same rules.
    #[must_use]
    pub fn with_solver_key(self, key: impl Into<String>) -> Self {
        Self { solver_key: Some(key.into().into()), ..self }
    }

    /// Boxed positions are equal only if they share one copy of their rules. So where the solvers work on
    /// boxes, each position is put under the copy that the first of its kind brought.
    fn under_kept_rules(&self, solvers: &mut KeptSolvers) -> Self {
        fn shared<B: Boxed>(
            start: &B,
            key: Option<Arc<str>>,
            solvers: &mut KeptSolvers,
        ) -> Option<B> {
            let key = key.or_else(|| (size_of_val(start.rules()) == 0).then(Arc::default))?;
            let first = solvers
                .entry((start.rules().type_id(), key))
                .or_insert_with(|| Box::new(start.clone()));
            start.under_rules_of(first.downcast_ref()?)
        }
        let key = self.solver_key.clone();
        let form = match &self.form {
            _ if !self.is_boxed => None,
            Form::Impartial(start) => shared(start, key, solvers).map(Form::Impartial),
            Form::Partisan(start) => shared(start, key, solvers).map(Form::Partisan),
            Form::InTurns(start) => shared(start, key, solvers).map(Form::InTurns),
            Form::Loopy(_) | Form::Scoring(_) => None,
        };
        form.map_or_else(|| self.clone(), Self::boxed)
    }

    pub(crate) fn kept_value(&self, solvers: &mut KeptSolvers, budget: &Budget) -> Answer<Value> {
        self.under_kept_rules(solvers)
            .solvers
            .kept_value(Slot { solvers, key: self.solver_key.clone() }, budget)
    }

    pub(crate) fn kept_winner(
        &self,
        solvers: &mut KeptSolvers,
        budget: &Budget,
    ) -> Answer<WhoWins> {
        let position = self.under_kept_rules(solvers);
        let slot = Slot { solvers, key: self.solver_key.clone() };
        if let Some(winner) = position.solvers.kept_winner(slot, budget)? {
            return Ok(winner);
        }
        let request = Request {
            first: Player::Left,
            starters: Starters::First,
            moves: Moves::None,
            shelf: &Shelf::default(),
        };
        Ok(WhoWins::Mover(self.solve(request, budget)?.verdict))
    }
}
