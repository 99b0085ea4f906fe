//! A game that is ready to be played.

mod shared;

use std::{
    fmt::{self, Debug},
    io::{self, BufRead, Write},
    marker::PhantomData,
};

use lastmove_boards::diagram::Illustrated;
use lastmove_catalogue::{
    Catalogue, CatalogueError, Position,
    internal::{Convention, Term},
};
use lastmove_core::{Budget, Game, Numbering, Partisan, Player, ScoringGame};
use lastmove_partisan::GameTree;

use self::shared::Shared;
use crate::{
    Level, PlayError, Repetition, engine::Engine, lecture, line::Line, setup::Setup,
    terminal::Terminal,
};

/// A game and its start, ready to be played or explained. Its positions have the type `P`.
///
/// ```
/// use lastmove_games::{Domineering, Nim};
/// use lastmove_play::Playable;
///
/// let board = Playable::partisan(Domineering, "2x2".parse()?).with_diagram(Domineering);
/// let sum = Playable::impartial(Nim, vec![2]).plus(board)?;
///
/// let mut transcript = Vec::new();
/// sum.on_streams("hint\n".as_bytes(), &mut transcript)?;
/// assert!(String::from_utf8(transcript)?.contains("You can win: play 2:"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use = "nothing is played until `in_terminal` or `in_browser` is called"]
pub struct Playable<P> {
    pub(crate) plan: Plan,
    position: PhantomData<fn(P)>,
}

/// Stands for the position type of a [`Playable`] whose terms are of any types.
#[derive(Debug)]
pub enum Mixed {}

/// All of a [`Playable`] but its type.
#[derive(Clone)]
pub(crate) struct Plan {
    pub(crate) setup: Setup,
    pub(crate) budget: Budget,
    pub(crate) computer_starts: bool,
    pub(crate) level: Level,
    #[cfg_attr(not(feature = "web"), allow(dead_code, reason = "only the page reads more text"))]
    pub(crate) source: Option<Source>,
}

/// The text that a game was read from, and the catalogue that can read others.
#[derive(Clone)]
#[cfg_attr(not(feature = "web"), allow(dead_code, reason = "only the page reads more text"))]
pub(crate) struct Source {
    pub(crate) catalogue: Catalogue,
    pub(crate) text: String,
}

impl Plan {
    fn new(setup: Setup) -> Self {
        Self {
            setup,
            budget: Budget::default(),
            computer_starts: false,
            level: Level::Best,
            source: None,
        }
    }

    fn play(self, input: &mut dyn BufRead, output: &mut dyn Write) -> Result<(), PlayError> {
        let setup = self.setup.ready(&self.budget)?;
        let first = setup.start.mover;
        let person = if self.computer_starts { first.opponent() } else { first };
        Terminal::new(&setup, person, self.level, self.budget, input, output).run()
    }

    fn explain(&self, depth: usize) -> Result<Vec<String>, PlayError> {
        let setup = self.setup.clone().ready(&self.budget)?;
        lecture::explain(&Line::new(&setup), depth, &mut Engine::default(), &self.budget)
    }
}

impl<P: Debug + Send + Sync + 'static> Playable<P> {
    /// Both players have the same moves, every play ends, and whoever cannot move loses.
    pub fn impartial(game: impl Game<Position = P> + Send + Sync + 'static, start: P) -> Self {
        Self::new(Position::impartial(Shared::new(game), start))
    }

    /// Left and Right have different moves, every play ends, and whoever cannot move loses.
    pub fn partisan(game: impl Partisan<Position = P> + Send + Sync + 'static, start: P) -> Self {
        Self::new(Position::partisan(Shared::new(game), start))
    }

    /// Every play ends, in a win, a loss or a draw, and the players take strict turns.
    pub fn in_turns(game: impl Game<Position = P> + Send + Sync + 'static, start: P) -> Self {
        Self::new(Position::in_turns(Shared::new(game), start))
    }

    /// Play may go on for ever, which is a draw unless there is a [repeat rule](Self::under).
    pub fn loopy(game: impl Game<Position = P> + Send + Sync + 'static, start: P) -> Self {
        Self::new(Position::loopy(game, start))
    }

    /// As [`partisan`](Self::partisan), but play may go on for ever. It has a loopy value, and can be added.
    pub fn loopy_partisan(
        game: impl Partisan<Position = P> + Send + Sync + 'static,
        start: P,
    ) -> Self {
        Self::new(Position::loopy_partisan(Shared::new(game), start))
    }

    /// Moves gain points or extra turns. The computer plays for the widest margin.
    pub fn scoring(game: impl ScoringGame<Position = P> + Send + Sync + 'static, start: P) -> Self {
        Self::new(Position::scoring(Shared::new(game), start))
    }

    /// Shows positions as `write` gives them, in place of their `Debug` text. For `Display`, pass
    /// `ToString::to_string`.
    pub fn with_text(self, write: impl Fn(&P) -> String + Send + Sync + 'static) -> Self {
        self.with_only_position(|position| position.with_text(write))
    }

    /// Shows positions as diagrams, on which moves can be made by clicking.
    ///
    /// ```
    /// use lastmove_core::{Numbering, from_fn};
    /// use lastmove_boards::diagram::Diagram;
    /// use lastmove_play::Playable;
    ///
    /// let halving = Playable::impartial(from_fn(|&heap: &u64| heap / 2..heap), 3)
    ///     .with_diagram(|&heap: &u64| Diagram::heaps([heap], &Numbering::default()));
    /// assert!(halving.explain(1)?[0].starts_with("a  3  ooo"));
    /// # Ok::<(), lastmove_play::PlayError>(())
    /// ```
    pub fn with_diagram(self, rules: impl Illustrated<P> + Send + Sync + 'static) -> Self {
        self.with_only_position(|position| position.with_diagram(rules))
    }

    /// Says what the places of the start are called, where making it has renumbered them.
    pub fn with_numbering(self, numbering: Numbering) -> Self {
        self.with_only_position(|position| position.with_numbering(numbering))
    }

    /// A game whose positions have a type of their own has exactly one term.
    fn with_only_position(mut self, change: impl FnOnce(Position) -> Position) -> Self {
        let terms = &mut self.plan.setup.start.terms;
        *terms = vec![terms.remove(0).map(change)];
        self
    }
}

impl Playable<Mixed> {
    /// A [`Value`](lastmove_partisan::Value), or a [`GameTree`] with the options that it was written with.
    pub fn value(game: impl Into<GameTree>) -> Self {
        Self::new(game.into())
    }

    /// A position, a value or a sum, short or loopy, with this budget. On the page, a person can then type
    /// any other, and browse the catalogue's rulesets.
    ///
    /// ```
    /// use lastmove_catalogue::{Budget, Catalogue};
    /// use lastmove_play::Playable;
    ///
    /// let sum = Playable::read(&Catalogue::bundled(), "over + domineering(2x2)", &Budget::default())?;
    /// assert!(sum.explain(1)?[0].contains("over + (+-1) = "));
    /// # Ok::<(), lastmove_play::PlayError>(())
    /// ```
    ///
    /// # Errors
    /// If the text is wrong, a term such as `1 & 0` does not say what its moves are, or the budget runs out.
    pub fn read(catalogue: &Catalogue, text: &str, budget: &Budget) -> Result<Self, PlayError> {
        let source = Some(Source { catalogue: catalogue.clone(), text: text.into() });
        let plan = Plan::new(Setup::read(catalogue, text, budget)?);
        Ok(Self::of(Plan { source, budget: budget.clone(), ..plan }))
    }
}

impl<P> Playable<P> {
    fn new(term: impl Into<Term>) -> Self {
        Self::of(Plan::new(Setup::new(vec![term.into()])))
    }

    fn of(plan: Plan) -> Self {
        Self { plan, position: PhantomData }
    }

    /// The sum of two games: a move is a move in either. It has this one's settings.
    ///
    /// # Errors
    /// If either is neither impartial nor partisan, or this one is under [misère play](Self::misere) and the other cannot be.
    pub fn plus<Q>(self, other: Playable<Q>) -> Result<Playable<Mixed>, PlayError> {
        let mut plan = self.summand()?.plan;
        let other = other.summand()?.plan.setup;
        plan.setup.start.terms.extend(other.start.terms);
        let convention = plan.setup.convention;
        plan.setup = plan.setup.with_convention(convention, &plan.budget)?;
        Ok(Playable::of(plan))
    }

    /// The game with Left and Right exchanged.
    ///
    /// # Errors
    /// If it is neither impartial nor partisan.
    pub fn negated(self) -> Result<Self, PlayError> {
        let mut negative = self.summand()?;
        let terms = &mut negative.plan.setup.start.terms;
        *terms = terms.drain(..).map(Term::negated).collect();
        Ok(negative)
    }

    /// The same game, ready to become one that no text describes.
    fn summand(self) -> Result<Self, PlayError> {
        if !self.plan.setup.kind().is_summand() {
            return Err(CatalogueError::NoValue.into());
        }
        let Plan { setup, budget, computer_starts, level, .. } = self.plan;
        Ok(Self::of(Plan { budget, computer_starts, level, ..Plan::new(setup) }))
    }

    /// Misère play: whoever cannot move wins.
    ///
    /// # Errors
    /// If it is a scoring game, a puzzle, or was read from a ruleset whose moves stand in for the real game's.
    /// Also if text that it was read from leaves moves unwritten, or listing them spends the budget.
    pub fn misere(mut self) -> Result<Self, PlayError> {
        self.plan.setup = self.plan.setup.with_convention(Convention::Misere, &self.plan.budget)?;
        Ok(self)
    }

    /// Plays under a repeat rule. It changes nothing unless the game was said to be loopy.
    pub fn under(mut self, repetition: Repetition) -> Self {
        self.plan.setup.repetition = Some(repetition);
        self
    }

    /// Says who moves first. By default it is Left.
    ///
    /// # Errors
    /// If the game is neither impartial nor partisan.
    pub fn with_first(mut self, first: Player) -> Result<Self, PlayError> {
        if !self.plan.setup.kind().is_summand() {
            return Err(CatalogueError::TurnIsInPosition.into());
        }
        self.plan.setup.start.mover = first;
        Ok(self)
    }

    /// Lets the computer make the first move. By default the person does.
    pub fn computer_first(mut self) -> Self {
        self.plan.computer_starts = true;
        self
    }

    /// Sets how well the computer plays. Hints are always the best that it can find.
    pub fn with_level(mut self, level: Level) -> Self {
        self.plan.level = level;
        self
    }

    /// Sets the budget for each reply, hint or explanation. If a position cannot be solved within it, the computer
    /// plays as an [`Opponent`](lastmove_search::Opponent) does, and says that the move is a guess. The terminal and
    /// the page show progress in their own way.
    pub fn with_budget(mut self, budget: Budget) -> Self {
        self.plan.budget = budget;
        self
    }

    /// Plays one game against the computer on standard input and output. The person types a move, or
    /// `hint`, `explain`, `undo` or `quit`. It returns when the game or the input ends.
    ///
    /// # Errors
    /// If the game is not of the kind that it was said to be, it is cancelled, or a stream fails.
    pub fn in_terminal(self) -> Result<(), PlayError> {
        self.on_streams(io::stdin().lock(), io::stdout())
    }

    /// As [`in_terminal`](Self::in_terminal), on other streams.
    ///
    /// # Errors
    /// As for that method.
    pub fn on_streams(
        self,
        mut input: impl BufRead,
        mut output: impl Write,
    ) -> Result<(), PlayError> {
        self.plan.play(&mut input, &mut output)
    }

    /// Explains the start as a lecturer would: its options or its parts, what is removed and why, and the
    /// result. A `depth` above 1 adds a text for each position that is fewer than so many moves away.
    ///
    /// ```
    /// use lastmove_games::Nim;
    /// use lastmove_play::Playable;
    ///
    /// let text = Playable::impartial(Nim, vec![3, 5, 7]).explain(1)?.concat();
    /// assert!(text.contains("001  1  the nim-sum") && text.contains("wins, by a=2, b=4 or c=6"));
    /// # Ok::<(), lastmove_play::PlayError>(())
    /// ```
    ///
    /// # Errors
    /// If the game is not of the kind that it was said to be, or the budget runs out.
    pub fn explain(&self, depth: usize) -> Result<Vec<String>, PlayError> {
        self.plan.explain(depth)
    }
}

impl<P> Clone for Playable<P> {
    fn clone(&self) -> Self {
        Self::of(self.plan.clone())
    }
}

impl<P> Debug for Playable<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Playable")
            .field("terms", &self.plan.setup.start.terms)
            .finish_non_exhaustive()
    }
}
