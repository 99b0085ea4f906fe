//! A position of any ruleset.
//!
//! The solvers whose speed matters most are compiled for each ruleset's own type. The others work
//! on the boxed form, which keeps the binary small.

mod names;
mod solvers;
mod tables;

use std::fmt::Debug;

use lastmove::{
    AnyGame, AnyPartisan, AnyPartisanPosition, AnyPosition, AsPartisan, Budget, Game, Indexed,
    Partisan, Player, Turns, Value, impartial::heap::HeapRule,
};
pub(crate) use names::{describe, move_name};
pub(crate) use solvers::{Moves, Question, Solved, Starters, by_search, by_sum_search};

pub(crate) use tables::{Table, TableOptions};

use self::solvers::{Finite, Heaps, Impartial, Loopy, Solvers, TwoSided};
use crate::{
    arguments::First,
    failure::{Answer, Failure},
    source::{Listing, Playable, Started},
};

/// What boxing, and solving on several threads, ask of a ruleset and of its positions.
pub(crate) trait Shared: Clone + Send + Sync + 'static {}

impl<T: Clone + Send + Sync + 'static> Shared for T {}

#[derive(Clone)]
pub(crate) enum Form {
    Impartial(AnyPosition),
    Partisan(AnyPartisanPosition),
    /// The position says whose turn it is, and every play ends.
    InTurns(AnyPosition),
    Loopy(AnyPosition),
}

pub(crate) struct Position {
    form: Form,
    solvers: Box<dyn Solvers>,
    /// Every position of the game, where they can be listed.
    all: Option<Listing<AnyPosition>>,
    table: Option<Box<dyn Table>>,
}

impl Position {
    fn new(form: Form, solvers: impl Solvers + 'static) -> Self {
        Self { form, solvers: Box::new(solvers), all: None, table: None }
    }

    pub(crate) fn impartial<G: Game<Position: Debug + Shared> + Shared>(
        game: G,
        start: G::Position,
    ) -> Self {
        Self::new(
            Form::Impartial(AnyPosition::new(game.clone(), start.clone())),
            Impartial(game, start),
        )
    }

    pub(crate) fn heaps<R: HeapRule + Shared>(rule: R, heaps: Vec<u64>) -> Self {
        let solvers = Heaps(rule, heaps);
        Self::new(Form::Impartial(solvers.boxed()), solvers)
    }

    pub(crate) fn partisan<G: Partisan<Position: Debug + Shared> + Shared>(
        game: G,
        start: G::Position,
    ) -> Self {
        Self::new(
            Form::Partisan(AnyPartisanPosition::new(game.clone(), start.clone())),
            TwoSided(game, start),
        )
    }

    pub(crate) fn in_turns<G: Game<Position: Debug + Shared> + Shared>(
        game: G,
        start: G::Position,
    ) -> Self {
        Self::new(Form::InTurns(AnyPosition::new(game.clone(), start.clone())), Finite(game, start))
    }

    pub(crate) fn loopy<G: Game<Position: Debug + Shared> + Shared>(
        game: G,
        start: G::Position,
    ) -> Self {
        let start = AnyPosition::new(game, start);
        Self::new(Form::Loopy(start.clone()), Loopy(start))
    }

    /// A game that can loop, and numbers its positions.
    pub(crate) fn indexed<G: Indexed<Position: Debug + Shared> + Shared>(
        game: G,
        start: G::Position,
    ) -> Self {
        Self { table: Some(Box::new((game.clone(), start.clone()))), ..Self::loopy(game, start) }
    }

    pub(crate) fn into_table(self) -> Option<Box<dyn Table>> {
        self.table
    }

    /// `list` gives every position of the game, in its own type.
    pub(crate) fn with_all<I: Iterator<Item: 'static>>(
        self,
        list: impl Fn() -> I + 'static,
    ) -> Self {
        let start = self.with_mover(Player::Left);
        let all = move || list().filter_map(|position| start.with_position(position)).collect();
        Self { all: Some(Box::new(all)), ..self }
    }

    pub(crate) fn form(&self) -> &Form {
        &self.form
    }

    /// Who starts, from `--first`. A position that carries the turn would silently overrule it.
    pub(crate) fn first_player(&self, first: Option<First>) -> Answer<Player> {
        match (first, &self.form) {
            (Some(_), Form::InTurns(_) | Form::Loopy(_)) => Err(Failure::bad_input(
                "--first is for partisan games; here the position says whose turn it is, as `lastmove games --json` shows",
            )),
            _ => Ok(first.map_or(Player::Left, Player::from)),
        }
    }

    /// The position as a term of a sum.
    pub(crate) fn summand(&self) -> Answer<AnyPartisanPosition> {
        match &self.form {
            Form::Impartial(start) => {
                Ok(AnyPartisanPosition::new(AsPartisan(AnyGame), start.clone()))
            }
            Form::Partisan(start) => Ok(start.clone()),
            Form::InTurns(_) | Form::Loopy(_) => Err(no_value()),
        }
    }

    pub(crate) fn value(&self, budget: &Budget) -> Answer<Value> {
        self.solvers.value(budget)
    }

    pub(crate) fn solve(&self, question: Question, budget: &Budget) -> Answer<Solved> {
        self.solvers.solve(question, budget)
    }

    /// The position in a game of strict turns. `first` matters only in a partisan game.
    pub(crate) fn with_mover(&self, first: Player) -> AnyPosition {
        match &self.form {
            Form::Partisan(start) => in_turns(start.clone(), first),
            Form::Impartial(start) | Form::InTurns(start) | Form::Loopy(start) => start.clone(),
        }
    }

    pub(crate) fn playable(self, first: Player) -> Box<dyn Playable> {
        let started = Started::new(AnyGame, self.with_mover(first), describe);
        Box::new(match self.all {
            Some(all) => started.with_all(all),
            None => started,
        })
    }
}

pub(crate) fn in_turns(position: AnyPartisanPosition, mover: Player) -> AnyPosition {
    AnyPosition::new(Turns(AnyPartisan), (position, mover))
}

fn no_value() -> Failure {
    Failure::bad_input(
        "this game can loop or its positions carry the turn, so it has no value and cannot be added; try `lastmove solve` on it alone",
    )
}
