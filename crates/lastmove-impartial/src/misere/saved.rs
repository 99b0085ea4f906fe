//! What a [`MisereSolver`] knows: listing it, adding to it, and saving it.

mod recurrence;

use lastmove_core::{BudgetError, Game, MisereNimber, internal::saved::impl_saved, solver::Meter};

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

impl_saved! {
    /// Writes both tables to a file, with each distinct form once; see
    /// [`GrundySolver::save`](crate::GrundySolver::save).
    MisereSolver<G: Game> {
        kind: "misere table",
        table: tables,
        recurrence: |solver| MisereResults(&solver.game),
    }
}
