//! The table that the threads of a hunt share. Each solver looks here for what its own table lacks, and adds what it finds.

use std::{
    hash::{BuildHasher, Hash},
    sync::{Mutex, MutexGuard, PoisonError},
};

use hashbrown::DefaultHashBuilder;
use lastmove_core::{
    BudgetError,
    internal::{Measure, SharedResults},
    solver::{MemoTable, Meter},
};

const SHARDS: usize = 1 << 8;

pub(crate) struct SharedTable<P, V> {
    hasher: DefaultHashBuilder,
    shards: Vec<Shard<P, V>>,
}

/// Each has a cache line to itself.
#[repr(align(64))]
struct Shard<P, V>(Mutex<MemoTable<P, V>>);

impl<P: Eq + Hash, V> SharedTable<P, V> {
    pub(crate) fn new() -> Self {
        Self {
            hasher: Default::default(),
            shards: (0..SHARDS).map(|_| Shard(Mutex::default())).collect(),
        }
    }

    fn shard(&self, part: &P) -> MutexGuard<'_, MemoTable<P, V>> {
        let Shard(shard) = &self.shards[self.hasher.hash_one(part) as usize % SHARDS];
        shard.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn clear(&self) {
        for Shard(shard) in &self.shards {
            *shard.lock().unwrap_or_else(PoisonError::into_inner) = MemoTable::default();
        }
    }
}

/// A [`SharedTable`] that is kept within so many `bytes`.
pub(crate) struct Bounded<'a, P, V, M> {
    pub(crate) table: &'a SharedTable<P, V>,
    pub(crate) measure: M,
    pub(crate) bytes: u64,
}

impl<P: Clone + Eq + Hash, V: Clone, M: Measure<P>> SharedResults<P, V> for Bounded<'_, P, V, M> {
    fn get(&self, part: &P) -> Option<V> {
        self.table.shard(part).get(part).cloned()
    }

    fn put(&self, part: &P, result: &V, meter: &mut Meter<'_>) -> Result<(), BudgetError> {
        let owned = meter.hold(self.measure.owned_bytes(part))?;
        let mut shard = self.table.shard(part);
        if (shard.footprint() * SHARDS) as u64 > self.bytes {
            shard.forget_largest(&self.measure, meter)?;
        }
        shard.insert_owning(part.clone(), result.clone(), owned, meter)
    }
}
