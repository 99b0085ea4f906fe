//! What a [`GrundySolver`] knows: listing it, adding to it, and saving it.

mod recurrence;

use lastmove_core::{BudgetError, Game, Nimber, internal::saved::impl_saved, solver::Meter};

use self::recurrence::Nimbers;
use super::{GrundySolver, entry::TableEntry};

impl<G: Game> GrundySolver<G> {
    /// Each position whose nimber is in the table, in no set order. They are representatives of parts.
    ///
    /// ```
    /// use lastmove_impartial::{GrundySolver, Nimber, from_fn};
    ///
    /// let game = from_fn(|&heap: &u32| heap.saturating_sub(3)..heap);
    /// let mut solver = GrundySolver::new(game);
    /// solver.grundy(&10)?;
    /// assert_eq!(solver.known().filter(|&(_, nimber)| nimber == Nimber::ZERO).count(), 3);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn known(&self) -> impl Iterator<Item = (&G::Position, Nimber)> {
        self.table.iter().filter_map(|(position, entry)| Some((position, entry.nimber()?)))
    }

    /// Takes it on trust that `position` has this nimber, unless the table has one for it already.
    ///
    /// A search asks only about [parts](Game::parts), so give those. A nimber of 2^63 or more is not kept.
    ///
    /// ```
    /// use lastmove_impartial::{GrundySolver, Nimber, from_fn};
    ///
    /// let mut solver = GrundySolver::new(from_fn(|&heap: &u64| heap.checked_sub(1)));
    /// solver.learn(1 << 40, Nimber::ZERO)?;
    /// assert_eq!(solver.grundy(&((1 << 40) + 1))?, Nimber::STAR);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the budget has no room for it.
    pub fn learn(&mut self, position: G::Position, nimber: Nimber) -> Result<(), BudgetError> {
        let Some(entry) = TableEntry::if_small(nimber) else { return Ok(()) };
        let key = self.game.representative(position);
        Nimbers(&self.game).keep(&mut self.table, key, entry, &mut Meter::new(&self.budget))
    }
}

impl_saved! {
    /// Writes the table to a file, with the nimbers that unfinished proofs have ruled out. It needs
    /// the `serde` feature, and takes no budget.
    ///
    /// `rules` is any name that tells these rules from others, with their parameters. The file is
    /// replaced atomically, and keeps its other tables and whatever this one lacks, so runs can share it.
    ///
    /// ```
    /// use lastmove_impartial::{GrundySolver, from_fn};
    ///
    /// # let folder = tempfile::tempdir()?;
    /// # let path = folder.path().join("table");
    /// let game = from_fn(|&heap: &u32| heap.saturating_sub(3)..heap);
    /// let mut solver = GrundySolver::new(game);
    /// solver.grundy(&10)?;
    /// solver.save(&path, "take up to 3")?;
    ///
    /// let mut later = GrundySolver::new(game);
    /// later.load(&path, "take up to 3")?;
    /// assert_eq!(later.positions_stored(), 11);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    GrundySolver<G: Game> {
        kind: "nimber table",
        table: table,
        recurrence: |solver| Nimbers(&solver.game),
    }
}
