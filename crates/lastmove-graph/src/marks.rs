//! A set of indices that threads add to together, and that is quick to empty when it is sparse.
//!
//! It has a bit for each index, and a *summary* with a bit for each word of those. Listing or
//! clearing the members touches only the words that the summary names.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use lastmove_core::{BudgetError, Spent, solver::Meter};

/// The indices under one word of the summary. Threads share out work in these.
pub(crate) const BLOCK: usize = 64 * 64;

pub(crate) fn zeros<T: Default>(count: u64, meter: &mut Meter<'_>) -> Result<Vec<T>, BudgetError> {
    meter.allocate(count.saturating_mul(size_of::<T>() as u64))?;
    let mut list = Vec::new();
    let count = usize::try_from(count).ok().filter(|&count| list.try_reserve_exact(count).is_ok());
    let count = count.ok_or_else(|| meter.fail(Spent::Capacity))?;
    // In pieces, since filling gigabytes takes seconds.
    while list.len() < count {
        meter.poll()?;
        list.resize_with(count.min(list.len() + (1 << 20)), T::default);
    }
    Ok(list)
}

#[inline]
fn set_bits(bits: u64) -> impl Iterator<Item = usize> {
    lastmove_core::internal::set_bits(bits).map(|place| place as usize)
}

pub(crate) struct Marks {
    words: Vec<AtomicU64>,
    /// A bit for each word that may have a mark.
    summary: Vec<AtomicU64>,
}

impl Marks {
    pub(crate) fn new(count: u64, meter: &mut Meter<'_>) -> Result<Self, BudgetError> {
        Ok(Self {
            words: zeros(count.div_ceil(64), meter)?,
            summary: zeros(count.div_ceil(BLOCK as u64), meter)?,
        })
    }

    #[inline]
    pub(crate) fn insert(&self, index: usize) {
        let word = &self.words[index / 64];
        let bit = 1 << (index % 64);
        // The plain load spares a costly atomic write if the index is a member already. Only the
        // thread that sets a word's first bit need update the summary.
        if word.load(Relaxed) & bit == 0 && word.fetch_or(bit, Relaxed) == 0 {
            self.summary[index / BLOCK].fetch_or(1 << (index / 64 % 64), Relaxed);
        }
    }

    /// Quicker than [`insert`](Self::insert).
    #[inline]
    pub(crate) fn insert_unshared(&mut self, index: usize) {
        *self.words[index / 64].get_mut() |= 1 << (index % 64);
        *self.summary[index / BLOCK].get_mut() |= 1 << (index / 64 % 64);
    }

    #[inline]
    pub(crate) fn remove(&mut self, index: usize) {
        let word = self.words[index / 64].get_mut();
        *word &= !(1 << (index % 64));
        if *word == 0 {
            *self.summary[index / BLOCK].get_mut() &= !(1 << (index / 64 % 64));
        }
    }

    #[inline]
    pub(crate) fn contains(&self, index: usize) -> bool {
        self.words[index / 64].load(Relaxed) >> (index % 64) & 1 == 1
    }

    #[inline]
    pub(crate) fn has_any_in(&self, block: usize) -> bool {
        self.summary[block].load(Relaxed) != 0
    }

    /// The members in a block, in order.
    #[inline]
    pub(crate) fn members(&self, block: usize) -> impl Iterator<Item = usize> {
        let words = set_bits(self.summary[block].load(Relaxed)).map(move |word| 64 * block + word);
        words.flat_map(|word| {
            set_bits(self.words[word].load(Relaxed)).map(move |bit| 64 * word + bit)
        })
    }

    /// The members of every block, in order.
    #[inline]
    pub(crate) fn all(&self) -> impl Iterator<Item = usize> {
        (0..self.summary.len()).flat_map(|block| self.members(block))
    }

    /// Removes every member in order, and calls `visit` with it.
    #[inline]
    pub(crate) fn drain(&mut self, mut visit: impl FnMut(usize)) {
        for (block, summary) in self.summary.iter_mut().enumerate() {
            for word in set_bits(std::mem::take(summary.get_mut())).map(|word| 64 * block + word) {
                let bits = std::mem::take(self.words[word].get_mut());
                set_bits(bits).for_each(|bit| visit(64 * word + bit));
            }
        }
    }

    /// No other thread may be adding to the block.
    pub(crate) fn clear(&self, block: usize) {
        set_bits(self.summary[block].swap(0, Relaxed))
            .for_each(|word| self.words[64 * block + word].store(0, Relaxed));
    }
}
