//! Uptimals: sums of a number, a nimber and multiples of the powers of up.
//!
//! The first power is `^ = {0|*}`, and the nth is `{0 | * - ^ - ^<2> - ... - ^<n-1>}`. Each is positive,
//! and smaller than any fraction of the one before, so the multiples act as the digits of a numeral.
//! For each nimber that could be the right one, the digits are read off from the first.

use std::{cmp::Ordering, fmt};

use lastmove_core::{BudgetError, Nimber, solver::BudgetResult};

use crate::{
    Dyadic, Value,
    form::{engine::Engine, within::operations},
};

operations! {
    /// The value as a number, a nimber and multiples of the powers of up, if it is such a sum.
    ///
    /// ```
    /// use lastmove_partisan::Value;
    ///
    /// let value: Value = "2 + ^ - ^<3> - ^<3> + *".parse()?;
    /// assert_eq!(value.uptimal()?.expect("it is one").to_string(), "2*.102-");
    /// # Ok::<(), lastmove_partisan::ValueError>(())
    /// ```
    ///
    /// # Errors
    /// If the budget runs out.
    fn uptimal() -> Result<Option<Uptimal>, BudgetError>;
}

/// A number, a nimber, and a whole multiple of each power of up. [`Value::uptimal`] finds one.
///
/// It prints as the number and nimber, a point, and a digit for each power. A negative digit has a
/// minus sign after it, and one above 9 is in parentheses.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Uptimal {
    number: Dyadic,
    nimber: Nimber,
    digits: Vec<Dyadic>,
}

impl Uptimal {
    /// The number.
    pub fn number(&self) -> &Dyadic {
        &self.number
    }

    /// The nimber.
    pub fn nimber(&self) -> Nimber {
        self.nimber
    }

    /// The multiples of `^`, `^<2>` and so on, up to the last that is not zero.
    pub fn digits(&self) -> &[Dyadic] {
        &self.digits
    }

    /// By number, then by each digit in turn, then by nimber.
    pub(crate) fn printing_order(&self, other: &Self) -> Ordering {
        let length = self.digits.len().max(other.digits.len());
        let key = |uptimal: &Self| {
            let mut digits = uptimal.digits.clone();
            digits.resize(length, Dyadic::ZERO);
            (uptimal.number.clone(), digits, uptimal.nimber)
        };
        key(self).cmp(&key(other))
    }
}

impl fmt::Display for Uptimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if f.width().is_some() {
            // This comes back here with no width, to get the text.
            return lastmove_core::internal::pad(f, self);
        }
        write!(f, "{}.", Value::from(self.nimber).plus_number(&self.number))?;
        let digits = if self.digits.is_empty() { &[Dyadic::ZERO] } else { &self.digits[..] };
        digits.iter().try_for_each(|digit| {
            let size = digit.abs();
            let sign = if *digit < Dyadic::ZERO { "-" } else { "" };
            if size < Dyadic::from(10) {
                write!(f, "{size}{sign}")
            } else {
                write!(f, "({size}{sign})")
            }
        })
    }
}

impl Engine<'_> {
    pub(crate) fn uptimal(&mut self, g: &Value) -> BudgetResult<Option<Uptimal>> {
        let number = g.number.clone();
        if let Some(up_star) = g.view().up_star() {
            let digits = Vec::from_iter(Some(up_star.ups).filter(|ups| !ups.is_zero()));
            return Ok(Some(Uptimal { number, nimber: up_star.nimber, digits }));
        }
        let small = g.clone().plus_number(&-&number);
        if !small.is_all_small() {
            return Ok(None);
        }
        // The nimber, or its sum with star, is a follower.
        let followers = self.gather_followers(&small)?.others;
        let largest = followers.keys().filter_map(Value::as_nimber).max().unwrap_or_default();
        for nimber in (0..=largest.get() | 1).map(Nimber::new) {
            let rest = self.add(&small, &nimber.into())?;
            if let Some(digits) = self.up_digits(rest)? {
                return Ok(Some(Uptimal { number, nimber, digits }));
            }
        }
        Ok(None)
    }

    /// Each power of up outweighs any multiple of the next, so such sums are totally ordered, and a
    /// digit is found by rounding to the nearest multiple of its power.
    fn up_digits(&mut self, mut rest: Value) -> BudgetResult<Option<Vec<Dyadic>>> {
        // The height is at least the number of digits, and at least the size of each.
        let height = rest.view().height();
        let mut digits = Vec::new();
        while rest != Value::ZERO {
            let power = self.up_power(digits.len() as u64 + 1)?;
            let mut digit = 0i64;
            while let Some(sign @ (Ordering::Greater | Ordering::Less)) =
                self.compare(&rest.view(), &Value::ZERO.view())?
            {
                let nearer = if sign == Ordering::Greater {
                    self.subtract(&rest, &power)?
                } else {
                    self.add(&rest, &power)?
                };
                let overshoot = self.negate(&nearer)?;
                match self.compare(&rest.view(), &overshoot.view())? {
                    None => return Ok(None),
                    Some(order) if order != sign => break,
                    _ if digit.unsigned_abs() > height.into() => return Ok(None),
                    _ => (rest, digit) = (nearer, digit + sign as i64),
                }
            }
            digits.push(digit.into());
            if digits.len() > height as usize || rest.partial_cmp(&Value::ZERO).is_none() {
                return Ok(None);
            }
        }
        Ok(Some(digits))
    }
}
