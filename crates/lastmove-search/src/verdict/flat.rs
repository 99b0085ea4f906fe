//! A transposition table in which a whole entry is one word, for positions that pack into 56 bits.
//!
//! A bucket of eight entries is one line of the processor's cache, so a look-up waits for memory once. The whole
//! packed position is in the word, so it can forget a position but never mistake one for another. It is
//! sharded, grows and forgets as the [general table](crate::table) does.

use std::{
    hash::BuildHasher,
    sync::{Mutex, MutexGuard, PoisonError},
};

use hashbrown::DefaultHashBuilder;
use lastmove_core::{
    BudgetError, Verdict,
    internal::{Held, Meter},
};

use super::{alpha_beta::Interval, pages::Pages};
use crate::table::{SHARDS, weight, work_of};

pub(super) const KEY_BITS: u32 = 56;
const WAYS: usize = 8;

/// From the top: the key, five bits for the weight of its work, and three for its interval. Zero is a free slot.
#[derive(Clone, Copy)]
struct Entry(u64);

/// Every interval, at the index `least + most * (most + 1) / 2`.
const INTERVALS: [Interval; 8] = {
    use Verdict::{Draw, Loss, Win};
    const fn from(least: Verdict, most: Verdict) -> Interval {
        Interval { least, most }
    }
    let unused = Interval::UNKNOWN;
    let [lost, drawn, won] = [from(Loss, Loss), from(Draw, Draw), from(Win, Win)];
    [lost, from(Loss, Draw), drawn, from(Loss, Win), from(Draw, Win), won, unused, unused]
};

impl Entry {
    #[inline]
    fn new(key: u64, weight: u16, Interval { least, most }: Interval) -> Self {
        let index = least as u64 + most as u64 * (most as u64 + 1) / 2;
        Self(key << 8 | u64::from(weight) << 3 | index)
    }

    #[inline]
    fn key(self) -> u64 {
        self.0 >> 8
    }

    #[inline]
    fn weight(self) -> u16 {
        self.0 as u16 >> 3 & 31
    }

    #[inline]
    fn interval(self) -> Interval {
        INTERVALS[self.0 as usize & 7]
    }

    #[inline]
    fn has(self, key: u64) -> bool {
        self.key() == key && self.0 != 0
    }
}

/// The bytes of its entries, which fill from the front. None is ever freed.
type Bucket = [u8; WAYS * size_of::<Entry>()];

#[inline]
fn entries_of(bucket: &Bucket) -> [Entry; WAYS] {
    std::array::from_fn(|way| Entry(u64::from_ne_bytes(bucket.as_chunks().0[way])))
}

struct Shard {
    buckets: Pages,
    count: usize,
    held: Held,
}

pub(super) struct FlatTable {
    shards: [Mutex<Shard>; SHARDS],
    pub(super) hasher: Hasher,
    most_buckets: usize,
}

/// Each table has its own. Otherwise the entries of one would come to another in the order of its buckets, and
/// crowd each other out while it is still small.
#[derive(Clone, Copy)]
pub(super) struct Hasher(u64);

impl Hasher {
    /// Two rounds of multiplying and folding, since packed positions differ in few bits.
    #[inline]
    pub(super) fn hash(self, packed: u128) -> u64 {
        let fold = |word: u64| {
            let product = u128::from(word) * 0x9E37_79B9_7F4A_7C15;
            product as u64 ^ (product >> 64) as u64
        };
        fold(fold(packed as u64 ^ self.0) ^ (packed >> 64) as u64)
    }
}

impl FlatTable {
    pub(super) fn new() -> Self {
        let shard = |_| {
            Mutex::new(Shard {
                buckets: Pages::Ordinary(Vec::new()),
                count: 0,
                held: Held::NOTHING,
            })
        };
        Self {
            shards: std::array::from_fn(shard),
            hasher: Hasher(DefaultHashBuilder::default().hash_one(0)),
            most_buckets: 1,
        }
    }

    pub(super) fn fit(&mut self, bytes: u64) {
        self.most_buckets =
            (bytes / (SHARDS * size_of::<Bucket>()) as u64).clamp(1, 1 << 24) as usize;
    }

    #[inline]
    fn shard(&self, index: usize) -> MutexGuard<'_, Shard> {
        self.shards[index].lock().unwrap_or_else(PoisonError::into_inner)
    }

    #[inline]
    fn shard_for(&self, hash: u64) -> MutexGuard<'_, Shard> {
        self.shard((hash >> (64 - SHARDS.ilog2())) as usize)
    }

    pub(super) fn len(&self) -> usize {
        (0..SHARDS).map(|index| self.shard(index).count).sum()
    }

    /// Each key with its interval and its work. It copies a shard at a time, so no lock is held in between.
    pub(super) fn entries(&self) -> impl Iterator<Item = (u64, Interval, u64)> {
        let used = (0..SHARDS).flat_map(|index| Vec::from_iter(used(&self.shard(index).buckets)));
        used.map(|entry| (entry.key(), entry.interval(), work_of(entry.weight())))
    }

    /// Starts to fetch a bucket from memory, and does not wait for it.
    #[inline]
    pub(super) fn prefetch(&self, hash: u64) {
        let shard = self.shard_for(hash);
        shard.buckets.prefetch(shard.bucket(hash) * size_of::<Bucket>());
    }

    #[inline]
    pub(super) fn get(&self, hash: u64, key: u64) -> Option<Interval> {
        let shard = self.shard_for(hash);
        let entries = entries_of(shard.buckets.as_chunks().0.get(shard.bucket(hash))?);
        entries.iter().find(|entry| entry.has(key)).map(|entry| entry.interval())
    }

    /// Stores `interval`, or narrows what the key already has.
    #[inline]
    pub(super) fn insert(
        &self,
        hash: u64,
        key: u64,
        interval: Interval,
        work: u64,
        meter: &mut Meter<'_>,
    ) -> Result<(), BudgetError> {
        let mut shard = self.shard_for(hash);
        let buckets = shard.bucket_count();
        if 2 * shard.count >= buckets * WAYS && buckets < self.most_buckets {
            shard.resize((2 * buckets).clamp(1, self.most_buckets), self.hasher, meter)?;
        }
        if shard.bucket_count() > 0 {
            shard.put(hash, Entry::new(key, weight(work), interval));
        }
        Ok(())
    }
}

fn used(buckets: &[u8]) -> impl Iterator<Item = Entry> {
    buckets.as_chunks().0.iter().flat_map(entries_of).filter(|entry| entry.0 != 0)
}

impl Shard {
    #[inline]
    fn bucket_count(&self) -> usize {
        self.buckets.len() / size_of::<Bucket>()
    }

    #[inline]
    fn bucket(&self, hash: u64) -> usize {
        ((u64::from(hash as u32) * self.bucket_count() as u64) >> 32) as usize
    }

    #[inline]
    fn put(&mut self, hash: u64, new: Entry) {
        let index = self.bucket(hash);
        let bucket: &mut Bucket = &mut self.buckets.as_chunks_mut().0[index];
        let entries = entries_of(bucket);
        let (way, entry) = match entries.iter().position(|old| old.0 == 0 || old.key() == new.key())
        {
            Some(way) if entries[way].0 == 0 => {
                self.count += 1;
                (way, new)
            }
            Some(way) => {
                let mut interval = entries[way].interval();
                interval.narrow(new.interval());
                (way, Entry::new(new.key(), entries[way].weight().max(new.weight()), interval))
            }
            None => ((0..WAYS).min_by_key(|&way| entries[way].weight()).unwrap_or(0), new),
        };
        bucket.as_chunks_mut().0[way] = entry.0.to_ne_bytes();
    }

    /// Stays as it is if the system has no room.
    #[inline(never)]
    fn resize(
        &mut self,
        count: usize,
        hasher: Hasher,
        meter: &mut Meter<'_>,
    ) -> Result<(), BudgetError> {
        let growth = (count - self.bucket_count()) * size_of::<Bucket>();
        let growth = meter.hold_growth(growth, size_of::<Entry>())?;
        let Some(buckets) = Pages::new(count * size_of::<Bucket>()) else { return Ok(()) };
        self.held.absorb(growth);
        self.count = 0;
        for entry in used(&std::mem::replace(&mut self.buckets, buckets)) {
            self.put(hasher.hash(entry.key().into()), entry);
        }
        Ok(())
    }
}
