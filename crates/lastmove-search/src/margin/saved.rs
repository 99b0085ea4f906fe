//! Saving what a [`MarginSolver`] knows.

mod recurrence;

#[cfg(feature = "serde")]
use std::path::Path;

use lastmove_core::{
    Budget, FileError, ScoringGame,
    internal::saved::{Codec, Contents, Saved, facts},
    solver::Meter,
};

use self::recurrence::Margins;
use super::MarginSolver;

#[cfg(feature = "serde")]
impl<G: ScoringGame<Position: serde::Serialize + serde::de::DeserializeOwned>> MarginSolver<G> {
    /// Writes the table to a file; see [`VerdictSolver::save`](crate::VerdictSolver::save).
    ///
    /// # Errors
    /// If the file cannot be written, or a position cannot be stored.
    /// A file that is damaged, or is not a file of tables, is refused and left as it is.
    pub fn save(&self, path: impl AsRef<Path>, rules: &str) -> Result<(), FileError> {
        lastmove_core::internal::saved::save(self, path.as_ref(), rules)
    }

    /// Adds what [`save`](Self::save) wrote to the table, once it has been checked against the game's moves
    /// and endings: every entry if that is cheap, and otherwise every ending and a sample of the rest. The
    /// sample can miss a change that touches only a few positions of a large table.
    ///
    /// # Errors
    /// If the file cannot be read, is damaged, is for other rules or another solver, or contradicts what is
    /// known; or if the budget runs out. The table is then as it was.
    pub fn load(&mut self, path: impl AsRef<Path>, rules: &str) -> Result<(), FileError> {
        let budget = self.budget.clone();
        lastmove_core::internal::saved::load(self, path.as_ref(), rules, &mut Meter::new(&budget))
    }
}

#[doc(hidden)]
impl<G: ScoringGame> Saved for MarginSolver<G> {
    type Position = G::Position;

    const KIND: &'static str = "margin table";

    fn contents(
        &self,
        earlier: Option<&Contents>,
        codec: &dyn Codec<G::Position>,
    ) -> Result<Contents, FileError> {
        facts::contents(&Margins(&self.game), &self.table, earlier, codec)
    }

    fn absorb(
        &mut self,
        contents: &Contents,
        codec: &dyn Codec<G::Position>,
        meter: &mut Meter<'_>,
    ) -> Result<(), FileError> {
        self.table.fit(&self.budget);
        facts::absorb(&Margins(&self.game), &mut self.table, contents, codec, meter)
    }

    fn entry_count(&self) -> usize {
        self.positions_stored()
    }

    fn set_budget(&mut self, budget: &Budget) {
        self.budget = budget.clone();
    }
}
