//! A transposition table of bounded size, which threads can share.
//!
//! It holds whole keys, so it can forget a position but never mistake one for another.

use std::{
    hash::{BuildHasher, Hash},
    sync::{Mutex, MutexGuard, PoisonError},
};

use hashbrown::DefaultHashBuilder;
use lastmove_core::{Budget, internal::Meter};

const SHARDS: usize = 32;
const WAYS: usize = 8;
/// What an unlimited budget allows a table.
const DEFAULT_BYTES: u64 = 512 << 20;
const WORK_BITS: u32 = 5;
const WORK_MASK: u16 = (1 << WORK_BITS) - 1;

/// Some bits of the hash, and the logarithm of the work that the entry took. Zero is a free slot.
type Tag = u16;

pub(crate) struct Transpositions<K, V> {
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
}

struct Entry<K, V> {
    key: K,
    value: V,
    /// Picks the bucket, whatever the size of the shard.
    place: u32,
}

fn fingerprint(hash: u64) -> Tag {
    (hash >> 32) as Tag & !WORK_MASK
}

impl<K, V> Transpositions<K, V> {
    pub(crate) fn new(bytes: Option<u64>) -> Self {
        let shard = |_| Mutex::new(Shard { tags: Vec::new(), entries: Vec::new(), count: 0 });
        Self {
            shards: std::array::from_fn(shard),
            hasher: Default::default(),
            bytes,
            most_buckets: 1,
        }
    }

    /// Lets the table grow to the size set, or else to a quarter of the budget's memory.
    pub(crate) fn fit(&mut self, budget: &Budget) {
        let limit = Meter::new(budget).memory_limit();
        let bytes = self.bytes.unwrap_or(if limit == u64::MAX { DEFAULT_BYTES } else { limit / 4 });
        let bucket = WAYS * (size_of::<Tag>() + size_of::<Option<Entry<K, V>>>());
        self.most_buckets = (bytes / (SHARDS * bucket) as u64).clamp(1, 1 << 28) as usize;
    }

    pub(crate) fn len(&self) -> usize {
        (0..SHARDS as u64).map(|index| self.shard(index << 59).count).sum()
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
    /// that took the least work.
    pub(crate) fn insert(&self, hash: u64, key: K, value: V, work: u64, merge: impl Fn(&mut V, V))
    where
        K: Eq,
    {
        let mut shard = self.shard(hash);
        if let Some(entry) = shard.find(hash, |found| *found == key) {
            return merge(&mut entry.value, value);
        }
        let buckets = shard.tags.len();
        if 2 * shard.count >= buckets * WAYS && buckets < self.most_buckets {
            shard.resize((2 * buckets).clamp(1, self.most_buckets));
        }
        let weight = (work.max(1).ilog2() as Tag + 1).min(WORK_MASK);
        shard.put(fingerprint(hash) | weight, Entry { key, value, place: hash as u32 });
    }
}

impl<K, V> Shard<K, V> {
    #[inline]
    fn bucket(&self, place: u32) -> usize {
        ((u64::from(place) * self.tags.len() as u64) >> 32) as usize
    }

    #[inline]
    fn find(&mut self, hash: u64, is_key: impl Fn(&K) -> bool) -> Option<&mut Entry<K, V>> {
        let bucket = self.bucket(hash as u32);
        let tags = self.tags.get(bucket)?;
        let slots = tags.iter().zip(&mut self.entries[bucket * WAYS..]);
        let likely = slots.filter(|(tag, _)| **tag & !WORK_MASK == fingerprint(hash));
        likely.filter_map(|(_, entry)| entry.as_mut()).find(|entry| is_key(&entry.key))
    }

    fn put(&mut self, tag: Tag, entry: Entry<K, V>) {
        let bucket = self.bucket(entry.place);
        let tags = &mut self.tags[bucket];
        let way = (0..WAYS).min_by_key(|&way| tags[way] & WORK_MASK).unwrap_or(0);
        self.count += usize::from(tags[way] == 0);
        tags[way] = tag;
        self.entries[bucket * WAYS + way] = Some(entry);
    }

    /// Stays as it is if the system has no room.
    fn resize(&mut self, buckets: usize) {
        let mut entries = Vec::new();
        if entries.try_reserve_exact(buckets * WAYS).is_err() && buckets > 1 {
            return;
        }
        entries.resize_with(buckets * WAYS, || None);
        let old =
            std::mem::replace(self, Self { tags: vec![[0; WAYS]; buckets], entries, count: 0 });
        for (tag, entry) in old.tags.into_iter().flatten().zip(old.entries) {
            entry.into_iter().for_each(|entry| self.put(tag, entry));
        }
    }
}
