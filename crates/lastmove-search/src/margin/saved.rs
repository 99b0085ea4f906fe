//! Saving what a [`MarginSolver`] knows.
//!
//! A saved entry is a position; the least and the most that its mover's margin can be, each as
//! [`score_as_number`] gives it; and about how many positions were searched to find that.

#[cfg(feature = "serde")]
use std::path::Path;

use lastmove_core::{
    MarginBounds, ScoringGame,
    internal::{
        Meter,
        archive::damaged,
        owned_bytes_of_scoring,
        saved::{self, Codec, Contents, Filed, Saved},
        score_as_number, score_from_number,
    },
};

use super::MarginSolver;
use crate::table::NewEntry;

#[cfg(feature = "serde")]
impl<G: ScoringGame<Position: serde::Serialize + serde::de::DeserializeOwned>> MarginSolver<G> {
    /// Writes the table to a file, atomically. `rules` is your name for the rules, with their parameters.
    ///
    /// # Errors
    /// If the file cannot be written, or a position cannot be stored.
    pub fn save(&self, path: impl AsRef<Path>, rules: &str) -> Result<(), crate::FileError> {
        saved::save(self, path.as_ref(), rules)
    }

    /// Adds what [`save`](Self::save) wrote to the table, within the budget.
    ///
    /// # Errors
    /// If the file cannot be read, is damaged or is for other rules, or the budget runs out.
    pub fn load(&mut self, path: impl AsRef<Path>, rules: &str) -> Result<(), crate::FileError> {
        let budget = self.budget.clone();
        saved::load(self, path.as_ref(), rules, &mut Meter::new(&budget))
    }
}

#[doc(hidden)]
impl<G: ScoringGame> Saved for MarginSolver<G> {
    type Position = G::Position;

    const KIND: &'static str = "margin table";

    fn contents(&self, codec: &dyn Codec<G::Position>) -> Filed<Contents> {
        let mut contents = Contents::default();
        let entries = &mut contents.entries;
        self.table.try_for_each(|position, bounds, work| {
            codec.encode(position, entries)?;
            entries.number(score_as_number(bounds.least()))?;
            entries.number(score_as_number(bounds.most()))?;
            entries.number(work)
        })?;
        Ok(contents)
    }

    fn absorb(
        &mut self,
        contents: &Contents,
        codec: &dyn Codec<G::Position>,
        meter: &mut Meter<'_>,
    ) -> Filed {
        self.table.fit(&self.budget);
        let mut entries = contents.entries.reader();
        while !entries.is_empty() {
            meter.step()?;
            let position = codec.decode(&mut entries, meter)?;
            let mut score = || {
                score_from_number(entries.number()?)
                    .ok_or_else(|| damaged("a margin is out of range"))
            };
            let value = MarginBounds::new(score()?, score()?);
            if value.least() > value.most() {
                return Err(damaged("the bounds on a margin cross"));
            }
            let work = entries.number()?;
            for key in saved::keys(position, |position| self.game.scoring_representative(position))
            {
                meter.position()?;
                let hash = self.table.hash(&key);
                let known = self.table.get(hash, |found| *found == key);
                let value = known.map_or(value, |known| known.intersection(value));
                if value.least() > value.most() {
                    return Err(damaged("it contradicts a margin that is known already"));
                }
                let entry = NewEntry { hash, key, value, work };
                self.table.insert(
                    entry,
                    |old, new| *old = new,
                    |key| owned_bytes_of_scoring(&self.game, key),
                    meter,
                )?;
            }
        }
        Ok(())
    }
}
