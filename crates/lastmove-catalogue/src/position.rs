//! A position of any ruleset.

mod constructors;
mod illustrator;
mod state;

use std::{
    any::{Any, TypeId},
    fmt::{self, Debug},
    marker::PhantomData,
    sync::Arc,
};

use lastmove_boards::diagram::{Diagram, Illustrated, Viewpoint};
use lastmove_core::{
    AnyGame, AnyPartisanPosition, AnyPosition, AsPartisan, Numbering, Player, solver::Meter,
};

use self::illustrator::{Illustrator, Typed};
pub use self::state::State;
use crate::{
    CatalogueError, Kind, Result,
    labelling::Labellers,
    saving::Storage,
    solvers::own::OwnSolver,
    term::{Convention, InTurns, Turn},
};

/// It gives `None` for a position of another type than it was made for.
type Writer = Arc<dyn Fn(&dyn Any) -> Option<String> + Send + Sync>;
type Listing = Arc<dyn Fn() -> Vec<AnyPosition> + Send + Sync>;

/// A position of any ruleset, with the solvers that suit it.
///
/// [`impartial`](Self::impartial), [`partisan`](Self::partisan) and [`in_turns`](Self::in_turns) compile
/// those solvers for the ruleset's own type, which makes them as fast as when they are called directly.
/// Their `boxed_` twins add next to nothing to a build: they share solvers that work on boxed positions, and
/// take up to a few times as long where moves are cheap.
#[derive(Clone)]
pub struct Position {
    pub(crate) rules: Arc<Rules>,
    pub(crate) state: State,
    pub(crate) numbering: Numbering,
}

/// What stays the same from one position of a game to the next.
#[derive(Clone)]
pub(crate) struct Rules {
    pub(crate) kind: Kind,
    /// A partisan game and a puzzle may loop too.
    pub(crate) can_loop: bool,
    has_stand_in_moves: bool,
    /// Without one, a position goes to the solvers of sums and of games in turns.
    pub(crate) solver: Option<Arc<dyn OwnSolver>>,
    pub(crate) type_id: TypeId,
    /// Rules of one type with equal keys are the same rules.
    pub(crate) key: Option<Arc<str>>,
    pub(crate) storage: Option<Storage>,
    all: Option<Listing>,
    pub(crate) labellers: Labellers,
    pub(crate) illustrator: Option<Arc<dyn Illustrator>>,
    /// Draws the board as it was typed, where even the start has forgotten some of it.
    whole_board: Option<Arc<dyn Fn() -> Diagram + Send + Sync>>,
    pub(crate) writer: Option<Writer>,
}

impl Position {
    pub(crate) fn with_rules(mut self, change: impl FnOnce(&mut Rules)) -> Self {
        change(Arc::make_mut(&mut self.rules));
        self
    }

    /// Gives it a picture, to draw and to play on. `P` must be the type of the start.
    ///
    /// ```
    /// use lastmove_catalogue::{Numbering, Position, from_fn};
    /// use lastmove_boards::diagram::Diagram;
    ///
    /// let halving = Position::impartial(from_fn(|&heap: &u64| heap / 2..heap), 3)
    ///     .with_diagram(|&heap: &u64| Diagram::heaps([heap], &Numbering::default()));
    /// assert_eq!(halving.diagram().unwrap().to_string(), "a  3  ooo");
    /// ```
    #[must_use]
    pub fn with_diagram<P: Any>(self, game: impl Illustrated<P> + Send + Sync + 'static) -> Self {
        self.with_rules(|rules| rules.illustrator = Some(Arc::new(Typed(game, PhantomData))))
    }

    #[cfg(feature = "bundled")]
    pub(crate) fn with_whole_board(
        self,
        draw: impl Fn() -> Diagram + Send + Sync + 'static,
    ) -> Self {
        self.with_rules(|rules| rules.whole_board = Some(Arc::new(draw)))
    }

    /// Shows positions in play as `write` gives them, in place of their `Debug` text. `P` must be the type of the start.
    #[must_use]
    pub fn with_text<P: Any>(self, write: impl Fn(&P) -> String + Send + Sync + 'static) -> Self {
        let write: Writer = Arc::new(move |position| position.downcast_ref().map(&write));
        self.with_rules(|rules| rules.writer = Some(write))
    }

    /// Says what the places of the start were called in the text, where reading it has renumbered them.
    #[must_use]
    pub fn with_numbering(self, numbering: Numbering) -> Self {
        Self { numbering, ..self }
    }

    /// Lets [`all_positions`](Self::all_positions) call `list`, whose items have the type of the start. It is for a
    /// [`Game`](lastmove_core::Game).
    #[must_use]
    pub fn with_all_positions<I: Iterator<Item: 'static>>(
        self,
        list: impl Fn() -> I + Send + Sync + 'static,
    ) -> Self {
        let State::Game(start) = self.state.clone() else { return self };
        let all = move || list().filter_map(|position| start.with_position(position)).collect();
        self.with_rules(|rules| rules.all = Some(Arc::new(all)))
    }

    /// Says that this is a [puzzle](Kind::Puzzle): after each move the opponent can only pass, unless the game is
    /// over. So the mover wins exactly when the puzzle can be solved, and a [`Solution`](crate::Solution) then
    /// has the [steps](crate::Solution::steps).
    ///
    /// It is for a position that is [in turns](Self::in_turns) or [loopy](Self::loopy), and leaves another as it is.
    #[must_use]
    pub fn for_one_player(self) -> Self {
        match self.kind() {
            Kind::InTurns | Kind::Loopy => self.with_rules(|rules| rules.kind = Kind::Puzzle),
            _ => self,
        }
    }

    /// Says that the moves only stand in for the real game's: they give the same value, and so the same winner of
    /// any sum under normal play, and nothing more. Misère play and the length of play are then refused.
    #[must_use]
    pub fn with_stand_in_moves(self) -> Self {
        self.with_rules(|rules| rules.has_stand_in_moves = true)
    }

    /// Lets a [`Session`](crate::Session) keep one solver for all positions whose rules have this type and
    /// this `key`. Rules with no fields need none, and nor does a heap rule with a code.
    ///
    /// **Law:** rules of one type with equal keys are the same rules.
    #[must_use]
    pub fn with_solver_key(self, key: impl Into<String>) -> Self {
        let key = Some(key.into().into());
        self.with_rules(|rules| rules.key = key)
    }

    /// Lets a [`Table`](crate::Table) keep the work on this position, whose type is `P`. It needs the
    /// `serde` feature.
    ///
    /// `rules` must tell these rules from all others, with their parameters. Leave the start out, so
    /// that the work on one start helps with another. It is also the [solver key](Self::with_solver_key).
    ///
    /// ```
    /// use lastmove_catalogue::{Budget, Catalogue, Kind, Position, Ruleset, Table, arguments, from_fn};
    ///
    /// let halving = Ruleset::new(Kind::Impartial, "halving(10)", |text| {
    ///     let game = from_fn(|&heap: &u32| heap / 2..heap);
    ///     Ok(Position::impartial(game, arguments::number(text)?).saved_as::<u32>("halving"))
    /// });
    /// # let folder = tempfile::tempdir()?;
    /// # let path = folder.path().join("table");
    /// let budget = Budget::default();
    /// let table = Table::open(&path, &budget)?;
    /// let problem = Catalogue::default().with(halving).read("halving(9)", &budget)?.with_table(&table)?;
    /// assert_eq!(problem.value(&budget)?, problem.value(&budget.clone().with_positions(0))?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[cfg(feature = "serde")]
    #[must_use]
    pub fn saved_as<P>(self, rules: &str) -> Self
    where
        P: Eq + serde::Serialize + serde::de::DeserializeOwned + 'static,
    {
        let storage = Some(Storage::new::<P>(rules));
        self.with_rules(|own| own.storage = storage).with_solver_key(rules)
    }

    /// So that the bundled rulesets read the same with the feature and without.
    #[cfg(all(feature = "bundled", not(feature = "serde")))]
    #[allow(clippy::extra_unused_type_parameters, reason = "its twin uses it")]
    pub(crate) fn saved_as<P>(self, rules: &str) -> Self {
        self.with_solver_key(rules)
    }

    /// The kind of game.
    pub fn kind(&self) -> Kind {
        self.rules.kind
    }

    /// The numbering of the start, for [`Game::moves_to`](lastmove_core::Game::moves_to).
    pub fn numbering(&self) -> &Numbering {
        &self.numbering
    }

    /// The ruleset's own position, if its type is `P`.
    pub fn downcast_ref<P: Any>(&self) -> Option<&P> {
        self.state.inner().downcast_ref()
    }

    /// Its picture, if it was given one. Every bundled ruleset is.
    pub fn diagram(&self) -> Option<Diagram> {
        self.diagram_for(Player::Left)
    }

    pub(crate) fn diagram_for(&self, mover: Player) -> Option<Diagram> {
        let mut viewpoint = Viewpoint::new(mover, self.numbering.clone());
        if let Some(draw) = &self.rules.whole_board {
            viewpoint = viewpoint.with_history(draw(), []);
        }
        self.rules.illustrator.as_ref()?.diagram(self.state.inner(), &viewpoint)
    }

    /// The position in a game of strict turns, to give to any solver with [`AnyGame`] as the rules. A partisan game
    /// is started by `first`, or else by Left.
    ///
    /// # Errors
    /// If it is a scoring game or a puzzle, or `first` is given where the position says whose turn it is.
    pub fn with_mover(&self, first: Option<Player>) -> Result<AnyPosition> {
        self.check_two_players()?;
        self.check_first(first)?;
        match self.state.clone() {
            State::Game(start) => Ok(start),
            State::Partisan(start) => {
                let turn = Turn::Partisan((start, first.unwrap_or(Player::Left)));
                Ok(AnyPosition::new(InTurns(Convention::Normal), turn))
            }
            State::Scoring(_) => Err(CatalogueError::WonOnPoints),
        }
    }

    /// The position as a term of a sum, to give to any solver with [`AnyPartisan`](lastmove_core::AnyPartisan) as
    /// the rules.
    ///
    /// # Errors
    /// If the game is neither impartial nor partisan.
    pub fn summand(&self) -> Result<AnyPartisanPosition> {
        match self.state.clone() {
            State::Partisan(start) => Ok(start),
            State::Game(start) if self.kind() == Kind::Impartial => {
                Ok(AnyPartisanPosition::new(AsPartisan(AnyGame), start))
            }
            _ => Err(CatalogueError::NoValue),
        }
    }

    /// Every position of the game, if its ruleset can list them.
    pub fn all_positions(&self) -> Option<Vec<AnyPosition>> {
        self.rules.all.as_ref().map(|list| list())
    }

    /// Call this before a question about misère play, the length of play or the graph of positions.
    ///
    /// # Errors
    /// If it is a scoring game or a puzzle, or its moves only [stand in](Self::with_stand_in_moves) for the real game's.
    pub fn check_played_out(&self) -> Result<()> {
        self.check_two_players()?;
        if self.rules.has_stand_in_moves { Err(CatalogueError::StandInMoves) } else { Ok(()) }
    }

    fn check_two_players(&self) -> Result<()> {
        match self.kind() {
            Kind::Scoring => Err(CatalogueError::WonOnPoints),
            Kind::Puzzle => Err(CatalogueError::OnePlayer),
            _ => Ok(()),
        }
    }

    /// Refuses a first player whom the position would silently overrule.
    pub(crate) fn check_first(&self, first: Option<Player>) -> Result<()> {
        match first {
            Some(_) if !self.kind().is_summand() => Err(CatalogueError::TurnIsInPosition),
            _ => Ok(()),
        }
    }

    /// Another position of the same game.
    pub(crate) fn at(&self, state: State) -> Self {
        Self { rules: self.rules.clone(), state, numbering: self.numbering.clone() }
    }

    /// The same position, with whatever a little work can teach its boxed rules.
    pub(crate) fn prepared(&self, meter: &mut Meter<'_>) -> Result<Self> {
        let better = self.rules.solver.as_ref().map(|it| it.prepared(&self.state, meter));
        Ok(better.transpose()?.flatten().map_or_else(|| self.clone(), |state| self.at(state)))
    }
}

impl Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.state.fmt(f)
    }
}
