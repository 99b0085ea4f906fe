//! Operations on a value within a budget.

use std::cmp::Ordering;

use lastmove_core::{Budget, BudgetError};

use crate::{Value, form::engine::Engine};

/// A value together with what an operation on it may spend. [`Value::within`] makes one.
///
/// ```
/// use lastmove_partisan::{Budget, Value};
///
/// let budget = Budget::default().with_steps(1_000_000);
/// let star: Value = "*1000000000".parse()?;
/// let switch: Value = "+-1".parse()?;
/// assert!(star.within(&budget).plus(&switch).is_err());
/// assert_eq!(switch.within(&budget).cool(&1.into())?, Value::star());
/// # Ok::<(), lastmove_partisan::ValueError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Within<'a> {
    pub(crate) value: &'a Value,
    pub(crate) budget: &'a Budget,
}

impl Value {
    /// Runs the next operation within `budget`, in place of its default.
    pub fn within<'a>(&'a self, budget: &'a Budget) -> Within<'a> {
        Within { value: self, budget }
    }
}

impl Within<'_> {
    /// The sum.
    ///
    /// # Errors
    /// If the budget runs out.
    pub fn plus(self, other: &Value) -> Result<Value, BudgetError> {
        Engine::new(self.budget).add(self.value, other)
    }

    /// The difference.
    ///
    /// # Errors
    /// If the budget runs out.
    pub fn minus(self, other: &Value) -> Result<Value, BudgetError> {
        Engine::new(self.budget).subtract(self.value, other)
    }

    /// The order of the two games, or `None` if they are confused.
    ///
    /// # Errors
    /// If the budget runs out.
    pub fn compare(self, other: &Value) -> Result<Option<Ordering>, BudgetError> {
        Engine::new(self.budget).compare(&self.value.view(), &other.view())
    }
}

/// Publishes methods of the engine twice: on [`Value`] with the default budget, and on [`Within`].
macro_rules! operations {
    ($($(#[$doc:meta])* fn $name:ident($($argument:ident: $type:ty),*) -> Result<$output:ty, $error:ty>;)*) => {
        impl crate::Value {$(
            $(#[$doc])*
            pub fn $name(&self, $($argument: $type),*) -> Result<$output, $error> {
                self.within(&lastmove_core::Budget::default()).$name($($argument),*)
            }
        )*}

        impl crate::Within<'_> {$(
            #[doc = concat!("[`Value::", stringify!($name), "`](crate::Value::", stringify!($name), ") within the budget.")]
            ///
            /// # Errors
            /// As for that method.
            pub fn $name(self, $($argument: $type),*) -> Result<$output, $error> {
                crate::form::engine::Engine::new(self.budget).$name(self.value, $($argument),*)
            }
        )*}
    };
}

pub(crate) use operations;

/// The saltus is a value, so among nimbers it is a nim-difference. For nimbers that rise as ordinary
/// integers do, take each [`Value::as_nimber`].
impl lastmove_core::SequenceTerm for Value {
    type Saltus = Self;

    fn rise_to(&self, later: &Self, budget: &Budget) -> Result<Option<Self>, BudgetError> {
        later.within(budget).minus(self).map(Some)
    }
}
