//! A transposition table of bounded size, which threads can share.
//!
//! A *transposition* is a position that play reaches in more than one way. The table keeps results
//! so that it is searched only once. It holds whole keys, so it can forget a position but never
//! mistake one for another.
//!
//! A key's hash is used three times. Its top bits pick a *shard*, which has its own lock. Its low
//! half picks a *bucket* of eight slots there. Some of the bits between are a *fingerprint*, which
//! rules out most slots without reading their keys. A full bucket forgets the entry that took least
//! work.

use std::{
    hash::{BuildHasher, Hash},
    num::NonZeroU32,
    sync::{Mutex, MutexGuard, PoisonError},
};

use hashbrown::DefaultHashBuilder;
use lastmove_core::{
    Budget, BudgetError,
    internal::{Held, Meter, memory_limit},
};

pub(crate) const SHARDS: usize = 32;
/// The slots in a bucket.
const WAYS: usize = 8;
/// What an unlimited budget allows a table.
const DEFAULT_BYTES: u64 = 512 << 20;
const WORK_BITS: u32 = 5;
const WORK_MASK: u16 = (1 << WORK_BITS) - 1;
/// The work that a result from outside is taken to be worth, so that it is the last to be forgotten.
pub(crate) const LEARNT_WORK: u64 = u64::MAX;

/// A fingerprint, above `WORK_BITS` bits for the logarithm of the work that the entry took. Zero
/// marks a free slot.
type Tag = u16;

pub(crate) struct TranspositionTable<K, V> {
    shards: [Mutex<Shard<K, V>>; SHARDS],
    hasher: DefaultHashBuilder,
    /// The size that the user set.
    bytes: Option<u64>,
    most_buckets: usize,
}

/// The tags are apart from the entries, so that a miss reads one line of memory.
struct Shard<K, V> {
    tags: Vec<[Tag; WAYS]>,
    entries: Vec<Option<Entry<K, V>>>,
    count: usize,
    /// The slots, and what the keys own.
    held: Held,
}

struct Entry<K, V> {
    key: K,
    value: V,
    /// Picks the bucket, whatever the size of the shard. It is never zero, so `Option` adds no bytes.
    place: NonZeroU32,
}

/// A result on its way into the table.
pub(crate) struct NewEntry<K, V> {
    pub(crate) hash: u64,
    pub(crate) key: K,
    pub(crate) value: V,
    /// How many positions were searched to find it.
    pub(crate) work: u64,
}

/// The logarithm of an entry's work, from 1 to 31.
#[inline]
pub(crate) fn weight(work: u64) -> Tag {
    (work.max(1).ilog2() as Tag + 1).min(WORK_MASK)
}

/// The least work that has this weight.
pub(crate) fn work_of(weight: Tag) -> u64 {
    1 << weight >> 1
}

fn fingerprint(hash: u64) -> Tag {
    (hash >> 32) as Tag & !WORK_MASK
}

#[inline]
fn place(hash: u64) -> NonZeroU32 {
    NonZeroU32::MIN | hash as u32
}

impl<K, V> TranspositionTable<K, V> {
    pub(crate) fn new(bytes: Option<u64>) -> Self {
        let shard = |_| {
            Mutex::new(Shard {
                tags: Vec::new(),
                entries: Vec::new(),
                count: 0,
                held: Held::NOTHING,
            })
        };
        Self {
            shards: std::array::from_fn(shard),
            hasher: Default::default(),
            bytes,
            most_buckets: 1,
        }
    }

    /// The size set, or else a quarter of the budget's memory.
    pub(crate) fn bytes_allowed(&self, budget: &Budget) -> u64 {
        let limit = memory_limit(budget);
        self.bytes.unwrap_or(if limit == u64::MAX { DEFAULT_BYTES } else { limit / 4 })
    }

    /// Lets the table grow as far as is allowed.
    pub(crate) fn fit(&mut self, budget: &Budget) {
        let bytes = self.bytes_allowed(budget);
        let bucket = WAYS * (size_of::<Tag>() + size_of::<Option<Entry<K, V>>>());
        self.most_buckets = (bytes / (SHARDS * bucket) as u64).clamp(1, 1 << 28) as usize;
    }

    pub(crate) fn len(&self) -> usize {
        (0..SHARDS as u64).map(|index| self.shard(index << 59).count).sum()
    }

    /// What `select` makes of each entry and its work. It copies a shard at a time, so no lock is held in between.
    pub(crate) fn list<T>(
        &self,
        select: impl Fn(&K, &V, u64) -> Option<T>,
    ) -> impl Iterator<Item = T> {
        (0..SHARDS as u64).flat_map(move |index| {
            let shard = self.shard(index << 59);
            let selected = |(tag, entry): (&Tag, &Option<Entry<K, V>>)| {
                entry.as_ref().and_then(|it| select(&it.key, &it.value, work_of(tag & WORK_MASK)))
            };
            Vec::from_iter(
                shard.tags.as_flattened().iter().zip(&shard.entries).filter_map(selected),
            )
        })
    }

    /// Visits each entry, with the work that it took, rounded down to a power of two.
    pub(crate) fn try_for_each<E>(
        &self,
        mut visit: impl FnMut(&K, &V, u64) -> Result<(), E>,
    ) -> Result<(), E> {
        for index in 0..SHARDS as u64 {
            let shard = self.shard(index << 59);
            for (tag, entry) in shard.tags.as_flattened().iter().zip(&shard.entries) {
                if let Some(Entry { key, value, .. }) = entry {
                    visit(key, value, work_of(tag & WORK_MASK))?;
                }
            }
        }
        Ok(())
    }

    pub(crate) fn hasher(&self) -> &DefaultHashBuilder {
        &self.hasher
    }

    #[inline]
    pub(crate) fn hash(&self, key: &impl Hash) -> u64 {
        self.hasher.hash_one(key)
    }

    #[inline]
    fn shard(&self, hash: u64) -> MutexGuard<'_, Shard<K, V>> {
        self.shards[(hash >> 59) as usize].lock().unwrap_or_else(PoisonError::into_inner)
    }

    #[inline]
    pub(crate) fn get(&self, hash: u64, is_key: impl Fn(&K) -> bool) -> Option<V>
    where
        V: Copy,
    {
        self.shard(hash).find(hash, is_key).map(|entry| entry.value)
    }

    /// Stores `value`, or merges it into what the key already has. A full bucket forgets the entry
    /// that took the least work. `owned` gives the memory that a key owns.
    #[inline]
    pub(crate) fn insert(
        &self,
        NewEntry { hash, key, value, work }: NewEntry<K, V>,
        merge: impl Fn(&mut V, V),
        owned: impl Fn(&K) -> usize,
        meter: &mut Meter<'_>,
    ) -> Result<(), BudgetError>
    where
        K: Eq,
    {
        let mut shard = self.shard(hash);
        if let Some(entry) = shard.find(hash, |found| *found == key) {
            merge(&mut entry.value, value);
            return Ok(());
        }
        let buckets = shard.tags.len();
        if 2 * shard.count >= buckets * WAYS && buckets < self.most_buckets {
            shard.resize((2 * buckets).clamp(1, self.most_buckets), &owned, meter)?;
        }
        shard.held.absorb(meter.hold(owned(&key))?);
        shard.put(
            fingerprint(hash) | weight(work),
            Entry { key, value, place: place(hash) },
            &owned,
        );
        Ok(())
    }
}

impl<K, V> Shard<K, V> {
    #[inline]
    fn bucket(&self, place: NonZeroU32) -> usize {
        ((u64::from(place.get()) * self.tags.len() as u64) >> 32) as usize
    }

    #[inline]
    fn find(&mut self, hash: u64, is_key: impl Fn(&K) -> bool) -> Option<&mut Entry<K, V>> {
        let bucket = self.bucket(place(hash));
        let tags = self.tags.get(bucket)?;
        let slots = tags.iter().zip(&mut self.entries[bucket * WAYS..]);
        let likely = slots.filter(|(tag, _)| **tag & !WORK_MASK == fingerprint(hash));
        likely.filter_map(|(_, entry)| entry.as_mut()).find(|entry| is_key(&entry.key))
    }

    fn put(&mut self, tag: Tag, entry: Entry<K, V>, owned: &impl Fn(&K) -> usize) {
        let bucket = self.bucket(entry.place);
        let tags = &mut self.tags[bucket];
        let way = (0..WAYS).min_by_key(|&way| tags[way] & WORK_MASK).unwrap_or(0);
        self.count += usize::from(tags[way] == 0);
        tags[way] = tag;
        if let Some(forgotten) = self.entries[bucket * WAYS + way].replace(entry) {
            self.held.reduce(owned(&forgotten.key));
        }
    }

    /// Stays as it is if the system has no room.
    #[inline(never)]
    fn resize(
        &mut self,
        buckets: usize,
        owned: &impl Fn(&K) -> usize,
        meter: &mut Meter<'_>,
    ) -> Result<(), BudgetError> {
        let slot_bytes = size_of::<Tag>() + size_of::<Option<Entry<K, V>>>();
        let growth =
            meter.hold_growth((buckets - self.tags.len()) * WAYS * slot_bytes, slot_bytes)?;
        let mut entries = Vec::new();
        if entries.try_reserve_exact(buckets * WAYS).is_err() && buckets > 1 {
            return Ok(());
        }
        entries.resize_with(buckets * WAYS, || None);
        self.held.absorb(growth);
        self.count = 0;
        let old_tags = std::mem::replace(&mut self.tags, vec![[0; WAYS]; buckets]);
        let old_entries = std::mem::replace(&mut self.entries, entries);
        for (tag, entry) in old_tags.into_iter().flatten().zip(old_entries) {
            entry.into_iter().for_each(|entry| self.put(tag, entry, owned));
        }
        Ok(())
    }
}
