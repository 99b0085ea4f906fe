//! The players, and the ways to say who wins.

use std::fmt;

use crate::internal::pad;

/// One of the two players of a [`Partisan`](crate::Partisan) game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "lowercase")
)]
pub enum Player {
    /// Blue, Black or Vertical. Positive values favour Left.
    Left,
    /// Red, White or Horizontal. Negative values favour Right.
    Right,
}

impl Player {
    /// Left, then Right.
    pub const BOTH: [Self; 2] = [Self::Left, Self::Right];

    /// The other player.
    #[inline]
    #[must_use]
    pub const fn opponent(self) -> Self {
        match self {
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        pad(
            f,
            match self {
                Self::Left => "Left",
                Self::Right => "Right",
            },
        )
    }
}

/// The result of perfect play **for the player about to move**, ordered from worst to best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "lowercase")
)]
pub enum Verdict {
    /// The mover loses.
    Loss,
    /// Neither player can force a win. This never stands for "unknown".
    Draw,
    /// The mover wins.
    Win,
}

impl Verdict {
    /// The same result as the other player sees it.
    #[inline]
    #[must_use]
    pub const fn for_opponent(self) -> Self {
        match self {
            Self::Loss => Self::Win,
            Self::Draw => Self::Draw,
            Self::Win => Self::Loss,
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        pad(
            f,
            match self {
                Self::Loss => "loss",
                Self::Draw => "draw",
                Self::Win => "win",
            },
        )
    }
}

/// Who wins a game without draws, for both choices of first player. Prints as `L`, `R`, `N` or `P`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "lowercase")
)]
pub enum Outcome {
    /// Left wins, whoever starts.
    Left,
    /// Right wins, whoever starts.
    Right,
    /// The next player wins: the one who starts.
    Next,
    /// The previous player wins: the one who does not start.
    Previous,
}

impl Outcome {
    /// The outcome of a game in which the player who starts gets these results, or `None` if
    /// either is a draw.
    pub const fn from_verdicts(left_first: Verdict, right_first: Verdict) -> Option<Self> {
        match (left_first, right_first) {
            (Verdict::Win, Verdict::Loss) => Some(Self::Left),
            (Verdict::Loss, Verdict::Win) => Some(Self::Right),
            (Verdict::Win, Verdict::Win) => Some(Self::Next),
            (Verdict::Loss, Verdict::Loss) => Some(Self::Previous),
            _ => None,
        }
    }

    /// The result for `mover` when they start.
    pub fn verdict(self, mover: Player) -> Verdict {
        if self.winner(mover) == mover { Verdict::Win } else { Verdict::Loss }
    }

    /// The winner when `first` starts.
    pub const fn winner(self, first: Player) -> Player {
        match self {
            Self::Left => Player::Left,
            Self::Right => Player::Right,
            Self::Next => first,
            Self::Previous => first.opponent(),
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        pad(
            f,
            match self {
                Self::Left => "L",
                Self::Right => "R",
                Self::Next => "N",
                Self::Previous => "P",
            },
        )
    }
}
