//! The table in which a solver remembers its results.

use std::{
    hash::{BuildHasher, Hash, Hasher},
    hint::black_box,
};

use hashbrown::DefaultHashBuilder;

use super::{Held, Meter};
use crate::{
    BudgetError,
    internal::{Measure, ShardedTable},
};

/// A table with fewer entries stays in the processor's caches.
const LARGE: usize = 1 << 13;
/// The middle size of a table's keys is judged from about so many.
const SAMPLE: usize = 1 << 8;

/// A hash map for a solver's results. It asks a [`Meter`] before it grows, and its memory counts until it is dropped.
///
/// It compares whole keys. It is 256 shards that double one by one, so no doubling is long enough to delay a stop, or
/// large enough to spend the budget of a small call on a table that earlier calls have filled.
#[derive(Clone, Debug)]
pub struct MemoTable<K, V> {
    entries: ShardedTable<(K, V)>,
    hasher: DefaultHashBuilder,
    /// What the keys and the values own.
    owned: Held,
}

impl<K, V> Default for MemoTable<K, V> {
    #[inline]
    fn default() -> Self {
        Self {
            entries: ShardedTable::default(),
            hasher: DefaultHashBuilder::default(),
            owned: Held::NOTHING,
        }
    }
}

impl<K, V> MemoTable<K, V> {
    /// The number of entries.
    #[inline]
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Whether there is no entry.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// The memory counted for the table and its contents.
    #[doc(hidden)]
    #[inline]
    pub fn bytes(&self) -> usize {
        self.entries.bytes() + self.owned.bytes()
    }

    /// About the most memory that so many entries can take. Unlike `bytes`, it does not depend on which calls have made them.
    #[doc(hidden)]
    #[inline]
    pub fn footprint(&self) -> usize {
        2 * self.len() * (size_of::<(K, V)>() + 1) + self.owned.bytes()
    }

    /// The values, to change them.
    #[doc(hidden)]
    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut V> {
        self.entries.iter_mut().map(|entry| &mut entry.1)
    }

    /// Removes the entries and keeps the room.
    pub fn clear(&mut self) {
        self.entries.clear();
        self.owned = Held::NOTHING;
    }

    /// The entries, in no set order.
    pub fn iter(&self) -> impl Iterator<Item = (&K, &V)> {
        self.entries.iter().map(|(key, value)| (key, value))
    }

    /// The keys, in no set order.
    pub fn keys(&self) -> impl Iterator<Item = &K> {
        self.entries.iter().map(|entry| &entry.0)
    }
}

#[inline(always)]
#[expect(
    clippy::manual_hash_one,
    reason = "`hash_one` is not inlined, and this is every solver's inner loop"
)]
fn hash_of(hasher: &DefaultHashBuilder, key: &impl Hash) -> u64 {
    let mut hasher = hasher.build_hasher();
    key.hash(&mut hasher);
    hasher.finish()
}

impl<K: Eq + Hash, V> MemoTable<K, V> {
    /// The value for a key.
    #[inline]
    pub fn get(&self, key: &K) -> Option<&V> {
        self.find(self.hash(key), key)
    }

    #[doc(hidden)]
    #[inline(always)]
    pub fn hash(&self, key: &K) -> u64 {
        hash_of(&self.hasher, key)
    }

    /// [`get`](Self::get), given the key's [`hash`](Self::hash).
    #[doc(hidden)]
    #[inline(always)]
    pub fn find(&self, hash: u64, key: &K) -> Option<&V> {
        self.entries.find(hash, |entry| entry.0 == *key).map(|entry| &entry.1)
    }

    /// Brings the likely entry for each hash into the cache. The loop is short and compares no keys,
    /// so the processor waits for many entries at a time.
    #[doc(hidden)]
    #[inline]
    pub fn prefetch(&self, hashes: impl Iterator<Item = u64>)
    where
        V: Copy,
    {
        if self.len() >= LARGE {
            for hash in hashes {
                black_box(self.entries.find(hash, |_| true).map(|entry| entry.1));
            }
        }
    }

    /// The value for a key, to change it.
    #[inline]
    pub fn get_mut(&mut self, key: &K) -> Option<&mut V> {
        let entry = self.entries.find_mut(hash_of(&self.hasher, key), |entry| entry.0 == *key)?;
        Some(&mut entry.1)
    }

    /// Forgets about half of the entries: those whose keys are largest. If the budget runs out, it keeps the rest.
    #[doc(hidden)]
    #[cold]
    pub fn forget_largest(
        &mut self,
        measure: &dyn Measure<K>,
        meter: &mut Meter<'_>,
    ) -> Result<(), BudgetError> {
        let hash = |key: &K| hash_of(&self.hasher, key);
        // The bits that say where an entry lies in its shard must not decide a tie.
        let rank = |key: &K| (measure.size(key), hash(key).wrapping_mul(0x9E37_79B9_7F4A_7C15));
        let mut sample = Vec::from_iter(self.keys().step_by(self.len() / SAMPLE + 1).map(rank));
        sample.sort_unstable();
        let Some(&middle) = sample.get(sample.len() / 2) else { return Ok(()) };
        let mut polled = Ok(());
        self.entries.retain(
            |entry| hash(&entry.0),
            |(key, _)| {
                polled = polled.clone().and_then(|()| meter.poll());
                let is_kept = polled.is_err() || rank(key) < middle;
                if !is_kept {
                    self.owned.reduce(measure.owned_bytes(key));
                }
                is_kept
            },
        );
        polled
    }

    /// Whether the key has a value.
    #[inline]
    pub fn contains_key(&self, key: &K) -> bool {
        self.get(key).is_some()
    }

    /// Sets the value for a key that owns no memory.
    ///
    /// # Errors
    /// If the budget has no room for the table to grow.
    #[inline]
    pub fn insert(&mut self, key: K, value: V, meter: &mut Meter<'_>) -> Result<(), BudgetError> {
        self.insert_owning(key, value, Held::NOTHING, meter)
    }

    /// Sets the value for a key. If the key is new, the table keeps `owned`, which counts the entry's heap memory.
    ///
    /// # Errors
    /// If the budget has no room for the table to grow.
    #[inline]
    pub fn insert_owning(
        &mut self,
        key: K,
        value: V,
        owned: Held,
        meter: &mut Meter<'_>,
    ) -> Result<(), BudgetError> {
        let hash = hash_of(&self.hasher, &key);
        let rehash = |entry: &(K, V)| hash_of(&self.hasher, &entry.0);
        if self
            .entries
            .insert(hash, (key, value), |old, new| old.0 == new.0, rehash, meter)?
            .is_none()
        {
            self.owned.absorb(owned);
        }
        Ok(())
    }
}
