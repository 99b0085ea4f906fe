//! A transposition table in which a whole entry is one number, of one word or two.
//!
//! With one word, a bucket is one line of the processor's cache, so a look-up waits for memory once. The whole
//! packed position is in the entry, so it can forget a position but never mistake one for another. It is
//! divided into [`shards`](crate::shards) and buckets.
//!
//! One word holds a packed position below 2^56, and two hold one below 2^120. On Linux a large table asks for huge pages.

use std::hash::BuildHasher;

use lastmove_core::{Budget, BudgetError, Verdict, internal::Pages, solver::Meter};

use super::interval::Interval;
use crate::shards::{
    HashBuilder, OpenShards, Shard, Shards, Sharing, WAYS, WEIGHT_MASK, lightest, prefetch, weight,
    work_of,
};

/// From the top: the key, five bits for its weight, and three for its interval. Zero is a free slot.
#[derive(Clone, Copy)]
struct Entry(u128);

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
    fn new(key: u128, weight: u16, Interval { least, most }: Interval) -> Self {
        let index = least as u16 + most as u16 * (most as u16 + 1) / 2;
        Self(key << 8 | u128::from(weight << 3 | index))
    }

    /// A slot holds the low bytes.
    #[inline]
    fn read<const BYTES: usize>(slot: &[u8; BYTES]) -> Self {
        let mut bytes = [0; size_of::<Self>()];
        bytes[..BYTES].copy_from_slice(slot);
        Self(u128::from_le_bytes(bytes))
    }

    #[inline]
    fn write<const BYTES: usize>(self, slot: &mut [u8; BYTES]) {
        slot.copy_from_slice(&self.0.to_le_bytes()[..BYTES]);
    }

    #[inline]
    fn is_free(self) -> bool {
        self.0 == 0
    }

    #[inline]
    fn key(self) -> u128 {
        self.0 >> 8
    }

    #[inline]
    fn weight(self) -> u16 {
        self.0 as u16 >> 3 & WEIGHT_MASK
    }

    #[inline]
    fn interval(self) -> Interval {
        INTERVALS[self.0 as usize & 7]
    }
}

/// The hash function for packed positions.
#[derive(Clone, Copy)]
pub(super) struct Hasher(u64);

impl Hasher {
    pub(super) fn new(seeds: &HashBuilder) -> Self {
        Self(seeds.hash_one(0))
    }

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

/// Entries of `BYTES` each. A bucket fills from the front, and no slot is ever freed.
#[derive(Default)]
struct Slots<const BYTES: usize>(Pages<u8>);

impl<const BYTES: usize> Slots<BYTES> {
    fn used(&self) -> impl Iterator<Item = Entry> {
        self.0.as_chunks::<BYTES>().0.iter().map(Entry::read).filter(|entry| !entry.is_free())
    }
}

/// Its methods take a key that it [can hold](Self::can_hold), with the hash that its [`Hasher`] gives.
pub(super) struct FlatTable<const BYTES: usize> {
    shards: Shards<Slots<BYTES>>,
    hasher: Hasher,
}

impl<const BYTES: usize> FlatTable<BYTES> {
    pub(super) fn new(bytes: Option<u64>, hasher: Hasher) -> Self {
        Self { shards: Shards::new(bytes), hasher }
    }

    /// An empty table that may grow as this one may.
    pub(super) fn empty_like(&self, hasher: Hasher) -> Self {
        Self { shards: self.shards.empty_like(), hasher }
    }

    /// Whether the key leaves a byte of an entry free.
    #[inline]
    pub(super) fn can_hold(key: u128) -> bool {
        key >> (8 * (BYTES - 1)) == 0
    }

    /// Lets the table grow as far as is allowed.
    pub(super) fn fit(&mut self, budget: &Budget) {
        self.shards.fit(budget, BYTES);
    }

    pub(super) fn len(&self) -> usize {
        self.shards.len()
    }

    /// Each key with its interval and its work. It copies a shard at a time, so no lock is held in between.
    pub(super) fn entries(&self) -> impl Iterator<Item = (u128, Interval, u64)> {
        let used = self.shards.each().flat_map(|shard| Vec::from_iter(shard.slots.used()));
        used.map(|entry| (entry.key(), entry.interval(), work_of(entry.weight())))
    }

    #[inline]
    pub(super) fn open(&self, sharing: Sharing) -> OpenFlatTable<'_, BYTES> {
        OpenFlatTable { shards: self.shards.open(sharing), hasher: self.hasher }
    }

    /// Grows, if it may, until a key with this hash can go in and none be forgotten.
    pub(super) fn make_room(&self, hash: u64, meter: &mut Meter<'_>) -> Result<(), BudgetError> {
        let mut shard = self.shards.shard_for(hash);
        while shard.is_full_at(hash)
            && let Some(buckets) = self.shards.size_to_forget_nothing(&shard)
        {
            shard.resize(buckets, self.hasher, meter)?;
            if shard.buckets != buckets {
                break;
            }
        }
        Ok(())
    }
}

/// A table that is ready for look-ups.
pub(super) struct OpenFlatTable<'a, const BYTES: usize> {
    shards: OpenShards<'a, Slots<BYTES>>,
    hasher: Hasher,
}

impl<const BYTES: usize> OpenFlatTable<'_, BYTES> {
    /// Starts to fetch a bucket from memory, and does not wait for it.
    #[inline]
    pub(super) fn prefetch(&mut self, hash: u64) {
        self.shards.with(hash, |_, shard| {
            prefetch(&shard.slots.0, shard.bucket(hash as u32) * WAYS * BYTES)
        });
    }

    #[inline]
    pub(super) fn get(&mut self, hash: u64, key: u128) -> Option<Interval> {
        self.shards.with(hash, |_, shard| {
            let buckets = shard.slots.0.as_chunks::<BYTES>().0.as_chunks::<WAYS>().0;
            let mut entries = buckets.get(shard.bucket(hash as u32))?.iter().map(Entry::read);
            entries.find(|entry| entry.key() == key && !entry.is_free()).map(Entry::interval)
        })
    }

    /// Stores `interval`, or narrows what the key already has.
    #[inline]
    pub(super) fn insert(
        &mut self,
        hash: u64,
        key: u128,
        interval: Interval,
        work: u64,
        meter: &mut Meter<'_>,
    ) -> Result<(), BudgetError> {
        self.shards.with(hash, |shards, shard| {
            if let Some(buckets) = shards.next_size(shard) {
                shard.resize(buckets, self.hasher, meter)?;
            }
            if shard.buckets > 0 {
                shard.put(hash, Entry::new(key, weight(work), interval));
            }
            Ok(())
        })
    }
}

impl<const BYTES: usize> Shard<Slots<BYTES>> {
    fn is_full_at(&self, hash: u64) -> bool {
        let last =
            self.slots.0.as_chunks::<BYTES>().0.get((self.bucket(hash as u32) + 1) * WAYS - 1);
        last.is_some_and(|slot| !Entry::read(slot).is_free())
    }

    #[inline]
    fn put(&mut self, hash: u64, mut new: Entry) {
        let index = self.bucket(hash as u32);
        let bucket = &mut self.slots.0.as_chunks_mut::<BYTES>().0.as_chunks_mut::<WAYS>().0[index];
        let at = |way: usize| Entry::read(&bucket[way]);
        let way = match (0..WAYS).find(|&way| at(way).is_free() || at(way).key() == new.key()) {
            Some(way) if at(way).is_free() => {
                self.count += 1;
                way
            }
            Some(way) => {
                let mut interval = at(way).interval();
                interval.narrow(new.interval());
                new = Entry::new(new.key(), at(way).weight().max(new.weight()), interval);
                way
            }
            None => lightest(|way| at(way).weight()),
        };
        new.write(&mut bucket[way]);
    }

    /// Stays as it is if the system has no room.
    #[inline(never)]
    fn resize(
        &mut self,
        buckets: usize,
        hasher: Hasher,
        meter: &mut Meter<'_>,
    ) -> Result<(), BudgetError> {
        let growth = meter.hold_growth((buckets - self.buckets) * WAYS * BYTES, BYTES)?;
        let Some(pages) = Pages::new(buckets * WAYS * BYTES) else { return Ok(()) };
        for entry in self.renew(Slots(pages), buckets, growth).used() {
            self.put(hasher.hash(entry.key()), entry);
        }
        Ok(())
    }
}
