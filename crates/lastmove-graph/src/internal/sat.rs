//! The SAT solver batsat, held to a budget.

use std::{
    cell::{Cell, OnceCell},
    fmt,
};

pub use batsat::Lit as Literal;
use batsat::{Callbacks, ClauseKind, Solver, SolverInterface, SolverOpts, lbool};
use lastmove_core::{
    Budget, BudgetError,
    solver::{Held, Meter},
};

/// The budget is checked after so many decisions and conflicts.
const MOVES_PER_CHECK: u64 = 32;
/// Roughly what batsat keeps for a variable, and for a clause beside its literals.
const VARIABLE_BYTES: usize = 192;
const CLAUSE_BYTES: usize = 48;

/// Checks the budget from batsat's callback, since stopping the solver to do so would lose its decisions.
#[derive(Default)]
struct Supervisor {
    /// Lent by the call of `solve` that is running.
    budget: Option<Budget>,
    unchecked_moves: Cell<u64>,
    conflicts_left: u64,
    error: OnceCell<BudgetError>,
    held: Held,
}

fn clause_bytes(literals: &[Literal]) -> usize {
    CLAUSE_BYTES + 2 * size_of_val(literals)
}

impl Callbacks for Supervisor {
    fn on_new_clause(&mut self, literals: &[Literal], kind: ClauseKind) {
        if matches!(kind, ClauseKind::Learnt) {
            self.conflicts_left = self.conflicts_left.saturating_sub(1);
            *self.unchecked_moves.get_mut() += 1;
            self.held.absorb(Held::new(clause_bytes(literals)));
        }
    }

    fn on_delete_clause(&mut self, literals: &[Literal]) {
        self.held.reduce(clause_bytes(literals));
    }

    /// The solver asks this before each decision.
    fn stop(&self) -> bool {
        let moves = self.unchecked_moves.get() + 1;
        self.unchecked_moves.set(moves);
        if let Some(budget) = self.budget.as_ref().filter(|_| moves >= MOVES_PER_CHECK) {
            self.unchecked_moves.set(0);
            let mut meter = Meter::new(budget);
            if let Err(error) = meter.steps(moves).and_then(|()| meter.check()) {
                self.error.get_or_init(|| error);
            }
        }
        self.error.get().is_some() || self.conflicts_left == 0
    }
}

pub struct Formula(Solver<Supervisor>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Satisfied {
    Yes,
    No,
    /// The allowance of conflicts ran out.
    Undecided,
}

impl Default for Formula {
    fn default() -> Self {
        Self(Solver::new(SolverOpts::default(), Supervisor::default()))
    }
}

impl Formula {
    pub fn variable(&mut self) -> Literal {
        self.0.cb_mut().held.absorb(Held::new(VARIABLE_BYTES));
        Literal::new(self.0.new_var_default(), true)
    }

    pub fn require_any(&mut self, literals: impl IntoIterator<Item = Literal>) {
        let mut literals = Vec::from_iter(literals);
        self.0.cb_mut().held.absorb(Held::new(clause_bytes(&literals)));
        self.0.add_clause_reuse(&mut literals);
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
        let supervisor = self.0.cb_mut();
        supervisor.conflicts_left = most_conflicts;
        supervisor.budget = Some(meter.lend());
        let before = self.0.num_propagations();
        let result = self.0.solve_limited(&[]);
        self.0.cb_mut().budget = None;
        self.0.cb_mut().error.take().map_or(Ok(()), Err)?;
        meter.steps(1 + self.0.num_propagations() - before)?;
        Ok(if result == lbool::TRUE {
            Satisfied::Yes
        } else if result == lbool::FALSE {
            Satisfied::No
        } else {
            Satisfied::Undecided
        })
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
