//! How a solver's knowledge becomes a certificate. The checker trusts none of this.
//!
//! A solver's table is no proof: it holds failed attempts, has forgotten some of what is needed, and stops where a hook gave the
//! result. So a *prover* walks down from the start, and asks the solver, as an *oracle*, only which reply to make. It lists each
//! claim when it is done with it, and so after all that the claim rests on.

pub mod bounds;
pub mod nimbers;

use lastmove_core::{SolveError, internal::cycle, solver::Meter};

use crate::ProofError;

/// What a prover says where the oracle has misled it.
const MISLED: &str = "the solver's result here cannot be proved from the moves, so a hook is wrong";

/// The line of play that the prover has followed. Each position is tagged with the rest of its state.
struct Path<P, T>(Vec<(P, T)>);

impl<P: Clone + Eq, T: PartialEq> Path<P, T> {
    /// Finds a cycle by Brent's method, as [`Trail`](lastmove_core::solver::Trail) does.
    fn enter(&mut self, position: &P, tag: T, meter: &mut Meter<'_>) -> Result<(), ProofError<P>> {
        let own = (position.clone(), tag);
        let since_anchor =
            self.0.len().checked_ilog2().map_or(&[][..], |log| &self.0[(1 << log) - 1..]);
        if since_anchor.first() == Some(&own) {
            let positions = since_anchor.iter().map(|(position, _)| position.clone());
            return Err(SolveError::Cycle(cycle(positions.collect())).into());
        }
        meter.step()?;
        meter.push(&mut self.0, own)?;
        Ok(())
    }

    fn leave(&mut self) {
        self.0.pop();
    }
}
