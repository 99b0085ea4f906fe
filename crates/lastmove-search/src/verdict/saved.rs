//! What a [`VerdictSolver`] knows: listing it, adding to it, and saving it.
//!
//! A saved entry is a position; the least and the most that its mover gets, with 0 for a loss, 1 for a
//! draw and 2 for a win; and about how many positions were searched to find that.

#[cfg(feature = "serde")]
use std::path::Path;

use lastmove_core::{
    BudgetError, Game, Verdict,
    internal::{
        Meter,
        archive::damaged,
        saved::{self, Codec, Contents, Filed, Saved},
    },
};

use super::{VerdictSolver, alpha_beta::Interval};
use crate::table::LEARNT_WORK;

const VERDICTS: [Verdict; 3] = [Verdict::Loss, Verdict::Draw, Verdict::Win];

impl<G: Game> VerdictSolver<G> {
    /// Each representative whose exact result is in the table, in no set order.
    ///
    /// ```
    /// use lastmove_search::{Verdict, VerdictSolver, from_fn};
    ///
    /// let mut solver = VerdictSolver::new(from_fn(|&heap: &u32| heap.saturating_sub(2)..heap));
    /// solver.verdict(&10)?;
    /// assert!(solver.known().any(|known| known == (10, Verdict::Win)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn known(&self) -> impl Iterator<Item = (G::Position, Verdict)> {
        let exact =
            |(position, Interval { least, most }, _)| (least == most).then_some((position, least));
        self.table.entries(&self.game).filter_map(exact)
    }

    /// Takes it on trust that the mover at `position` gets this result, unless the table rules that
    /// out. A full table may forget it again.
    ///
    /// ```
    /// use lastmove_search::{Verdict, VerdictSolver, from_fn};
    ///
    /// let mut solver = VerdictSolver::new(from_fn(|&heap: &u64| heap.checked_sub(1)));
    /// solver.learn(1 << 40, Verdict::Loss)?;
    /// assert_eq!(solver.verdict(&((1 << 40) + 1))?, Verdict::Win);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the budget has no room for it.
    pub fn learn(&mut self, position: G::Position, verdict: Verdict) -> Result<(), BudgetError> {
        self.table.fit(&self.budget);
        let key = self.game.representative(position);
        self.keep(key, Interval::exactly(verdict), LEARNT_WORK, &mut Meter::new(&self.budget))
    }

    fn keep(
        &self,
        key: G::Position,
        value: Interval,
        work: u64,
        meter: &mut Meter<'_>,
    ) -> Result<(), BudgetError> {
        meter.position()?;
        let address = self.table.address(&self.game, &key);
        if !self.table.get(address, &key).agrees_with(value) {
            return Ok(());
        }
        self.table.insert(&self.game, (address, key), value, work, meter)
    }
}

#[cfg(feature = "serde")]
impl<G: Game<Position: serde::Serialize + serde::de::DeserializeOwned>> VerdictSolver<G> {
    /// Writes the table to a file, with results that are only bounds. It needs the `serde` feature,
    /// and takes no budget.
    ///
    /// `rules` is any name that tells these rules from others, with their parameters. The file is
    /// replaced atomically.
    ///
    /// ```
    /// use lastmove_search::{Budget, Verdict, VerdictSolver, from_fn};
    ///
    /// # let folder = tempfile::tempdir()?;
    /// # let path = folder.path().join("table");
    /// let game = from_fn(|&heap: &u32| heap.saturating_sub(2)..heap);
    /// let mut solver = VerdictSolver::new(game);
    /// solver.verdict(&10)?;
    /// solver.save(&path, "take up to 2")?;
    ///
    /// let mut later = VerdictSolver::new(game);
    /// later.load(&path, "take up to 2")?;
    /// assert_eq!(later.with_budget(Budget::default().with_positions(0)).verdict(&10)?, Verdict::Win);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the file cannot be written, or positions cannot be stored in postcard's format.
    pub fn save(&self, path: impl AsRef<Path>, rules: &str) -> Result<(), crate::FileError> {
        saved::save(self, path.as_ref(), rules)
    }

    /// Adds what [`save`](Self::save) wrote to the table. The results are taken on trust. If they do
    /// not all fit, those that took most work are kept.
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
impl<G: Game> Saved for VerdictSolver<G> {
    type Position = G::Position;

    const KIND: &'static str = "verdict table";

    fn contents(&self, codec: &dyn Codec<G::Position>) -> Filed<Contents> {
        let mut contents = Contents::default();
        let entries = &mut contents.entries;
        for (position, interval, work) in self.table.entries(&self.game) {
            codec.encode(&position, entries)?;
            entries.number(interval.least as u64)?;
            entries.number(interval.most as u64)?;
            entries.number(work)?;
        }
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
            let interval =
                Interval { least: *entries.one_of(&VERDICTS)?, most: *entries.one_of(&VERDICTS)? };
            if interval.least > interval.most {
                return Err(damaged("the bounds on a result cross"));
            }
            let work = entries.number()?;
            for key in saved::keys(position, |position| self.game.representative(position)) {
                if !self.table.get(self.table.address(&self.game, &key), &key).agrees_with(interval)
                {
                    return Err(damaged("it contradicts a result that is known already"));
                }
                self.keep(key, interval, work, meter)?;
            }
        }
        Ok(())
    }
}
