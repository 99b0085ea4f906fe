//! What `lastmove-play` and the command are built on. **Not public API:** it may change in any release.

use std::ops::Range;

use lastmove_core::Budget;

#[cfg(feature = "serde")]
pub use crate::problem::proof::{Asked, Proof, Proved};
use crate::{Catalogue, Editor, Position, Problem, Result, Ruleset};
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

/// A position that an expression names.
#[derive(Debug)]
pub struct Named {
    pub ruleset: Ruleset,
    /// Where it is in the text, with its parentheses.
    pub span: Range<usize>,
    pub arguments: String,
    pub position: Position,
}

/// From left to right. `catalogue` must be the one that read `problem`.
pub fn named_positions(catalogue: &Catalogue, problem: &Problem) -> Vec<Named> {
    problem.named_positions(catalogue)
}

pub fn editor(ruleset: &Ruleset) -> Option<Editor> {
    ruleset.editor
}

/// Its place in the order of teaching, and its heading.
pub fn topic(ruleset: &Ruleset) -> Option<(usize, &'static str)> {
    ruleset.topic
}

pub fn misere_rules(ruleset: &Ruleset) -> Option<&str> {
    ruleset.misere_rules.as_deref()
}
