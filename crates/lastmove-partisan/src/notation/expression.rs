//! A parsed expression, and its evaluation.

use std::{str::FromStr, sync::Arc};

use lastmove_core::{
    Budget,
    internal::{Held, Meter},
};

use super::{
    loopy::{Dialect, Loopy},
    parse::parse,
};
use crate::{
    GameTree, ParseError, Value, ValueError,
    form::engine::{Engine, Metered},
};

/// An expression that has been read but not yet evaluated.
///
/// `text.parse::<Value>()` does both at once. Use this type to set the budget, or to give meaning
/// to terms such as `domineering(2x2)`.
///
/// | Form | Meaning |
/// |---|---|
/// | `3`, `-5/4`, `0.75` | Numbers. The denominator is a power of two |
/// | `*`, `*2`, `^`, `^^`, `^3`, `v`, `vv`, `v3` | Nimbers, ups and downs |
/// | `-1/2^3*2` | A number, ups and a nimber side by side add. The sign belongs to the number |
/// | `{a,b\|c}`, `{3\|\|2\|1}` | Options. The longest run of bars splits first |
/// | `+-1`, `+-(1*)`, `+-{1,1*}` | Switches. `3+-1` is `{4\|2}`, and `3 + -1` is 2 |
/// | `Tiny(2)`, `-1Miny(1/2)` | `Tiny(G)` is `{0\|\|0\|-G}`, and `Miny(G)` its negative |
/// | `^<2>`, `^[2]`, `3/4v[3]*` | The n-th power of up, and the sum of the first n powers |
/// | `a + b`, `a - b`, `-a`, `(a)` | Sums |
/// | `cool(G,t)`, `heat(G,t)`, `freeze(G)`, `reduced(G)`, `atomic_weight(G)` | The methods of [`Value`] with those names |
///
/// The book symbols `↑ ↓ ⇑ ⇓ ∗ ± − ‖` are read too, as are `1½` and, for no options, `·` or `∅`.
///
/// All that is printed reads back. Every value born by day 3 prints as CGSuite prints it, but later
/// ones may not. Options may come in another order, and some values are spelled otherwise: `+-1^`
/// for CGSuite's `+-(1^)`, and `{0|Tiny(1)}` for its `Tiny({1|0})`.
///
/// ```
/// use lastmove_partisan::{Budget, Expression, Value, ValueError};
///
/// let expression: Expression = "length(abc) + {1|1}".parse()?;
/// let value = expression.evaluate_with(&Budget::default(), |term| {
///     Ok::<_, ValueError>(Value::from(term.arguments().len() as i64))
/// })?;
/// assert_eq!(value.to_string(), "4*");
/// # Ok::<(), ValueError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Expression {
    pub(crate) text: Arc<str>,
    /// In postfix order, so that evaluating and dropping need no recursion.
    pub(crate) program: Vec<Instruction>,
    _held: Held,
}

/// A term `name(arguments)`, or a bare `name`, that the notation itself does not define.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PositionTerm {
    pub(super) name: String,
    pub(super) arguments: String,
    pub(super) offset: usize,
}

impl PositionTerm {
    /// The name, as it was written.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The text between the parentheses; empty if there are none.
    pub fn arguments(&self) -> &str {
        &self.arguments
    }

    /// The byte offset of the name in the expression.
    pub fn offset(&self) -> usize {
        self.offset
    }
}

#[derive(Clone, Debug)]
#[allow(missing_docs, reason = "only `internal` exports it")]
pub enum Instruction {
    Push(Value),
    Position(Box<PositionTerm>),
    Add,
    Subtract,
    Negate,
    Game { left: usize, right: usize },
    Switch { options: usize },
    UpPower(u64),
    UpPowerSum(u64),
    Apply(Function),
    Loopy(Loopy),
}

#[derive(Clone, Copy, Debug)]
#[allow(missing_docs, reason = "only `internal` exports it")]
pub enum Function {
    Tiny,
    Miny,
    Cool,
    Heat,
    Freeze,
    Reduced,
    AtomicWeight,
}

impl Function {
    pub(super) fn named(name: &str) -> Option<Self> {
        let names = [
            ("tiny", Self::Tiny),
            ("miny", Self::Miny),
            ("cool", Self::Cool),
            ("heat", Self::Heat),
            ("freeze", Self::Freeze),
            ("reduced", Self::Reduced),
            ("atomic_weight", Self::AtomicWeight),
        ];
        names
            .into_iter()
            .find(|(known, _)| known.eq_ignore_ascii_case(name))
            .map(|(_, function)| function)
    }

    pub(super) fn arity(self) -> usize {
        if matches!(self, Self::Cool | Self::Heat) { 2 } else { 1 }
    }

    fn apply(self, engine: &mut Engine<'_>, arguments: &[Value]) -> Result<Value, ValueError> {
        let g = &arguments[0];
        Ok(match self {
            Self::Tiny => engine.tiny(g)?,
            Self::Miny => engine.tiny(g).and_then(|tiny| engine.negate(&tiny))?,
            Self::Cool => {
                let tax = arguments[1]
                    .as_number()
                    .ok_or_else(|| ValueError::domain("the tax in `cool` must be a number"))?;
                engine.cool(g, &tax)?
            }
            Self::Heat => engine.heat(g, &arguments[1])?,
            Self::Freeze => engine.freeze(g)?,
            Self::Reduced => engine.reduced(g)?,
            Self::AtomicWeight => engine.atomic_weight(g)?,
        })
    }
}

impl Expression {
    /// Reads `text` within a budget. `text.parse()` has none, and takes some 25 times the text's memory.
    ///
    /// # Errors
    /// If the text is not an expression, or the budget runs out.
    pub fn parse_within(text: &str, budget: &Budget) -> Result<Self, ValueError> {
        Self::parse_in(Dialect::Short, text, budget)
    }

    pub(crate) fn parse_in(
        dialect: Dialect,
        text: &str,
        budget: &Budget,
    ) -> Result<Self, ValueError> {
        let meter = &mut Meter::new(budget);
        meter.allocate(text.len() as u64)?;
        let program = parse(text, dialect, meter)?;
        meter.release(&program);
        let _held = Held::new(size_of_val(&program[..]));
        Ok(Self { program, text: text.into(), _held })
    }

    /// The terms that name positions, from left to right.
    pub fn positions(&self) -> impl Iterator<Item = &PositionTerm> {
        self.program.iter().filter_map(|instruction| match instruction {
            Instruction::Position(term) => Some(&**term),
            _ => None,
        })
    }

    /// The position, if the whole expression is one.
    pub fn as_position(&self) -> Option<&PositionTerm> {
        self.positions().next().filter(|_| self.program.len() == 1)
    }

    /// The position, if the whole expression is minus one.
    pub fn as_negated_position(&self) -> Option<&PositionTerm> {
        self.positions().next().filter(|_| matches!(self.program[..], [_, Instruction::Negate]))
    }

    /// The terms of the outermost sum, from left to right, with parentheses opened. One that is
    /// subtracted comes negated, so they add up to the expression.
    pub fn summands(&self) -> Vec<Self> {
        // For each instruction, where the subexpression that it ends begins.
        let mut starts: Vec<usize> = Vec::new();
        for (index, instruction) in self.program.iter().enumerate() {
            starts.push((0..instruction.operand_count()).fold(index, |start, _| starts[start - 1]));
        }
        let mut summands = Vec::new();
        let mut pending = vec![(self.program.len() - 1, false)];
        while let Some((last, is_negated)) = pending.pop() {
            match self.program[last] {
                Instruction::Negate => pending.push((last - 1, !is_negated)),
                ref operator @ (Instruction::Add | Instruction::Subtract) => {
                    pending
                        .push((last - 1, is_negated != matches!(operator, Instruction::Subtract)));
                    pending.push((starts[last - 1] - 1, is_negated));
                }
                _ => {
                    let mut program = self.program[starts[last]..=last].to_vec();
                    program.extend(is_negated.then_some(Instruction::Negate));
                    summands.push(Self { text: self.text.clone(), program, _held: Held::NOTHING });
                }
            }
        }
        summands
    }

    /// The value of an expression that names no position.
    ///
    /// # Errors
    /// If it names a position, an operation is outside its domain, or the budget runs out.
    pub fn evaluate(&self, budget: &Budget) -> Result<Value, ValueError> {
        self.evaluate_with(budget, |term| Err(self.not_a_value(term)))
    }

    fn not_a_value(&self, term: &PositionTerm) -> ValueError {
        ParseError::new(&self.text, term.offset, format!("`{}` is not a value", term.name)).into()
    }

    /// The game as it is written, of an expression that names no position.
    ///
    /// # Errors
    /// As for [`evaluate`](Self::evaluate).
    pub fn tree(&self, budget: &Budget) -> Result<GameTree, ValueError> {
        let mut engine = Engine::new(budget);
        let mut stack = Vec::<GameTree>::new();
        for instruction in &self.program {
            if let Instruction::Position(term) = instruction {
                return Err(self.not_a_value(term));
            }
            let mut operands = stack.split_off(stack.len() - instruction.operand_count());
            let value = instruction.run(
                &mut engine,
                &operands.iter().map(|tree| tree.value().clone()).collect::<Vec<_>>(),
            )?;
            stack.push(match *instruction {
                Instruction::Game { left, .. } => {
                    engine.meter.allocate(((operands.len() + 4) * size_of::<GameTree>()) as u64)?;
                    let right = operands.split_off(left);
                    GameTree::written(value, [operands, right])
                }
                _ => value.into(),
            });
        }
        Ok(stack.pop().expect("a parsed expression leaves one value"))
    }

    /// The value of the expression, with `value_of` called on each position from left to right.
    ///
    /// # Errors
    /// The first error of `value_of`, an operation outside its domain, or a spent budget.
    pub fn evaluate_with<E: From<ValueError>>(
        &self,
        budget: &Budget,
        mut value_of: impl FnMut(&PositionTerm) -> Result<Value, E>,
    ) -> Result<Value, E> {
        let mut engine = Engine::new(budget);
        let mut stack = Vec::new();
        for instruction in &self.program {
            let first = stack.len() - instruction.operand_count();
            let result = match instruction {
                Instruction::Position(term) => value_of(term)?,
                other => other.run(&mut engine, &stack[first..])?,
            };
            stack.truncate(first);
            engine.meter.push(&mut stack, result).map_err(ValueError::from)?;
        }
        Ok(stack.pop().expect("a parsed expression leaves one value"))
    }
}

impl Instruction {
    /// How many results of earlier instructions it takes.
    pub fn operand_count(&self) -> usize {
        match *self {
            Self::Push(_) | Self::Position(_) | Self::UpPower(_) | Self::UpPowerSum(_) => 0,
            Self::Negate => 1,
            Self::Add | Self::Subtract => 2,
            Self::Game { left, right } => left + right,
            Self::Switch { options } => options,
            Self::Apply(function) => function.arity(),
            Self::Loopy(loopy) => loopy.operand_count(),
        }
    }

    pub(crate) fn run(
        &self,
        engine: &mut Engine<'_>,
        operands: &[Value],
    ) -> Result<Value, ValueError> {
        engine.meter.step()?;
        Ok(match *self {
            Self::Push(ref value) => value.clone(),
            Self::Position(_) => unreachable!("the caller evaluates positions"),
            Self::Loopy(_) => unreachable!("only the loopy dialect has these"),
            Self::Add => engine.add(&operands[0], &operands[1])?,
            Self::Subtract => engine.subtract(&operands[0], &operands[1])?,
            Self::Negate => engine.negate(&operands[0])?,
            Self::Game { left, .. } => engine.value_of(&operands[..left], &operands[left..])?,
            Self::Switch { .. } => {
                let negatives = operands
                    .iter()
                    .map(|option| engine.negate(option))
                    .collect::<Metered<Vec<_>>>()?;
                engine.value_of(operands, &negatives)?
            }
            Self::UpPower(power) => engine.up_power(power)?,
            Self::UpPowerSum(power) => engine.up_power_sum(power)?,
            Self::Apply(function) => function.apply(engine, operands)?,
        })
    }
}

impl FromStr for Expression {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Self::parse_within(text, &Budget::unlimited()).map_err(|error| match error {
            ValueError::Parse(error) => error,
            // Only the system's own limits are left.
            other => ParseError::new(text, 0, other.to_string()),
        })
    }
}

/// Reads and evaluates an [`Expression`] within the default budget.
impl FromStr for Value {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Self, ValueError> {
        let budget = Budget::default();
        let mut meter = Meter::new(&budget);
        let lent = meter.lend();
        Expression::parse_within(text, &lent)?.evaluate(&lent)
    }
}
