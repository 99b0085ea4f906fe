//! The solver of each kind of ruleset, compiled for the ruleset's own type.

use std::{any::Any, fmt::Debug};

use lastmove_core::{
    AnyGame, AnyPartisanPosition, AnyPosition, Budget, Game, Partisan, Player, Score, ScoringGame,
    ScoringMove, Verdict, internal::saved::Saved, solver::Meter,
};
use lastmove_impartial::{GrundySolver, misere::MisereSolver};
use lastmove_loopy::{LoopySolver, LoopyValue};
use lastmove_partisan::{Value, ValueSolver};
use lastmove_search::{MarginSolver, OutcomeSolver, VerdictSolver};

#[cfg(feature = "serde")]
pub(super) use super::certificates::OwnProver;
use super::{
    Solved, Wanted,
    store::{Owner, Store},
};
use crate::{
    CatalogueError, Position, Result,
    position::State,
    saving::{AnyCodec, InBox, Layout, Resumable, Storage},
    term::Ply,
};

/// What boxing, and solving on several threads, ask of a ruleset and of its positions.
pub(crate) trait Shared: Clone + Send + Sync + 'static {}

impl<T: Clone + Send + Sync + 'static> Shared for T {}

/// Certificates go to files, so without serde there are none.
#[cfg(not(feature = "serde"))]
pub(crate) trait OwnProver {}

#[cfg(not(feature = "serde"))]
impl<T> OwnProver for T {}

/// The questions about one position that is played alone. Each kind answers those that it can.
pub(crate) trait OwnSolver: OwnProver + Send + Sync {
    fn value(&self, _: Call<'_>) -> Result<Value> {
        Err(CatalogueError::NoValue)
    }

    fn loopy_value(&self, call: Call<'_>) -> Result<LoopyValue> {
        self.value(call).map(LoopyValue::from)
    }

    fn margin(&self, _: Call<'_>) -> Result<Score> {
        Err(CatalogueError::NoValue)
    }

    /// Who wins under normal play, where every play ends.
    fn solve(&self, _: Call<'_>, _mover: Player, _: Wanted) -> Result<Solved> {
        Err(CatalogueError::NoValue)
    }

    /// Who wins under misère play, if there is a quicker way than search.
    fn solve_misere(&self, _: Call<'_>, _: Wanted) -> Result<Option<Solved>> {
        Ok(None)
    }

    /// The same state under rules that know more, if a little work gives them.
    fn prepared(&self, _: &State, _: &mut Meter<'_>) -> Result<Option<State>> {
        Ok(None)
    }
}

/// Converts between a state and the position that a solver takes: what is in the box, or the box itself.
pub(crate) struct Lens<P> {
    open: fn(&State) -> Option<&P>,
    close: fn(&State, P) -> Option<State>,
    pub(super) codec: fn(&P, Storage) -> AnyCodec<P>,
}

impl<P: Any> Lens<P> {
    pub(crate) const TYPED: Self = Self {
        open: |state| state.inner().downcast_ref(),
        close: |like, position| like.with_inner(Box::new(position)),
        codec: |_, storage| Box::new(storage),
    };
}

impl Lens<AnyPosition> {
    pub(crate) const GAME: Self = Self {
        open: |state| if let State::Game(boxed) = state { Some(boxed) } else { None },
        close: |_, boxed| Some(State::Game(boxed)),
        codec: |like, storage| Box::new(InBox(like.clone(), storage)),
    };
}

impl Lens<AnyPartisanPosition> {
    pub(crate) const PARTISAN: Self = Self {
        open: |state| if let State::Partisan(boxed) = state { Some(boxed) } else { None },
        close: |_, boxed| Some(State::Partisan(boxed)),
        codec: |like, storage| Box::new(InBox(like.clone(), storage)),
    };
}

impl<P> Lens<P> {
    pub(super) fn start<'p>(&self, position: &'p Position) -> &'p P {
        (self.open)(&position.state).expect("the solver was made with its position")
    }

    fn state(&self, position: &Position, child: P) -> State {
        (self.close)(&position.state, child).expect("the solver was made with its position")
    }

    pub(super) fn solved(&self, position: &Position, verdict: Verdict, children: Vec<P>) -> Solved {
        let ply = |child| Ply::to(0, self.state(position, child));
        Solved { verdict, plies: children.into_iter().map(ply).collect() }
    }
}

/// One question to an [`OwnSolver`].
pub(crate) struct Call<'a> {
    pub(super) position: &'a Position,
    pub(super) store: &'a mut Store,
    pub(super) budget: &'a Budget,
}

impl<'a> Call<'a> {
    /// The kept solver or a `new` one, and the position to give it.
    pub(super) fn solver<S: Saved<Position: 'static> + Send + 'static>(
        &mut self,
        lens: &Lens<S::Position>,
        new: impl FnOnce() -> S,
    ) -> Result<(&mut Resumable<S>, &'a S::Position)> {
        let position = self.position;
        let start = lens.start(position);
        let layout = || Layout::of_position(position, |storage| (lens.codec)(start, storage));
        Ok((self.store.resumable(Owner::of(position), new, layout, self.budget)?, start))
    }
}

pub(crate) struct Impartial<G: Game>(pub(crate) G, pub(crate) Lens<G::Position>);

impl<G: Game<Position: Debug + Shared> + Shared> Impartial<G> {
    pub(super) fn solver<'c, 'a>(
        &self,
        call: &'c mut Call<'a>,
    ) -> Result<(&'c mut Resumable<GrundySolver<G>>, &'a G::Position)> {
        let size = call.store.table_size(call.budget);
        call.solver(&self.1, || GrundySolver::new(self.0.clone()).with_table_size(size))
    }
}

impl<G: Game<Position: Debug + Shared> + Shared> OwnSolver for Impartial<G> {
    fn value(&self, mut call: Call<'_>) -> Result<Value> {
        let (solver, start) = self.solver(&mut call)?;
        Ok(solver.ask(|it| it.grundy_in_parallel(start))?.into())
    }

    fn solve(&self, mut call: Call<'_>, _: Player, wanted: Wanted) -> Result<Solved> {
        let (solver, start) = self.solver(&mut call)?;
        let verdict = solver.ask(|it| it.verdict_in_parallel(start))?;
        let children = match wanted.given(verdict) {
            Wanted::Nothing => Vec::new(),
            Wanted::EveryWin => solver.ask(|it| it.winning_moves(start))?,
            _ => Vec::from_iter(solver.ask(|it| it.winning_move(start))?),
        };
        Ok(self.1.solved(call.position, verdict, children))
    }

    fn solve_misere(&self, call: Call<'_>, wanted: Wanted) -> Result<Option<Solved>> {
        by_misere_formula(call, wanted)
    }
}

/// The answer, where the game knows its misère nim value. A search would list every move.
fn by_misere_formula(
    Call { position, store, budget }: Call<'_>,
    wanted: Wanted,
) -> Result<Option<Solved>> {
    let start = Lens::GAME.start(position);
    // A table is given the results of a search.
    if store.table().is_some() || AnyGame.known_misere_nimber(start).is_none() {
        return Ok(None);
    }
    let solver = store.get(Owner::of(position), || Ok(MisereSolver::new(AnyGame)))?;
    solver.set_budget(budget.clone());
    let verdict = solver.verdict(start)?;
    let children = match wanted.given(verdict) {
        Wanted::Nothing => Vec::new(),
        Wanted::EveryWin => solver.winning_moves(start)?,
        _ => Vec::from_iter(solver.winning_move(start)?),
    };
    Ok(Some(Lens::GAME.solved(position, verdict, children)))
}

pub(crate) struct ShortPartisan<G: Partisan>(pub(crate) G, pub(crate) Lens<G::Position>);

impl<G: Partisan<Position: Debug + Shared> + Shared> OwnSolver for ShortPartisan<G> {
    fn value(&self, mut call: Call<'_>) -> Result<Value> {
        let size = call.store.table_size(call.budget);
        // The search of sums compiles a `ValueSolver<&G>`, so this one shares that code where it can: a reference to
        // rules with no fields can last for ever at no cost.
        if const { size_of::<G>() == 0 } {
            let game: &'static G = Box::leak(Box::new(self.0.clone()));
            let (solver, start) =
                call.solver(&self.1, || ValueSolver::new(game).with_table_size(size))?;
            solver.ask(|it| it.value_in_parallel(start))
        } else {
            let (solver, start) =
                call.solver(&self.1, || ValueSolver::new(self.0.clone()).with_table_size(size))?;
            solver.ask(|it| it.value_in_parallel(start))
        }
    }

    fn solve(&self, mut call: Call<'_>, mover: Player, wanted: Wanted) -> Result<Solved> {
        let (solver, start) = call.solver(&self.1, || OutcomeSolver::new(self.0.clone()))?;
        let (verdict, options) = search_sum(solver, start, mover, wanted)?;
        Ok(self.1.solved(call.position, verdict, options))
    }
}

pub(super) fn search_sum<G: Partisan<Position: Debug + Shared> + Shared>(
    solver: &mut Resumable<OutcomeSolver<G>>,
    start: &G::Position,
    mover: Player,
    wanted: Wanted,
) -> Result<(Verdict, Vec<G::Position>)> {
    let verdict = solver.ask(|it| it.verdict_in_parallel(start, mover))?;
    let options = match wanted.given(verdict) {
        Wanted::Nothing => Vec::new(),
        Wanted::EveryWin => solver.ask(|it| it.winning_moves(start, mover))?,
        _ => Vec::from_iter(solver.ask(|it| it.winning_move(start, mover))?),
    };
    Ok((verdict, options))
}

pub(crate) struct LoopyPartisan<G>(pub(crate) G);

impl<G: Partisan<Position: Debug + Shared> + Shared> OwnSolver for LoopyPartisan<G> {
    fn loopy_value(&self, Call { position, store, budget }: Call<'_>) -> Result<LoopyValue> {
        let solver = store.get(Owner::of(position), || Ok(LoopySolver::new(self.0.clone())))?;
        solver.set_budget(budget.clone());
        Ok(solver.loopy_value(Lens::TYPED.start(position))?)
    }
}

pub(crate) struct Finite<G>(pub(crate) G);

impl<G: Game<Position: Debug + Shared> + Shared> OwnSolver for Finite<G> {
    fn solve(&self, mut call: Call<'_>, _: Player, wanted: Wanted) -> Result<Solved> {
        let (solver, start) = call.solver(&Lens::TYPED, || VerdictSolver::new(self.0.clone()))?;
        let (verdict, children) = search(solver, start, wanted)?;
        Ok(Lens::TYPED.solved(call.position, verdict, children))
    }
}

pub(super) fn search<G: Game<Position: Debug + Shared> + Shared>(
    solver: &mut Resumable<VerdictSolver<G>>,
    start: &G::Position,
    wanted: Wanted,
) -> Result<(Verdict, Vec<G::Position>)> {
    let verdict = solver.ask(|it| it.verdict_in_parallel(start))?;
    let children = match wanted.given(verdict) {
        Wanted::Nothing => Vec::new(),
        Wanted::EveryWin => solver.ask(|it| it.winning_moves_in_parallel(start))?,
        Wanted::OneWin => Vec::from_iter(solver.ask(|it| it.winning_move(start))?),
        Wanted::Best => Vec::from_iter(solver.ask(|it| it.best_move(start))?),
    };
    Ok((verdict, children))
}

pub(crate) struct Scoring<G>(pub(crate) G);

impl<G: ScoringGame<Position: Debug + Shared> + Shared> OwnSolver for Scoring<G> {
    fn margin(&self, mut call: Call<'_>) -> Result<Score> {
        let (solver, start) = call.solver(&Lens::TYPED, || MarginSolver::new(self.0.clone()))?;
        solver.ask(|it| it.margin_in_parallel(start))
    }

    fn solve(&self, mut call: Call<'_>, _: Player, wanted: Wanted) -> Result<Solved> {
        let (solver, start) = call.solver(&Lens::TYPED, || MarginSolver::new(self.0.clone()))?;
        let verdict = solver.ask(|it| it.margin_in_parallel(start))?.verdict();
        let moves = match (wanted, verdict) {
            (Wanted::Best, _) | (Wanted::OneWin, Verdict::Win) => {
                Vec::from_iter(solver.ask(|it| it.best_move(start))?)
            }
            (Wanted::EveryWin, Verdict::Win) => solver.ask(|it| it.winning_moves(start))?,
            _ => Vec::new(),
        };
        let ply = |play: ScoringMove<G::Position>| Ply {
            term: 0,
            step: play.map(|child| Lens::TYPED.state(call.position, child)),
        };
        Ok(Solved { verdict, plies: moves.into_iter().map(ply).collect() })
    }
}
