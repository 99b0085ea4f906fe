//! The moves that a solver lists for its caller.

use std::hash::Hash;

use super::{MemoTable, Meter};
use crate::BudgetError;

/// Children in the order in which they were found, each once.
#[derive(Debug)]
pub struct MoveList<P> {
    found: Vec<P>,
    seen: MemoTable<P, ()>,
}

impl<P> Default for MoveList<P> {
    fn default() -> Self {
        Self { found: Vec::new(), seen: MemoTable::default() }
    }
}

impl<P: Clone + Eq + Hash> MoveList<P> {
    pub fn contains(&self, child: &P) -> bool {
        self.seen.contains_key(child)
    }

    pub fn get(&self, index: usize) -> Option<&P> {
        self.found.get(index)
    }

    pub fn count(&self) -> usize {
        self.found.len()
    }

    /// Adds a child that the list does not have yet, and that owns `owned_bytes`.
    pub fn push(
        &mut self,
        child: P,
        owned_bytes: usize,
        meter: &mut Meter<'_>,
    ) -> Result<(), BudgetError> {
        let both_copies = meter.position_owning(owned_bytes.saturating_mul(2))?;
        self.seen.insert_owning(child.clone(), (), both_copies, meter)?;
        meter.push(&mut self.found, child)
    }

    pub fn into_vec(self) -> Vec<P> {
        self.found
    }
}
