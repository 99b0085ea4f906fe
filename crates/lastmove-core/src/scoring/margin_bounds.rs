//! What is known of a margin.

use crate::Score;

/// The mover's margin is at least one score and at most another.
///
/// ```
/// use lastmove_core::{MarginBounds, Score};
///
/// let not_behind = MarginBounds::new(Score::ZERO, Score::WIN);
/// let not_ahead = MarginBounds::new(Score::LOSS, Score::ZERO);
/// assert!(not_behind.contains(Score::points(3)));
/// assert_eq!(not_behind.intersection(not_ahead), MarginBounds::exactly(Score::ZERO));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MarginBounds {
    least: Score,
    most: Score,
}

impl MarginBounds {
    /// Bounds that every margin meets.
    pub const UNKNOWN: Self = Self::new(Score::LOSS, Score::WIN);

    /// From `least` to `most`, both included.
    #[inline]
    pub const fn new(least: Score, most: Score) -> Self {
        Self { least, most }
    }

    /// Bounds that only `margin` meets.
    #[inline]
    pub const fn exactly(margin: Score) -> Self {
        Self::new(margin, margin)
    }

    /// The lower bound.
    #[inline]
    pub const fn least(self) -> Score {
        self.least
    }

    /// The upper bound.
    #[inline]
    pub const fn most(self) -> Score {
        self.most
    }

    /// Whether `margin` meets both bounds.
    #[inline]
    pub fn contains(self, margin: Score) -> bool {
        self.least <= margin && margin <= self.most
    }

    /// What is known if both these bounds and the `other` hold.
    #[inline]
    #[must_use]
    pub fn intersection(self, other: Self) -> Self {
        Self::new(self.least.max(other.least), self.most.min(other.most))
    }
}
