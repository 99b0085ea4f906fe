//! A certificate of a verdict, with alpha-beta search as the prover's oracle.

use lastmove_core::{Game, MarginBounds, Score, ScoringMove, SolveError, Verdict};
use lastmove_proof::{
    Certificate, Hook, ProofError,
    internal::{
        State,
        bounds::{Oracle, Task},
    },
};

use super::{VerdictSolver, alpha_beta::AlphaBeta};

impl<G: Game> VerdictSolver<G> {
    /// The verdict, with a proof that relies on no hook. The proof is also a strategy: for the winner, or in a draw for both players.
    ///
    /// ```
    /// use lastmove_search::{Budget, Misere, Verdict, VerdictSolver, from_fn};
    ///
    /// // Take one or two counters. Whoever takes the last one loses.
    /// let game = Misere(from_fn(|&heap: &u32| heap.saturating_sub(2)..heap));
    /// let certificate = VerdictSolver::new(game).certify(&10)?;
    /// assert_eq!(certificate.verify(&game, &Budget::default())?, Verdict::Loss);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the proof meets a cycle, a hook turns out to be wrong, or the budget runs out.
    #[doc(alias = "prove", alias = "strategy")]
    pub fn certify(
        &mut self,
        start: &G::Position,
    ) -> Result<Certificate<G::Position, Verdict>, ProofError<G::Position>> {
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
    ) -> Result<Certificate<G::Position, Verdict>, ProofError<G::Position>> {
        self.checked(start, |mut search| {
            let verdict = search.verdict(start)?;
            let (game, budget) = (search.game, &search.meter.lend());
            Ok(Task { start, hooks, oracle: &mut search, budget }.verdict(game, verdict))
        })?
    }
}

impl<G: Game> Oracle<G::Position> for AlphaBeta<'_, G> {
    fn known(
        &mut self,
        state: &State<G::Position>,
    ) -> Result<MarginBounds, SolveError<G::Position>> {
        Ok(self.known(&state.position).into())
    }

    fn search(
        &mut self,
        state: &State<G::Position>,
        least: Score,
    ) -> Result<Option<ScoringMove<State<G::Position>>>, SolveError<G::Position>> {
        let child = self.move_reaching(&state.position, least.verdict())?;
        Ok(child.map(|child| ScoringMove::new(State::of(child), 0)))
    }
}
