//! What a [`MisereSolver`] knows: listing it, adding to it, and saving it.

mod recurrence;

#[cfg(feature = "serde")]
use std::path::Path;

use lastmove_core::{
    Budget, BudgetError, FileError, Game, MisereNimber,
    internal::saved::{Codec, Contents, Saved, facts},
    solver::Meter,
};

use self::recurrence::{MisereResults, keep};
use super::{MisereSolver, MisereValue};

impl<G: Game> MisereSolver<G> {
    /// Each representative whose misère nim value is in the table, in no set order.
    ///
    /// ```
    /// use lastmove_impartial::{from_fn, misere::MisereSolver};
    ///
    /// let game = from_fn(|&heap: &u32| heap.saturating_sub(3)..heap);
    /// let mut solver = MisereSolver::new(game);
    /// solver.misere_grundy(&5)?;
    ///
    /// let mut other = MisereSolver::new(game);
    /// for (&heap, nimber) in solver.known() {
    ///     other.learn(heap, nimber)?;
    /// }
    /// assert_eq!(other.positions_stored(), 6);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn known(&self) -> impl Iterator<Item = (&G::Position, MisereNimber)> {
        self.tables.nimbers.iter().map(|(position, &nimber)| (position, nimber))
    }

    /// Each representative whose canonical form is in the table, in no set order.
    pub fn known_values(&self) -> impl Iterator<Item = (&G::Position, &MisereValue)> {
        self.tables.values.iter()
    }

    /// Takes it on trust that `position` has this misère nim value, unless the table has one for it.
    ///
    /// # Errors
    /// If the budget has no room for it.
    pub fn learn(
        &mut self,
        position: G::Position,
        nimber: MisereNimber,
    ) -> Result<(), BudgetError> {
        let key = self.game.representative(position);
        keep(&self.game, &mut self.tables.nimbers, key, nimber, &mut Meter::new(&self.budget))
    }

    /// Takes it on trust that `position` has this canonical form, unless the table has one for it.
    ///
    /// # Errors
    /// If the budget has no room for it.
    pub fn learn_value(
        &mut self,
        position: G::Position,
        value: MisereValue,
    ) -> Result<(), BudgetError> {
        let key = self.game.representative(position);
        keep(&self.game, &mut self.tables.values, key, value, &mut Meter::new(&self.budget))
    }
}

#[cfg(feature = "serde")]
impl<G: Game<Position: serde::Serialize + serde::de::DeserializeOwned>> MisereSolver<G> {
    /// Writes both tables to a file, with each distinct form once; see
    /// [`GrundySolver::save`](crate::GrundySolver::save).
    ///
    /// # Errors
    /// If the file cannot be written, or a position does not read back from postcard's format.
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
impl<G: Game> Saved for MisereSolver<G> {
    type Position = G::Position;

    const KIND: &'static str = "misere table";

    fn contents(
        &self,
        earlier: Option<&Contents>,
        codec: &dyn Codec<G::Position>,
    ) -> Result<Contents, FileError> {
        facts::contents(&MisereResults(&self.game), &self.tables, earlier, codec)
    }

    fn absorb(
        &mut self,
        contents: &Contents,
        codec: &dyn Codec<G::Position>,
        meter: &mut Meter<'_>,
    ) -> Result<(), FileError> {
        facts::absorb(&MisereResults(&self.game), &mut self.tables, contents, codec, meter)
    }

    fn entry_count(&self) -> usize {
        self.positions_stored()
    }

    fn set_budget(&mut self, budget: &Budget) {
        self.budget = budget.clone();
    }
}
