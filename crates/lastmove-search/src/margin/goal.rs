//! Questions about a margin that have the answer yes or no, and how they pass through a move.

use lastmove_core::{MarginBounds, Score, ScoringMove};

/// What the mover is asked to get. With both forms, no goal needs "the next score up", which depends on
/// the game and does not exist beside an outright result.
#[derive(Clone, Copy)]
pub(super) enum Goal {
    AtLeast(Score),
    MoreThan(Score),
}

impl Goal {
    #[inline]
    pub(super) fn is_met_by(self, margin: Score) -> bool {
        match self {
            Self::AtLeast(score) => margin >= score,
            Self::MoreThan(score) => margin > score,
        }
    }

    /// Whether `bounds` are enough to tell if the goal is met.
    #[inline]
    pub(super) fn is_decided_by(self, bounds: MarginBounds) -> bool {
        self.is_met_by(bounds.least()) || !self.is_met_by(bounds.most())
    }

    /// The goal of the next mover after `play`. The same player must get the rest of this goal, and the
    /// opponent must deny it.
    #[inline]
    pub(super) fn after<P>(self, play: &ScoringMove<P>) -> Self {
        match (self, play.has_extra_turn()) {
            (Self::AtLeast(score), true) | (Self::MoreThan(score), false) => {
                Self::AtLeast(margin_of_child(play, score))
            }
            (Self::MoreThan(score), true) | (Self::AtLeast(score), false) => {
                Self::MoreThan(margin_of_child(play, score))
            }
        }
    }
}

/// The margin that the child has if `play` gets `margin`. It undoes [`ScoringMove::margin`].
#[inline]
pub(super) fn margin_of_child<P>(play: &ScoringMove<P>, margin: Score) -> Score {
    let for_opponent = (-margin).plus_points(play.gain());
    if play.has_extra_turn() { -for_opponent } else { for_opponent }
}

/// Bounds on the margin that `play` gets, from those on its child's.
#[inline]
pub(super) fn bounds_of_move<P>(play: &ScoringMove<P>, of_child: MarginBounds) -> MarginBounds {
    let from_least = play.margin(of_child.least());
    let from_most = play.margin(of_child.most());
    if play.has_extra_turn() {
        MarginBounds::new(from_least, from_most)
    } else {
        MarginBounds::new(from_most, from_least)
    }
}
