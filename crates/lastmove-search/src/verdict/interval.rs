//! Bounds on a verdict, and how they pass through a move.

use lastmove_core::{MarginBounds, Verdict};

/// The mover's result is known to lie between these.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Interval {
    pub(crate) least: Verdict,
    pub(crate) most: Verdict,
}

impl Interval {
    pub(crate) const UNKNOWN: Self = Self { least: Verdict::Loss, most: Verdict::Win };

    pub(crate) fn exactly(verdict: Verdict) -> Self {
        Self { least: verdict, most: verdict }
    }

    pub(crate) fn exact(self) -> Option<Verdict> {
        (self.least == self.most).then_some(self.least)
    }

    /// Whether this is enough to tell if the result is at least `goal`.
    pub(super) fn decides(self, goal: Verdict) -> bool {
        self.least >= goal || self.most < goal
    }

    /// Whether some result lies in both.
    pub(crate) fn agrees_with(self, other: Self) -> bool {
        self.least <= other.most && other.least <= self.most
    }

    pub(crate) fn narrow(&mut self, other: Self) {
        *self = Self { least: self.least.max(other.least), most: self.most.min(other.most) };
    }
}

impl From<Interval> for MarginBounds {
    fn from(Interval { least, most }: Interval) -> Self {
        Self::new(least.into(), most.into())
    }
}

/// The opponent's goal: the least result that denies the mover `goal`, which is a win or a draw.
pub(super) fn denial(goal: Verdict) -> Verdict {
    if goal == Verdict::Win { Verdict::Draw } else { Verdict::Win }
}

/// Bounds on the best of the moves seen so far, if there has been any.
#[derive(Default)]
pub(super) struct BestMove(pub(super) Option<Interval>);

impl BestMove {
    /// Takes in a move to a child whose result is `reply`. If it reaches `goal`, that is the *cutoff*, and gives the
    /// position's result. The moves not tried might do better still, so that has no upper bound.
    #[inline]
    pub(super) fn include(&mut self, reply: Interval, goal: Verdict) -> Option<Interval> {
        let (least, most) = (reply.most.for_opponent(), reply.least.for_opponent());
        let before = self.0.unwrap_or(Interval { least, most });
        self.0 = Some(Interval { least: before.least.max(least), most: before.most.max(most) });
        (least >= goal).then_some(Interval { least, most: Verdict::Win })
    }
}
