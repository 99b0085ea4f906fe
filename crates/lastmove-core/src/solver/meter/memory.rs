//! The ways in which a solver asks for memory.

use std::hash::Hash;

use super::{Held, Meter, ledger};
use crate::{BudgetError, Spent, internal::Table};

/// The budget is checked again after so many more bytes, even if it has room, so that threads hear
/// of each other's memory.
const CHECK_BYTES: u64 = 256 << 10;
/// A smaller allocation is left to the periodic look at the resident size.
const LARGE_ALLOCATION: u64 = 1 << 20;
/// A hash table that has just doubled has under so many slots for each entry.
const MOST_SLOTS_PER_ENTRY: u64 = 4;

impl Meter<'_> {
    #[doc(hidden)]
    pub fn memory_limit(&self) -> u64 {
        self.budget.memory_limit()
    }

    /// Checks that `bytes` more would fit, without counting them.
    #[doc(hidden)]
    #[inline]
    pub fn require(&mut self, bytes: u64) -> Result<(), BudgetError> {
        let room = self.heap_bytes_due.wrapping_sub(ledger::heap_bytes());
        if bytes == 0 || room >= 0 && bytes <= room as u64 {
            Ok(())
        } else {
            self.check_memory(bytes)
        }
    }

    /// Counts `bytes` until the result is dropped.
    ///
    /// # Errors
    /// If the budget has no room for them.
    #[inline]
    pub fn hold(&mut self, bytes: usize) -> Result<Held, BudgetError> {
        self.require(bytes as u64)?;
        Ok(Held::new(bytes))
    }

    /// Counts `bytes` until the call ends.
    #[doc(hidden)]
    #[inline]
    pub fn allocate(&mut self, bytes: u64) -> Result<(), BudgetError> {
        self.require(bytes)?;
        self.held.absorb(Held::new(bytes as usize));
        Ok(())
    }

    /// Counts the `growth` of a table that outlives calls, with entries of `entry_bytes` each.
    ///
    /// Earlier calls may have filled it. This one has made at most an entry for each of its steps, and is
    /// charged for no more room than those could need.
    #[doc(hidden)]
    pub fn hold_growth(&mut self, growth: usize, entry_bytes: usize) -> Result<Held, BudgetError> {
        let own = self.spent_on_this_thread();
        let most_entries = (own.steps as u64).saturating_add(own.positions as u64 + 1);
        let most = most_entries.saturating_mul(MOST_SLOTS_PER_ENTRY * entry_bytes as u64);
        self.hold((growth as u64).min(most) as usize)
    }

    /// Appends to a list, whose room then counts until the call ends or the list is
    /// [`released`](Self::release).
    ///
    /// # Errors
    /// If the budget has no room for the list to grow.
    #[inline]
    pub fn push<T>(&mut self, list: &mut Vec<T>, item: T) -> Result<(), BudgetError> {
        if list.len() == list.capacity() {
            self.lengthen(list)?;
        }
        list.push(item);
        Ok(())
    }

    /// Stops counting a list that only [`push`](Self::push) has grown.
    #[inline]
    pub fn release<T>(&mut self, list: &Vec<T>) {
        self.held.reduce(list.capacity() * size_of::<T>());
    }

    /// A list doubles until that would take a sixteenth of the budget, so that room which it may never
    /// use cannot spend much.
    #[inline(never)]
    fn lengthen<T>(&mut self, list: &mut Vec<T>) -> Result<(), BudgetError> {
        let item_bytes = size_of::<T>().max(1) as u64;
        let more = (list.len() as u64).max(4).min(self.memory_limit() / 16 / item_bytes).max(1);
        self.allocate(more * item_bytes)?;
        list.try_reserve_exact(more as usize).map_err(|_| self.fail(Spent::Capacity))
    }

    /// Counts a position and puts it in a table of this call's own. A table that outlives the call, or
    /// that is dropped before it ends, is a [`MemoTable`](crate::solver::MemoTable).
    #[doc(hidden)]
    #[inline]
    pub fn store<K: Eq + Hash, V>(
        &mut self,
        table: &mut Table<K, V>,
        key: K,
        value: V,
    ) -> Result<(), BudgetError> {
        self.position()?;
        if table.len() == table.capacity() {
            // The old table and the new one are both there for a moment.
            let old_bytes = table.allocation_size();
            self.require(2 * old_bytes as u64)?;
            table.try_reserve(1).map_err(|_| self.fail(Spent::Capacity))?;
            self.held.absorb(Held::new(table.allocation_size() - old_bytes));
        }
        table.insert(key, value);
        Ok(())
    }

    /// Checks that the call has room for `imminent` more bytes, and sets when to check again.
    #[cold]
    pub(super) fn check_memory(&mut self, imminent: u64) -> Result<(), BudgetError> {
        let held = self.spent().bytes().saturating_add(imminent);
        self.check_held(held, imminent).map_err(|spent| self.fail(spent))
    }

    pub(super) fn check_held(&mut self, held: u64, imminent: u64) -> Result<(), Spent> {
        let limit = self.memory_limit();
        if held > limit {
            return Err(Spent::Memory(limit));
        }
        if held >= CHECK_BYTES {
            self.with_watch(|watch, budget| {
                if imminent >= LARGE_ALLOCATION {
                    watch.check_resident(budget, imminent)?;
                }
                watch.check_system(held, imminent)
            })?;
        }
        let room = imminent.saturating_add((limit - held).min(CHECK_BYTES));
        self.heap_bytes_due = ledger::heap_bytes().wrapping_add(room as i64);
        Ok(())
    }

    /// When a new meter first checks its memory.
    #[inline]
    pub(super) fn first_heap_bytes_due(origin: i64, limit: u64) -> i64 {
        origin.wrapping_add(limit.min(CHECK_BYTES) as i64)
    }
}
