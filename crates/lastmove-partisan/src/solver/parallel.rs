//! The value of one position, on several threads.
//!
//! Every thread runs the whole search, with a table of its own. Before it starts on a part it *claims* it in a shared table, and
//! afterwards it publishes the value there. A thread that meets a claimed part goes on to other
//! options, and comes back to that one last. If there is still no value it searches the part too, so
//! no thread ever waits for another's result.
//!
//! The solver keeps the shared table, so no thread's work is lost, even to an error.

use std::{
    hash::{BuildHasher, Hash},
    sync::{Mutex, MutexGuard, PoisonError},
};

use hashbrown::DefaultHashBuilder;
use lastmove_core::{
    Partisan, SolveError,
    internal::thread_count,
    solver::{BudgetResult, MemoTable, Meter, Trail},
};

use super::{
    ValueSolver,
    published::SHARDS,
    search::{Claim, SharedTable, ValueSearch},
    tables::Tables,
};
use crate::{Value, form::engine::Engine};

impl<G: Partisan<Position: Send + Sync> + Sync> ValueSolver<G> {
    /// [`value`](Self::value), from as many threads as the current pool has with the `rayon` feature.
    ///
    /// Each thread keeps a table of its own beside a shared one, so it takes more memory. The
    /// threads draw on one budget.
    ///
    /// ```
    /// use lastmove_partisan::{Player, ValueSolver, partisan_from_fn, value};
    ///
    /// // Left takes one counter, and Right takes two.
    /// let game = partisan_from_fn(|&n: &u32, player| n.checked_sub(if player == Player::Left { 1 } else { 2 }));
    /// assert_eq!(ValueSolver::new(game).value_in_parallel(&9)?, value(&game, &9)?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As for [`value`](Self::value).
    pub fn value_in_parallel(
        &mut self,
        position: &G::Position,
    ) -> Result<Value, SolveError<G::Position>> {
        if !cfg!(feature = "rayon") || thread_count() == 1 {
            return self.value(position);
        }
        self.checked(position, |game, budget, tables, published| {
            let mut shards = std::mem::take(&mut published.shards);
            shards.resize_with(SHARDS, MemoTable::default);
            let shared = ConcurrentTable {
                earlier: tables,
                hasher: &published.hasher,
                shards: shards.into_iter().map(|shard| Shard(Mutex::new(shard))).collect(),
            };
            // Every thread runs the whole search, and leaves for last what another is working on.
            let results = Meter::new(budget).on_every_thread(|meter| {
                let engine = Engine::with_meter(meter);
                ValueSearch::new(game, &mut Tables::new(), engine, Some(&shared))
                    .value(position.clone(), &Trail::START)
            });
            let unlocked =
                |Shard(shard)| shard.into_inner().unwrap_or_else(PoisonError::into_inner);
            published.shards = shared.shards.into_iter().map(unlocked).collect();
            results.into_iter().reduce(Result::or).expect("there is a thread")
        })
    }
}

/// The parts that some thread has begun. Those without a value are still being worked on.
struct ConcurrentTable<'a, P> {
    /// What the solver has found on one thread, or has been told.
    earlier: &'a Tables<P>,
    hasher: &'a DefaultHashBuilder,
    shards: Vec<Shard<P>>,
}

#[repr(align(64))]
struct Shard<P>(Mutex<MemoTable<P, Option<Value>>>);

impl<P: Eq + Hash> ConcurrentTable<'_, P> {
    fn earlier_value(&self, part: &P) -> Option<Value> {
        self.earlier.parts.get(part).map(|&id| self.earlier.value(id).clone())
    }

    fn shard(&self, part: &P) -> MutexGuard<'_, MemoTable<P, Option<Value>>> {
        self.shards[self.hasher.hash_one(part) as usize % SHARDS]
            .0
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
    }
}

impl<P: Clone + Eq + Hash> SharedTable<P> for ConcurrentTable<'_, P> {
    fn claim(&self, part: &P, owned: usize, engine: &mut Engine<'_>) -> BudgetResult<Claim> {
        if let Some(value) = self.earlier_value(part) {
            return Ok(Claim::Solved(value));
        }
        let mut shard = self.shard(part);
        if let Some(entry) = shard.get(part) {
            return Ok(entry.clone().map_or(Claim::Busy, Claim::Solved));
        }
        let owned = engine.meter.hold(owned)?;
        shard.insert_owning(part.clone(), None, owned, &mut engine.meter)?;
        Ok(Claim::Ours)
    }

    fn value(&self, part: &P) -> Option<Value> {
        self.earlier_value(part).or_else(|| self.shard(part).get(part)?.clone())
    }

    fn publish(&self, part: &P, value: &Value, _: &mut Engine<'_>) -> BudgetResult<()> {
        if let Some(entry) = self.shard(part).get_mut(part) {
            entry.get_or_insert_with(|| value.clone());
        }
        Ok(())
    }
}
