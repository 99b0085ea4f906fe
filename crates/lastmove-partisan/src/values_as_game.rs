//! Values as the positions of a game.

use lastmove_core::{Bounds, Nimber, Partisan, Player};

use crate::{Dyadic, Value};

/// The ruleset whose positions are [`Value`]s, played in canonical form. With it a value is a term of a
/// [`Sum`](lastmove_core::Sum).
///
/// ```
/// use lastmove_partisan::{Pair, Player, Sum, Value, Values, partisan_from_fn, value};
///
/// // Left may take a counter from the heap, and Right may not.
/// let heap = partisan_from_fn(|&n: &u32, player| n.checked_sub(1).filter(|_| player == Player::Left));
/// let sum = Pair::Both(3, "{-1|-5}".parse::<Value>()?);
/// assert_eq!(value(&Sum(heap, Values), &sum)?.to_string(), "+-2");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Values;

impl Partisan for Values {
    type Position = Value;

    const HAS_TESTED_HOOKS: bool = true;

    fn options(&self, value: &Value, player: Player) -> impl Iterator<Item = Value> {
        value.options(player)
    }

    /// The integer n is a line of n moves. As a sum of powers of two, it takes only log n parts to solve.
    fn parts(&self, value: Value) -> impl Iterator<Item = Value> {
        let sign = Dyadic::from(if value.number < Dyadic::ZERO { -1 } else { 1 });
        let mut whole = value.number.abs().floor();
        let rest = value.plus_number(&-(&whole * &sign));
        let mut power = sign;
        let powers = std::iter::from_fn(move || {
            while !whole.is_zero() {
                let half = &whole * Dyadic::over_power_of_two(1, 1);
                let digit = (!half.is_integer()).then(|| Value::from(power.clone()));
                whole = half.floor();
                power = &power + &power;
                if digit.is_some() {
                    return digit;
                }
            }
            None
        });
        powers.chain((rest != Value::ZERO).then_some(rest))
    }

    fn negative(&self, value: &Value) -> Option<Value> {
        Some(-value)
    }

    fn known_nimber(&self, value: &Value) -> Option<Nimber> {
        value.as_nimber()
    }

    fn bounds(&self, value: &Value) -> Bounds {
        // Widened to cover the rounding to floating point.
        let slack = |stop: f64| stop.abs() * 4.0 * f64::EPSILON + f64::MIN_POSITIVE;
        let floor = value.right_stop().to_f64();
        let ceiling = value.left_stop().to_f64();
        Bounds::at_least(floor - slack(floor)).and(Bounds::at_most(ceiling + slack(ceiling)))
    }
}
