//! The generalised nim values of Smith, and of Fraenkel and Yesha.

use std::{fmt, iter::Sum, ops::Add};

use lastmove_core::{Nimber, Verdict, internal::pad};

/// The value of an impartial game that may loop, under normal play with endless play a draw.
///
/// It prints as a nimber, or as `inf(0,2)` with the numbers of its nimbers.
///
/// ```
/// use lastmove_graph::{LoopyNimber, Nimber, Verdict};
///
/// let loopy = LoopyNimber::infinite([Nimber::STAR]);
/// assert_eq!(loopy.verdict(), Verdict::Draw);
/// assert_eq!((loopy + Nimber::STAR.into()).verdict(), Verdict::Win);
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
#[doc(alias = "generalized Sprague-Grundy value")]
pub struct LoopyNimber(Form);

#[derive(Clone, PartialEq, Eq, Hash)]
enum Form {
    Finite(Nimber),
    /// Sorted, and without repeats.
    Infinite(Vec<Nimber>),
}

impl LoopyNimber {
    /// The value ∞(K) of a position that equals no Nim heap, where K is the finite values of its children.
    pub fn infinite(exits: impl IntoIterator<Item = Nimber>) -> Self {
        let mut exits = Vec::from_iter(exits);
        exits.sort_unstable();
        exits.dedup();
        Self(Form::Infinite(exits))
    }

    /// The Nim heap that the position equals, if any.
    pub fn as_nimber(&self) -> Option<Nimber> {
        if let Form::Finite(nimber) = self.0 { Some(nimber) } else { None }
    }

    /// The set K of a value ∞(K), in order.
    pub fn exits(&self) -> Option<&[Nimber]> {
        if let Form::Infinite(exits) = &self.0 { Some(exits) } else { None }
    }

    /// The result for the mover.
    pub fn verdict(&self) -> Verdict {
        match &self.0 {
            Form::Finite(nimber) => nimber.verdict(),
            Form::Infinite(exits) if exits.contains(&Nimber::ZERO) => Verdict::Win,
            Form::Infinite(_) => Verdict::Draw,
        }
    }
}

impl From<Nimber> for LoopyNimber {
    fn from(nimber: Nimber) -> Self {
        Self(Form::Finite(nimber))
    }
}

impl Add for &LoopyNimber {
    type Output = LoopyNimber;

    fn add(self, other: Self) -> LoopyNimber {
        match (&self.0, &other.0) {
            (Form::Finite(a), Form::Finite(b)) => (*a + *b).into(),
            (Form::Finite(nimber), Form::Infinite(exits))
            | (Form::Infinite(exits), Form::Finite(nimber)) => {
                LoopyNimber::infinite(exits.iter().map(|&exit| exit + *nimber))
            }
            (Form::Infinite(_), Form::Infinite(_)) => LoopyNimber::infinite([]),
        }
    }
}

impl Add for LoopyNimber {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        &self + &other
    }
}

impl Sum for LoopyNimber {
    fn sum<I: Iterator<Item = Self>>(values: I) -> Self {
        values.fold(Nimber::ZERO.into(), Add::add)
    }
}

impl fmt::Display for LoopyNimber {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Form::Finite(nimber) => fmt::Display::fmt(nimber, f),
            Form::Infinite(exits) => pad(
                f,
                format!(
                    "inf({})",
                    exits.iter().map(|exit| exit.get().to_string()).collect::<Vec<_>>().join(",")
                ),
            ),
        }
    }
}

lastmove_core::debug_as_display!(LoopyNimber);
