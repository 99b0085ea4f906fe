//! What is to be played, and under which conventions.

use lastmove_core::{
    AnyGame, AnyPartisan, AnyPartisanPosition, AnyPosition, Budget, Misere, Player, SumOf, Turns,
    internal::Boxed,
};
use lastmove_repeat::{Limit, RepeatRule};

use crate::{Answer, PlayError, state::State, term::Board};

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
    pub(crate) fn rule(self) -> RepeatRule<AnyPosition> {
        match self {
            Self::Draw(limit) => RepeatRule::draw(limit),
            Self::Refusal(limit) => RepeatRule::refusal(limit),
        }
    }
}

/// The first three can be added, and a sum has the greatest kind of its terms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Kind {
    Impartial,
    Partisan,
    LoopyPartisan,
    InTurns,
    /// In turns, against an opponent who only passes.
    #[cfg_attr(not(feature = "catalogue"), allow(dead_code, reason = "only a catalogue has any"))]
    Puzzle,
    Loopy,
    Scoring,
}

impl Kind {
    pub(crate) fn is_summand(self) -> bool {
        self <= Self::LoopyPartisan
    }

    pub(crate) fn can_loop(self) -> bool {
        matches!(self, Self::LoopyPartisan | Self::Loopy)
    }
}

/// What becomes of the player who cannot move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Convention {
    #[default]
    Normal,
    Misere,
}

/// What says who wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Theory {
    Nimbers,
    Values,
    LoopyValues,
    Search,
    Labels,
    Repeats(Repetition),
    Margins,
}

#[derive(Clone)]
pub(crate) struct Setup {
    pub(crate) start: State,
    pub(crate) kind: Kind,
    pub(crate) convention: Convention,
    pub(crate) repetition: Option<Repetition>,
    pub(crate) has_misere_form: bool,
}

impl Setup {
    pub(crate) fn new(start: State, kind: Kind) -> Self {
        let has_misere_form = !matches!(kind, Kind::Scoring | Kind::Puzzle);
        Self { start, kind, convention: Convention::Normal, repetition: None, has_misere_form }
    }

    pub(crate) fn with_convention(
        mut self,
        convention: Convention,
        budget: &Budget,
    ) -> Answer<Self> {
        if convention == Convention::Misere {
            if !self.has_misere_form {
                return Err(PlayError::NoMisereForm);
            }
            self = self.with_every_move(budget)?;
        }
        Ok(Self { convention, ..self })
    }

    fn with_every_move(mut self, budget: &Budget) -> Answer<Self> {
        let terms = self.start.terms.into_iter().map(|term| term.with_every_move(budget));
        self.start.terms = terms.collect::<Answer<_>>()?;
        Ok(self)
    }

    /// Under a repeat rule, as under misère play, a game cannot be replaced by another of the same value.
    pub(crate) fn into_rules(self, budget: &Budget) -> Answer<Rules> {
        let counts_repeats = matches!(self.theory(), Theory::Repeats(_));
        Ok(Rules::new(if counts_repeats { self.with_every_move(budget)? } else { self }))
    }

    pub(crate) fn theory(&self) -> Theory {
        match (self.kind, self.convention, self.repetition.filter(|_| self.kind.can_loop())) {
            (.., Some(repetition)) => Theory::Repeats(repetition),
            (Kind::Scoring, ..) => Theory::Margins,
            (Kind::Loopy, ..) | (Kind::LoopyPartisan, Convention::Misere, _) => Theory::Labels,
            (Kind::InTurns | Kind::Puzzle, ..) | (_, Convention::Misere, _) => Theory::Search,
            (Kind::Impartial, ..) => Theory::Nimbers,
            (Kind::Partisan, ..) => Theory::Values,
            (Kind::LoopyPartisan, ..) => Theory::LoopyValues,
        }
    }

    /// Whether each player has options of their own, whoever's turn it is.
    pub(crate) fn has_two_sides(&self) -> bool {
        matches!(self.kind, Kind::Partisan | Kind::LoopyPartisan)
            && !matches!(self.theory(), Theory::Repeats(_))
    }
}

/// A [`Setup`] in use. It knows each state as one position of a game in strict turns, for the solvers that
/// take a plain [`Game`](lastmove_core::Game).
pub(crate) struct Rules {
    pub(crate) setup: Setup,
    /// Boxed positions are equal only if they come from one box, so all are made from these two.
    plain: AnyPosition,
    misere: AnyPosition,
}

impl Rules {
    pub(crate) fn new(mut setup: Setup) -> Self {
        let first = &setup.start.terms[0];
        if !setup.kind.is_summand() {
            let diagram = first.diagram(Player::Left);
            setup.start.mover = diagram.and_then(|it| it.mover()).unwrap_or(Player::Left);
        }
        let plain = match (&first.board, setup.kind) {
            (Board::InTurns(start), _) => start.clone(),
            (_, Kind::Impartial) => AnyPosition::new(SumOf(AnyGame), Vec::new()),
            _ => AnyPosition::new(Turns(SumOf(AnyPartisan)), (Vec::new(), Player::Left)),
        };
        Self { misere: AnyPosition::new(Misere(AnyGame), plain.clone()), plain, setup }
    }

    /// It means nothing in a scoring game.
    pub(crate) fn in_turns(&self, state: &State) -> AnyPosition {
        let plain = match (&state.terms[0].board, self.setup.kind) {
            (Board::InTurns(position), _) => Some(position.clone()),
            (_, Kind::Impartial) => self.plain.with_position(state.impartial_terms()),
            _ => self.plain.with_position((state.summands(), state.mover)),
        };
        let position = match self.setup.convention {
            Convention::Normal => plain,
            Convention::Misere => plain.and_then(|it| self.misere.with_inner(Box::new(it))),
        };
        position.expect("the box was made for this type")
    }

    /// The boards of the terms, in a child of [`in_turns`](Self::in_turns).
    pub(crate) fn boards(&self, state: &State, child: &AnyPosition) -> Option<Vec<Board>> {
        let plain = match self.setup.convention {
            Convention::Normal => child,
            Convention::Misere => child.downcast_ref()?,
        };
        match self.setup.kind {
            Kind::InTurns | Kind::Puzzle | Kind::Loopy => Some(vec![Board::InTurns(plain.clone())]),
            Kind::Impartial => impartial_boards(state, plain.downcast_ref::<Vec<_>>()?),
            _ => {
                let (summands, _): &(Vec<AnyPartisanPosition>, Player) = plain.downcast_ref()?;
                Some(summands.iter().cloned().map(Board::Summand).collect())
            }
        }
    }
}

pub(crate) fn impartial_boards(state: &State, positions: &[AnyPosition]) -> Option<Vec<Board>> {
    let terms = state.terms.iter().zip(positions);
    terms.map(|(term, position)| term.board.with_impartial(position.clone())).collect()
}
