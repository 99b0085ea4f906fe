//! What a [`GrundySolver`] knows: listing it, adding to it, and saving it.
//!
//! A saved entry is a position and a number. That is twice its nimber, or else one more than twice the
//! set of nimbers ruled out, taken as bits.

#[cfg(feature = "serde")]
use std::path::Path;

use lastmove_core::{
    BudgetError, Game, Nimber,
    internal::{
        Meter, owned_bytes,
        saved::{self, Codec, Contents, Filed, Saved},
    },
};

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
        let budget = self.budget.clone();
        self.keep(self.game.representative(position), entry, &mut Meter::new(&budget))
    }

    fn keep(
        &mut self,
        key: G::Position,
        entry: TableEntry,
        meter: &mut Meter<'_>,
    ) -> Result<(), BudgetError> {
        if let Some(old) = self.table.get_mut(&key) {
            *old = old.and(entry);
            return Ok(());
        }
        let owned = meter.position_owning(owned_bytes(&self.game, &key))?;
        self.table.insert_owning(key, entry, owned, meter)
    }
}

#[cfg(feature = "serde")]
impl<G: Game<Position: serde::Serialize + serde::de::DeserializeOwned>> GrundySolver<G> {
    /// Writes the table to a file, with the nimbers that unfinished proofs have ruled out. It needs
    /// the `serde` feature, and takes no budget.
    ///
    /// `rules` is any name that tells these rules from others, with their parameters. The file is
    /// replaced atomically.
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
    /// If the file cannot be written, or positions cannot be stored in postcard's format.
    pub fn save(&self, path: impl AsRef<Path>, rules: &str) -> Result<(), crate::FileError> {
        saved::save(self, path.as_ref(), rules)
    }

    /// Adds what [`save`](Self::save) wrote to the table. The results are taken on trust.
    ///
    /// # Errors
    /// If the file cannot be read, is damaged, or is for other rules or another solver; or if the
    /// budget runs out.
    pub fn load(&mut self, path: impl AsRef<Path>, rules: &str) -> Result<(), crate::FileError> {
        let budget = self.budget.clone();
        saved::load(self, path.as_ref(), rules, &mut Meter::new(&budget))
    }
}

#[doc(hidden)]
impl<G: Game> Saved for GrundySolver<G> {
    type Position = G::Position;

    const KIND: &'static str = "nimber table";

    fn contents(&self, codec: &dyn Codec<G::Position>) -> Filed<Contents> {
        let mut contents = Contents::default();
        for (position, entry) in self.table.iter() {
            codec.encode(position, &mut contents.entries)?;
            contents.entries.number(entry.to_saved())?;
        }
        Ok(contents)
    }

    fn absorb(
        &mut self,
        contents: &Contents,
        codec: &dyn Codec<G::Position>,
        meter: &mut Meter<'_>,
    ) -> Filed {
        let mut entries = contents.entries.reader();
        while !entries.is_empty() {
            meter.step()?;
            let position = codec.decode(&mut entries, meter)?;
            let entry = TableEntry::from_saved(entries.number()?);
            for key in saved::keys(position, |position| self.game.representative(position)) {
                self.keep(key, entry, meter)?;
            }
        }
        Ok(())
    }
}
