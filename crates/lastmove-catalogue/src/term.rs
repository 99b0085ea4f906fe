//! The structure of a game, kept as data: a sum of positions, each with a sign, under a convention.
//!
//! Solvers that need one type of position for the whole get it from [`Components`] or [`InTurns`].

mod component;
mod in_turns;
mod situation;
mod written;

use std::{
    fmt,
    hash::{Hash, Hasher},
    iter,
    sync::Arc,
};

use lastmove_boards::diagram::{Clicks, Diagram, Viewpoint};
use lastmove_core::{
    AnyGame, AnyPartisan, AnyScoring, Budget, Game, NamedMove, Numbering, Partisan, Player, Score,
    ScoringGame, ScoringMove, internal::capped,
};
use lastmove_partisan::{GameTree, Value};

pub use self::{
    component::{Component, Components},
    in_turns::{InTurns, Turn},
    situation::{Convention, Ply, Situation, Theory},
};
use crate::{Kind, Position, Result, position::State};

/// Nobody would read a longer text.
const MOST_TEXT_BYTES: usize = 1 << 14;

/// The text, unless it is too long to read.
pub fn shown(text: impl fmt::Display) -> String {
    capped(text, MOST_TEXT_BYTES).unwrap_or_else(|| "(too long to show)".into())
}

/// The state after a move, with the points and the extra turn that only a scoring game has.
pub type Step = ScoringMove<State>;

/// Gives the position with every move that was typed.
pub(crate) type AsTyped = Arc<dyn Fn(&Budget) -> Result<Position> + Send + Sync>;

/// One term of a sum. Two are equal if they have the same state and sign.
#[derive(Clone)]
pub struct Term {
    pub(crate) position: Position,
    pub(crate) is_negated: bool,
    /// Present if the position equals what was typed only under normal play.
    pub(crate) as_typed: Option<AsTyped>,
}

impl From<Position> for Term {
    fn from(position: Position) -> Self {
        Self { position, is_negated: false, as_typed: None }
    }
}

impl From<GameTree> for Term {
    fn from(tree: GameTree) -> Self {
        Position::written(tree).into()
    }
}

impl Term {
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The same term, with something more said of its position.
    pub fn map(self, change: impl FnOnce(Position) -> Position) -> Self {
        Self { position: change(self.position), ..self }
    }

    /// With Left and Right exchanged.
    pub fn negated(self) -> Self {
        Self { is_negated: !self.is_negated, ..self }
    }

    /// The start of a game with nothing simplified, as misère play and repeat rules need it.
    pub fn with_every_move(self, budget: &Budget) -> Result<Self> {
        let Some(as_typed) = &self.as_typed else { return Ok(self) };
        Ok(Self { position: as_typed(budget)?, is_negated: self.is_negated, as_typed: None })
    }

    /// The tree of a game in braces, or of a value.
    pub fn as_written(&self) -> Option<&GameTree> {
        written::tree(&self.position.state)
    }

    /// Whose moves in the position are `player`'s in the term.
    pub fn side(&self, player: Player) -> Player {
        if self.is_negated { player.opponent() } else { player }
    }

    /// The value of the term, given that of its position.
    pub(crate) fn signed(&self, value: Value, budget: &Budget) -> Result<Value> {
        Ok(if self.is_negated { Value::ZERO.within(budget).minus(&value)? } else { value })
    }

    pub fn state(&self) -> &State {
        &self.position.state
    }

    pub fn steps(&self, player: Player) -> Box<dyn Iterator<Item = Step> + '_> {
        let plain = |state| Step::new(state, 0);
        match &self.position.state {
            State::Game(from) => Box::new(AnyGame.children(from).map(State::Game).map(plain)),
            State::Partisan(from) => {
                let options = AnyPartisan.options(from, self.side(player));
                Box::new(options.map(State::Partisan).map(plain))
            }
            State::Scoring(from) => {
                Box::new(AnyScoring.scoring_moves(from).map(|step| step.map(State::Scoring)))
            }
        }
    }

    /// The game's own names for a step, of which there may be none or several.
    pub fn names(&self, player: Player, step: &Step) -> Vec<NamedMove> {
        let numbering = &self.position.numbering;
        match (&self.position.state, step.child()) {
            (State::Game(from), State::Game(to)) => AnyGame.moves_to(from, numbering, to),
            (State::Partisan(from), State::Partisan(to)) => {
                AnyPartisan.moves_to(from, numbering, self.side(player), to)
            }
            (State::Scoring(from), State::Scoring(to)) => {
                let name = AnyScoring.scoring_move_name(from, &step.clone().map(|_| to.clone()));
                Vec::from_iter(name.map(|name| NamedMove::new(name, numbering.clone())))
            }
            _ => Vec::new(),
        }
    }

    /// The term after a step, numbered as its name says.
    pub fn after(&self, step: Step, named: Option<&NamedMove>) -> Self {
        let numbering = named.map_or(&self.position.numbering, NamedMove::numbering);
        self.at(step.into_child(), numbering.clone())
    }

    fn at(&self, state: State, numbering: Numbering) -> Self {
        let position = Position { rules: self.position.rules.clone(), state, numbering };
        Self { position, is_negated: self.is_negated, as_typed: None }
    }

    /// Its independent parts under normal play, each numbered afresh.
    pub fn parts(&self) -> Box<dyn Iterator<Item = Self> + '_> {
        let Some(whole) = self.component() else { return Box::new(iter::once(self.clone())) };
        Box::new(Components.parts(whole).map(|part| self.at(part.into(), Numbering::default())))
    }

    /// What the mover gains when a scoring game ends here.
    pub fn final_margin(&self) -> Option<Score> {
        let State::Scoring(end) = &self.position.state else { return None };
        Some(AnyScoring.final_margin(end))
    }

    /// The sign changes nothing in an impartial game, so it is not shown there.
    fn shows_sign(&self) -> bool {
        self.is_negated && self.position.kind() == Kind::Partisan
    }

    pub fn text(&self) -> String {
        let Position { rules, state, .. } = &self.position;
        let own = rules.writer.as_ref().and_then(|write| write(state.inner()));
        let text = own.unwrap_or_else(|| shown(format_args!("{state:?}")));
        if self.shows_sign() { format!("-({text})") } else { text }
    }

    pub fn is_illustrated(&self) -> bool {
        self.position.rules.illustrator.is_some()
    }

    /// Its diagram, where play begins with it.
    pub fn diagram_at_start(&self, mover: Player) -> Option<Diagram> {
        self.position.diagram_for(mover).map(|diagram| self.with_sign(diagram))
    }

    /// Its diagram, laid out as it was at the viewpoint's start.
    pub fn diagram(&self, viewpoint: &Viewpoint) -> Option<Diagram> {
        let Position { rules, state, .. } = &self.position;
        let diagram =
            self.with_sign(rules.illustrator.as_ref()?.diagram(state.inner(), viewpoint)?);
        Some(match viewpoint.start() {
            Some(start) => diagram.laid_over(start),
            None => diagram,
        })
    }

    fn with_sign(&self, diagram: Diagram) -> Diagram {
        match self.shows_sign() {
            true => diagram.with_caption("Negated: Left and Right change places"),
            false => diagram,
        }
    }

    /// The game's own ways to make a move on `board`, of which there may be none.
    pub fn clicks(&self, name: &str, board: &Diagram) -> Vec<Clicks> {
        let Position { rules, state, .. } = &self.position;
        rules
            .illustrator
            .as_ref()
            .and_then(|it| it.clicks(state.inner(), name, board))
            .unwrap_or_default()
    }
}

impl PartialEq for Term {
    fn eq(&self, other: &Self) -> bool {
        self.position.state == other.position.state && self.is_negated == other.is_negated
    }
}

impl Eq for Term {}

impl Hash for Term {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.position.state.hash(hasher);
    }
}

impl fmt::Debug for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text())
    }
}
