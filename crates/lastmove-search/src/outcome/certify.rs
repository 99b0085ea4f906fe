//! A certificate of an outcome. The prover's oracle is the search of sums, or alpha-beta for a position that never splits.

use lastmove_core::{
    MarginBounds, Outcome, Partisan, Player, Score, ScoringMove, SolveError, Turns, Verdict,
    solver::Meter,
};
use lastmove_partisan::Value;
use lastmove_proof::{
    Certificate, Hook, ProofError,
    internal::{
        State,
        bounds::{Oracle, Task},
        unproved,
    },
};

use super::{OutcomeSolver, Wanted, sum_search::SumSearch};
use crate::verdict::alpha_beta::AlphaBeta;

impl<G: Partisan> OutcomeSolver<G> {
    /// The outcome, with a proof that relies on no hook. The proof is also a strategy for the winner, whoever starts.
    ///
    /// It plays a sum out as a whole, so it can be far larger than the search. For one mover alone, or for other endings than
    /// those of normal play, give [`Turns`] to a [`VerdictSolver`](crate::VerdictSolver).
    ///
    /// ```
    /// use lastmove_search::{Budget, Outcome, OutcomeSolver, SumOf, partisan_from_fn};
    ///
    /// // Left takes one counter from a heap, and Right two.
    /// let sum = SumOf(partisan_from_fn(|&heap: &u32, player| heap.checked_sub(1 + player as u32)));
    /// let certificate = OutcomeSolver::new(sum).certify(&vec![5, 8])?;
    /// assert_eq!(certificate.verify(&sum, &Budget::default())?, Outcome::Left);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the proof meets a cycle, the search meets an ending that is not a loss, a hook turns out to be wrong, or the budget runs
    /// out. Or if the solver has a [summand](Self::with_summand): add a value with `Sum(game, Values)` instead.
    #[doc(alias = "prove")]
    pub fn certify(
        &mut self,
        start: &G::Position,
    ) -> Result<Certificate<G::Position, Outcome>, ProofError<G::Position>> {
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
    ) -> Result<Certificate<G::Position, Outcome>, ProofError<G::Position>> {
        if self.summand != Value::ZERO {
            return Err(unproved(
                start,
                "a certificate has no summand; add the value with `Sum(game, Values)`",
            ));
        }
        self.checked(start, |call| {
            let (OutcomeSolver { game, tables, .. }, budget) = (call.solver, call.budget);
            let [left, right] = [
                call.verdict(start, Player::Left, None)?,
                call.verdict(start, Player::Right, None)?,
            ];
            let outcome = Outcome::from_verdicts(left, right).expect("normal play has no draws");
            let prove = |oracle: &mut dyn Oracle<_>| {
                Task { start, hooks, oracle, budget }.outcome(game, outcome)
            };
            Ok(match call.lone(start)? {
                Some(_) => {
                    let turns = &Turns(game);
                    prove(&mut Lone(
                        AlphaBeta::new(turns, &tables.lone, Meter::new(budget), None)
                            .under_normal_play(),
                    ))
                }
                None => prove(&mut SumSearch::new(&mut call.part_cache(), tables, None)),
            })
        })?
    }
}

fn move_to<P>(option: P, mover: Player) -> ScoringMove<State<P>> {
    ScoringMove::new(State { mover: mover.opponent(), ..State::of(option) }, 0)
}

struct Lone<'a, G: Partisan>(AlphaBeta<'a, Turns<&'a G>>);

impl<G: Partisan> Oracle<G::Position> for Lone<'_, G> {
    fn known(
        &mut self,
        state: &State<G::Position>,
    ) -> Result<MarginBounds, SolveError<G::Position>> {
        Ok(match self.0.known(&(state.position.clone(), state.mover)) {
            // There are no draws.
            known if known.most < Verdict::Win => MarginBounds::exactly(Score::LOSS),
            known => known.into(),
        })
    }

    fn search(
        &mut self,
        state: &State<G::Position>,
        _: Score,
    ) -> Result<Option<ScoringMove<State<G::Position>>>, SolveError<G::Position>> {
        let found = self.0.move_reaching(&(state.position.clone(), state.mover), Verdict::Win);
        let child =
            found.map_err(|fault| SolveError::from(fault).map(|(position, _)| position.clone()))?;
        Ok(child.map(|(option, _)| move_to(option, state.mover)))
    }
}

impl<G: Partisan> Oracle<G::Position> for SumSearch<'_, '_, G> {
    fn known(
        &mut self,
        state: &State<G::Position>,
    ) -> Result<MarginBounds, SolveError<G::Position>> {
        let verdict = self.known(&state.position, state.mover)?;
        Ok(verdict.map_or(MarginBounds::UNKNOWN, |verdict| MarginBounds::exactly(verdict.into())))
    }

    fn search(
        &mut self,
        state: &State<G::Position>,
        _: Score,
    ) -> Result<Option<ScoringMove<State<G::Position>>>, SolveError<G::Position>> {
        // This search orders its moves, and leaves the winning one in the table.
        self.verdict(&state.position, &Value::ZERO, state.mover)?;
        let option = self.winning(&state.position, &Value::ZERO, state.mover, Wanted::One)?.pop();
        Ok(option.map(|option| move_to(option, state.mover)))
    }
}
