//! A certificate of a nimber, with the search as the prover's oracle.

use lastmove_core::{Game, Nimber, SolveError, solver::Trail};
use lastmove_proof::{
    Certificate, Hook, NormalPlay, ProofError,
    internal::nimbers::{Oracle, Task},
};

use super::{GrundySolver, search::NimberSearch};

impl<G: Game> GrundySolver<G> {
    /// The nimber, with a proof that relies on no hook. The proof is also a strategy for the winner.
    ///
    /// # Errors
    /// If the proof meets a cycle or an ending that is not a loss, a hook turns out to be wrong, or the budget runs out.
    #[doc(alias = "prove")]
    pub fn certify(
        &mut self,
        start: &G::Position,
    ) -> Result<Certificate<G::Position, Nimber>, ProofError<G::Position>> {
        self.certify_relying_on(start, &[])
    }

    /// As [`certify`](Self::certify), but the proof may rely on `hooks`.
    ///
    /// ```
    /// use lastmove_impartial::{Budget, GrundySolver, Nimber, SumOf, from_fn};
    /// use lastmove_proof::Hook;
    ///
    /// // Take one, two or three counters from one heap. There are a million positions.
    /// let sum = SumOf(from_fn(|&heap: &u32| heap.saturating_sub(3)..heap));
    /// let certificate = GrundySolver::new(sum).certify_relying_on(&vec![97, 98, 100], &[Hook::Parts])?;
    /// assert!(certificate.claim_count() <= 101);
    /// assert_eq!(certificate.verify(&sum, &Budget::default())?, Nimber::new(3));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As for [`certify`](Self::certify).
    pub fn certify_relying_on(
        &mut self,
        start: &G::Position,
        hooks: &[Hook],
    ) -> Result<Certificate<G::Position, Nimber>, ProofError<G::Position>> {
        self.search(start, |search| {
            let nimber = search.of_position(start.clone(), &Trail::START)?;
            let (game, budget) = (search.game, &search.meter.lend());
            Ok(Task { start, hooks, oracle: search, budget }.nimber(game, nimber))
        })?
    }

    /// As [`certify_relying_on`](Self::certify_relying_on), for the [`verdict`](Self::verdict) alone. A win has a smaller proof
    /// than the nimber.
    ///
    /// # Errors
    /// As for [`certify`](Self::certify).
    pub fn certify_verdict(
        &mut self,
        start: &G::Position,
        hooks: &[Hook],
    ) -> Result<Certificate<G::Position, NormalPlay>, ProofError<G::Position>> {
        self.search(start, |search| {
            let verdict = search.verdict(start)?;
            let (game, budget) = (search.game, &search.meter.lend());
            Ok(Task { start, hooks, oracle: search, budget }.verdict(game, verdict))
        })?
    }
}

impl<G: Game> Oracle<G::Position> for NimberSearch<'_, G> {
    fn known(&mut self, position: &G::Position) -> Option<Nimber> {
        NimberSearch::known(self, position.clone())
    }

    fn search(&mut self, position: &G::Position) -> Result<Nimber, SolveError<G::Position>> {
        Ok(self.of_position(position.clone(), &Trail::START)?)
    }
}
