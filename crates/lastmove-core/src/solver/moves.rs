//! The moves that a solver lists for its caller.

use std::hash::Hash;

use crate::{
    Budget, BudgetError,
    solver::{MemoTable, Meter},
};

/// The first `most` of `moves` that are wanted, each once and in their order. Each move is a step.
///
/// `budget` is the one that the running call [lends](Meter::lend), which leaves `is_wanted` free to use
/// that call's meter. `owned_bytes` gives the heap memory of a move.
///
/// # Errors
/// If `is_wanted` fails, or the budget runs out.
pub fn select_moves<M: Clone + Eq + Hash, E: From<BudgetError>>(
    moves: impl Iterator<Item = M>,
    most: usize,
    budget: &Budget,
    owned_bytes: impl Fn(&M) -> usize,
    mut is_wanted: impl FnMut(&M) -> Result<bool, E>,
) -> Result<Vec<M>, E> {
    let meter = &mut Meter::new(budget);
    let mut found = MoveList::default();
    for play in moves {
        meter.step()?;
        if is_wanted(&play)? && !found.contains(&play) {
            let owned = owned_bytes(&play);
            found.push(play, owned, meter)?;
            if found.count() == most {
                break;
            }
        }
    }
    Ok(found.into_vec())
}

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
    /// Whether the list has `child`.
    pub fn contains(&self, child: &P) -> bool {
        self.seen.contains_key(child)
    }

    /// The child that was added after `index` others.
    pub fn get(&self, index: usize) -> Option<&P> {
        self.found.get(index)
    }

    /// How many children the list has.
    pub fn count(&self) -> usize {
        self.found.len()
    }

    /// Adds a child that the list does not have yet, and that owns `owned_bytes`.
    ///
    /// # Errors
    /// If the budget has no room for it.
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

    /// The children, in order.
    pub fn into_vec(self) -> Vec<P> {
        self.found
    }
}
