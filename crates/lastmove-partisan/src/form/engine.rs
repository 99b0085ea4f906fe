//! What every operation on values carries: a meter and this thread's caches.

use std::{cell::Cell, hash::Hash};

use lastmove_core::{
    Budget, Player, Spent,
    internal::default_budget,
    solver::{BudgetResult, MemoTable, Meter},
};

use crate::{
    Dyadic, Value,
    form::{
        node::{NODE_BYTES, Node},
        order::OrderCache,
    },
};

/// The most results of each kind that outlive an operation.
const KEPT_RESULTS: u64 = 1 << 17;
/// A small budget keeps fewer, since each keeps its value alive. They then take about a twentieth of it.
const BUDGET_FOR_EACH_RESULT: u64 = 1 << 14;
const MOST_OPTIONS_LISTED: u64 = 1 << 26;

/// Within one operation the sums and negatives are never evicted, so its work is polynomial in the
/// size of the graphs. They are trimmed between operations, so memory stays bounded.
#[derive(Default)]
pub(crate) struct Caches {
    pub(crate) order: OrderCache,
    pub(crate) sums: MemoTable<(u64, u64), Value>,
    pub(crate) negatives: MemoTable<u64, Value>,
}

thread_local!(static CACHES: Cell<Option<Box<Caches>>> = const { Cell::new(None) });

pub(crate) struct Engine<'a> {
    pub(crate) meter: Meter<'a>,
    /// Taken, not borrowed: a game's own code may use values while a solver is running.
    caches: Option<Box<Caches>>,
}

impl<'a> Engine<'a> {
    #[inline]
    pub(crate) fn new(budget: &'a Budget) -> Self {
        Self::with_meter(Meter::new(budget))
    }

    #[inline]
    pub(crate) fn with_meter(meter: Meter<'a>) -> Self {
        Self { meter, caches: None }
    }

    #[inline]
    pub(crate) fn caches(&mut self) -> &mut Caches {
        self.caches.get_or_insert_with(take_caches)
    }

    /// Caches whether the node with the id `lower` is at most that with `upper`, plus `gap`.
    #[inline]
    pub(crate) fn remember_order(&mut self, lower: u64, upper: u64, gap: Dyadic, holds: bool) {
        let cache = &mut self.caches.get_or_insert_with(take_caches).order;
        cache.insert(lower, upper, gap, holds, &mut self.meter);
    }

    /// Caches a result and hands it back.
    #[inline]
    pub(crate) fn remember<K: Eq + Hash>(
        &mut self,
        cache: impl FnOnce(&mut Caches) -> &mut MemoTable<K, Value>,
        key: K,
        result: Value,
    ) -> BudgetResult<Value> {
        let cache = cache(self.caches.get_or_insert_with(take_caches));
        cache.insert(key, result.clone(), &mut self.meter)?;
        Ok(result)
    }

    /// One player's options of a node, relative to its centre.
    #[inline]
    pub(crate) fn options<'n>(
        &mut self,
        node: &'n Node,
        player: Player,
    ) -> BudgetResult<&'n [Value]> {
        match node.listed_options(player) {
            Some(options) => Ok(options),
            None => self.list_options(node, player),
        }
    }

    #[cold]
    fn list_options<'n>(&mut self, node: &'n Node, player: Player) -> BudgetResult<&'n [Value]> {
        if let Some(up_star) = &node.up_star {
            let count = up_star.option_count(player);
            self.meter.require(count.saturating_mul(NODE_BYTES as u64))?;
            self.meter.steps(count)?;
            if count > MOST_OPTIONS_LISTED {
                return Err(self.meter.fail(Spent::Capacity));
            }
            node.list_options(up_star, &mut self.meter)?;
        }
        Ok(node.listed_options(player).expect("only up-stars list their options late"))
    }
}

#[cold]
fn take_caches() -> Box<Caches> {
    CACHES.try_with(Cell::take).ok().flatten().unwrap_or_default()
}

impl Drop for Engine<'_> {
    #[inline]
    fn drop(&mut self) {
        let Some(mut caches) = self.caches.take() else { return };
        caches.order.end_operation();
        let kept = (self.meter.memory_limit() / BUDGET_FOR_EACH_RESULT).min(KEPT_RESULTS) as usize;
        trim(&mut caches.sums, kept);
        trim(&mut caches.negatives, kept);
        // This fails only while the thread is ending, when the caches have no more use.
        let _ = CACHES.try_with(|slot| slot.set(Some(caches)));
    }
}

#[inline]
fn trim<K: Eq + Hash>(table: &mut MemoTable<K, Value>, kept: usize) {
    if table.len() > 2 * kept {
        *table = MemoTable::default();
    } else if table.len() > kept {
        table.clear();
    }
}

/// Runs an operation that has no way to report an error, within the default budget.
#[inline]
pub(crate) fn as_operator<T>(operation: impl FnOnce(&mut Engine<'_>) -> BudgetResult<T>) -> T {
    static DEFAULT: Budget = default_budget();
    operation(&mut Engine::new(&DEFAULT)).unwrap_or_else(|error| {
        panic!("{error}; `Value::within` takes another budget, and returns this as an error")
    })
}

/// Runs an operation whose work is bounded by the size of values that are already held.
#[inline]
pub(crate) fn unbudgeted<T>(operation: impl FnOnce(&mut Engine<'_>) -> BudgetResult<T>) -> T {
    static UNLIMITED: Budget = Budget::unlimited();
    operation(&mut Engine::new(&UNLIMITED)).unwrap_or_else(|error| panic!("{error}"))
}
