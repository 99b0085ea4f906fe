//! What a [`GrundySolver`] knows: listing it, adding to it, and saving it.

mod recurrence;

#[cfg(feature = "serde")]
use std::path::Path;

use lastmove_core::{
    Budget, BudgetError, FileError, Game, Nimber,
    internal::saved::{Codec, Contents, Saved, facts},
    solver::Meter,
};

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

#[cfg(feature = "serde")]
impl<G: Game<Position: serde::Serialize + serde::de::DeserializeOwned>> GrundySolver<G> {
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
impl<G: Game> Saved for GrundySolver<G> {
    type Position = G::Position;

    const KIND: &'static str = "nimber table";

    fn contents(
        &self,
        earlier: Option<&Contents>,
        codec: &dyn Codec<G::Position>,
    ) -> Result<Contents, FileError> {
        facts::contents(&Nimbers(&self.game), &self.table, earlier, codec)
    }

    fn absorb(
        &mut self,
        contents: &Contents,
        codec: &dyn Codec<G::Position>,
        meter: &mut Meter<'_>,
    ) -> Result<(), FileError> {
        facts::absorb(&Nimbers(&self.game), &mut self.table, contents, codec, meter)
    }

    fn entry_count(&self) -> usize {
        self.positions_stored()
    }

    fn set_budget(&mut self, budget: &Budget) {
        self.budget = budget.clone();
    }
}
