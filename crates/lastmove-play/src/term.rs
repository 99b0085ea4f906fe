//! One term of the game being played: a position of any type, and the way to show it.

use std::{any::Any, fmt, iter, sync::Arc};

use lastmove_core::{
    AnyGame, AnyPartisan, AnyPartisanPosition, AnyPosition, AnyScoring, AnyScoringPosition,
    AsPartisan, Budget, Game, NamedMove, Negated, Numbering, Partisan, Player, ScoringGame,
    ScoringMove,
    internal::{Boxed, capped},
};
use lastmove_games::{
    diagram::{Diagram, Viewpoint},
    internal::Illustrator,
};
use lastmove_partisan::GameTree;

use crate::{Answer, written::Written};

/// Nobody would read a longer text.
const MOST_TEXT_BYTES: usize = 1 << 14;

pub(crate) fn shown(text: impl fmt::Display) -> String {
    capped(text, MOST_TEXT_BYTES).unwrap_or_else(|| "(too long to show)".into())
}

/// A position boxed with its rules.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Board {
    /// Either player can be asked to move. An impartial position is here too, inside [`AsPartisan`].
    Summand(AnyPartisanPosition),
    InTurns(AnyPosition),
    Scoring(AnyScoringPosition),
}

/// The board after a move, with the points and the extra turn that only a scoring game has.
pub(crate) type Step = ScoringMove<Board>;

impl Board {
    pub(crate) fn impartial(position: AnyPosition) -> Self {
        Self::Summand(AnyPartisanPosition::new(AsPartisan(AnyGame), position))
    }

    pub(crate) fn as_summand(&self) -> Option<&AnyPartisanPosition> {
        if let Self::Summand(position) = self { Some(position) } else { None }
    }

    pub(crate) fn as_impartial(&self) -> Option<&AnyPosition> {
        // A partisan game of the user's may have such positions too, under other rules.
        self.as_summand().filter(|it| it.rules().is::<AsPartisan<AnyGame>>())?.downcast_ref()
    }

    pub(crate) fn as_written(&self) -> Option<&GameTree> {
        self.as_summand()?.downcast_ref().map(|Written(tree)| tree)
    }

    /// Another impartial position of the same rules.
    pub(crate) fn with_impartial(&self, position: AnyPosition) -> Option<Self> {
        self.as_summand()?.with_inner(Box::new(position)).map(Self::Summand)
    }

    pub(crate) fn steps(&self, player: Player) -> Box<dyn Iterator<Item = Step> + '_> {
        let plain = |board| Step::new(board, 0);
        match self {
            Self::Summand(position) => {
                Box::new(AnyPartisan.options(position, player).map(Self::Summand).map(plain))
            }
            Self::InTurns(position) => {
                Box::new(AnyGame.children(position).map(Self::InTurns).map(plain))
            }
            Self::Scoring(position) => {
                Box::new(AnyScoring.scoring_moves(position).map(|step| step.map(Self::Scoring)))
            }
        }
    }

    /// What is in the box, then what is in any box inside that, and so on to the game's own position.
    fn contents(&self) -> impl Iterator<Item = &dyn Any> {
        let outer = match self {
            Self::Summand(position) => position.inner(),
            Self::InTurns(position) => position.inner(),
            Self::Scoring(position) => position.inner(),
        };
        iter::successors(Some(outer), |content| {
            let partisan = content.downcast_ref().map(AnyPartisanPosition::inner);
            partisan.or_else(|| content.downcast_ref().map(AnyPosition::inner))
        })
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Summand(position) => position.fmt(f),
            Self::InTurns(position) => position.fmt(f),
            Self::Scoring(position) => position.fmt(f),
        }
    }
}

/// Writes a position whose type is known only at run time, if it is the type that was expected.
pub(crate) type Writer = Arc<dyn Fn(&dyn Any) -> Option<String> + Send + Sync>;

/// Gives a board with every move that was typed.
pub(crate) type AsTyped = Arc<dyn Fn(&Budget) -> Answer<Board> + Send + Sync>;

#[derive(Clone)]
pub(crate) struct Term {
    pub(crate) board: Board,
    pub(crate) numbering: Numbering,
    pub(crate) illustrator: Option<Illustrator>,
    pub(crate) writer: Option<Writer>,
    /// Whether Left plays what the picture shows as Right's.
    pub(crate) is_negated: bool,
    /// Present if the board only equals what was typed under normal play.
    pub(crate) as_typed: Option<AsTyped>,
}

impl Term {
    pub(crate) fn new(board: Board) -> Self {
        let numbering = Numbering::default();
        Self {
            board,
            numbering,
            illustrator: None,
            writer: None,
            is_negated: false,
            as_typed: None,
        }
    }

    /// The start of a game, with nothing simplified.
    pub(crate) fn with_every_move(self, budget: &Budget) -> Answer<Self> {
        let Some(as_typed) = &self.as_typed else { return Ok(self) };
        let whole = Self::new(as_typed(budget)?);
        Ok(if self.is_negated { whole.negated() } else { whole })
    }

    /// With Left and Right exchanged, which changes only a partisan game.
    pub(crate) fn negated(self) -> Self {
        let (Some(position), None) = (self.board.as_summand(), self.board.as_impartial()) else {
            return self;
        };
        let negative = AnyPartisanPosition::new(Negated(AnyPartisan), position.clone());
        Self { board: Board::Summand(negative), is_negated: !self.is_negated, ..self }
    }

    /// Another position of the same game, shown in the same way.
    pub(crate) fn at(&self, board: Board, numbering: Numbering) -> Self {
        Self { board, numbering, ..self.clone() }
    }

    /// The game's own names for a step, of which there may be none or several.
    pub(crate) fn names(&self, player: Player, step: &Step) -> Vec<NamedMove> {
        let numbering = &self.numbering;
        match (&self.board, step.child()) {
            (Board::Summand(from), Board::Summand(to)) => {
                AnyPartisan.moves_to(from, numbering, player, to)
            }
            (Board::InTurns(from), Board::InTurns(to)) => AnyGame.moves_to(from, numbering, to),
            (Board::Scoring(from), Board::Scoring(to)) => {
                let name = AnyScoring.scoring_move_name(from, &step.clone().map(|_| to.clone()));
                Vec::from_iter(name.map(|name| NamedMove::new(name, numbering.clone())))
            }
            _ => Vec::new(),
        }
    }

    pub(crate) fn text(&self) -> String {
        let own = self.writer.as_ref().and_then(|write| self.board.contents().find_map(&**write));
        let text = own.unwrap_or_else(|| shown(format_args!("{:?}", self.board)));
        if self.is_negated { format!("-({text})") } else { text }
    }

    pub(crate) fn diagram(&self, mover: Player) -> Option<Diagram> {
        let viewpoint = Viewpoint::new(mover, self.numbering.clone());
        let draw = self.illustrator.as_ref()?;
        let diagram = self.board.contents().find_map(|content| draw(content, &viewpoint))?;
        Some(match self.is_negated {
            true => diagram.with_caption("Negated: Left and Right change places"),
            false => diagram,
        })
    }

    /// Its diagram if it has one, and otherwise its text.
    pub(crate) fn plain_picture(&self, mover: Player) -> String {
        self.diagram(mover).map_or_else(|| self.text(), |diagram| diagram.to_string())
    }
}
