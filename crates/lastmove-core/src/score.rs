//! Games that end with a margin.

use std::{fmt, ops};

use crate::{Game, Verdict};

/// A [`Game`] that ends with a margin, which each player tries to make as large as they can.
pub trait Scored: Game {
    /// The mover's margin at a position with no children. Solvers ask about no other.
    ///
    /// **Law:** its [`verdict`](Score::verdict) is the game's [`ending`](Game::ending).
    ///
    /// ```
    /// use lastmove_core::{Game, Score, Scored, Verdict};
    ///
    /// /// Take one or two counters, for a point each. A position is the heap and the mover's lead.
    /// struct Grab;
    ///
    /// impl Game for Grab {
    ///     type Position = (i32, i32);
    ///
    ///     fn children(&self, &(heap, lead): &(i32, i32)) -> impl Iterator<Item = (i32, i32)> {
    ///         (1..=heap.min(2)).map(move |taken| (heap - taken, -(lead + taken)))
    ///     }
    ///
    ///     fn ending(&self, position: &(i32, i32)) -> Verdict {
    ///         self.score(position).verdict()
    ///     }
    /// }
    ///
    /// impl Scored for Grab {
    ///     fn score(&self, &(_, lead): &(i32, i32)) -> Score {
    ///         Score::points(lead)
    ///     }
    /// }
    ///
    /// assert_eq!(Grab.score(&(0, -2)), Score::points(-2));
    /// assert_eq!(Grab.ending(&(0, -2)), Verdict::Loss);
    /// ```
    fn score(&self, position: &Self::Position) -> Score;
}

#[deny(clippy::missing_trait_methods)]
impl<G: Scored> Scored for &G {
    fn score(&self, position: &G::Position) -> Score {
        G::score(self, position)
    }
}

/// One player's margin, in whole or half points. Negation gives the other player's.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Score {
    halves: i64,
}

impl Score {
    /// A tie. Endless play scores this too.
    pub const ZERO: Self = Self { halves: 0 };
    /// A win outright, which is better than any margin.
    pub const WIN: Self = Self { halves: i64::MAX };
    /// A loss outright, as when every move is refused. It is worse than any margin.
    pub const LOSS: Self = Self { halves: -i64::MAX };

    /// A margin of whole points.
    pub const fn points(points: i32) -> Self {
        Self { halves: 2 * points as i64 }
    }

    /// A margin of `halves / 2` points.
    pub const fn half_points(halves: i32) -> Self {
        Self { halves: halves as i64 }
    }

    /// The margin in points: exact, or infinite for an outright result.
    pub fn to_f64(self) -> f64 {
        if self.is_outright() {
            f64::INFINITY * self.halves as f64
        } else {
            self.halves as f64 / 2.0
        }
    }

    /// The margin after `points` more are gained. An outright result stays as it is.
    #[inline]
    #[must_use]
    pub const fn plus_points(self, points: i32) -> Self {
        if self.is_outright() { self } else { Self { halves: self.halves + 2 * points as i64 } }
    }

    /// The margin after a `lead` is added, which must not be outright.
    pub(crate) const fn plus_lead(self, lead: Self) -> Self {
        if self.is_outright() { self } else { Self { halves: self.halves + lead.halves } }
    }

    /// Whether the player is ahead, level or behind.
    pub const fn verdict(self) -> Verdict {
        match self.halves {
            ..0 => Verdict::Loss,
            0 => Verdict::Draw,
            1.. => Verdict::Win,
        }
    }

    #[inline]
    const fn is_outright(self) -> bool {
        self.halves.abs() == i64::MAX
    }
}

/// How a file holds a score: 0 for an outright loss, 1 for an outright win, and otherwise 2 plus twice
/// its half points without their sign, plus 1 if it is negative.
pub fn score_as_number(score: Score) -> u64 {
    match score {
        Score::LOSS => 0,
        Score::WIN => 1,
        Score { halves } => 2 + 2 * halves.unsigned_abs() + u64::from(halves < 0),
    }
}

/// The reverse of [`score_as_number`], for margins that are safe to add to.
pub fn score_from_number(number: u64) -> Option<Score> {
    match number {
        0 => Some(Score::LOSS),
        1 => Some(Score::WIN),
        _ if number >= 1 << 62 => None,
        _ => Some(Score { halves: (number / 2 - 1) as i64 * if number % 2 == 1 { -1 } else { 1 } }),
    }
}

impl From<Verdict> for Score {
    fn from(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Loss => Self::LOSS,
            Verdict::Draw => Self::ZERO,
            Verdict::Win => Self::WIN,
        }
    }
}

impl ops::Neg for Score {
    type Output = Self;

    fn neg(self) -> Self {
        Self { halves: -self.halves }
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_outright() {
            self.verdict().fmt(f)
        } else if f.precision() == Some(0) {
            // This would round a half point away. Any other precision only adds zeros.
            f.pad_integral(self.halves >= 0, "", &self.to_f64().abs().to_string())
        } else {
            self.to_f64().fmt(f)
        }
    }
}

crate::debug_as_display!(Score);
