//! The solver that suits each kind of game.

use std::{any::Any, fmt::Debug};

use lastmove_core::{
    AnyGame, AnyPartisanPosition, AnyPosition, Budget, Game, Partisan, Player, Spent, Verdict,
    internal::Meter,
};
use lastmove_graph::internal::Exploration;
use lastmove_impartial::{
    GrundySolver,
    heap::{HeapError, HeapGame, HeapRule, HeapSolver},
};
use lastmove_partisan::{Value, ValueSolver};
use lastmove_search::{OutcomeSolver, VerdictSolver};

use super::{BestPlay, Form, in_turns};
use crate::{Answer, CatalogueError, saving::Shelf};

/// What boxing, and solving on several threads, ask of a ruleset and of its positions.
pub(crate) trait Shared: Clone + Send + Sync + 'static {}

impl<T: Clone + Send + Sync + 'static> Shared for T {}

/// Which winning moves are wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Moves {
    None,
    One,
    All,
}

/// Whose start is to be searched, in a partisan game.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Starters {
    First,
    Both,
}

#[derive(Clone, Copy)]
pub(crate) struct Request<'a> {
    /// It matters only in a partisan game.
    pub(crate) first: Player,
    pub(crate) starters: Starters,
    pub(crate) moves: Moves,
    pub(crate) shelf: &'a Shelf,
}

pub(crate) struct Solved {
    pub(crate) verdict: Verdict,
    /// The other player's result if they start instead, where the same search found it.
    pub(crate) other_verdict: Option<Verdict>,
    /// The children that win, boxed as those of [`Position::with_mover`](super::Position::with_mover) are.
    pub(crate) winning_moves: Vec<AnyPosition>,
    pub(crate) best_play: Option<BestPlay>,
}

impl Moves {
    /// `find` is called only if moves are wanted, and there can be any.
    pub(super) fn solved(
        self,
        verdict: Verdict,
        find: impl FnOnce() -> Answer<Vec<AnyPosition>>,
    ) -> Answer<Solved> {
        let are_wanted = self != Self::None && verdict == Verdict::Win;
        Ok(Solved {
            verdict,
            other_verdict: None,
            best_play: None,
            winning_moves: if are_wanted { find()? } else { Vec::new() },
        })
    }
}

pub(super) trait Solvers: super::kept::Keeping + Send + Sync {
    fn value(&self, _: &Shelf, _: &Budget) -> Answer<Value> {
        Err(CatalogueError::NoValue)
    }

    /// A boxed form that knows more than the plain one, if a little work gives it.
    fn better_form(&self, _: &mut Meter<'_>) -> Answer<Option<Form>> {
        Ok(None)
    }

    fn solve(&self, request: Request, budget: &Budget) -> Answer<Solved>;

    /// Who wins under misère play, if there is a quicker way than search. The start is boxed for that search.
    fn solve_misere(&self, _start: &AnyPosition, _: Request, _: &Budget) -> Answer<Option<Solved>> {
        Ok(None)
    }
}

/// Boxes children, unless they are boxed already.
fn boxed<G: Game<Position: Debug + Shared> + Shared>(
    game: &G,
    children: Vec<G::Position>,
) -> Vec<AnyPosition> {
    let as_is = |child: &G::Position| (child as &dyn Any).downcast_ref().cloned();
    children
        .into_iter()
        .map(|child| as_is(&child).unwrap_or_else(|| AnyPosition::new(game.clone(), child)))
        .collect()
}

pub(super) struct Impartial<G: Game>(pub(super) G, pub(super) G::Position);

impl<G: Game<Position: Debug + Shared> + Shared> Solvers for Impartial<G> {
    fn value(&self, shelf: &Shelf, budget: &Budget) -> Answer<Value> {
        let mut solver = shelf.keep(GrundySolver::new(&self.0), &self.0, &self.1, budget)?;
        Ok(solver.ask(|it| it.grundy(&self.1))?.into())
    }

    fn solve(&self, Request { moves, shelf, .. }: Request, budget: &Budget) -> Answer<Solved> {
        let Self(game, start) = self;
        let mut solver = shelf.keep(GrundySolver::new(game), game, start, budget)?;
        moves.solved(solver.ask(|it| it.verdict(start))?, || {
            let children = if moves == Moves::All {
                solver.ask(|it| it.winning_moves(start))?
            } else {
                Vec::from_iter(solver.ask(|it| it.winning_move(start))?)
            };
            Ok(boxed(game, children))
        })
    }
}

pub(super) struct Heaps<R>(pub(super) R, pub(super) Vec<u64>);

impl<R: HeapRule + Shared> Solvers for Heaps<R> {
    fn better_form(&self, meter: &mut Meter<'_>) -> Answer<Option<Form>> {
        // Most short codes have a period within this, and then large heaps cost nothing in a sum.
        const QUICK_STEPS: u64 = 1 << 18;
        let mut solver =
            HeapSolver::new(self.0.clone()).with_budget(meter.lend_in_portions(QUICK_STEPS));
        match solver.grundy_of_sum(&self.1) {
            Ok(_) => {
                Ok(Some(Form::Impartial(AnyPosition::new(solver.into_game(), self.1.clone()))))
            }
            Err(HeapError::Budget(error))
                if matches!(error.spent(), Spent::Time(_) | Spent::Cancelled) =>
            {
                Err(error.into())
            }
            Err(_) => Ok(None),
        }
    }

    fn solve_misere(
        &self,
        start: &AnyPosition,
        request: Request,
        budget: &Budget,
    ) -> Answer<Option<Solved>> {
        super::quotient::solve(&self.0, &self.1, start, request, budget)
    }

    fn value(&self, shelf: &Shelf, budget: &Budget) -> Answer<Value> {
        let mut solver = shelf.keep(HeapSolver::new(self.0.clone()), &self.0, &self.1, budget)?;
        Ok(solver.ask(|it| it.grundy_of_sum(&self.1))?.into())
    }

    fn solve(&self, request: Request, budget: &Budget) -> Answer<Solved> {
        let solver = HeapSolver::new(self.0.clone());
        let mut solver = request.shelf.keep(solver, &self.0, &self.1, budget)?;
        request.moves.solved(solver.ask(|it| it.grundy_of_sum(&self.1))?.verdict(), || {
            if request.moves == Moves::All {
                let start = AnyPosition::new(solver.into_inner().into_game(), self.1.clone());
                // Every nimber is known by now, so there is nothing more to keep.
                let request = Request { shelf: &Shelf::default(), ..request };
                return Ok(Impartial(AnyGame, start).solve(request, budget)?.winning_moves);
            }
            Ok(boxed(
                &HeapGame::new(self.0.clone()),
                Vec::from_iter(solver.ask(|it| it.winning_move(&self.1))?),
            ))
        })
    }
}

pub(super) struct TwoSided<G: Partisan>(pub(super) G, pub(super) G::Position);

impl<G: Partisan<Position: Debug + Shared> + Shared> Solvers for TwoSided<G> {
    fn value(&self, shelf: &Shelf, budget: &Budget) -> Answer<Value> {
        let mut solver = shelf.keep(ValueSolver::new(&self.0), &self.0, &self.1, budget)?;
        solver.ask(|it| it.value_in_parallel(&self.1))
    }

    fn solve(&self, request: Request, budget: &Budget) -> Answer<Solved> {
        by_sum_search(&self.0, &self.1, &Value::ZERO, request, budget)
    }
}

pub(crate) fn by_sum_search<G: Partisan<Position: Debug + Shared> + Shared>(
    game: &G,
    start: &G::Position,
    summand: &Value,
    Request { first, starters, moves, shelf }: Request,
    budget: &Budget,
) -> Answer<Solved> {
    // By value, so that the search's own solver of values is the one that `value` compiles.
    let solver = OutcomeSolver::new(game.clone()).with_summand(summand.clone());
    let mut solver = shelf.keep(solver, game, start, budget)?;
    let mut verdict_of = |mover| solver.ask(|it| it.verdict_in_parallel(start, mover));
    let verdict = verdict_of(first)?;
    let other_verdict =
        (starters == Starters::Both).then(|| verdict_of(first.opponent())).transpose()?;
    let solved = moves.solved(verdict, || {
        let options = if moves == Moves::All {
            solver.ask(|it| it.winning_moves(start, first))?
        } else {
            Vec::from_iter(solver.ask(|it| it.winning_move(start, first))?)
        };
        let child = |option: G::Position| {
            let as_is = (&option as &dyn Any).downcast_ref().cloned();
            in_turns(
                as_is.unwrap_or_else(|| AnyPartisanPosition::new(game.clone(), option)),
                first.opponent(),
            )
        };
        Ok(options.into_iter().map(child).collect())
    })?;
    Ok(Solved { other_verdict, ..solved })
}

pub(super) struct Finite<G: Game>(pub(super) G, pub(super) G::Position);

impl<G: Game<Position: Debug + Shared> + Shared> Solvers for Finite<G> {
    fn solve(&self, request: Request, budget: &Budget) -> Answer<Solved> {
        by_search(&self.0, &self.1, request, budget)
    }
}

pub(crate) fn by_search<G: Game<Position: Debug + Shared> + Shared>(
    game: &G,
    start: &G::Position,
    Request { moves, shelf, .. }: Request,
    budget: &Budget,
) -> Answer<Solved> {
    let mut solver = shelf.keep(VerdictSolver::new(game), game, start, budget)?;
    moves.solved(solver.ask(|it| it.verdict_in_parallel(start))?, || {
        let children = if moves == Moves::All {
            solver.ask(|it| it.winning_moves_in_parallel(start))?
        } else {
            Vec::from_iter(solver.ask(|it| it.winning_move(start))?)
        };
        Ok(boxed(game, children))
    })
}

pub(super) struct Loopy(pub(super) AnyPosition);

impl Solvers for Loopy {
    fn solve(&self, Request { moves, shelf, .. }: Request, budget: &Budget) -> Answer<Solved> {
        let start = &self.0;
        let mut exploration = shelf.keep(Exploration::new(AnyGame), &AnyGame, start, budget)?;
        let meter = &mut Meter::new(budget);
        exploration.set_budget(&meter.lend());
        exploration.ask_within(|it, budget| it.extend([start.clone()], &mut Meter::new(budget)))?;
        let labelling = exploration.into_inner().into_labelling(meter)?;
        moves.solved(labelling.verdict(start).expect("the start is in its own graph"), || {
            let winning = labelling
                .graph()
                .children(start)
                .filter(|child| labelling.verdict(child) == Some(Verdict::Loss));
            let children = if moves == Moves::All {
                winning.collect()
            } else {
                Vec::from_iter(labelling.best_move(start).cloned())
            };
            Ok(children)
        })
    }
}
