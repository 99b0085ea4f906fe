//! A sharded hash table, which rehashes one shard at a time.
//!
//! One large table doubles all at once: for seconds nothing can stop the call, and a call that adds one
//! entry needs as much memory as all before it. Here each of 256 shards doubles by itself.

use hashbrown::{HashTable, hash_table::Entry};

use crate::{
    BudgetError, Spent,
    solver::{Held, Meter},
};

const SHARDS: usize = 256;
/// The room that each shard begins with. A table stays in one piece until it has half as many entries
/// as the shards would have room for.
const FIRST_SHARD_CAPACITY: usize = 28;

/// Entries found by their hashes, as in a [`HashTable`]. Its memory counts until it is dropped.
#[derive(Clone, Debug)]
pub struct ShardedTable<T> {
    /// Empty once there are shards.
    whole: HashTable<T>,
    shards: Option<Box<[HashTable<T>; SHARDS]>>,
    len: usize,
    held: Held,
}

impl<T> Default for ShardedTable<T> {
    #[inline]
    fn default() -> Self {
        Self { whole: HashTable::new(), shards: None, len: 0, held: Held::NOTHING }
    }
}

/// The table inside a shard uses the lowest and the highest bits.
#[inline]
fn shard_index(hash: u64) -> usize {
    (hash >> 40) as usize % SHARDS
}

impl<T> ShardedTable<T> {
    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The memory counted for the table itself.
    #[inline]
    pub fn bytes(&self) -> usize {
        self.held.bytes()
    }

    #[inline]
    fn shard_mut(&mut self, hash: u64) -> &mut HashTable<T> {
        match &mut self.shards {
            Some(shards) => &mut shards[shard_index(hash)],
            None => &mut self.whole,
        }
    }

    #[inline(always)]
    pub fn find(&self, hash: u64, is_wanted: impl FnMut(&T) -> bool) -> Option<&T> {
        let shard = self.shards.as_ref().map_or(&self.whole, |shards| &shards[shard_index(hash)]);
        shard.find(hash, is_wanted)
    }

    #[inline]
    pub fn find_mut(&mut self, hash: u64, is_wanted: impl FnMut(&T) -> bool) -> Option<&mut T> {
        self.shard_mut(hash).find_mut(hash, is_wanted)
    }

    /// Puts `entry` in place of the one that `is_same` as it, and returns that one if there was any.
    #[inline]
    pub fn insert(
        &mut self,
        hash: u64,
        entry: T,
        is_same: impl Fn(&T, &T) -> bool,
        hash_of: impl Fn(&T) -> u64,
        meter: &mut Meter<'_>,
    ) -> Result<Option<T>, BudgetError> {
        let shard = self.shard_mut(hash);
        if shard.len() == shard.capacity() {
            self.grow(hash, &hash_of, meter)?;
        }
        match self.shard_mut(hash).entry(hash, |old| is_same(old, &entry), hash_of) {
            Entry::Occupied(old) => return Ok(Some(std::mem::replace(old.into_mut(), entry))),
            Entry::Vacant(place) => _ = place.insert(entry),
        }
        self.len += 1;
        Ok(None)
    }

    /// Doubles the room where `hash` belongs.
    #[inline(never)]
    fn grow(
        &mut self,
        hash: u64,
        hash_of: &impl Fn(&T) -> u64,
        meter: &mut Meter<'_>,
    ) -> Result<(), BudgetError> {
        let entry_bytes = size_of::<T>() + 1;
        let growth = self.shard_mut(hash).allocation_size().max(4 * entry_bytes);
        let held = meter.hold_growth(growth, entry_bytes)?;
        if self.whole.len() < SHARDS * FIRST_SHARD_CAPACITY / 2 {
            self.shard_mut(hash)
                .try_reserve(1, hash_of)
                .map_err(|_| meter.fail(Spent::Capacity))?;
        } else {
            let mut shards = Box::new([const { HashTable::new() }; SHARDS]);
            for shard in shards.iter_mut() {
                shard
                    .try_reserve(FIRST_SHARD_CAPACITY, hash_of)
                    .map_err(|_| meter.fail(Spent::Capacity))?;
            }
            for entry in std::mem::take(&mut self.whole) {
                let hash = hash_of(&entry);
                shards[shard_index(hash)].insert_unique(hash, entry, hash_of);
            }
            self.shards = Some(shards);
        }
        self.held.absorb(held);
        Ok(())
    }

    /// Keeps the entries that `keep` picks, and gives back the room of the others. Only one shard is there twice at a time.
    pub fn retain(&mut self, hash_of: impl Fn(&T) -> u64, mut keep: impl FnMut(&mut T) -> bool) {
        let (mut len, mut bytes) = (0, 0);
        for shard in
            [&mut self.whole].into_iter().chain(self.shards.iter_mut().flat_map(|it| it.iter_mut()))
        {
            shard.retain(&mut keep);
            // A table that keeps its room keeps marks of what has gone, and would later be charged for growth that it has not made.
            let mut fresh = HashTable::with_capacity(shard.len());
            std::mem::take(shard)
                .into_iter()
                .for_each(|entry| _ = fresh.insert_unique(hash_of(&entry), entry, &hash_of));
            *shard = fresh;
            len += shard.len();
            bytes += shard.allocation_size();
        }
        (self.len, self.held) = (len, Held::new(bytes));
    }

    /// The entries, to change what does not affect their hashes.
    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.whole
            .iter_mut()
            .chain(self.shards.iter_mut().flat_map(|shards| shards.iter_mut().flatten()))
    }

    /// Removes the entries and keeps the room.
    pub fn clear(&mut self) {
        self.whole.clear();
        self.shards.iter_mut().flat_map(|shards| shards.iter_mut()).for_each(HashTable::clear);
        self.len = 0;
    }

    /// The entries, in no set order.
    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.whole.iter().chain(self.shards.iter().flat_map(|shards| shards.iter().flatten()))
    }
}
