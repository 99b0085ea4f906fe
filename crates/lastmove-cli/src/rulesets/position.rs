//! A position of any ruleset, with the solvers compiled for its own type.

use std::fmt::Debug;

use lastmove::{
    Budget, Game, Partisan, Player, Turns, Value, impartial::GrundySolver, partisan::ValueSolver,
};

use crate::{
    failure::{Answer, Failure},
    source::{Playable, Started},
};

type Evaluation = Box<dyn FnOnce(&Budget) -> Answer<Value>>;

pub(crate) struct Position {
    /// Absent where play can loop, or the position carries the turn.
    evaluation: Option<Evaluation>,
    playable: Box<dyn FnOnce(Player) -> Box<dyn Playable>>,
}

impl Position {
    pub(super) fn impartial<G: Game<Position: Debug> + Clone + 'static>(
        game: G,
        start: G::Position,
    ) -> Self {
        let started = Started::new(game.clone(), start.clone(), |position| format!("{position:?}"));
        Self {
            evaluation: Some(Box::new(move |budget| {
                Ok(GrundySolver::new(game).with_budget(budget.clone()).grundy(&start)?.into())
            })),
            playable: Box::new(|_| Box::new(started)),
        }
    }

    pub(super) fn partisan<G: Partisan<Position: Debug + Send + Sync> + Sync + Clone + 'static>(
        game: G,
        start: G::Position,
    ) -> Self {
        let (turns, position) = (Turns(game.clone()), start.clone());
        let name = |(position, mover): &(G::Position, Player)| {
            format!("{position:?} with {mover} to move")
        };
        Self {
            evaluation: Some(Box::new(move |budget| {
                Ok(ValueSolver::new(game).with_budget(budget.clone()).value_in_parallel(&start)?)
            })),
            playable: Box::new(move |first| Box::new(Started::new(turns, (position, first), name))),
        }
    }

    pub(super) fn loopy<G: Game<Position: Debug> + 'static>(
        game: G,
        start: G::Position,
        all: fn() -> Vec<G::Position>,
    ) -> Self {
        let started = Started::new(game, start, |position| format!("{position:?}"));
        Self { evaluation: None, playable: Box::new(move |_| Box::new(started.with_all(all()))) }
    }

    pub(crate) fn check_has_value(&self) -> Answer {
        self.evaluation.as_ref().map(|_| ()).ok_or_else(no_value)
    }

    pub(crate) fn value(self, budget: &Budget) -> Answer<Value> {
        self.evaluation.ok_or_else(no_value)?(budget)
    }

    /// The position graph. `first` matters only where the position does not say who moves.
    pub(crate) fn playable(self, first: Player) -> Box<dyn Playable> {
        (self.playable)(first)
    }
}

fn no_value() -> Failure {
    Failure::bad_input(
        "this game can loop or its positions carry the turn, so it has no value and cannot be added; try `lastmove label`",
    )
}
