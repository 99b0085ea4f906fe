//! The table that the threads of parallel calls share, as it is kept between calls. Later calls read it too.
//!
//! Its values stay in their shards. To move them into the solver's own table
//! would take seconds after a large search, just when a spent budget must stop the call.

use std::hash::{BuildHasher, Hash};

use hashbrown::DefaultHashBuilder;
use lastmove_core::solver::{BudgetResult, MemoTable};

use super::search::{Claim, SharedTable};
use crate::{Value, form::engine::Engine};

pub(super) const SHARDS: usize = 1 << 10;

pub(super) struct Published<P> {
    pub(super) hasher: DefaultHashBuilder,
    /// None until the first parallel call. A part without a value was begun and never finished.
    pub(super) shards: Vec<MemoTable<P, Option<Value>>>,
}

impl<P: Eq + Hash> Published<P> {
    pub(super) fn new() -> Self {
        Self { hasher: DefaultHashBuilder::default(), shards: Vec::new() }
    }

    pub(super) fn get(&self, part: &P) -> Option<&Value> {
        if self.shards.is_empty() {
            return None;
        }
        self.shards[self.hasher.hash_one(part) as usize % SHARDS].get(part)?.as_ref()
    }

    #[inline]
    pub(super) fn footprint(&self) -> usize {
        self.shards.iter().map(MemoTable::footprint).sum()
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (&P, &Value)> {
        let entries = self.shards.iter().flat_map(MemoTable::iter);
        entries.filter_map(|(part, value)| Some((part, value.as_ref()?)))
    }
}

/// A later search on one thread only reads.
impl<P: Eq + Hash> SharedTable<P> for Published<P> {
    fn claim(&self, part: &P, _: usize, _: &mut Engine<'_>) -> BudgetResult<Claim> {
        Ok(self.value(part).map_or(Claim::Ours, Claim::Solved))
    }

    fn value(&self, part: &P) -> Option<Value> {
        self.get(part).cloned()
    }

    fn publish(&self, _: &P, _: &Value, _: &mut Engine<'_>) -> BudgetResult<()> {
        Ok(())
    }
}
