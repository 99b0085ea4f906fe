//! Gives each [`Member`] to the solver of a ruleset.

use std::{any::Any, borrow::Cow};

use lastmove_core::{AnyGame, AnyPartisan, Budget, internal::Boxed};
use lastmove_hunt::internal::{Evaluator, Nimbers, Values, Worker};
use lastmove_partisan::Value;

use super::Member;
use crate::{CatalogueError, Result, position::State};

type Open<P> = dyn Fn(&Member) -> Option<Cow<'_, P>> + Sync;

/// An evaluator of positions of the type `P`, whose answers have the type `A`.
pub(super) struct Adapted<P: Clone, A> {
    evaluator: Box<dyn Evaluator<P, A>>,
    open: Box<Open<P>>,
}

impl<P: Any + Clone, A: Into<Value> + 'static> Adapted<P, A> {
    pub(super) fn typed(
        evaluator: impl Evaluator<P, A> + 'static,
    ) -> Box<dyn Evaluator<Member, Value>> {
        let open = Box::new(Member::borrowed);
        Box::new(Self { evaluator: Box::new(evaluator), open })
    }

    fn like(
        example: P,
        evaluator: impl Evaluator<P, A> + 'static,
    ) -> Box<dyn Evaluator<Member, Value>>
    where
        P: Boxed + Sync,
    {
        let open: Box<Open<P>> =
            Box::new(move |member| example.with_inner(member.clone().into_any()).map(Cow::Owned));
        Box::new(Self { evaluator: Box::new(evaluator), open })
    }
}

/// An evaluator that boxes each member with the rules of `example`.
pub(super) fn boxed(
    example: State,
    wanted: Option<Vec<Value>>,
) -> Result<Box<dyn Evaluator<Member, Value>>> {
    match example {
        State::Game(example) => Ok(Adapted::like(example, Nimbers::new(AnyGame))),
        State::Partisan(example) => Ok(Adapted::like(example, Values::new(&AnyPartisan, wanted))),
        State::Scoring(_) => Err(CatalogueError::NoValue),
    }
}

impl<P: Clone, A: Into<Value>> Evaluator<Member, Value> for Adapted<P, A> {
    fn worker(&self, budget: &Budget, threads: usize) -> Worker<'_, Member, Value> {
        let mut worker = self.evaluator.worker(budget, threads);
        Box::new(move |member| {
            let position =
                (self.open)(member).expect("a ruleset's shape has the type of its positions");
            Ok(worker(&position)?.map(Into::into))
        })
    }
}
