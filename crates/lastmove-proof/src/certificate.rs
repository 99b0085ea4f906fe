//! What a certificate holds.

use std::fmt;

use lastmove_core::{Nimber, Outcome, Score, Verdict};

use crate::{
    Form,
    check::{bounds::Bound, rules::State},
};

/// An answer of the type `A` about a position of the type `P`, with its proof. The [crate](crate) has an example.
///
/// One that you have not made yourself means nothing until [`verify`](Self::verify) accepts it. Look at its [`start`](Self::start)
/// and at what it [relies on](Self::relies_on) too.
#[derive(Clone)]
#[doc(alias = "proof", alias = "FullStrategy")]
pub struct Certificate<P, A> {
    pub(crate) start: P,
    pub(crate) answer: A,
    /// In order, each once.
    pub(crate) hooks: Vec<Hook>,
    pub(crate) claims: Claims<P>,
}

/// Each follows from those before it. The type of the answer says which kind they are. Asked for the other kind, there are none,
/// and no claims prove nothing.
#[derive(Clone)]
pub(crate) enum Claims<P> {
    Bounds(Vec<(State<P>, Bound)>),
    Nimbers(Vec<(P, Nimber)>),
}

impl<P> Claims<P> {
    pub(crate) fn bounds(&self) -> &[(State<P>, Bound)] {
        if let Self::Bounds(claims) = self { claims } else { &[] }
    }

    pub(crate) fn nimbers(&self) -> &[(P, Nimber)] {
        if let Self::Nimbers(claims) = self { claims } else { &[] }
    }
}

impl<P, A> Certificate<P, A> {
    /// The position that it is about.
    pub fn start(&self) -> &P {
        &self.start
    }

    /// What it says of that position, unchecked.
    pub fn answer(&self) -> &A {
        &self.answer
    }

    /// The hooks that the checker will trust, beside the moves and the endings.
    pub fn relies_on(&self) -> &[Hook] {
        &self.hooks
    }

    /// How many claims it lists. The time of a check is about this times the square of the number of moves.
    pub fn claim_count(&self) -> usize {
        self.claims.bounds().len() + self.claims.nimbers().len()
    }
}

impl<P: fmt::Debug, A: fmt::Debug> fmt::Debug for Certificate<P, A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Certificate")
            .field("start", &self.start)
            .field("answer", &self.answer)
            .field("relies_on", &self.hooks)
            .field("claims", &self.claim_count())
            .finish()
    }
}

/// A hook that a certificate may rely on. It prints as the name of the method.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Hook {
    /// [`Game::representative`](crate::Game::representative), or its twin in another trait. One claim then serves all
    /// symmetric positions.
    Representative,
    /// [`Game::parts`](crate::Game::parts). A claim then gives the nimber of one part. Only a proof by nimbers can use it.
    Parts,
}

impl fmt::Display for Hook {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Representative => "representative",
            Self::Parts => "parts",
        })
    }
}

/// The result for the mover if whoever cannot move loses.
///
/// It is not a [`Verdict`], because a proof that relies on [`Hook::Parts`] need not meet the game's endings. So it says nothing of a
/// game that has others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum NormalPlay {
    /// The nimber is zero.
    Loss,
    /// The nimber is not zero.
    Win,
}

impl NormalPlay {
    /// The same result, in a game whose endings are all losses.
    pub fn verdict(self) -> Verdict {
        match self {
            Self::Loss => Verdict::Loss,
            Self::Win => Verdict::Win,
        }
    }
}

/// What a certificate can prove: a [`Verdict`], an [`Outcome`], a [`Nimber`], a result under [`NormalPlay`], a [`Form`] or a [`Score`]. No other type can
/// implement it.
pub trait Answer: Sealed {}

#[cfg(feature = "serde")]
use crate::stored::StoredAnswer as Sealed;

#[cfg(not(feature = "serde"))]
#[allow(unreachable_pub, reason = "it seals a public trait")]
pub trait Sealed {}

macro_rules! answers {
    ($($answer:ty),*) => {$(
        impl Answer for $answer {}

        #[cfg(not(feature = "serde"))]
        impl Sealed for $answer {}
    )*};
}

answers!(Verdict, Outcome, Nimber, NormalPlay, Form, Score);
