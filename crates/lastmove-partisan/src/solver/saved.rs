//! What a [`ValueSolver`] knows: listing it, adding to it, and saving it.

mod recurrence;

#[cfg(feature = "serde")]
use std::path::Path;

use lastmove_core::{
    Budget, BudgetError, FileError, Partisan,
    internal::saved::{
        Codec, Contents, Saved,
        facts::{self, Entry, Recurrence},
    },
    solver::Meter,
};

use self::recurrence::PartValues;
use super::ValueSolver;
use crate::Value;

impl<G: Partisan> ValueSolver<G> {
    /// Each position whose value is in the table, in no set order. They are representatives of parts.
    ///
    /// ```
    /// use lastmove_partisan::{ValueSolver, partisan_from_fn};
    ///
    /// // Left takes one counter, and Right takes two.
    /// let game = partisan_from_fn(|&heap: &u32, player| heap.checked_sub(1 + player as u32));
    /// let mut solver = ValueSolver::new(game);
    /// solver.value(&2)?;
    /// assert_eq!(solver.known().filter(|(_, value)| value.is_integer()).count(), 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn known(&self) -> impl Iterator<Item = (&G::Position, &Value)> {
        let own = self.tables.parts.iter().map(|(part, id)| (part, self.tables.value(id)));
        own.chain(self.only_published())
    }

    /// Takes it on trust that `position` has this value, unless the table has one for it already.
    ///
    /// A search asks only about [parts](Partisan::parts), so give those.
    ///
    /// ```
    /// use lastmove_partisan::{Player, Value, ValueSolver, partisan_from_fn};
    ///
    /// // Only Left can take a counter.
    /// let game = partisan_from_fn(|&n: &u32, player| n.checked_sub(1).filter(|_| player == Player::Left));
    /// let mut solver = ValueSolver::new(game);
    /// solver.learn(1_000_000, Value::from(1_000_000))?;
    /// assert_eq!(solver.value(&1_000_001)?, Value::from(1_000_001));
    /// assert_eq!(solver.positions_stored(), 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the budget has no room for it.
    pub fn learn(&mut self, position: G::Position, value: Value) -> Result<(), BudgetError> {
        let entry = Entry { key: self.game.representative(position), fact: value, work: 0 };
        PartValues(&self.game, &self.published).insert(
            &mut self.tables,
            entry,
            &mut Meter::new(&self.budget),
        )
    }
}

#[cfg(feature = "serde")]
impl<G: Partisan<Position: serde::Serialize + serde::de::DeserializeOwned>> ValueSolver<G> {
    /// Writes the table to a file, with each distinct value and follower once. It needs the `serde`
    /// feature, and takes no budget.
    ///
    /// `rules` is any name that tells these rules from others, with their parameters. The file is
    /// replaced atomically, and keeps its other tables and whatever this one lacks, so runs can share it.
    ///
    /// ```
    /// use lastmove_partisan::{ValueSolver, partisan_from_fn};
    ///
    /// # let folder = tempfile::tempdir()?;
    /// # let path = folder.path().join("table");
    /// let game = partisan_from_fn(|&heap: &u32, player| heap.checked_sub(1 + player as u32));
    /// let mut solver = ValueSolver::new(game);
    /// solver.value(&10)?;
    /// solver.save(&path, "one against two")?;
    ///
    /// let mut later = ValueSolver::new(game);
    /// assert!(later.load(&path, "one against three").is_err());
    /// later.load(&path, "one against two")?;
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
impl<G: Partisan> Saved for ValueSolver<G> {
    type Position = G::Position;

    const KIND: &'static str = "value table";

    fn contents(
        &self,
        earlier: Option<&Contents>,
        codec: &dyn Codec<G::Position>,
    ) -> Result<Contents, FileError> {
        facts::contents(&PartValues(&self.game, &self.published), &self.tables, earlier, codec)
    }

    fn absorb(
        &mut self,
        contents: &Contents,
        codec: &dyn Codec<G::Position>,
        meter: &mut Meter<'_>,
    ) -> Result<(), FileError> {
        facts::absorb(
            &PartValues(&self.game, &self.published),
            &mut self.tables,
            contents,
            codec,
            meter,
        )
    }

    fn entry_count(&self) -> usize {
        self.positions_stored()
    }

    fn set_budget(&mut self, budget: &Budget) {
        self.budget = budget.clone();
    }
}
