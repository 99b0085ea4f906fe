//! Which options the canonical form does without.
//!
//! An option is *dominated* if the same player has another that is at least as good. It is *reversible* if
//! the opponent has a reply that is at least as good for them as the position was before either moved.

use std::{cmp::Ordering, collections::HashMap};

use lastmove_core::{Budget, Player, solver::Meter};
use lastmove_partisan::Value;

use super::Side;
use crate::{Result, engine::Engine};

/// Each number is the index of another choice of the same side.
#[derive(Clone, PartialEq, Eq)]
pub(crate) enum Removal {
    EqualTo(usize),
    DominatedBy(usize),
    /// The name of the reply, and the value after it.
    Reversible(String, Value),
}

/// Whether `player` likes `one` at least as much as `other`.
fn likes(player: Player, one: &Value, other: &Value, budget: &Budget) -> Result<bool> {
    let better = if player == Player::Left { Ordering::Greater } else { Ordering::Less };
    if one.as_nimber().is_some() && other.as_nimber().is_some() {
        return Ok(one == other);
    }
    Ok(one == other || one.within(budget).compare(other)? == Some(better))
}

/// The choices of `side` must have their values, and `game` is that of the position.
pub(super) fn mark(
    side: &mut Side<'_>,
    game: &Value,
    engine: &mut Engine,
    budget: &Budget,
) -> Result<()> {
    let meter = &mut Meter::new(budget);
    let player = side.player();
    let values = side.choices.iter().filter_map(|it| it.worth.as_ref()?.as_short().cloned());
    let values = Vec::from_iter(values);
    // The options that nothing so far dominates, with the first of each value standing for the rest.
    let mut best: Vec<usize> = Vec::new();
    #[allow(clippy::mutable_key_type, reason = "a value's hash never changes")]
    let mut first_with = HashMap::new();
    let better = |best: &[usize], value| -> Result<Option<usize>> {
        for &other in best {
            if likes(player, &values[other], value, budget)? {
                return Ok(Some(other));
            }
        }
        Ok(None)
    };
    for (index, value) in values.iter().enumerate() {
        meter.steps(1 + best.len() as u64)?;
        if *first_with.entry(value).or_insert(index) == index && better(&best, value)?.is_none() {
            for other in std::mem::take(&mut best) {
                if !likes(player, value, &values[other], budget)? {
                    best.push(other);
                }
            }
            best.push(index);
        }
    }
    for (index, value) in values.iter().enumerate() {
        meter.steps(1 + best.len() as u64)?;
        side.choices[index].removal = match better(&best, value)? {
            Some(other) if other == index => reversal(side, index, game, engine, budget)?,
            Some(other) if values[other] == *value => Some(Removal::EqualTo(other)),
            other => other.map(Removal::DominatedBy),
        };
    }
    Ok(())
}

/// A reply that reverses the choice at `index`, if its canonical form has one. The position itself then has
/// a reply that is at least as good.
fn reversal(
    side: &Side<'_>,
    index: usize,
    game: &Value,
    engine: &mut Engine,
    budget: &Budget,
) -> Result<Option<Removal>> {
    let opponent = side.player().opponent();
    let choice = &side.choices[index];
    let canonical = choice.worth.iter().filter_map(|worth| worth.as_short());
    let mut is_reversible = false;
    for reply in canonical.flat_map(|option| option.options(opponent)) {
        is_reversible = is_reversible || likes(opponent, &reply, game, budget)?;
    }
    if !is_reversible {
        return Ok(None);
    }
    let after = side.line.after(&choice.chosen);
    for reply in after.listing(budget)?.moves {
        if let Some(worth) = engine.worth(&after.after(&reply), budget)?
            && let Some(value) = worth.as_short()
            && likes(opponent, value, game, budget)?
        {
            return Ok(Some(Removal::Reversible(reply.name, value.clone())));
        }
    }
    Ok(None)
}
