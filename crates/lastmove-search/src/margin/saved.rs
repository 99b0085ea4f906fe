//! Saving what a [`MarginSolver`] knows.

mod recurrence;

use lastmove_core::{ScoringGame, internal::saved::impl_saved};

use self::recurrence::Margins;
use super::MarginSolver;

impl_saved! {
    /// Writes the table to a file; see [`VerdictSolver::save`](crate::VerdictSolver::save).
    MarginSolver<G: ScoringGame> {
        kind: "margin table",
        table: table,
        recurrence: |solver| Margins(&solver.game),
        before_loading: solver.table.fit(&solver.budget),
    }
}
