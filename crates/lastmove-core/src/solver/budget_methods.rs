//! The methods by which every solver is given its budget.

/// Writes `with_budget`, `set_budget` and `budget` in the `impl` of a struct that has the field
/// `budget: Budget`.
///
/// ```
/// use lastmove_core::{Budget, solver::budget_methods};
///
/// #[derive(Default)]
/// struct MySolver {
///     budget: Budget,
/// }
///
/// impl MySolver {
///     budget_methods!();
/// }
///
/// let mut solver = MySolver::default().with_budget(Budget::unlimited());
/// solver.set_budget(solver.budget().clone().with_steps(1000));
/// ```
#[doc(hidden)]
#[macro_export]
macro_rules! __budget_methods {
    () => {
        /// Sets what each later call may spend. Any results that are remembered stay.
        #[must_use]
        pub fn with_budget(mut self, budget: $crate::Budget) -> Self {
            self.budget = budget;
            self
        }

        /// The same as [`with_budget`](Self::with_budget), for a solver that you have borrowed.
        pub fn set_budget(&mut self, budget: $crate::Budget) {
            self.budget = budget;
        }

        /// What each call may spend.
        pub fn budget(&self) -> &$crate::Budget {
            &self.budget
        }
    };
}
