//! One move of a scoring game.

use crate::Score;

/// A move of a [`ScoringGame`](crate::ScoringGame): where it leads, what it gains, and who moves next.
///
/// ```
/// use lastmove_core::{Score, ScoringMove};
///
/// // Both gain 2, and lead to a position whose mover will gain 5 more than the other player.
/// assert_eq!(ScoringMove::new("child", 2).margin(Score::points(5)), Score::points(-3));
/// assert_eq!(ScoringMove::with_extra_turn("child", 2).margin(Score::points(5)), Score::points(7));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ScoringMove<P> {
    child: P,
    gain: i32,
    has_extra_turn: bool,
}

impl<P> ScoringMove<P> {
    /// A move after which the opponent moves, so `child` is as the opponent sees it. Points that go to
    /// the opponent are a negative `gain`.
    #[inline]
    pub const fn new(child: P, gain: i32) -> Self {
        Self { child, gain, has_extra_turn: false }
    }

    /// A move after which the same player moves again.
    #[inline]
    pub const fn with_extra_turn(child: P, gain: i32) -> Self {
        Self { child, gain, has_extra_turn: true }
    }

    /// The position that it leads to, as the next mover sees it.
    #[inline]
    pub const fn child(&self) -> &P {
        &self.child
    }

    /// The same position, by value.
    #[inline]
    pub fn into_child(self) -> P {
        self.child
    }

    /// The points that it gains for the player who makes it.
    #[inline]
    pub const fn gain(&self) -> i32 {
        self.gain
    }

    /// Whether the same player moves again.
    #[inline]
    pub const fn has_extra_turn(&self) -> bool {
        self.has_extra_turn
    }

    /// The margin that this move gets, given the margin of its child.
    #[inline]
    pub fn margin(&self, of_child: Score) -> Score {
        if self.has_extra_turn { of_child } else { -of_child }.plus_points(self.gain)
    }

    /// The same move with its child renamed.
    #[inline]
    pub fn map<Q>(self, rename: impl FnOnce(P) -> Q) -> ScoringMove<Q> {
        ScoringMove {
            child: rename(self.child),
            gain: self.gain,
            has_extra_turn: self.has_extra_turn,
        }
    }
}
