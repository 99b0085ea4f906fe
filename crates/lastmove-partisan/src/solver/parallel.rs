//! The value of one position, on several threads.

use std::{
    hash::{BuildHasher, Hash},
    sync::{Mutex, MutexGuard, PoisonError},
};

use hashbrown::DefaultHashBuilder;
use lastmove_core::{
    Partisan, SolveError,
    internal::{Meter, Table, Trail},
};
use rayon::prelude::*;

use super::{
    ValueSolver,
    memory::Memory,
    search::{Claim, Search, Team},
};
use crate::{
    Value,
    engine::{Engine, Metered},
};

const SHARDS: usize = 1 << 10;

impl<G: Partisan<Position: Send + Sync> + Sync> ValueSolver<G> {
    /// [`value`](Self::value) on every thread of the current rayon pool, with the `rayon` feature.
    ///
    /// Each thread keeps a table of its own beside a shared one, so it takes more memory. The
    /// threads draw on one budget.
    ///
    /// # Errors
    /// As for [`value`](Self::value).
    pub fn value_in_parallel(
        &mut self,
        position: &G::Position,
    ) -> Result<Value, SolveError<G::Position>> {
        if rayon::current_num_threads() == 1 {
            return self.value(position);
        }
        let shared = Shared {
            hasher: DefaultHashBuilder::default(),
            shards: (0..SHARDS).map(|_| Shard::default()).collect(),
        };
        let mut meter = Meter::new(&self.budget);
        let own = std::iter::once(Some(&mut self.memory));
        let workers: Vec<_> = own
            .chain((1..rayon::current_num_threads()).map(|_| None))
            .map(|memory| (memory, meter.fork()))
            .collect();
        // Every thread runs the whole search, and leaves for last what another is working on.
        let results = workers.into_par_iter().map(|(memory, meter)| {
            let mut spare = Memory::new();
            Search::new(
                &self.game,
                memory.unwrap_or(&mut spare),
                Engine::with_meter(meter),
                &shared,
            )
            .value(position.clone(), &Trail::START)
        });
        let result = results.reduce_with(Result::or).expect("there is a thread");
        shared.shards.into_par_iter().for_each(drop);
        Ok(result?)
    }
}

/// The parts that some thread has begun. Those without a value are still being worked on.
struct Shared<P> {
    hasher: DefaultHashBuilder,
    shards: Vec<Shard<P>>,
}

#[repr(align(64))]
struct Shard<P>(Mutex<Table<P, Option<Value>>>);

impl<P> Default for Shard<P> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<P: Hash> Shared<P> {
    fn shard(&self, part: &P) -> MutexGuard<'_, Table<P, Option<Value>>> {
        self.shards[self.hasher.hash_one(part) as usize % SHARDS]
            .0
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
    }
}

impl<P: Clone + Eq + Hash> Team<P> for &Shared<P> {
    fn claim(&self, part: &P, engine: &mut Engine<'_>) -> Metered<Claim> {
        let mut shard = self.shard(part);
        if let Some(entry) = shard.get(part) {
            return Ok(entry.clone().map_or(Claim::Busy, Claim::Solved));
        }
        engine.meter.make_room(&mut shard)?;
        shard.insert(part.clone(), None);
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
