//! A parsed loopy expression.

use std::str::FromStr;

use lastmove_core::{Budget, solver::Meter};
use lastmove_partisan::{
    Expression, PositionTerm, ValueError,
    internal::{Instruction, definitions, error_at, names_in, parse_loopy, program},
};

use super::{
    evaluate::Evaluation,
    written::{is_exact, written_form},
};
use crate::{LoopyForm, LoopyValue, engine::Engine};

/// A loopy expression that has been read but not yet evaluated.
///
/// It has all the notation of a short [`Expression`], and these:
///
/// | Form | Meaning |
/// |---|---|
/// | `pass` | A move to the innermost game itself, as in `{0\|pass}` |
/// | `a{0\|{a\|}}` | A label, and a move back to the enclosing game that has it |
/// | `on`, `off`, `dud` | `{pass\|}`, `{\|pass}` and `{pass\|pass}` |
/// | `over`, `under`, `2over` | `{0\|pass}` and `{pass\|0}`, perhaps after a number |
/// | `upon` or `^[on]`, `v[on]`, `upon*` | `{pass\|*}`, its negative, and its sum with star |
/// | `^<on>`, `v<on>` | `{0\|v[on]*}` and its negative |
/// | `S & T` | The value with the onside of `S` and the offside of `T`. It binds tighter than `+` |
/// | `onside(G)`, `offside(G)`, `upsum(G,H)`, `downsum(G,H)`, `degree(G)`, `variety(G)` | See [`LoopyValue`] |
///
/// All that is printed reads back. A game that uses a label from outside itself can only be an option: it
/// cannot be added, negated or passed to a function.
///
/// ```
/// use lastmove_loopy::{Budget, LoopyExpression, LoopyValue, ValueError};
///
/// let expression: LoopyExpression = "fox + 2".parse()?;
/// let value = expression.evaluate_with(&Budget::default(), |_| "{0|pass}".parse::<LoopyValue>())?;
/// assert_eq!(value.to_string(), "2over");
/// # Ok::<(), ValueError>(())
/// ```
///
/// # Names
/// [Definitions](Expression#names) may use one another in a cycle, if each on it is a game in braces, and has the
/// others only as options. A large value or form prints so, with no labels.
///
/// ```
/// # use lastmove_loopy::LoopyValue;
/// let tis: LoopyValue = "tis := {tisn|}; tisn := {|tis}; tis".parse()?;
/// assert_eq!(tis.to_string(), "1 & 0");
/// # Ok::<(), lastmove_loopy::ValueError>(())
/// ```
#[derive(Clone, Debug)]
pub struct LoopyExpression(Expression);

impl LoopyExpression {
    /// Reads `text` within a budget. `text.parse()` has the default one.
    ///
    /// # Errors
    /// If the text is not an expression, or the budget runs out.
    pub fn parse_within(text: &str, budget: &Budget) -> Result<Self, ValueError> {
        parse_loopy(text, budget).map(Self)
    }

    /// Whether it uses only the notation of a short [`Expression`]. Its positions may still be loopy.
    pub fn is_short_notation(&self) -> bool {
        let programs = definitions(&self.0).iter().map(Vec::as_slice).chain([program(&self.0)]);
        programs.enumerate().all(|(index, program)| {
            names_in(program).all(|used| used < index)
                && !program.iter().any(|instruction| matches!(instruction, Instruction::Loopy(_)))
        })
    }

    /// It must not be evaluated unless this [is short notation](Self::is_short_notation).
    #[doc(hidden)]
    pub fn as_parsed(&self) -> &Expression {
        &self.0
    }

    /// The terms that name positions, from left to right.
    pub fn positions(&self) -> impl Iterator<Item = &PositionTerm> {
        self.0.positions()
    }

    /// The position, if the whole expression is one.
    pub fn as_position(&self) -> Option<&PositionTerm> {
        self.0.as_position()
    }

    /// The position, if the whole expression is minus one.
    pub fn as_negated_position(&self) -> Option<&PositionTerm> {
        self.0.as_negated_position()
    }

    /// The terms of the outermost sum, as for [`Expression::summands`].
    pub fn summands(&self) -> Vec<Self> {
        self.0.summands().into_iter().map(Self).collect()
    }

    fn not_a_value(&self, term: &PositionTerm) -> ValueError {
        let cause =
            format!("`{}` is neither a value nor the label of an enclosing game", term.name());
        error_at(&self.0, term.offset(), cause)
    }

    /// The value of an expression that names no position.
    ///
    /// # Errors
    /// If it names a position; if `pass`, a label or `&` is misused; if an operation is outside its
    /// domain; or if the budget runs out.
    pub fn evaluate(&self, budget: &Budget) -> Result<LoopyValue, ValueError> {
        self.evaluate_with(budget, |term| Err(self.not_a_value(term)))
    }

    /// The value of the expression, with `value_of` called once on each position that it needs.
    ///
    /// # Errors
    /// The first error of `value_of`, or as for [`evaluate`](Self::evaluate).
    pub fn evaluate_with<E: From<ValueError>>(
        &self,
        budget: &Budget,
        mut value_of: impl FnMut(&PositionTerm) -> Result<LoopyValue, E>,
    ) -> Result<LoopyValue, E> {
        Engine::run(budget, |engine| {
            let value = Evaluation::new(engine, &self.0).value(program(&self.0), &mut value_of)?;
            Ok(engine.export(value).map_err(ValueError::from)?)
        })
    }

    /// A game to play, for an expression that names no position.
    ///
    /// Braces keep their options as they are written. Any other part, such as a sum, becomes its canonical
    /// stopper. To play a sum term by term, take the form of each of its [`summands`](Self::summands).
    ///
    /// # Errors
    /// If such a part is not a stopper, since two sides do not say what the moves are; or as for
    /// [`evaluate`](Self::evaluate).
    pub fn form(&self, budget: &Budget) -> Result<LoopyForm, ValueError> {
        self.form_with(budget, |term| Err(self.not_a_value(term)))
    }

    /// Whether [`form`](Self::form) is sure to simplify nothing, as misère play needs. It is so for braces, labels and
    /// the names of values, perhaps with a sign in front of the whole.
    pub fn has_exact_form(&self) -> bool {
        is_exact(&self.0)
    }

    /// [`form`](Self::form), with each position replaced by what `value_of` gives for it.
    ///
    /// # Errors
    /// The first error of `value_of`, or as for [`form`](Self::form).
    pub fn form_with<E: From<ValueError>>(
        &self,
        budget: &Budget,
        mut value_of: impl FnMut(&PositionTerm) -> Result<LoopyValue, E>,
    ) -> Result<LoopyForm, E> {
        Engine::run(budget, |engine| written_form(engine, &self.0, &mut value_of))
    }
}

impl FromStr for LoopyExpression {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Self, ValueError> {
        Self::parse_within(text, &Budget::default())
    }
}

/// Reads and evaluates a [`LoopyExpression`] within the default budget.
impl FromStr for LoopyValue {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Self, ValueError> {
        let lent = Meter::new(&Budget::default()).lend();
        LoopyExpression::parse_within(text, &lent)?.evaluate(&lent)
    }
}
