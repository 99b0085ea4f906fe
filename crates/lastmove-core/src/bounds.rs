//! Quick limits on a partisan value.

use std::{fmt, iter::Sum, ops};

use crate::{Player, Verdict};

/// Limits are kept in fixed point, so that adding them never rounds.
const UNIT: f64 = 65536.0;
/// A limit further from zero than this is dropped, or drawn in.
const FARTHEST: i64 = 1 << 52;

/// What is known of a value without computing it: that it is at least so much, at most so much,
/// or both. Bounds add and negate as values do.
///
/// Only *stops* are limited, so infinitesimals never matter: `*` and `↓` are both at least 0. An
/// argument is rounded to a multiple of 2^-16 in the safe direction.
///
/// ```
/// use lastmove_core::{Bounds, Player, Verdict};
///
/// // Left has three moves that Right cannot spoil, and Right has two moves at most.
/// assert_eq!(Bounds::at_least(1.0).verdict(Player::Right), Some(Verdict::Loss));
///
/// // No worse for Left than {2|-1}, whose mean is 1/2 and whose temperature is 3/2.
/// let hot = Bounds::at_least_when_cooled(0.5, 1.5);
/// assert_eq!(hot.verdict(Player::Left), Some(Verdict::Win));
/// assert_eq!(hot.verdict(Player::Right), None);
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Bounds {
    /// What Left is sure of, and then what Right is, each counted in that player's favour.
    limits: [Limit; 2],
}

/// A player gets at least `score` in the game cooled by `tax`, even moving second.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Limit {
    score: i64,
    tax: i64,
}

impl Limit {
    const NONE: Self = Self { score: i64::MIN, tax: 0 };

    #[inline]
    fn new(score: i64, tax: i64) -> Self {
        let is_useful = score >= -FARTHEST && tax <= FARTHEST;
        if is_useful { Self { score: score.min(FARTHEST), tax: tax.max(0) } } else { Self::NONE }
    }

    #[inline]
    fn rounded(score: f64, tax: f64) -> Self {
        if score.is_nan() || tax.is_nan() {
            return Self::NONE;
        }
        let floor =
            |real: f64| (real as i64).saturating_sub(i64::from((real as i64 as f64) > real));
        Self::new(floor(score * UNIT), floor(-tax * UNIT).saturating_neg())
    }
}

impl Default for Limit {
    fn default() -> Self {
        Self::NONE
    }
}

impl Bounds {
    /// Nothing is known.
    pub const NONE: Self = Self { limits: [Limit::NONE; 2] };

    /// The right stop is at least `floor`, as it is for any value that is at least `floor`.
    #[inline]
    pub fn at_least(floor: f64) -> Self {
        Self::at_least_when_cooled(floor, 0.0)
    }

    /// The left stop is at most `ceiling`, as it is for any value that is at most `ceiling`.
    #[inline]
    pub fn at_most(ceiling: f64) -> Self {
        Self::at_most_when_cooled(ceiling, 0.0)
    }

    /// Cooled by `tax`, the right stop is at least `floor`. This holds if the value is at least
    /// some game with mean `floor` and temperature `tax`. A negative tax counts as zero.
    #[inline]
    pub fn at_least_when_cooled(floor: f64, tax: f64) -> Self {
        Self { limits: [Limit::rounded(floor, tax), Limit::NONE] }
    }

    /// Cooled by `tax`, the left stop is at most `ceiling`.
    #[inline]
    pub fn at_most_when_cooled(ceiling: f64, tax: f64) -> Self {
        -Self::at_least_when_cooled(-ceiling, tax)
    }

    /// Both hold. Of two floors the higher is kept, and of two ceilings the lower.
    #[inline]
    #[must_use]
    pub fn and(self, other: Self) -> Self {
        self.combine(other, |a, b| if a.score >= b.score { a } else { b })
    }

    /// The result for `mover`, if these bounds decide it.
    #[inline]
    pub fn verdict(self, mover: Player) -> Option<Verdict> {
        let [own, other] = [mover, mover.opponent()].map(|player| self.limits[player as usize]);
        // Moving first is worth the mean at least, and moving second costs the tax at most.
        (own.score > 0)
            .then_some(Verdict::Win)
            .or((other.score > other.tax).then_some(Verdict::Loss))
    }

    /// The floor if `player` is Left, or the ceiling if Right.
    pub fn limit(self, player: Player) -> Option<f64> {
        let score = self.limits[player as usize].score;
        let sign = if player == Player::Left { 1 } else { -1 };
        (score != i64::MIN).then(|| (sign * score) as f64 / UNIT)
    }

    /// The tax under which that limit holds. It is zero if there is no limit.
    pub fn tax(self, player: Player) -> f64 {
        self.limits[player as usize].tax as f64 / UNIT
    }

    #[inline]
    fn combine(self, other: Self, both: impl Fn(Limit, Limit) -> Limit) -> Self {
        Self { limits: [0, 1].map(|side| both(self.limits[side], other.limits[side])) }
    }
}

impl ops::Add for Bounds {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        self.combine(other, |a, b| Limit::new(a.score.saturating_add(b.score), a.tax.max(b.tax)))
    }
}

impl ops::Neg for Bounds {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self { limits: [self.limits[1], self.limits[0]] }
    }
}

impl Sum for Bounds {
    #[inline]
    fn sum<I: Iterator<Item = Self>>(bounds: I) -> Self {
        bounds.fold(Self { limits: [Limit::new(0, 0); 2] }, ops::Add::add)
    }
}

impl fmt::Debug for Bounds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let limits =
            Player::BOTH.into_iter().zip(["least", "most"]).filter_map(|(player, side)| {
                Some(match (self.limit(player)?, self.tax(player)) {
                    (score, 0.0) => format!("at {side} {score}"),
                    (score, tax) => format!("at {side} {score} when cooled by {tax}"),
                })
            });
        let text = limits.collect::<Vec<_>>().join(" and ");
        f.write_str(if text.is_empty() { "no bounds" } else { &text })
    }
}
