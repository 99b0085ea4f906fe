//! Which move is best, and by how much.
//!
//! Values are only partly ordered, so moves are ranked by three tests in turn: whether the move wins,
//! the stop that follows it, and how many other moves *dominate* it, that is, lead to a better value.
//! A better value never does worse in any of these, so no move ranks below one that it dominates.

use std::cmp::Reverse;

use lastmove_core::{
    Budget, BudgetError, Player, Verdict,
    solver::{MemoTable, Meter},
};

use crate::{Dyadic, Value};

/// A move with what it is worth, from [`rank_moves`] or [`ValueSolver::ranked_moves`](crate::ValueSolver::ranked_moves).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RankedMove<M> {
    choice: M,
    value: Value,
    verdict: Verdict,
    stop: Dyadic,
    cost: Dyadic,
    temperature: Dyadic,
    better_values: usize,
}

impl<M> RankedMove<M> {
    /// The move itself.
    pub fn choice(&self) -> &M {
        &self.choice
    }

    /// The value of the whole game after the move.
    pub fn value(&self) -> &Value {
        &self.value
    }

    /// The result for the player who makes the move.
    pub fn verdict(&self) -> Verdict {
        self.verdict
    }

    /// The number at which play stops after the move, with the opponent next. It is counted for Left.
    pub fn stop(&self) -> &Dyadic {
        &self.stop
    }

    /// How much worse that stop is for the mover than the best move's. It is never negative.
    pub fn cost(&self) -> &Dyadic {
        &self.cost
    }

    /// The temperature after the move: how urgent the opponent's reply is.
    pub fn temperature(&self) -> &Dyadic {
        &self.temperature
    }

    /// Whether another move leads to a strictly better value, and so is no worse in any sum.
    pub fn is_dominated(&self) -> bool {
        self.better_values > 0
    }
}

/// Ranks the moves of `player`, the best first, given the value that each leads to. Ties keep their order.
///
/// ```
/// use lastmove_partisan::{Budget, Player, Value, rank_moves};
///
/// // Left's two moves in {3|-1} + {2|0}.
/// let moves = [("small", "{3|-1} + 2".parse::<Value>()?), ("large", "3 + {2|0}".parse()?)];
/// let ranked = rank_moves(Player::Left, moves, &Budget::default())?;
/// assert_eq!(*ranked[0].choice(), "large");
/// assert_eq!(*ranked[1].cost(), 2.into());
/// # Ok::<(), lastmove_partisan::ValueError>(())
/// ```
///
/// # Errors
/// If the budget runs out. Each pair of distinct values is compared.
pub fn rank_moves<M>(
    player: Player,
    moves: impl IntoIterator<Item = (M, Value)>,
    budget: &Budget,
) -> Result<Vec<RankedMove<M>>, BudgetError> {
    let meter = &mut Meter::new(budget);
    let lent = meter.lend();
    let mut ranked = Vec::new();
    for (choice, value) in moves {
        meter.step()?;
        let entry = RankedMove {
            choice,
            verdict: value.outcome().verdict(player.opponent()).for_opponent(),
            stop: if player == Player::Left { value.right_stop() } else { value.left_stop() },
            cost: Dyadic::ZERO,
            temperature: value.within(&lent).temperature()?,
            better_values: 0,
            value,
        };
        meter.push(&mut ranked, entry)?;
    }
    let counts = better_values(player, &mut ranked.iter().map(|entry| &entry.value), meter)?;
    let gain = |stop: &Dyadic| if player == Player::Left { stop.clone() } else { -stop };
    let best = ranked.iter().map(|entry| gain(&entry.stop)).max().unwrap_or_default();
    for entry in &mut ranked {
        entry.cost = &best - gain(&entry.stop);
        entry.better_values = counts.get(&entry.value).copied().unwrap_or(0);
    }
    ranked.sort_by_key(|entry| (Reverse(entry.verdict), entry.cost.clone(), entry.better_values));
    Ok(ranked)
}

/// For each distinct value, how many of the others `player` prefers.
fn better_values(
    player: Player,
    values: &mut dyn Iterator<Item = &Value>,
    meter: &mut Meter<'_>,
) -> Result<MemoTable<Value, usize>, BudgetError> {
    let lent = meter.lend();
    let mut counts = MemoTable::default();
    let mut distinct: Vec<&Value> = Vec::new();
    for value in values {
        if counts.contains_key(value) {
            continue;
        }
        counts.insert(value.clone(), 0, meter)?;
        for &earlier in &distinct {
            meter.step()?;
            let Some(order) = value.within(&lent).compare(earlier)? else { continue };
            let worse = if order.is_gt() == (player == Player::Left) { earlier } else { value };
            *counts.get_mut(worse).expect("both are entered") += 1;
        }
        meter.push(&mut distinct, value)?;
    }
    Ok(counts)
}
