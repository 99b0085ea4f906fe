//! Stops, together with who has the move when play reaches them.
//!
//! Let the players move in turn until the game is a number. With best play, that number is the *left
//! stop* `L(G)` if Left starts, and the *right stop* `R(G)` if Right does:
//!
//! ```text
//! L(G) = R(G) = G                            if G is a number
//! L(G) = max R(G^L),   R(G) = min L(G^R)     otherwise
//! ```
//!
//! `G` is less than every number above `L(G)`, greater than every number below `R(G)`, and confused
//! with those strictly between. How it compares with a stop itself depends on who has the move on
//! reaching it, so a [`Span`] records that too. All of this follows from the options' spans in one pass,
//! with no comparison of games.

use std::ops::Bound;

use lastmove_core::Player;

use crate::{Dyadic, dyadic::simplest_between};

/// Where a game lies on the number line. These facts alone compare it with any number.
///
/// The left stop is `centre + spread` and the right stop is `centre - spread`. The centre is kept
/// apart, so that adding a number changes nothing here.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Span {
    pub(crate) spread: Dyadic,
    pub(crate) at_most_left_stop: bool,
    pub(crate) at_least_right_stop: bool,
}

pub(crate) static NUMBER: Span =
    Span { spread: Dyadic::ZERO, at_most_left_stop: true, at_least_right_stop: true };

impl Span {
    /// Whether `G <= H` follows from the stops, where `H`'s centre is `gap` above `G`'s. It always
    /// does if either is a number.
    #[inline(always)]
    pub(crate) fn at_most(&self, other: &Self, gap: &Dyadic) -> Option<bool> {
        // A gap of `reach` puts the right stop of `H` on the left stop of `G`. Beyond it, a number
        // fits between the two games.
        let reach = &self.spread + &other.spread;
        if *gap > reach {
            return Some(true);
        }
        // `G <= H` needs each stop of `G` to be at most that of `H`. The left stops coincide at a gap
        // of `narrowing`, and the right stops at `widening`. There, `G` must also compare with the
        // shared stop no better than `H` does.
        let narrowing = &self.spread - &other.spread;
        let widening = -&narrowing;
        if *gap < narrowing
            || *gap < widening
            || *gap == narrowing && other.at_most_left_stop && !self.at_most_left_stop
            || *gap == widening && self.at_least_right_stop && !other.at_least_right_stop
        {
            return Some(false);
        }
        (*gap == reach && self.at_most_left_stop && other.at_least_right_stop).then_some(true)
    }

    pub(crate) fn negated(&self) -> Self {
        Self {
            spread: self.spread.clone(),
            at_most_left_stop: self.at_least_right_stop,
            at_least_right_stop: self.at_most_left_stop,
        }
    }
}

/// The best stop that one player's options offer, as that player counts it: Right's is negated.
#[derive(Default)]
pub(crate) struct BestStop(Option<(Dyadic, Reach)>);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Reach {
    /// Every such option is short of the stop, or confused with it.
    Short,
    /// Some option is at least as good as the stop itself.
    Attained,
}

impl BestStop {
    #[inline]
    pub(crate) fn offer(&mut self, player: Player, centre: &Dyadic, span: &Span) {
        let (stop, attained) = match player {
            Player::Left => (centre - &span.spread, span.at_least_right_stop),
            Player::Right => (-(centre + &span.spread), span.at_most_left_stop),
        };
        let offer = Some((stop, if attained { Reach::Attained } else { Reach::Short }));
        if offer > self.0 {
            self.0 = offer;
        }
    }

    fn bound(&self) -> Bound<&Dyadic> {
        match &self.0 {
            None => Bound::Unbounded,
            Some((stop, Reach::Short)) => Bound::Included(stop),
            Some((stop, Reach::Attained)) => Bound::Excluded(stop),
        }
    }
}

/// What the stops of a game's options say about the game.
pub(crate) enum Placed {
    Number(Dyadic),
    Other { centre: Dyadic, span: Span },
}

/// Applies the simplicity theorem: a game is a number exactly when one fits between its options.
#[inline]
pub(crate) fn place(left: &BestStop, right: &BestStop) -> Placed {
    if let (Some((left_stop, left_reach)), Some((minus_right_stop, right_reach))) =
        (&left.0, &right.0)
    {
        let width = left_stop + minus_right_stop;
        if width > Dyadic::ZERO
            || width.is_zero() && left_reach.max(right_reach) == &Reach::Attained
        {
            let span = Span {
                spread: width.half(),
                at_most_left_stop: *left_reach == Reach::Short,
                at_least_right_stop: *right_reach == Reach::Short,
            };
            return Placed::Other { centre: left_stop - &span.spread, span };
        }
    }
    let high = right.bound().map(|stop| -stop);
    Placed::Number(simplest_between(left.bound(), high.as_ref()).expect("the stops leave room"))
}
