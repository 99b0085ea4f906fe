//! A table of the ids of values, for parts or for sums.
//!
//! It grows far larger than the processor's caches, so a look-up mostly waits for memory. A search
//! hashes a batch of keys first, and prefetches their entries all at once.

use std::{
    hash::{BuildHasher, Hash, Hasher},
    hint::black_box,
};

use hashbrown::DefaultHashBuilder;
use lastmove_core::{
    internal::ShardedTable,
    solver::{BudgetResult, Held, Meter},
};

use super::tables::ValueId;

/// A table with fewer entries stays in the caches.
const LARGE: usize = 1 << 13;

pub(super) struct IdTable<K> {
    entries: ShardedTable<(K, ValueId)>,
    hasher: DefaultHashBuilder,
    /// What the keys own.
    owned: Held,
}

#[inline(always)]
#[expect(clippy::manual_hash_one, reason = "`hash_one` is not inlined")]
fn hash_of(hasher: &DefaultHashBuilder, key: &impl Hash) -> u64 {
    let mut hasher = hasher.build_hasher();
    key.hash(&mut hasher);
    hasher.finish()
}

impl<K: Eq + Hash> IdTable<K> {
    pub(super) fn new() -> Self {
        Self {
            entries: ShardedTable::default(),
            hasher: DefaultHashBuilder::default(),
            owned: Held::NOTHING,
        }
    }

    pub(super) fn len(&self) -> usize {
        self.entries.len()
    }

    /// The entries, in no set order.
    pub(super) fn iter(&self) -> impl Iterator<Item = (&K, ValueId)> {
        self.entries.iter().map(|(key, id)| (key, *id))
    }

    #[inline(always)]
    pub(super) fn hash(&self, key: &K) -> u64 {
        hash_of(&self.hasher, key)
    }

    /// Brings the likely entry for each hash into the cache. The loop is short and compares no keys,
    /// so the processor waits for many entries at a time.
    #[inline]
    pub(super) fn fetch(&self, hashes: impl Iterator<Item = u64>) {
        if self.len() >= LARGE {
            for hash in hashes {
                black_box(self.entries.find(hash, |_| true).map(|entry| entry.1));
            }
        }
    }

    /// [`get`](Self::get), given the key's [`hash`](Self::hash).
    #[inline(always)]
    pub(super) fn find(&self, hash: u64, key: &K) -> Option<ValueId> {
        self.entries.find(hash, |entry| entry.0 == *key).map(|entry| entry.1)
    }

    #[inline]
    pub(super) fn get(&self, key: &K) -> Option<ValueId> {
        self.find(self.hash(key), key)
    }

    /// If the key is new, the table takes over what it has `owned`.
    #[inline]
    pub(super) fn insert(
        &mut self,
        key: K,
        id: ValueId,
        owned: Held,
        meter: &mut Meter<'_>,
    ) -> BudgetResult<()> {
        let hash = self.hash(&key);
        let rehash = |entry: &(K, ValueId)| hash_of(&self.hasher, &entry.0);
        if self.entries.insert(hash, (key, id), |old, new| old.0 == new.0, rehash, meter)?.is_none()
        {
            self.owned.absorb(owned);
        }
        Ok(())
    }
}
