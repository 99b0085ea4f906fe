//! A transposition table of bounded size, which threads can share.
//!
//! A *transposition* is a position that play reaches in more than one way. The table keeps results
//! so that it is searched only once. It holds whole keys, so it can forget a position but never
//! mistake one for another.
//!
//! It is divided into [`shards`](crate::shards) and buckets. Some bits of a key's hash are also a
//! *fingerprint*, which rules out most slots of a bucket without reading their keys.

use std::{
    hash::{BuildHasher, Hash},
    num::NonZeroU32,
};

use lastmove_core::{Budget, BudgetError, solver::Meter};

use crate::shards::{
    HashBuilder, OpenShards, Seed, Shard, Shards, Sharing, WAYS, WEIGHT_MASK, lightest, prefetch,
    weight, work_of,
};

/// The work that a learnt result is given, so that it is the last to be evicted.
pub(crate) const LEARNT_WORK: u64 = u64::MAX;

/// A fingerprint, above the entry's weight. Zero marks a free slot.
type Tag = u16;

pub(crate) struct TranspositionTable<K, V> {
    shards: Shards<Slots<K, V>>,
    seed: Seed,
    hasher: HashBuilder,
}

/// The tags are apart from the entries, so that a miss reads one line of memory.
struct Slots<K, V> {
    tags: Vec<[Tag; WAYS]>,
    entries: Vec<Option<Entry<K, V>>>,
}

impl<K, V> Default for Slots<K, V> {
    fn default() -> Self {
        Self { tags: Vec::new(), entries: Vec::new() }
    }
}

impl<K, V> Slots<K, V> {
    const BYTES_EACH: usize = size_of::<Tag>() + size_of::<Option<Entry<K, V>>>();

    /// Each entry, with the work that it took, rounded down to a power of two.
    fn used(&self) -> impl Iterator<Item = (&K, &V, u64)> {
        self.tags.as_flattened().iter().zip(&self.entries).filter_map(|(tag, entry)| {
            entry.as_ref().map(|it| (&it.key, &it.value, work_of(tag & WEIGHT_MASK)))
        })
    }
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

#[inline]
fn fingerprint(hash: u64) -> Tag {
    (hash >> 32) as Tag & !WEIGHT_MASK
}

/// The top bit of each tag that has `fingerprint`, and now and then of another. All are compared at once, with no branch.
#[inline(always)]
fn matches(tags: &[Tag; WAYS], fingerprint: Tag) -> u128 {
    const EACH: u64 = u64::MAX / Tag::MAX as u64;
    let of_four = |tags: &[Tag]| {
        let word = tags.iter().rfold(0, |word, &tag| word << Tag::BITS | u64::from(tag));
        let differences =
            (word & (EACH * u64::from(!WEIGHT_MASK))) ^ (EACH * u64::from(fingerprint));
        u128::from(differences.wrapping_sub(EACH) & !differences & EACH << (Tag::BITS - 1))
    };
    of_four(&tags[..4]) | of_four(&tags[4..]) << 64
}

#[inline]
fn place(hash: u64) -> NonZeroU32 {
    NonZeroU32::MIN | hash as u32
}

impl<K, V> TranspositionTable<K, V> {
    pub(crate) fn new(bytes: Option<u64>) -> Self {
        Self::seeded(bytes, Seed::Random)
    }

    pub(crate) fn seeded(bytes: Option<u64>, seed: Seed) -> Self {
        Self { shards: Shards::new(bytes), seed, hasher: seed.hasher() }
    }

    /// An empty table that may grow as this one may.
    pub(crate) fn empty_like(&self) -> Self {
        Self { shards: self.shards.empty_like(), seed: self.seed, hasher: self.seed.hasher() }
    }

    /// Lets the table grow as far as is allowed.
    pub(crate) fn fit(&mut self, budget: &Budget) {
        self.shards.fit(budget, Slots::<K, V>::BYTES_EACH);
    }

    pub(crate) fn len(&self) -> usize {
        self.shards.len()
    }

    /// What `select` makes of each entry and its work. It copies a shard at a time, so no lock is held in between.
    pub(crate) fn list<T>(
        &self,
        select: impl Fn(&K, &V, u64) -> Option<T>,
    ) -> impl Iterator<Item = T> {
        self.shards.each().flat_map(move |shard| {
            Vec::from_iter(
                shard.slots.used().filter_map(|(key, value, work)| select(key, value, work)),
            )
        })
    }

    /// Visits each entry, with the work that it took, rounded down to a power of two.
    pub(crate) fn try_for_each<E>(
        &self,
        mut visit: impl FnMut(&K, &V, u64) -> Result<(), E>,
    ) -> Result<(), E> {
        self.shards.each().try_for_each(|shard| {
            shard.slots.used().try_for_each(|(key, value, work)| visit(key, value, work))
        })
    }

    pub(crate) fn hasher(&self) -> &HashBuilder {
        &self.hasher
    }

    #[inline]
    pub(crate) fn hash(&self, key: &impl Hash) -> u64 {
        self.hasher.hash_one(key)
    }

    #[inline]
    pub(crate) fn open(&self, sharing: Sharing) -> OpenTable<'_, K, V> {
        OpenTable(self.shards.open(sharing))
    }

    /// Grows, if it may, until a key with this hash can go in and none be forgotten.
    pub(crate) fn make_room(
        &self,
        hash: u64,
        owned: impl Fn(&K) -> usize,
        meter: &mut Meter<'_>,
    ) -> Result<(), BudgetError> {
        let mut shard = self.shards.shard_for(hash);
        while shard
            .slots
            .tags
            .get(shard.bucket(place(hash).get()))
            .is_some_and(|tags| !tags.contains(&0))
            && let Some(buckets) = self.shards.size_to_forget_nothing(&shard)
        {
            shard.resize(buckets, &owned, meter)?;
            if shard.buckets != buckets {
                break;
            }
        }
        Ok(())
    }
}

/// A table that is ready for look-ups.
pub(crate) struct OpenTable<'a, K, V>(OpenShards<'a, Slots<K, V>>);

impl<K, V> OpenTable<'_, K, V> {
    /// Starts to fetch a bucket from memory, and does not wait for it.
    #[inline]
    pub(crate) fn prefetch(&mut self, hash: u64) {
        self.0.with(hash, |_, shard| {
            let bucket = shard.bucket(place(hash).get());
            prefetch(&shard.slots.tags, bucket);
            prefetch(&shard.slots.entries, bucket * WAYS);
        });
    }

    #[inline(always)]
    pub(crate) fn get(&mut self, hash: u64, is_key: impl Fn(&K) -> bool) -> Option<V>
    where
        V: Copy,
    {
        self.0.with(
            hash,
            #[inline(always)]
            |_, shard| shard.find(hash, is_key).map(|entry| entry.value),
        )
    }

    /// Stores `value`, or merges it into what the key already has. A full bucket forgets the entry
    /// that took the least work. `owned` gives the memory that a key owns.
    #[inline]
    pub(crate) fn insert(
        &mut self,
        NewEntry { hash, key, value, work }: NewEntry<K, V>,
        merge: impl Fn(&mut V, V),
        owned: impl Fn(&K) -> usize,
        meter: &mut Meter<'_>,
    ) -> Result<(), BudgetError>
    where
        K: Eq,
    {
        self.0.with(hash, |shards, shard| {
            if let Some(entry) = shard.find(hash, |found| *found == key) {
                merge(&mut entry.value, value);
                return Ok(());
            }
            if let Some(buckets) = shards.next_size(shard) {
                shard.resize(buckets, &owned, meter)?;
            }
            shard.held.absorb(meter.hold(owned(&key))?);
            shard.put(
                fingerprint(hash) | weight(work),
                Entry { key, value, place: place(hash) },
                &owned,
            );
            Ok(())
        })
    }
}

impl<K, V> Shard<Slots<K, V>> {
    #[inline(always)]
    fn find(&mut self, hash: u64, is_key: impl Fn(&K) -> bool) -> Option<&mut Entry<K, V>> {
        let bucket = self.bucket(place(hash).get());
        let tags = self.slots.tags.get(bucket)?;
        let entries = &mut self.slots.entries[bucket * WAYS..][..WAYS];
        // The entries start on their way while the tags are waited for.
        prefetch(entries, 0);
        let mut likely = matches(tags, fingerprint(hash));
        while likely != 0 {
            let way = (likely.trailing_zeros() / Tag::BITS) as usize % WAYS;
            if entries[way].as_ref().is_some_and(|entry| is_key(&entry.key)) {
                return entries[way].as_mut();
            }
            likely &= likely - 1;
        }
        None
    }

    fn put(&mut self, tag: Tag, entry: Entry<K, V>, owned: &impl Fn(&K) -> usize) {
        let bucket = self.bucket(entry.place.get());
        let tags = &mut self.slots.tags[bucket];
        let way = lightest(|way| tags[way] & WEIGHT_MASK);
        self.count += usize::from(tags[way] == 0);
        tags[way] = tag;
        if let Some(forgotten) = self.slots.entries[bucket * WAYS + way].replace(entry) {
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
        let slot_bytes = Slots::<K, V>::BYTES_EACH;
        let growth = meter.hold_growth((buckets - self.buckets) * WAYS * slot_bytes, slot_bytes)?;
        let mut entries = Vec::new();
        if entries.try_reserve_exact(buckets * WAYS).is_err() && buckets > 1 {
            return Ok(());
        }
        entries.resize_with(buckets * WAYS, || None);
        let old = self.renew(Slots { tags: vec![[0; WAYS]; buckets], entries }, buckets, growth);
        for (tag, entry) in old.tags.into_iter().flatten().zip(old.entries) {
            entry.into_iter().for_each(|entry| self.put(tag, entry, owned));
        }
        Ok(())
    }
}
