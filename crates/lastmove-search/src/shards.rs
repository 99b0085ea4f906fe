//! What the transposition tables have in common: how they are divided, how they grow, and their replacement policy.
//!
//! The top bits of a key's hash pick a *shard*, which has its own lock. The low half picks a *bucket* of eight
//! slots there. A shard doubles when it is half full, until the table has the size that it is allowed. A full
//! bucket evicts the entry of least *weight*, which is the logarithm of the work that it took. But for a result
//! that is loaded or learnt, the shard doubles instead, if it may.
//!
//! Even a lock that nobody else wants stops the processor from overlapping its waits for memory. So a search on one
//! thread takes each lock once, and keeps it.

use std::sync::{Mutex, MutexGuard, PoisonError};

use lastmove_core::{Budget, internal::memory_limit, solver::Held};

/// Where a table's hash function comes from.
#[derive(Clone, Copy)]
pub(crate) enum Seed {
    /// Otherwise the entries of one table would come to another in the order of its buckets, and crowd each other out while
    /// it is still small.
    Random,
    /// The table forgets the same entries on every run.
    Fixed,
}

/// Under some seeds the faster variant crowds small numbers into a few buckets, which then forget them.
pub(crate) type HashBuilder = foldhash::quality::SeedableRandomState;

impl Seed {
    pub(crate) fn hasher(self) -> HashBuilder {
        match self {
            Self::Random => HashBuilder::random(),
            Self::Fixed => HashBuilder::fixed(),
        }
    }
}

const SHARDS: usize = 32;
/// The slots in a bucket.
pub(crate) const WAYS: usize = 8;
/// What an unlimited budget allows a table.
const DEFAULT_BYTES: u64 = 512 << 20;
const MOST_BUCKETS: u64 = 1 << 28;
/// A weight has five bits. That of a free slot is zero.
pub(crate) const WEIGHT_MASK: u16 = 31;

/// The logarithm of an entry's work, from 1 to 31.
#[inline]
pub(crate) fn weight(work: u64) -> u16 {
    (work.max(1).ilog2() as u16 + 1).min(WEIGHT_MASK)
}

/// The least work that has this weight.
pub(crate) fn work_of(weight: u16) -> u64 {
    1 << weight >> 1
}

/// The slot of a bucket that a new entry takes: the first that is free, or else the first of least weight.
#[inline]
pub(crate) fn lightest(weight_at: impl Fn(usize) -> u16) -> usize {
    (0..WAYS).min_by_key(|&way| weight_at(way)).unwrap_or(0)
}

/// `S` is the way in which a table lays out the slots of one shard.
pub(crate) struct Shards<S> {
    shards: [Mutex<Shard<S>>; SHARDS],
    /// The size that the user set.
    bytes: Option<u64>,
    most_buckets: usize,
}

pub(crate) struct Shard<S> {
    pub(crate) slots: S,
    pub(crate) buckets: usize,
    /// The slots in use.
    pub(crate) count: usize,
    /// The slots, and what the keys own.
    pub(crate) held: Held,
}

impl<S> Shards<S> {
    pub(crate) fn new(bytes: Option<u64>) -> Self
    where
        S: Default,
    {
        let empty = || Shard { slots: S::default(), buckets: 0, count: 0, held: Held::NOTHING };
        Self { shards: std::array::from_fn(|_| Mutex::new(empty())), bytes, most_buckets: 1 }
    }

    /// An empty table that may grow as this one may.
    pub(crate) fn empty_like(&self) -> Self
    where
        S: Default,
    {
        Self { most_buckets: self.most_buckets, ..Self::new(self.bytes) }
    }

    /// Lets the table grow to the size that was set, or else to a quarter of the budget's memory.
    pub(crate) fn fit(&mut self, budget: &Budget, slot_bytes: usize) {
        let limit = memory_limit(budget);
        let bytes = self.bytes.unwrap_or(if limit == u64::MAX { DEFAULT_BYTES } else { limit / 4 });
        let buckets = bytes / (SHARDS * WAYS * slot_bytes) as u64;
        self.most_buckets = buckets.clamp(1, MOST_BUCKETS) as usize;
    }

    #[inline]
    fn lock(&self, index: usize) -> MutexGuard<'_, Shard<S>> {
        self.shards[index].lock().unwrap_or_else(PoisonError::into_inner)
    }

    #[inline]
    pub(crate) fn shard_for(&self, hash: u64) -> MutexGuard<'_, Shard<S>> {
        self.lock(index_of(hash))
    }

    #[inline]
    pub(crate) fn open(&self, sharing: Sharing) -> OpenShards<'_, S> {
        OpenShards { shards: self, sharing, kept: Vec::new() }
    }

    /// Locks one shard at a time.
    pub(crate) fn each(&self) -> impl Iterator<Item = MutexGuard<'_, Shard<S>>> {
        (0..SHARDS).map(|index| self.lock(index))
    }

    pub(crate) fn len(&self) -> usize {
        self.each().map(|shard| shard.count).sum()
    }

    /// The number of buckets that `shard` should grow to before it takes another entry, if it should grow.
    #[inline]
    pub(crate) fn next_size(&self, shard: &Shard<S>) -> Option<usize> {
        let is_due = 2 * shard.count >= shard.buckets * WAYS && shard.buckets < self.most_buckets;
        is_due.then(|| (2 * shard.buckets).clamp(1, self.most_buckets))
    }

    /// The number of buckets that `shard` should grow to, so that a loaded or learnt result evicts nothing.
    /// A full bucket in a nearly empty shard means that the hashes collide, so growing would not help.
    pub(crate) fn size_to_forget_nothing(&self, shard: &Shard<S>) -> Option<usize> {
        let may_grow = shard.buckets < self.most_buckets.min(8 * shard.count);
        may_grow.then(|| (2 * shard.buckets).min(self.most_buckets))
    }
}

#[inline]
fn index_of(hash: u64) -> usize {
    (hash >> (64 - SHARDS.ilog2())) as usize
}

/// Whether anything else may use a table while it is open.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Sharing {
    /// Nothing may, even on the same thread, or it waits for ever.
    Exclusive,
    Shared,
}

impl Sharing {
    /// How a search with this team, or with none, uses its table.
    pub(crate) fn of(team: Option<&lastmove_core::internal::Team>) -> Self {
        if team.is_some() { Self::Shared } else { Self::Exclusive }
    }
}

/// One search's access to a table.
pub(crate) struct OpenShards<'a, S> {
    shards: &'a Shards<S>,
    sharing: Sharing,
    /// Every lock, once an exclusive search has first used the table.
    kept: Vec<MutexGuard<'a, Shard<S>>>,
}

impl<S> OpenShards<'_, S> {
    /// Runs `work` on the shard for `hash`.
    #[inline(always)]
    pub(crate) fn with<T>(
        &mut self,
        hash: u64,
        work: impl FnOnce(&Shards<S>, &mut Shard<S>) -> T,
    ) -> T {
        if self.kept.is_empty() && self.sharing == Sharing::Exclusive {
            self.keep_locks();
        }
        let mut lock;
        let shard = match self.kept.get_mut(index_of(hash)) {
            Some(kept) => kept,
            None => {
                lock = self.shards.shard_for(hash);
                &mut lock
            }
        };
        work(self.shards, shard)
    }

    #[cold]
    fn keep_locks(&mut self) {
        self.kept = self.shards.each().collect();
    }
}

impl<S> Shard<S> {
    /// The bucket for the low half of a hash.
    #[inline]
    pub(crate) fn bucket(&self, place: u32) -> usize {
        ((u64::from(place) * self.buckets as u64) >> 32) as usize
    }

    /// Takes new, free slots, and returns the old ones, whose entries must be put back.
    pub(crate) fn renew(&mut self, slots: S, buckets: usize, growth: Held) -> S {
        self.held.absorb(growth);
        self.buckets = buckets;
        self.count = 0;
        std::mem::replace(&mut self.slots, slots)
    }
}

/// Tells the processor that this item will soon be read, if it takes such hints.
#[inline]
pub(crate) fn prefetch<T>(items: &[T], index: usize) {
    #[cfg(target_arch = "x86_64")]
    if let (Some(item), Some(sse)) = (items.get(index), pulp::core_arch::x86::Sse::try_new()) {
        sse._mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(std::ptr::from_ref(item).cast());
    }
    let _ = (items, index);
}
