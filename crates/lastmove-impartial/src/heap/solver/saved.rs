//! A [`HeapSolver`]'s values as a saved table, so that one file can serve a sum of heaps and boards.
//!
//! The table's two sections are those of a [`checkpoint`].

use lastmove_core::{
    Budget, FileError,
    internal::{
        archive::other_game,
        saved::{Codec, Contents, Saved},
    },
    solver::Meter,
};

use super::HeapSolver;
use crate::heap::{HeapError, HeapRule, checkpoint};

#[doc(hidden)]
impl<R: HeapRule> Saved for HeapSolver<R> {
    type Position = Vec<u64>;

    const KIND: &'static str = "heap table";

    fn contents(
        &self,
        earlier: Option<&Contents>,
        _: &dyn Codec<Vec<u64>>,
    ) -> Result<Contents, FileError> {
        let [name, values] = checkpoint::sections(&self.rule, self.sequence.values());
        let further = earlier
            .filter(|it| it.values.as_ref() == name && it.entries.as_ref().starts_with(&values));
        Ok(further.cloned().unwrap_or(Contents { values: name.into(), entries: values.into() }))
    }

    fn absorb(
        &mut self,
        Contents { values: name, entries }: &Contents,
        _: &dyn Codec<Vec<u64>>,
        meter: &mut Meter<'_>,
    ) -> Result<(), FileError> {
        match checkpoint::restore(name.as_ref(), entries.as_ref(), &self.rule, meter) {
            Ok(loaded) if loaded.values().len() > self.positions_stored() => self.sequence = loaded,
            Ok(_) => {}
            Err(HeapError::Budget(error)) => return Err(error.into()),
            Err(HeapError::Checkpoint(error)) => return Err(error),
            Err(error) => return Err(other_game(error.to_string())),
        }
        Ok(())
    }

    fn entry_count(&self) -> usize {
        self.positions_stored()
    }

    fn set_budget(&mut self, budget: &Budget) {
        self.budget = budget.clone();
    }
}
