//! A position boxed with its rules.

use lastmove_core::{
    AnyGame, AnyPartisan, AnyPartisanPosition, AnyPosition, Player, Turns,
    internal::{owned_bytes, owned_bytes_of_partisan},
};

/// A position boxed with its rules, by its [`Kind`](crate::Kind). Give it to any solver, with
/// [`AnyGame`] or [`AnyPartisan`] as the rules.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Form {
    /// See [`Kind::Impartial`](crate::Kind::Impartial).
    Impartial(AnyPosition),
    /// See [`Kind::Partisan`](crate::Kind::Partisan).
    Partisan(AnyPartisanPosition),
    /// See [`Kind::InTurns`](crate::Kind::InTurns).
    InTurns(AnyPosition),
    /// See [`Kind::Loopy`](crate::Kind::Loopy).
    Loopy(AnyPosition),
}

impl Form {
    pub(crate) fn owned_bytes(&self) -> usize {
        match self {
            Self::Partisan(start) => owned_bytes_of_partisan(&AnyPartisan, start),
            Self::Impartial(start) | Self::InTurns(start) | Self::Loopy(start) => {
                owned_bytes(&AnyGame, start)
            }
        }
    }
}

pub(crate) fn in_turns(position: AnyPartisanPosition, mover: Player) -> AnyPosition {
    AnyPosition::new(Turns(AnyPartisan), (position, mover))
}
