//! A hook that breaks its law, with the evidence.

use std::fmt::{self, Debug};

use crate::{ScoringMove, internal::pad};

/// What a check holds a game to. Each but `Agreement`, `SameMoves` and `Reduction` is the law of the method that it is named for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each is the name of a hook")]
pub enum Law {
    Parts,
    Representative,
    Negative,
    OrdinalParts,
    KnownNimber,
    KnownMisereNimber,
    MisereCandidates,
    KnownVerdict,
    ChildrenDifferingBy,
    Bounds,
    Candidates,
    MoveName,
    MovesTo,
    Index,
    Parents,
    /// Two games have the same nimbers, or the same values.
    Agreement,
    /// A reduction preserves the result for the mover.
    Reduction,
    MarginBounds,
    ScoringCandidates,
    ScoringRepresentative,
    ScoringMoveName,
    /// Two games have the same moves and the same endings.
    SameMoves,
    Packed,
    WholeSearch,
    PossibleParents,
}

impl fmt::Display for Law {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        pad(
            f,
            match self {
                Self::Parts => "`parts`",
                Self::Representative => "`representative`",
                Self::Negative => "`negative`",
                Self::OrdinalParts => "`ordinal_parts`",
                Self::KnownNimber => "`known_nimber`",
                Self::KnownMisereNimber => "`known_misere_nimber`",
                Self::MisereCandidates => "`misere_candidates`",
                Self::KnownVerdict => "`known_verdict`",
                Self::ChildrenDifferingBy => "`children_differing_by`",
                Self::Bounds => "`bounds`",
                Self::Candidates => "`candidates`",
                Self::MoveName => "`move_name`",
                Self::MovesTo => "`moves_to`",
                Self::Packed => "`packed`",
                Self::PossibleParents => "`possible_parents`",
                Self::WholeSearch => "`whole_search`",
                Self::Index => "`index`",
                Self::Parents => "`parents`",
                Self::Agreement | Self::SameMoves => "the second game",
                Self::Reduction => "the reduction",
                Self::MarginBounds => "`margin_bounds`",
                Self::ScoringCandidates => "`scoring_candidates`",
                Self::ScoringRepresentative => "`scoring_representative`",
                Self::ScoringMoveName => "`scoring_move_name`",
            },
        )
    }
}

/// A position at which a law fails. Of the positions checked, none with a shorter longest play breaks any.
#[derive(Clone, PartialEq, Eq)]
pub struct Violation<P>(Box<Details<P>>);

#[derive(Clone, PartialEq, Eq)]
struct Details<P> {
    law: Law,
    position: P,
    evidence: Vec<Piece<P>>,
}

/// Part of the sentence that shows a violation. Positions stay as they are until it is printed, since a
/// solver's need not be `Debug`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "it is not public API")]
pub enum Piece<P> {
    Text(String),
    Position(P),
    Positions(Vec<P>),
    Move(ScoringMove<P>),
    Moves(Vec<ScoringMove<P>>),
}

impl<P> From<&str> for Piece<P> {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl<P> From<String> for Piece<P> {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl<P> Piece<P> {
    fn map<Q>(self, rename: &mut impl FnMut(&P) -> Q) -> Piece<Q> {
        let mut renamed = |play: ScoringMove<P>| play.map(|child| rename(&child));
        match self {
            Self::Text(text) => Piece::Text(text),
            Self::Move(play) => Piece::Move(renamed(play)),
            Self::Moves(plays) => Piece::Moves(plays.into_iter().map(renamed).collect()),
            Self::Position(position) => Piece::Position(rename(&position)),
            Self::Positions(positions) => Piece::Positions(positions.iter().map(rename).collect()),
        }
    }
}

/// The violation of `law` at `position`.
pub fn violation<P>(law: Law, position: P, evidence: impl Into<Vec<Piece<P>>>) -> Violation<P> {
    Violation(Box::new(Details { law, position, evidence: evidence.into() }))
}

impl<P> Violation<P> {
    /// The law that is broken.
    pub fn law(&self) -> Law {
        self.0.law
    }

    /// Where it is broken.
    pub fn position(&self) -> &P {
        &self.0.position
    }

    /// The same violation with each position renamed.
    pub fn map<Q>(self, mut rename: impl FnMut(&P) -> Q) -> Violation<Q> {
        let Details { law, position, evidence } = *self.0;
        let position = rename(&position);
        let evidence: Vec<_> = evidence.into_iter().map(|piece| piece.map(&mut rename)).collect();
        violation(law, position, evidence)
    }
}

impl<P: Debug> fmt::Display for Violation<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} is wrong at `{:?}`: ", self.0.law, self.0.position)?;
        self.0.evidence.iter().try_for_each(|piece| match piece {
            Piece::Text(text) => f.write_str(text),
            Piece::Position(position) => write!(f, "{position:?}"),
            Piece::Positions(positions) => write!(f, "{positions:?}"),
            Piece::Move(play) => write!(f, "{play:?}"),
            Piece::Moves(plays) => write!(f, "{plays:?}"),
        })
    }
}

crate::debug_as_display!(Violation<P>);

impl<P: Debug> std::error::Error for Violation<P> {}
