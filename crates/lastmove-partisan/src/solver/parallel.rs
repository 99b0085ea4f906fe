//! The value of one position, on several threads.
//!
//! Every thread runs the whole search. Before it starts on a part it *claims* it in a shared table, and
//! afterwards it publishes the value there. A thread that meets a claimed part goes on to other
//! options, and comes back to that one last. If there is still no value it searches the part too, so
//! no thread ever waits for another's result.

use std::{
    hash::{BuildHasher, Hash},
    sync::{Mutex, MutexGuard, PoisonError},
};

use hashbrown::DefaultHashBuilder;
use lastmove_core::{
    Partisan, SolveError,
    internal::{MemoTable, Meter, Trail, thread_count},
};

use super::{
    ValueSolver,
    search::{Claim, SharedTable, ValueSearch},
    tables::Tables,
};
use crate::{
    Value,
    form::engine::{Engine, Metered},
};

const SHARDS: usize = 1 << 10;

impl<G: Partisan<Position: Send + Sync> + Sync> ValueSolver<G> {
    /// [`value`](Self::value) on as many threads as the current rayon pool has, with the `rayon` feature.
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
        if thread_count() == 1 {
            return self.value(position);
        }
        let shared = ConcurrentTable {
            hasher: DefaultHashBuilder::default(),
            shards: (0..SHARDS).map(|_| Shard::default()).collect(),
        };
        // Whichever thread starts first works in the solver's own tables.
        let own = Mutex::new(Some(&mut self.tables));
        // Every thread runs the whole search, and leaves for last what another is working on.
        let results = Meter::new(&self.budget).on_every_thread(|meter| {
            let tables = own.lock().unwrap_or_else(PoisonError::into_inner).take();
            let mut spare = Tables::new();
            ValueSearch::new(
                &self.game,
                tables.unwrap_or(&mut spare),
                Engine::with_meter(meter),
                Some(&shared),
            )
            .value(position.clone(), &Trail::START)
        });
        Ok(results.into_iter().reduce(Result::or).expect("there is a thread")?)
    }
}

/// The parts that some thread has begun. Those without a value are still being worked on.
struct ConcurrentTable<P> {
    hasher: DefaultHashBuilder,
    shards: Vec<Shard<P>>,
}

#[repr(align(64))]
struct Shard<P>(Mutex<MemoTable<P, Option<Value>>>);

impl<P> Default for Shard<P> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<P: Hash> ConcurrentTable<P> {
    fn shard(&self, part: &P) -> MutexGuard<'_, MemoTable<P, Option<Value>>> {
        self.shards[self.hasher.hash_one(part) as usize % SHARDS]
            .0
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
    }
}

impl<P: Clone + Eq + Hash> SharedTable<P> for ConcurrentTable<P> {
    fn claim(&self, part: &P, owned: usize, engine: &mut Engine<'_>) -> Metered<Claim> {
        let mut shard = self.shard(part);
        if let Some(entry) = shard.get(part) {
            return Ok(entry.clone().map_or(Claim::Busy, Claim::Solved));
        }
        let owned = engine.meter.hold(owned)?;
        shard.insert_owning(part.clone(), None, owned, &mut engine.meter)?;
        Ok(Claim::Ours)
    }

    fn value(&self, part: &P) -> Option<Value> {
        self.shard(part).get(part)?.clone()
    }

    fn publish(&self, part: &P, value: &Value) {
        if let Some(entry) = self.shard(part).get_mut(part) {
            entry.get_or_insert_with(|| value.clone());
        }
    }
}
