//! Atomic weights.
//!
//! A *remote star* for `G` is a nimber larger than any among its followers. The atomic weight `aw(G)`
//! is the game `W` for which `G - W·^` lies between a down and an up, each with a remote star added.
//! For an all-small game it obeys a recurrence:
//!
//! ```text
//! aw(G) = { aw(G^L) - 2 | aw(G^R) + 2 }
//! ```
//!
//! The exception is when that is an integer. Then `aw(G)` is the greatest integer that fits between
//! those options if `G` exceeds a remote star, the least if `G` is below one, and otherwise zero.
//! Up-stars are read off directly, and each other follower is worked out once.

use std::cmp::Ordering;

use lastmove_core::{Nimber, Player, solver::BudgetResult};

use super::Memo;
use crate::{
    Dyadic, Value, ValueError,
    form::{engine::Engine, within::operations},
};

operations! {
    /// How many ups the game is worth beside a remote star. It is additive, and need not be a number.
    ///
    /// Every all-small game has one. For another infinitesimal, such as a tiny, the same calculus
    /// is tried, and its result is returned only if it passes the definition.
    ///
    /// ```
    /// # use lastmove_partisan::Value;
    /// let game: Value = "^^*".parse()?;
    /// assert_eq!(game.atomic_weight()?.to_string(), "2");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the game is not infinitesimal, if that check fails, or if the budget runs out.
    #[doc(alias = "uppitiness")]
    fn atomic_weight() -> Result<Value, ValueError>;
}

/// A star that is no follower of a game of this height.
fn remote_star(height: u32) -> Value {
    Nimber::new(u64::from(height) + 2).into()
}

impl Engine<'_> {
    pub(crate) fn atomic_weight(&mut self, g: &Value) -> Result<Value, ValueError> {
        if !g.is_infinitesimal() {
            let left = g.left_stop();
            let right = g.right_stop();
            return Err(ValueError::domain(format!(
                "only an infinitesimal has an atomic weight, and this game's stops are {left} and {right}"
            )));
        }
        let weight = self.weight(&mut Memo::default(), g)?;
        if g.is_all_small() || self.has_weight(g, &weight)? {
            Ok(weight)
        } else {
            Err(ValueError::domain(
                "this game is not all-small, and the atomic weight calculus does not hold for it",
            ))
        }
    }

    /// Whether `g - weight * up` lies between a down and an up, each with a remote star.
    fn has_weight(&mut self, g: &Value, weight: &Value) -> BudgetResult<bool> {
        let ups = self.norton(weight, &Value::up())?;
        let rest = self.subtract(g, &ups)?;
        let star = remote_star(rest.view().height().saturating_mul(2));
        let low = self.add(&star, &Value::ups(-1))?;
        let high = self.add(&star, &Value::up())?;
        Ok(self.at_most(&low.view(), &rest.view())? && self.at_most(&rest.view(), &high.view())?)
    }

    fn weight(&mut self, memo: &mut Memo, g: &Value) -> BudgetResult<Value> {
        if let Some(up_star) = g.view().up_star() {
            return Ok(up_star.ups.into());
        }
        self.memoised(memo, g, |engine, memo| {
            let [lefts, rights] = engine.map_options(g, |engine, player, option| {
                let weight = engine.weight(memo, option)?;
                engine.favouring(player.opponent(), &weight, &Value::from(2))
            })?;
            let simplest = engine.value_of(&lefts, &rights)?;
            if !simplest.is_integer() {
                return Ok(simplest);
            }
            // Among the integers that fit, the remote star picks zero or one of the ends.
            Ok(match engine.compare(&g.view(), &remote_star(g.view().height()).view())? {
                Some(Ordering::Greater) => {
                    rights.iter().map(|right| last_integer_before(Player::Left, right)).min()
                }
                Some(Ordering::Less) => {
                    lefts.iter().map(|left| last_integer_before(Player::Right, left)).max()
                }
                _ => None,
            }
            .map_or(Value::ZERO, Value::from))
        })
    }
}

/// The integer best for `player` that is not as good for them as `g` or better.
fn last_integer_before(player: Player, g: &Value) -> Dyadic {
    let span = g.view().span();
    let (stop, is_reached) = match player {
        Player::Left => (g.left_stop(), span.at_most_left_stop),
        Player::Right => (-g.right_stop(), span.at_least_right_stop),
    };
    let last = if is_reached && stop.is_integer() { stop - Dyadic::ONE } else { stop.floor() };
    if player == Player::Left { last } else { -last }
}
