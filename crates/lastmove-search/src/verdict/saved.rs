//! What a [`VerdictSolver`] knows: listing it, adding to it, and saving it.

use lastmove_core::{BudgetError, Game, Verdict, internal::saved::impl_saved, solver::Meter};

use super::{VerdictSolver, interval::Interval, recurrence::Verdicts};
use crate::table::LEARNT_WORK;

impl<G: Game> VerdictSolver<G> {
    /// Each representative whose exact result is in the table, in no set order. A game that gives
    /// [`packed`](Game::packed) must give [`unpacked`](Game::unpacked) for its positions to be listed.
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
        self.table.entries(&self.game).flatten().filter_map(exact)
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
        let value = Interval::exactly(verdict);
        if !self.table.recall(&self.game, &key).agrees_with(value) {
            return Ok(());
        }
        self.table.keep(&self.game, key, value, LEARNT_WORK, &mut Meter::new(&self.budget))
    }
}

impl_saved! {
    /// Writes the table to a file, with results that are only bounds. It needs the `serde` feature,
    /// and takes no budget. A [`packed`](Game::packed) number that does not unpack to its position is an error.
    ///
    /// `rules` is any name that tells these rules from others, with their parameters. The file is
    /// replaced atomically, and keeps its other tables and whatever this one lacks, so runs can share it.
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
    VerdictSolver<G: Game> {
        kind: "verdict table",
        table: table,
        recurrence: |solver| Verdicts(&solver.game),
        before_loading: solver.table.fit(&solver.budget),
    }
}
