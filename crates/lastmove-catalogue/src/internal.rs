//! What `lastmove-play` and the command are built on. **Not public API:** it may change in any release.

use lastmove_core::Budget;

#[cfg(feature = "serde")]
pub use crate::problem::proof::{Asked, Proof, Proved};
use crate::{Problem, Result};
#[cfg(feature = "bundled")]
pub use crate::{
    hunting::{Hunted, Member, Source},
    named_graph::NamedGraph,
};
pub use crate::{
    position::State,
    solvers::{Solved, Solvers, Wanted},
    term::{
        Component, Components, Convention, InTurns, Ply, Situation, Step, Term, Theory, Turn, shown,
    },
};

/// The terms of a problem's outermost sum, from left to right.
pub fn terms(problem: &Problem, budget: &Budget) -> Result<Vec<Term>> {
    problem.terms(budget)
}
