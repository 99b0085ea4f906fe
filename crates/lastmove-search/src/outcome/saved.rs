//! What an [`OutcomeSolver`] knows: listing it, adding to it, and saving it.

mod recurrence;

use lastmove_core::{
    BudgetError, Partisan, Player, Turns, Verdict,
    internal::saved::{
        facts::{Entry, Recurrence},
        impl_saved,
    },
    solver::Meter,
};
use lastmove_partisan::Value;

use self::recurrence::{Searched, Winners};
use super::{OutcomeSolver, sum::Key, whole::numbers};
use crate::table::LEARNT_WORK;

/// Some positions and a value side by side, with a player to move. An [`OutcomeSolver`] knows the
/// winners of these, not of single positions.
#[derive(Clone, Debug)]
pub struct SumToPlay<P> {
    parts: Vec<P>,
    rest: Value,
    mover: Player,
}

impl<P> SumToPlay<P> {
    /// The sum of `parts` and `rest`, in which `mover` starts.
    pub fn new(parts: impl IntoIterator<Item = P>, rest: Value, mover: Player) -> Self {
        Self { parts: parts.into_iter().collect(), rest, mover }
    }

    /// The positions, in no set order.
    pub fn parts(&self) -> &[P] {
        &self.parts
    }

    /// The value that is added to them.
    pub fn rest(&self) -> &Value {
        &self.rest
    }

    /// The player who starts.
    pub fn mover(&self) -> Player {
        self.mover
    }
}

fn winner(mover: Player, verdict: Verdict) -> Player {
    if verdict == Verdict::Win { mover } else { mover.opponent() }
}

fn verdict(mover: Player, winner: Player) -> Verdict {
    if winner == mover { Verdict::Win } else { Verdict::Loss }
}

impl<G: Partisan> OutcomeSolver<G> {
    /// Each sum in the table with its winner, in no set order. Its parts are representatives that were
    /// too large to be replaced by their values.
    ///
    /// ```
    /// use lastmove_search::{Budget, Outcome, OutcomeSolver, partisan_from_fn};
    ///
    /// // Left takes an odd number of counters, and Right an even one.
    /// let game = partisan_from_fn(|&heap: &u32, player| (0..heap).rev().skip(player as usize).step_by(2));
    /// let mut solver = OutcomeSolver::new(game);
    /// let outcome = solver.outcome(&12)?;
    ///
    /// let mut other = OutcomeSolver::new(game);
    /// for (sum, winner) in solver.known() {
    ///     other.learn(sum, winner)?;
    /// }
    /// assert_eq!(other.with_budget(Budget::default().with_positions(0)).outcome(&12)?, outcome);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn known(&self) -> impl Iterator<Item = (SumToPlay<G::Position>, Player)> {
        let sums = self.tables.sums.list(|Key { parts, rest, mover }, &verdict, _| {
            let sum = SumToPlay::new(parts.iter().cloned(), rest.clone(), *mover);
            Some((sum, winner(*mover, verdict)))
        });
        let wholes = numbers(&self.game)
            .map(|numbers| Vec::from_iter(self.tables.wholes.entries(&numbers).flatten()));
        let turns = Turns(&self.game);
        let lone = Vec::from_iter(self.tables.lone.entries(&turns).flatten()).into_iter().map(
            |((position, mover), known, _)| {
                (SumToPlay::new([position], Value::ZERO, mover), winner(mover, known.least))
            },
        );
        sums.chain(lone).chain(wholes.into_iter().flatten().filter_map(|(number, known, _)| {
            let sum = Winners(&self.game).sum_of_number(number)?;
            let winner = winner(sum.mover, known.least);
            Some((sum, winner))
        }))
    }

    /// Takes it on trust that `winner` wins `sum`, unless the table has a result for it already. A full
    /// table may forget it again.
    ///
    /// A search asks only about sums of large [parts](Partisan::parts), like those that
    /// [`known`](Self::known) lists. The solver's [summand](Self::with_summand) is not added.
    ///
    /// # Errors
    /// If the budget has no room for it.
    pub fn learn(
        &mut self,
        sum: SumToPlay<G::Position>,
        winner: Player,
    ) -> Result<(), BudgetError> {
        self.fit();
        let meter = &mut Meter::new(&self.budget);
        let winners = Winners(&self.game);
        let fact = verdict(sum.mover, winner);
        let whole = winners.number_of_sum(&sum).map(Searched::Whole);
        for key in whole.into_iter().chain([Searched::Sum(winners.representatives(&sum))]) {
            if winners.get(&self.tables, &key).is_none() {
                winners.insert(&mut self.tables, Entry { key, fact, work: LEARNT_WORK }, meter)?;
            }
        }
        Ok(())
    }
}

impl_saved! {
    /// Writes the table to a file, with each distinct value once; see
    /// [`VerdictSolver::save`](crate::VerdictSolver::save). It holds good for any summand.
    OutcomeSolver<G: Partisan> {
        kind: "winner table",
        table: tables,
        recurrence: |solver| Winners(&solver.game),
        before_loading: solver.fit(),
    }
}
