//! Which multisets of cubes can be arranged to equal the goal.
//!
//! The values that a multiset can take are its digit, if it is one digit, and otherwise `a ∘ b` over each of
//! its signs `∘`, each way to share out the other cubes, and each value `a` of one share and `b` of the other.
//!
//! To ask only for the goal is cheaper: each `a` leaves a few values that `b` could have, and those are looked
//! up. So values are listed only for the shares that such a question reaches.

use std::rc::Rc;

use lastmove_core::{
    BudgetError,
    solver::{MemoTable, Meter},
};

use super::cubes::{Cubes, DIGITS};
use crate::in_turns::arithmetic::{Fraction, Sign};

/// The parts of `cubes`, with one sign at least, that make `goal`. Each is given by [`Cubes::bits_of`].
pub(super) fn solutions(
    goal: Fraction,
    cubes: Cubes,
    meter: &mut Meter<'_>,
) -> Result<Vec<u32>, BudgetError> {
    let mut values = Values { cubes, lists: MemoTable::default(), members: MemoTable::default() };
    let mut found = Vec::new();
    for part in cubes.subsets() {
        meter.step()?;
        if part.is_balanced() && values.can_make(goal, part, meter)? {
            meter.push(&mut found, cubes.bits_of(part))?;
        }
    }
    Ok(found)
}

struct Values {
    cubes: Cubes,
    lists: MemoTable<Cubes, Rc<Vec<Fraction>>>,
    /// The same values, to look up. A fraction's own hash is slow, so its two numbers stand for it.
    members: MemoTable<(u32, [i64; 2]), ()>,
}

/// Each way to choose the last operation of an expression: its sign, and the cubes on its two sides in either
/// order. The most even come first, since their values are the cheapest to list.
fn splits(part: Cubes, meter: &mut Meter<'_>) -> Result<Vec<(Sign, [Cubes; 2])>, BudgetError> {
    let mut splits = Vec::new();
    for face in part.faces().filter(|face| !DIGITS.contains(face)) {
        let rest = part.without(face);
        for smaller in rest.subsets() {
            meter.step()?;
            if smaller.is_balanced() && 2 * smaller.len() <= rest.len() {
                splits.push((Sign::ALL[face - DIGITS.end], [smaller, rest.minus(smaller)]));
            }
        }
    }
    splits.sort_by_key(|(_, [_, larger])| larger.len());
    Ok(splits)
}

fn in_either_order(sign: Sign, a: Fraction, b: Fraction) -> impl Iterator<Item = Fraction> {
    let reversed = if sign.commutes() { None } else { sign.apply(b, a) };
    sign.apply(a, b).into_iter().chain(reversed)
}

impl Values {
    fn key(&self, part: Cubes, value: Fraction) -> (u32, [i64; 2]) {
        (self.cubes.bits_of(part), [*value.numer(), *value.denom()])
    }

    /// The recursion is no deeper than there are signs.
    fn of(&mut self, part: Cubes, meter: &mut Meter<'_>) -> Result<Rc<Vec<Fraction>>, BudgetError> {
        if let Some(list) = self.lists.get(&part) {
            return Ok(list.clone());
        }
        let mut list = Vec::new();
        if part.len() == 1 {
            for digit in part.faces() {
                self.add(part, Fraction::from(digit as i64), &mut list, meter)?;
            }
        }
        for (sign, [smaller, larger]) in splits(part, meter)? {
            let others = self.of(larger, meter)?;
            for &a in self.of(smaller, meter)?.iter() {
                for value in others.iter().flat_map(|&b| in_either_order(sign, a, b)) {
                    self.add(part, value, &mut list, meter)?;
                }
            }
        }
        let list = Rc::new(list);
        self.lists.insert(part, list.clone(), meter)?;
        Ok(list)
    }

    fn add(
        &mut self,
        part: Cubes,
        value: Fraction,
        list: &mut Vec<Fraction>,
        meter: &mut Meter<'_>,
    ) -> Result<(), BudgetError> {
        meter.step()?;
        let key = self.key(part, value);
        if self.members.contains_key(&key) {
            return Ok(());
        }
        self.members.insert(key, (), meter)?;
        meter.push(list, value)
    }

    fn can_make(
        &mut self,
        goal: Fraction,
        part: Cubes,
        meter: &mut Meter<'_>,
    ) -> Result<bool, BudgetError> {
        for (sign, [smaller, larger]) in splits(part, meter)? {
            let others = self.of(larger, meter)?;
            for &a in self.of(smaller, meter)?.iter() {
                meter.step()?;
                let solving_for_b = match sign {
                    Sign::Plus => [Some(goal - a), None],
                    Sign::Minus => [Some(a - goal), Some(a + goal)],
                    Sign::Times => [Sign::Over.apply(goal, a), None],
                    Sign::Over => [Sign::Over.apply(a, goal), Some(a * goal)],
                };
                let listed = solving_for_b.into_iter().flatten();
                let listed = listed.filter(|&b| self.members.contains_key(&self.key(larger, b)));
                // 0 x b is 0 for every b, and 0 / b for all but one. So of any two values, one will do.
                let any_two = others.iter().copied().take(if a == Fraction::ZERO { 2 } else { 0 });
                if listed
                    .chain(any_two)
                    .any(|b| in_either_order(sign, a, b).any(|value| value == goal))
                {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }
}
