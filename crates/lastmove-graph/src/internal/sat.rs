//! A satisfiability solver that draws on a budget.

use std::{cell::Cell, fmt};

pub use batsat::Lit as Literal;
use batsat::{Callbacks, ClauseKind, Solver, SolverInterface, SolverOpts, lbool};
use lastmove_core::{BudgetError, internal::Meter};

/// How many decisions the solver makes between looks at the budget.
const SLICE: u64 = 20_000;

#[derive(Default)]
struct Pause {
    decisions_left: Cell<u64>,
    conflicts_left: Cell<u64>,
}

impl Callbacks for Pause {
    fn on_new_clause(&mut self, _: &[Literal], kind: ClauseKind) {
        if matches!(kind, ClauseKind::Learnt) {
            self.conflicts_left.set(self.conflicts_left.get().saturating_sub(1));
        }
    }

    fn stop(&self) -> bool {
        self.decisions_left.replace(self.decisions_left.get().saturating_sub(1)) == 0
            || self.conflicts_left.get() == 0
    }
}

pub struct Formula(Solver<Pause>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Satisfied {
    Yes,
    No,
    /// The allowance of conflicts ran out.
    Undecided,
}

impl Default for Formula {
    fn default() -> Self {
        Self(Solver::new(SolverOpts::default(), Pause::default()))
    }
}

impl Formula {
    pub fn variable(&mut self) -> Literal {
        Literal::new(self.0.new_var_default(), true)
    }

    pub fn require_any(&mut self, literals: impl IntoIterator<Item = Literal>) {
        self.0.add_clause_reuse(&mut literals.into_iter().collect());
    }

    /// Takes a number of clauses linear in the literals.
    pub fn require_at_most_one(&mut self, literals: &[Literal]) {
        let Some((&first, rest)) = literals.split_first() else { return };
        let mut any_before = first;
        for (index, &literal) in rest.iter().enumerate() {
            self.require_any([!any_before, !literal]);
            if index + 1 < rest.len() {
                let any = self.variable();
                self.require_any([!any_before, any]);
                self.require_any([!literal, any]);
                any_before = any;
            }
        }
    }

    /// Works on for at most `most_conflicts` more conflicts.
    pub fn solve(
        &mut self,
        most_conflicts: u64,
        meter: &mut Meter<'_>,
    ) -> Result<Satisfied, BudgetError> {
        self.0.cb().conflicts_left.set(most_conflicts);
        // A pause forgets the decisions made, so a slice must be long enough to make them all.
        let mut slice = SLICE + 2 * u64::from(self.0.num_vars());
        loop {
            let before = self.0.num_propagations();
            self.0.cb().decisions_left.set(slice);
            let result = self.0.solve_limited(&[]);
            meter.steps(1 + self.0.num_propagations() - before)?;
            if result != lbool::UNDEF {
                return Ok(if result == lbool::TRUE { Satisfied::Yes } else { Satisfied::No });
            }
            if self.0.cb().conflicts_left.get() == 0 {
                return Ok(Satisfied::Undecided);
            }
            slice += slice / 16;
        }
    }

    /// The literal's value in the last solution.
    pub fn holds(&self, literal: Literal) -> bool {
        self.0.value_lit(literal) == lbool::TRUE
    }
}

impl fmt::Debug for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Formula").field("variables", &self.0.num_vars()).finish_non_exhaustive()
    }
}
