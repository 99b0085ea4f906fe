//! A position of any ruleset.

mod diagram;
mod form;
mod impartial_variant;
mod kept;
mod loopy_partisan;
mod names;
mod puzzle;
mod quotient;
mod reachable;
mod scoring;
mod solvers;
mod stand_in;
mod tablebase;

use std::{
    fmt::{self, Debug},
    sync::Arc,
};

use lastmove_core::{
    Alternating, AnyGame, AnyPartisan, AnyPartisanPosition, AnyPosition, AnyScoring, AsPartisan,
    Budget, Game, Indexed, Numbering, Partisan, Player, Standing, internal::Meter,
};
use lastmove_games::{Nim, internal::Illustrator};
use lastmove_impartial::heap::{HeapGame, HeapRule};
use lastmove_partisan::Value;

use self::solvers::{Finite, Heaps, Impartial, Loopy, Solvers, TwoSided};
pub use self::{
    form::Form,
    names::{describe, move_name},
    reachable::Reachable,
    scoring::BestPlay,
    tablebase::{AllLabels, Tablebase},
};
pub(crate) use self::{
    form::in_turns,
    kept::KeptSolvers,
    solvers::{Moves, Request, Solved, Starters, by_search, by_sum_search},
};
use crate::{
    Answer, CatalogueError, Kind,
    saving::{Shelf, Storage},
};

type Listing = Arc<dyn Fn() -> Vec<AnyPosition> + Send + Sync>;

/// A position of any ruleset, with the solvers that suit it.
///
/// [`impartial`](Self::impartial), [`partisan`](Self::partisan) and [`in_turns`](Self::in_turns) compile
/// those solvers for the ruleset's own type, which makes them as fast as when they are called directly.
/// Their `boxed_` twins add next to nothing to a build: they share solvers that work on the [`Form`], and
/// take up to a few times as long where moves are cheap.
#[derive(Clone)]
pub struct Position {
    form: Form,
    solvers: Arc<dyn Solvers>,
    numbering: Numbering,
    solver_key: Option<Arc<str>>,
    /// Whether the solvers are the shared ones, which work on the form.
    is_boxed: bool,
    is_puzzle: bool,
    has_stand_in_moves: bool,
    all: Option<Listing>,
    tablebase: Option<Tablebase>,
    packing: Option<reachable::Packing>,
    storage: Option<Storage>,
    loopy_valuer: Option<loopy_partisan::LoopyValuer>,
    pub(crate) illustrator: Option<Illustrator>,
}

impl Position {
    fn new(form: Form, solvers: impl Solvers + 'static) -> Self {
        Self {
            form,
            solvers: Arc::new(solvers),
            numbering: Numbering::default(),
            solver_key: None,
            is_boxed: false,
            is_puzzle: false,
            has_stand_in_moves: false,
            all: None,
            tablebase: None,
            packing: None,
            storage: None,
            loopy_valuer: None,
            illustrator: None,
        }
    }

    /// A position of an impartial game, solved by nim values.
    pub fn impartial<G>(game: G, start: G::Position) -> Self
    where
        G: Game<Position: Debug + Send + Sync> + Clone + Send + Sync + 'static,
    {
        Self::new(
            Form::Impartial(AnyPosition::new(game.clone(), start.clone())),
            Impartial(game, start),
        )
    }

    /// Heaps under one rule, solved by their period where they have one.
    pub fn heaps<R: HeapRule + Clone + Send + Sync + 'static>(rule: R, heaps: Vec<u64>) -> Self {
        let boxed = AnyPosition::new(HeapGame::new(rule.clone()), heaps.clone());
        Self::new(Form::Impartial(boxed), Heaps(rule, heaps)).with_diagram(Nim)
    }

    /// A position of a partisan game, solved by values or by the search of sums.
    pub fn partisan<G>(game: G, start: G::Position) -> Self
    where
        G: Partisan<Position: Debug + Send + Sync> + Clone + Send + Sync + 'static,
    {
        Self::new(
            Form::Partisan(AnyPartisanPosition::new(game.clone(), start.clone())),
            TwoSided(game, start),
        )
    }

    /// A position that says whose turn it is, in a game whose plays all end. It is solved by search.
    pub fn in_turns<G>(game: G, start: G::Position) -> Self
    where
        G: Game<Position: Debug + Send + Sync> + Clone + Send + Sync + 'static,
    {
        Self::new(Form::InTurns(AnyPosition::new(game.clone(), start.clone())), Finite(game, start))
    }

    /// As [`impartial`](Self::impartial), with the shared solvers.
    pub fn boxed_impartial<G>(game: G, start: G::Position) -> Self
    where
        G: Game<Position: Debug + Send + Sync> + Send + Sync + 'static,
    {
        Self::boxed(Form::Impartial(AnyPosition::new(game, start)))
    }

    /// As [`partisan`](Self::partisan), with the shared solvers.
    pub fn boxed_partisan<G>(game: G, start: G::Position) -> Self
    where
        G: Partisan<Position: Debug + Send + Sync> + Send + Sync + 'static,
    {
        Self::boxed(Form::Partisan(AnyPartisanPosition::new(game, start)))
    }

    /// As [`in_turns`](Self::in_turns), with the shared solvers.
    pub fn boxed_in_turns<G>(game: G, start: G::Position) -> Self
    where
        G: Game<Position: Debug + Send + Sync> + Send + Sync + 'static,
    {
        Self::boxed(Form::InTurns(AnyPosition::new(game, start)))
    }

    /// A position from which play may go on for ever. It is solved by labelling its graph.
    pub fn loopy<G>(game: G, start: G::Position) -> Self
    where
        G: Game<Position: Debug + Send + Sync> + Send + Sync + 'static,
    {
        Self::boxed(Form::Loopy(AnyPosition::new(game, start)))
    }

    /// As [`loopy`](Self::loopy), for a game that numbers its positions and so has a
    /// [`tablebase`](Self::tablebase).
    pub fn indexed<G>(game: G, start: G::Position) -> Self
    where
        G: Indexed<Position: Debug + Send + Sync> + Clone + Send + Sync + 'static,
    {
        Self {
            tablebase: Some(Tablebase::new(game.clone(), start.clone())),
            ..Self::loopy(game, start)
        }
    }

    /// Lets [`all_positions`](Self::all_positions) call `list`, whose items have the type of the start.
    #[must_use]
    pub fn with_all_positions<I: Iterator<Item: 'static>>(
        self,
        list: impl Fn() -> I + Send + Sync + 'static,
    ) -> Self {
        let start = self.with_mover(Player::Left);
        let all = move || list().filter_map(|position| start.with_position(position)).collect();
        Self { all: Some(Arc::new(all)), ..self }
    }

    /// Says what the places of the start were called in the text, where reading it has renumbered them.
    #[must_use]
    pub fn with_numbering(self, numbering: Numbering) -> Self {
        Self { numbering, ..self }
    }

    /// The numbering of the start, for [`Game::moves_to`].
    pub fn numbering(&self) -> &Numbering {
        &self.numbering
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
        Self { storage: Some(Storage::new::<P>(rules)), ..self }.with_solver_key(rules)
    }

    /// So that the bundled rulesets read the same with the feature and without.
    #[cfg(not(feature = "serde"))]
    #[allow(clippy::extra_unused_type_parameters, reason = "its twin uses it")]
    pub(crate) fn saved_as<P>(self, rules: &str) -> Self {
        self.with_solver_key(rules)
    }

    pub(crate) fn storage(&self) -> Option<Storage> {
        self.storage.clone()
    }

    /// The kind of game.
    pub fn kind(&self) -> Kind {
        match self.form {
            _ if self.is_puzzle => Kind::Puzzle,
            Form::Impartial(_) => Kind::Impartial,
            Form::Partisan(_) => Kind::Partisan,
            Form::InTurns(_) => Kind::InTurns,
            Form::Loopy(_) => Kind::Loopy,
            Form::Scoring(_) => Kind::Scoring,
        }
    }

    /// The position boxed with its rules.
    pub fn form(&self) -> &Form {
        &self.form
    }

    /// The position in a game of strict turns, for [`AnyGame`]. `first` matters only in a partisan game.
    /// A scoring game is wrapped in [`Alternating`], which has forced passes.
    pub fn with_mover(&self, first: Player) -> AnyPosition {
        match &self.form {
            Form::Partisan(start) => in_turns(start.clone(), first),
            Form::Scoring(start) => {
                AnyPosition::new(Alternating(AnyScoring), Standing::new(start.clone()))
            }
            Form::Impartial(start) | Form::InTurns(start) | Form::Loopy(start) => start.clone(),
        }
    }

    /// Who starts: the `chosen` player, or else Left.
    ///
    /// # Errors
    /// If one is chosen where the position says whose turn it is.
    pub fn first_player(&self, chosen: Option<Player>) -> Result<Player, CatalogueError> {
        match (chosen, self.kind()) {
            (None, _) => Ok(Player::Left),
            (Some(player), Kind::Impartial | Kind::Partisan) => Ok(player),
            (Some(_), _) => Err(CatalogueError::TurnIsInPosition),
        }
    }

    /// The position as a term of a sum, for [`AnyPartisan`].
    ///
    /// # Errors
    /// If the game is neither impartial nor partisan.
    pub fn summand(&self) -> Result<AnyPartisanPosition, CatalogueError> {
        match &self.form {
            Form::Impartial(start) => {
                Ok(AnyPartisanPosition::new(AsPartisan(AnyGame), start.clone()))
            }
            Form::Partisan(start) => Ok(start.clone()),
            _ => Err(CatalogueError::NoValue),
        }
    }

    /// The canonical form.
    ///
    /// # Errors
    /// If the game is neither impartial nor partisan, or the budget runs out.
    pub fn value(&self, budget: &Budget) -> Result<Value, CatalogueError> {
        self.value_on(&Shelf::default(), budget)
    }

    pub(crate) fn value_on(&self, shelf: &Shelf, budget: &Budget) -> Answer<Value> {
        self.solvers.value(&shelf.for_position(self), budget)
    }

    /// Every position of the game, if its ruleset can list them.
    pub fn all_positions(&self) -> Option<Vec<AnyPosition>> {
        self.all.as_ref().map(|list| list())
    }

    /// The way to label every position at once, if the game numbers them.
    pub fn tablebase(&self) -> Option<Tablebase> {
        self.tablebase.clone()
    }

    pub(crate) fn solve(&self, request: Request, budget: &Budget) -> Answer<Solved> {
        self.solvers.solve(Request { shelf: &request.shelf.for_position(self), ..request }, budget)
    }

    pub(crate) fn solve_misere(
        &self,
        start: &AnyPosition,
        request: Request,
        budget: &Budget,
    ) -> Answer<Option<Solved>> {
        self.solvers.solve_misere(start, request, budget)
    }

    /// The same position, with whatever a little work can teach its boxed form.
    pub(crate) fn prepared(self, meter: &mut Meter<'_>) -> Answer<Self> {
        Ok(Self { form: self.solvers.better_form(meter)?.unwrap_or(self.form), ..self })
    }

    pub(crate) fn boxed(form: Form) -> Self {
        let position = match form.clone() {
            Form::Impartial(start) => Self::new(form, Impartial(AnyGame, start)),
            Form::Partisan(start) => Self::new(form, TwoSided(AnyPartisan, start)),
            Form::InTurns(start) => Self::new(form, Finite(AnyGame, start)),
            Form::Loopy(start) => Self::new(form, Loopy(start)),
            Form::Scoring(start) => Self::new(form, scoring::Scoring(AnyScoring, start)),
        };
        Self { is_boxed: true, ..position }
    }
}

impl Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.form.fmt(f)
    }
}
