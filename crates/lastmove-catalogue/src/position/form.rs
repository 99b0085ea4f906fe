//! A position boxed with its rules.

use lastmove_core::{
    AnyGame, AnyPartisan, AnyPartisanPosition, AnyPosition, AnyScoring, AnyScoringPosition, Player,
    Turns,
    internal::{owned_bytes, owned_bytes_of_partisan, owned_bytes_of_scoring},
};

/// A position boxed with its rules, by its [`Kind`](crate::Kind). Give it to any solver, with
/// [`AnyGame`], [`AnyPartisan`] or [`AnyScoring`] as the rules.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Form {
    /// See [`Kind::Impartial`](crate::Kind::Impartial).
    Impartial(AnyPosition),
    /// See [`Kind::Partisan`](crate::Kind::Partisan).
    Partisan(AnyPartisanPosition),
    /// See [`Kind::InTurns`](crate::Kind::InTurns). A [puzzle](crate::Kind::Puzzle) has this form or the next.
    InTurns(AnyPosition),
    /// See [`Kind::Loopy`](crate::Kind::Loopy).
    Loopy(AnyPosition),
    /// See [`Kind::Scoring`](crate::Kind::Scoring).
    Scoring(AnyScoringPosition),
}

impl Form {
    pub(crate) fn owned_bytes(&self) -> usize {
        match self {
            Self::Partisan(start) => owned_bytes_of_partisan(&AnyPartisan, start),
            Self::Scoring(start) => owned_bytes_of_scoring(&AnyScoring, start),
            Self::Impartial(start) | Self::InTurns(start) | Self::Loopy(start) => {
                owned_bytes(&AnyGame, start)
            }
        }
    }
}

pub(crate) fn in_turns(position: AnyPartisanPosition, mover: Player) -> AnyPosition {
    AnyPosition::new(Turns(AnyPartisan), (position, mover))
}
