//! What is to be played, and under which conventions.

use std::sync::{Arc, OnceLock};

use lastmove_boards::diagram::Diagram;
use lastmove_catalogue::{
    Catalogue, Kind,
    internal::{Convention, Situation, Term, Theory, Turn, terms},
};
use lastmove_core::{Budget, Player, solver::Meter};
use lastmove_repeat::{Limit, RepeatRule};

use crate::{Result, state::State};

/// What a game does about positions that come round again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Repetition {
    /// This arrival at a position ends the game as a draw. The start counts as the first.
    Draw(Limit),
    /// The move that would make this arrival is illegal.
    Refusal(Limit),
}

impl Repetition {
    pub(crate) fn rule(self) -> RepeatRule<Turn> {
        match self {
            Self::Draw(limit) => RepeatRule::draw(limit),
            Self::Refusal(limit) => RepeatRule::refusal(limit),
        }
    }
}

#[derive(Clone)]
pub(crate) struct Setup {
    pub(crate) start: State,
    pub(crate) convention: Convention,
    /// As it was asked for, even if the game cannot loop.
    pub(crate) repetition: Option<Repetition>,
    /// Of each term at the start. They are drawn once the setup is [ready](Self::ready), and only if they are wanted.
    diagrams: OnceLock<Vec<Option<Arc<Diagram>>>>,
}

impl Setup {
    pub(crate) fn new(terms: Vec<Term>) -> Self {
        let (start, diagrams) = (State::new(terms), OnceLock::new());
        Self { start, convention: Convention::Normal, repetition: None, diagrams }
    }

    pub(crate) fn read(catalogue: &Catalogue, text: &str, budget: &Budget) -> Result<Self> {
        let budget = &Meter::new(budget).lend();
        Ok(Self::new(terms(&catalogue.read(text, budget)?, budget)?))
    }

    pub(crate) fn with_convention(
        mut self,
        convention: Convention,
        budget: &Budget,
    ) -> Result<Self> {
        if convention == Convention::Misere {
            self.check_misere_form()?;
            self = self.with_every_move(budget)?;
        }
        Ok(Self { convention, ..self })
    }

    pub(crate) fn check_misere_form(&self) -> Result<()> {
        Ok(self.start.terms.iter().try_for_each(|term| term.position().check_played_out())?)
    }

    fn with_every_move(mut self, budget: &Budget) -> Result<Self> {
        let terms = self.start.terms.into_iter().map(|term| term.with_every_move(budget));
        self.start.terms = terms.collect::<Result<_, _>>()?;
        Ok(self)
    }

    /// The setup once nothing more is to be said of it.
    pub(crate) fn ready(mut self, budget: &Budget) -> Result<Self> {
        if !self.kind().is_summand() {
            let diagram = self.start.terms[0].diagram_at_start(Player::Left);
            self.start.mover = diagram.and_then(|it| it.mover()).unwrap_or(Player::Left);
        }
        // Under a repeat rule, as under misère play, a game cannot be replaced by another of the same value.
        if self.rule().is_some() { self.with_every_move(budget) } else { Ok(self) }
    }

    pub(crate) fn diagram_at_start(&self, index: usize) -> Option<&Arc<Diagram>> {
        let draw = |term: &Term| term.diagram_at_start(self.start.mover).map(Arc::new);
        self.diagrams.get_or_init(|| self.start.terms.iter().map(draw).collect())[index].as_ref()
    }

    pub(crate) fn is_puzzle(&self) -> bool {
        self.kind() == Kind::Puzzle
    }

    pub(crate) fn situation<'s>(&self, state: &'s State) -> Situation<'s> {
        Situation { terms: &state.terms, mover: state.mover, convention: self.convention }
    }

    pub(crate) fn kind(&self) -> Kind {
        self.situation(&self.start).kind()
    }

    pub(crate) fn can_loop(&self) -> bool {
        self.situation(&self.start).can_loop()
    }

    /// The repeat rule, if there is one that can matter.
    pub(crate) fn rule(&self) -> Option<Repetition> {
        self.repetition.filter(|_| self.can_loop() && !self.is_puzzle())
    }

    /// Under a repeat rule, and in a puzzle, there are no values or labels, but only a search for the winner.
    pub(crate) fn theory(&self) -> Theory {
        if self.rule().is_some() || self.is_puzzle() {
            Theory::Search
        } else {
            self.situation(&self.start).theory()
        }
    }

    /// Whether each player has options of their own, whoever's turn it is.
    pub(crate) fn has_two_sides(&self) -> bool {
        self.kind() == Kind::Partisan && self.rule().is_none()
    }
}
