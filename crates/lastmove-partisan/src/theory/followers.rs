//! Followers and birthdays.
//!
//! The *followers* of `G` are `G` and the followers of its options. Its *birthday* is 0 if it has no
//! options, and otherwise one more than their latest.
//!
//! An integer can have more followers than memory holds, so integers are gathered as one range. The
//! birthday of a number plus an up-star comes from a formula.

use lastmove_core::{BudgetError, Nimber, Player, solver::BudgetResult};

use super::Memo;
use crate::{
    Dyadic, Value,
    form::{engine::Engine, node::UpStar, within::operations},
    notation::Sorter,
};

operations! {
    /// The height of the canonical form's tree. It is a whole number, of any size.
    ///
    /// ```
    /// # use lastmove_partisan::Value;
    /// let game: Value = "3/4".parse()?;
    /// assert_eq!(game.birthday()?.to_string(), "3");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the budget runs out.
    fn birthday() -> Result<Dyadic, BudgetError>;

    /// The value, its canonical options, theirs and so on, each once and in printing order.
    ///
    /// ```
    /// # use lastmove_partisan::Value;
    /// assert_eq!(Value::star().followers()?, [Value::ZERO, Value::star()]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the budget runs out. An integer `n` has `n + 1` followers.
    fn followers() -> Result<Vec<Value>, BudgetError>;

    /// The number of [`followers`](Self::followers), with the integers among them counted at once.
    ///
    /// # Errors
    /// If the budget runs out.
    fn follower_count() -> Result<Dyadic, BudgetError>;
}

/// All the followers of some values: the integers in a range, and the rest.
pub(super) struct Followers {
    least_integer: Dyadic,
    greatest_integer: Dyadic,
    pub(super) others: Memo<()>,
}

impl Followers {
    fn integer_count(&self) -> Dyadic {
        &self.greatest_integer - &self.least_integer + Dyadic::ONE
    }
}

impl Engine<'_> {
    fn birthday(&mut self, g: &Value) -> BudgetResult<Dyadic> {
        self.birthday_with(&mut Memo::default(), g)
    }

    fn birthday_with(&mut self, memo: &mut Memo<Dyadic>, g: &Value) -> BudgetResult<Dyadic> {
        if let Some(up_star) = g.view().up_star() {
            let fraction_days =
                if g.number.is_integer() { 0 } else { g.number.denominator_exponent() + 1 };
            return Ok(g.number.abs().floor()
                + Dyadic::from(fraction_days)
                + up_star_birthday(&up_star));
        }
        self.memoised(memo, g, |engine, memo| {
            let birthdays =
                engine.map_options(g, |engine, _, option| engine.birthday_with(memo, option))?;
            Ok(birthdays.into_iter().flatten().max().unwrap_or_default() + Dyadic::ONE)
        })
    }

    pub(super) fn gather_followers(&mut self, g: &Value) -> BudgetResult<Followers> {
        let mut found = Followers {
            least_integer: Dyadic::ZERO,
            greatest_integer: Dyadic::ZERO,
            others: Memo::default(),
        };
        let mut pending = vec![g.clone()];
        while let Some(value) = pending.pop() {
            self.meter.step()?;
            if value.is_integer() {
                found.least_integer = found.least_integer.min(value.number.clone());
                found.greatest_integer = found.greatest_integer.max(value.number);
            } else if !found.others.contains_key(&value) {
                found.others.insert(value.clone(), (), &mut self.meter)?;
                for player in Player::BOTH {
                    pending.extend(self.options_of(&value, player)?);
                }
            }
        }
        Ok(found)
    }

    fn followers(&mut self, g: &Value) -> BudgetResult<Vec<Value>> {
        let found = self.gather_followers(g)?;
        let integers = found.integer_count().to_i64().unwrap_or(i64::MAX);
        self.meter.require((integers as u64).saturating_mul(2 * size_of::<Value>() as u64))?;
        let mut followers: Vec<_> = found.others.keys().cloned().collect();
        for step in 0..integers {
            self.meter.step()?;
            self.meter.push(&mut followers, (&found.least_integer + Dyadic::from(step)).into())?;
        }
        Sorter::default().sort(&mut followers);
        Ok(followers)
    }

    fn follower_count(&mut self, g: &Value) -> BudgetResult<Dyadic> {
        let found = self.gather_followers(g)?;
        Ok(found.integer_count() + Dyadic::from(found.others.len() as u64))
    }
}

/// Each move against the ups takes one away and adds a star, until one is left.
fn up_star_birthday(UpStar { ups, nimber }: &UpStar) -> Dyadic {
    if ups.is_zero() {
        return nimber.get().into();
    }
    let last_reply = if ups.half().is_integer() { *nimber } else { *nimber + Nimber::STAR };
    ups.abs() + Dyadic::from(last_reply.get().max(1))
}
