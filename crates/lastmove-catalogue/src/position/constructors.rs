//! From a typed game and its start to a [`Position`], with the solver for its kind.

use std::{
    any::{Any, TypeId},
    fmt::Debug,
    sync::Arc,
};

use lastmove_boards::diagram::Rows;
use lastmove_core::{
    AnyGame, AnyPartisan, AnyPartisanPosition, AnyPosition, AnyScoringPosition, Game, Numbering,
    Partisan, ScoringGame,
};
use lastmove_impartial::heap::{HeapGame, HeapRule};
use lastmove_partisan::compound::ImpartialVariant;

use super::{Position, Rules, State, illustrator::OfImpartialVariant};
use crate::{
    Kind,
    solvers::{
        heaps::Heaps,
        own::{Finite, Impartial, Lens, LoopyPartisan, OwnSolver, Scoring, ShortPartisan},
    },
};

impl Position {
    /// `G` is the type of the rules in `state`.
    fn new<G: Any>(kind: Kind, state: State, solver: Option<Arc<dyn OwnSolver>>) -> Self {
        let rules = Rules {
            kind,
            can_loop: kind == Kind::Loopy,
            has_stand_in_moves: false,
            solver,
            type_id: TypeId::of::<G>(),
            // Rules with no fields are all alike.
            key: (size_of::<G>() == 0).then(Arc::default),
            storage: None,
            all: None,
            labellers: Default::default(),
            illustrator: None,
            whole_board: None,
            writer: None,
        };
        Self { rules: Arc::new(rules), state, numbering: Numbering::default() }
    }

    /// A position of an impartial game, solved by nim values.
    pub fn impartial<G>(game: G, start: G::Position) -> Self
    where
        G: Game<Position: Debug + Send + Sync> + Clone + Send + Sync + 'static,
    {
        let state = State::Game(AnyPosition::new(game.clone(), start));
        Self::new::<G>(Kind::Impartial, state, Some(Arc::new(Impartial(game, Lens::TYPED))))
    }

    /// Heaps under one rule, solved by their period where they have one.
    pub fn heaps<R: HeapRule + Clone + Send + Sync + 'static>(rule: R, heaps: Vec<u64>) -> Self {
        let code = rule.code().map(|code| code.to_string());
        let state = State::Game(AnyPosition::new(HeapGame::new(rule.clone()), heaps));
        let position = Self::new::<R>(Kind::Impartial, state, Some(Arc::new(Heaps(rule))));
        position
            .with_diagram(Rows::TakingRuns)
            .with_rules(|rules| rules.key = rules.key.take().or(code.map(Arc::from)))
    }

    /// A position of a partisan game, solved by values or by the search of sums.
    pub fn partisan<G>(game: G, start: G::Position) -> Self
    where
        G: Partisan<Position: Debug + Send + Sync> + Clone + Send + Sync + 'static,
    {
        let state = State::Partisan(AnyPartisanPosition::new(game.clone(), start));
        Self::new::<G>(Kind::Partisan, state, Some(Arc::new(ShortPartisan(game, Lens::TYPED))))
    }

    /// A position that says whose turn it is, in a game whose plays all end. It is solved by search.
    pub fn in_turns<G>(game: G, start: G::Position) -> Self
    where
        G: Game<Position: Debug + Send + Sync> + Clone + Send + Sync + 'static,
    {
        let state = State::Game(AnyPosition::new(game.clone(), start));
        Self::new::<G>(Kind::InTurns, state, Some(Arc::new(Finite(game))))
    }

    /// A position of a game in which moves gain points or extra turns. It is solved for its margin.
    pub fn scoring<G>(game: G, start: G::Position) -> Self
    where
        G: ScoringGame<Position: Debug + Send + Sync> + Clone + Send + Sync + 'static,
    {
        let state = State::Scoring(AnyScoringPosition::new(game.clone(), start));
        Self::new::<G>(Kind::Scoring, state, Some(Arc::new(Scoring(game))))
    }

    /// A position from which play may go on for ever. It is solved by labelling its graph.
    pub fn loopy<G>(game: G, start: G::Position) -> Self
    where
        G: Game<Position: Debug + Send + Sync> + Send + Sync + 'static,
    {
        Self::new::<G>(Kind::Loopy, State::Game(AnyPosition::new(game, start)), None)
    }

    /// A position of a partisan game in which play can loop. It has a
    /// [loopy value](crate::Problem::loopy_value), and can be added to others.
    pub fn loopy_partisan<G>(game: G, start: G::Position) -> Self
    where
        G: Partisan<Position: Debug + Send + Sync> + Clone + Send + Sync + 'static,
    {
        let state = State::Partisan(AnyPartisanPosition::new(game.clone(), start));
        Self::new::<G>(Kind::Partisan, state, Some(Arc::new(LoopyPartisan(game))))
            .with_rules(|rules| rules.can_loop = true)
    }

    /// As [`impartial`](Self::impartial), with the shared solvers.
    pub fn boxed_impartial<G>(game: G, start: G::Position) -> Self
    where
        G: Game<Position: Debug + Send + Sync> + Send + Sync + 'static,
    {
        let state = State::Game(AnyPosition::new(game, start));
        Self::new::<G>(Kind::Impartial, state, Some(shared_impartial()))
    }

    /// As [`partisan`](Self::partisan), with the shared solvers.
    pub fn boxed_partisan<G>(game: G, start: G::Position) -> Self
    where
        G: Partisan<Position: Debug + Send + Sync> + Send + Sync + 'static,
    {
        let state = State::Partisan(AnyPartisanPosition::new(game, start));
        Self::new::<G>(Kind::Partisan, state, Some(shared_partisan()))
    }

    /// As [`in_turns`](Self::in_turns), with the shared solvers.
    pub fn boxed_in_turns<G>(game: G, start: G::Position) -> Self
    where
        G: Game<Position: Debug + Send + Sync> + Send + Sync + 'static,
    {
        Self::new::<G>(Kind::InTurns, State::Game(AnyPosition::new(game, start)), None)
    }

    /// A partisan game that is only ever solved as a term of a sum.
    pub(crate) fn without_solver<G>(game: G, start: G::Position, can_loop: bool) -> Self
    where
        G: Partisan<Position: Debug + Send + Sync> + Send + Sync + 'static,
    {
        Self::new::<G>(Kind::Partisan, State::Partisan(AnyPartisanPosition::new(game, start)), None)
            .with_rules(|rules| rules.can_loop = can_loop)
    }

    /// The game in which either player may make any move of this one, with its picture, numbering and storage.
    /// It is `None` unless this one is partisan.
    pub fn impartial_variant(&self) -> Option<Self> {
        let State::Partisan(start) = &self.state else { return None };
        let variant = match self.rules.can_loop {
            true => Self::loopy(ImpartialVariant(AnyPartisan), start.clone()),
            false => Self::boxed_impartial(ImpartialVariant(AnyPartisan), start.clone()),
        };
        Some(variant.with_numbering(self.numbering.clone()).with_rules(|rules| {
            // Its type has no fields, but stands for any rules.
            rules.key = None;
            let partisan = self.rules.illustrator.clone();
            rules.illustrator = partisan.map(|it| Arc::new(OfImpartialVariant(it)) as _);
            rules.whole_board = self.rules.whole_board.clone();
            rules.storage = self.rules.storage.as_ref().map(|it| it.of_impartial_variant(start));
        }))
    }
}

// These two are not generic, so that the shared solvers are compiled here, and in no user's crate.

#[inline(never)]
fn shared_impartial() -> Arc<dyn OwnSolver> {
    Arc::new(Impartial(AnyGame, Lens::GAME))
}

#[inline(never)]
fn shared_partisan() -> Arc<dyn OwnSolver> {
    Arc::new(ShortPartisan(AnyPartisan, Lens::PARTISAN))
}
