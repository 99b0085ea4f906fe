//! A certificate of a margin, with MTD(f) as the prover's oracle.

use lastmove_core::{MarginBounds, Score, ScoringGame, ScoringMove, SolveError};
use lastmove_proof::{
    Certificate, Hook, ProofError,
    internal::{
        State,
        bounds::{Oracle, Task},
    },
};

use super::{MarginSolver, goal::Goal, mtd::Mtd};

impl<G: ScoringGame> MarginSolver<G> {
    /// The margin, with a proof that relies on no hook. The proof is also a strategy for both players.
    ///
    /// ```
    /// use lastmove_search::{Budget, ExtraTurns, MarginSolver, Score, from_fn};
    ///
    /// // Take one or two counters, and move again after leaving exactly two. Whoever takes the last one wins.
    /// let game = ExtraTurns::new(from_fn(|&heap: &u32| heap.saturating_sub(2)..heap), |_, &child| child == 2);
    /// let certificate = MarginSolver::new(game).certify(&3)?;
    /// assert_eq!(certificate.verify(&game, &Budget::default())?, Score::WIN);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the proof meets a cycle, a hook turns out to be wrong, or the budget runs out.
    #[doc(alias = "prove")]
    pub fn certify(
        &mut self,
        start: &G::Position,
    ) -> Result<Certificate<G::Position, Score>, ProofError<G::Position>> {
        self.certify_relying_on(start, &[])
    }

    /// As [`certify`](Self::certify), but the proof may rely on [`Hook::Representative`] if that is among `hooks`.
    ///
    /// # Errors
    /// As for [`certify`](Self::certify).
    pub fn certify_relying_on(
        &mut self,
        start: &G::Position,
        hooks: &[Hook],
    ) -> Result<Certificate<G::Position, Score>, ProofError<G::Position>> {
        self.checked(start, |mut search| {
            let margin = search.margin(start)?;
            let (game, budget) = (search.game, &search.meter.lend());
            Ok(Task { start, hooks, oracle: &mut search, budget }.margin(game, margin))
        })?
    }
}

impl<G: ScoringGame> Oracle<G::Position> for Mtd<'_, G> {
    fn known(
        &mut self,
        state: &State<G::Position>,
    ) -> Result<MarginBounds, SolveError<G::Position>> {
        Ok(self.known(&state.position))
    }

    fn search(
        &mut self,
        state: &State<G::Position>,
        least: Score,
    ) -> Result<Option<ScoringMove<State<G::Position>>>, SolveError<G::Position>> {
        let play = self.move_meeting(&state.position, Goal::AtLeast(least))?;
        Ok(play.map(|play| play.map(State::of)))
    }
}
