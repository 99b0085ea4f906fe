//! A game that is ready to be played.

#[cfg(feature = "catalogue")]
pub(crate) mod read;

use std::{
    fmt::{self, Debug},
    io::{self, BufRead, Write},
    marker::PhantomData,
    sync::Arc,
};

use lastmove_core::{
    AnyPartisanPosition, AnyPosition, AnyScoringPosition, Budget, Game, Numbering, Partisan,
    Player, ScoringGame,
};
use lastmove_games::{diagram::Illustrated, internal::illustrator};
use lastmove_partisan::GameTree;

use crate::{
    PlayError, Repetition,
    engine::Engine,
    lecture,
    line::Line,
    setup::{Convention, Kind, Setup},
    state::State,
    term::{Board, Term},
    terminal::Terminal,
    written::{Written, WrittenGames},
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
    #[cfg(feature = "catalogue")]
    #[cfg_attr(not(feature = "web"), allow(dead_code, reason = "only the page reads more text"))]
    pub(crate) source: Option<read::Source>,
}

impl Plan {
    fn new(setup: Setup) -> Self {
        Self {
            setup,
            budget: Budget::default(),
            computer_starts: false,
            #[cfg(feature = "catalogue")]
            source: None,
        }
    }

    fn play(self, input: &mut dyn BufRead, output: &mut dyn Write) -> Result<(), PlayError> {
        let rules = self.setup.into_rules(&self.budget)?;
        let first = rules.setup.start.mover;
        let person = if self.computer_starts { first.opponent() } else { first };
        Terminal::new(&rules, person, self.budget, input, output).run()
    }

    fn explain(&self, depth: usize) -> Result<Vec<String>, PlayError> {
        let rules = self.setup.clone().into_rules(&self.budget)?;
        lecture::explain(&Line::new(&rules), depth, &mut Engine::default(), &self.budget)
    }
}

impl<P: Debug + Send + Sync + 'static> Playable<P> {
    /// Both players have the same moves, every play ends, and whoever cannot move loses.
    pub fn impartial(game: impl Game<Position = P> + Send + Sync + 'static, start: P) -> Self {
        Self::new(Board::impartial(AnyPosition::new(game, start)), Kind::Impartial)
    }

    /// Left and Right have different moves, every play ends, and whoever cannot move loses.
    pub fn partisan(game: impl Partisan<Position = P> + Send + Sync + 'static, start: P) -> Self {
        Self::new(Board::Summand(AnyPartisanPosition::new(game, start)), Kind::Partisan)
    }

    /// Every play ends, in a win, a loss or a draw, and the players take strict turns.
    pub fn in_turns(game: impl Game<Position = P> + Send + Sync + 'static, start: P) -> Self {
        Self::new(Board::InTurns(AnyPosition::new(game, start)), Kind::InTurns)
    }

    /// Play may go on for ever, which is a draw unless there is a [repeat rule](Self::under).
    pub fn loopy(game: impl Game<Position = P> + Send + Sync + 'static, start: P) -> Self {
        Self::new(Board::InTurns(AnyPosition::new(game, start)), Kind::Loopy)
    }

    /// As [`partisan`](Self::partisan), but play may go on for ever. It has a loopy value, and can be added.
    pub fn loopy_partisan(
        game: impl Partisan<Position = P> + Send + Sync + 'static,
        start: P,
    ) -> Self {
        Self::new(Board::Summand(AnyPartisanPosition::new(game, start)), Kind::LoopyPartisan)
    }

    /// Moves gain points or extra turns. The computer plays for the widest margin.
    pub fn scoring(game: impl ScoringGame<Position = P> + Send + Sync + 'static, start: P) -> Self {
        Self::new(Board::Scoring(AnyScoringPosition::new(game, start)), Kind::Scoring)
    }

    /// Shows positions as `write` gives them, in place of their `Debug` text. For `Display`, pass
    /// `ToString::to_string`.
    pub fn with_text(self, write: impl Fn(&P) -> String + Send + Sync + 'static) -> Self {
        self.with_only_term(|term| {
            term.writer = Some(Arc::new(move |position| position.downcast_ref().map(&write)));
        })
    }

    /// Shows positions as diagrams, on which moves can be made by clicking.
    ///
    /// ```
    /// use lastmove_core::{Numbering, from_fn};
    /// use lastmove_games::diagram::Diagram;
    /// use lastmove_play::Playable;
    ///
    /// let halving = Playable::impartial(from_fn(|&heap: &u64| heap / 2..heap), 3)
    ///     .with_diagram(|&heap: &u64| Diagram::heaps([heap], &Numbering::default()));
    /// assert!(halving.explain(1)?[0].starts_with("a  3  ooo"));
    /// # Ok::<(), lastmove_play::PlayError>(())
    /// ```
    pub fn with_diagram(self, rules: impl Illustrated<P> + Send + Sync + 'static) -> Self {
        self.with_only_term(|term| term.illustrator = Some(illustrator(rules)))
    }

    /// Says what the places of the start are called, where making it has renumbered them.
    pub fn with_numbering(self, numbering: Numbering) -> Self {
        self.with_only_term(|term| term.numbering = numbering)
    }

    /// A game whose positions have a type of their own has exactly one term.
    fn with_only_term(mut self, change: impl FnOnce(&mut Term)) -> Self {
        change(&mut self.plan.setup.start.terms[0]);
        self
    }
}

impl Playable<Mixed> {
    /// A [`Value`](lastmove_partisan::Value), or a [`GameTree`] with the options that it was written with.
    pub fn value(game: impl Into<GameTree>) -> Self {
        Self::new(written(game.into()), Kind::Partisan)
    }
}

fn written(tree: GameTree) -> Board {
    Board::Summand(AnyPartisanPosition::new(WrittenGames, Written(tree)))
}

impl<P> Playable<P> {
    fn new(board: Board, kind: Kind) -> Self {
        Self::of(Plan::new(Setup::new(State::new(vec![Term::new(board)]), kind)))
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
        plan.setup.kind = plan.setup.kind.max(other.kind);
        plan.setup.has_misere_form &= other.has_misere_form;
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
        if !self.plan.setup.kind.is_summand() {
            return Err(PlayError::NotASummand);
        }
        let Plan { setup, budget, computer_starts, .. } = self.plan;
        Ok(Self::of(Plan { budget, computer_starts, ..Plan::new(setup) }))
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
        if !self.plan.setup.kind.is_summand() {
            return Err(PlayError::TurnIsInPosition);
        }
        self.plan.setup.start.mover = first;
        Ok(self)
    }

    /// Lets the computer make the first move. By default the person does.
    pub fn computer_first(mut self) -> Self {
        self.plan.computer_starts = true;
        self
    }

    /// Sets the budget for each reply, hint or explanation. When a reply has spent it, the computer plays a
    /// legal move and says that it is a guess. The terminal and the page show progress in their own way.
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
        let terms = Vec::from_iter(self.plan.setup.start.terms.iter().map(Term::text));
        f.debug_struct("Playable").field("terms", &terms).finish_non_exhaustive()
    }
}
