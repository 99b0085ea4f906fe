//! The tree of an expression.
//!
//! Sums and negatives follow the definitions, and simplify nothing:
//!
//! ```text
//! G + H = { G^L + H, G + H^L | G^R + H, G + H^R }
//!    -G = { -G^R | -G^L }
//! ```
//!
//! A result that has just the options of its canonical form is held as that, so `1 + 1` prints as `2`.

use lastmove_core::{
    Budget, Player,
    internal::Table,
    solver::{BudgetResult, MemoTable, Meter, deepen},
};

use super::{GameTree, TreeKey, Written};
use crate::{
    Expression, PositionTerm, Value, ValueError,
    form::engine::Engine,
    notation::expression::{Function, Instruction},
};

impl Expression {
    /// The game as it is written, of an expression that names no position. See [`GameTree`].
    ///
    /// # Errors
    /// As for [`evaluate`](Self::evaluate).
    pub fn tree(&self, budget: &Budget) -> Result<GameTree, ValueError> {
        self.tree_with(budget, |term| Err(self.not_a_value(term)))
    }

    /// [`tree`](Self::tree), with each position replaced by what `tree_of` gives for it.
    ///
    /// # Errors
    /// The first error of `tree_of`, or as for [`evaluate`](Self::evaluate).
    pub fn tree_with<E: From<ValueError>>(
        &self,
        budget: &Budget,
        mut tree_of: impl FnMut(&PositionTerm) -> Result<GameTree, E>,
    ) -> Result<GameTree, E> {
        let meter = &mut Meter::new(budget);
        let lent = meter.lend();
        let mut builder = Builder::new(&lent);
        self.fold(meter, |instruction, operands| match instruction {
            Instruction::Position(term) => {
                Ok(builder.copy(&tree_of(term)?, Sign::Plus).map_err(ValueError::from)?)
            }
            other => Ok(builder.as_written(other, operands)?),
        })
    }

    /// A tree with the same value, in which only braces keep their options. Any other part is in canonical
    /// form, which can be far smaller, and which only normal play cannot tell from what was written.
    pub(crate) fn outline(&self, budget: &Budget) -> Result<GameTree, ValueError> {
        let meter = &mut Meter::new(budget);
        let lent = meter.lend();
        let mut builder = Builder::new(&lent);
        self.fold(meter, |instruction, operands| match instruction {
            Instruction::Position(term) => Err(self.not_a_value(term)),
            Instruction::Game { .. } => builder.as_written(instruction, operands),
            other => builder.value(other, operands).map(GameTree::from),
        })
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Sign {
    Plus,
    Minus,
}

struct Builder<'a> {
    engine: Engine<'a>,
    sums: MemoTable<[TreeKey; 2], GameTree>,
    copies: MemoTable<(TreeKey, Sign), GameTree>,
}

impl<'a> Builder<'a> {
    fn new(budget: &'a Budget) -> Self {
        Self {
            engine: Engine::new(budget),
            sums: MemoTable::default(),
            copies: MemoTable::default(),
        }
    }

    fn value(
        &mut self,
        instruction: &Instruction,
        operands: &[GameTree],
    ) -> Result<Value, ValueError> {
        instruction.run(&mut self.engine, &values(operands))
    }

    fn as_written(
        &mut self,
        instruction: &Instruction,
        operands: &[GameTree],
    ) -> Result<GameTree, ValueError> {
        Ok(match (instruction, operands) {
            (&Instruction::Game { left, .. }, _) => {
                let value = self.value(instruction, operands)?;
                self.written(value, [operands[..left].to_vec(), operands[left..].to_vec()])?
            }
            (Instruction::Add, [g, h]) => self.sum(g, h)?,
            (Instruction::Beside, [g, h]) if h.as_canonical().is_none() => self.sum(g, h)?,
            (Instruction::Subtract, [g, h]) => {
                self.copy(h, Sign::Minus).and_then(|negative| self.sum(g, &negative))?
            }
            (Instruction::Negate, [g]) => self.copy(g, Sign::Minus)?,
            (Instruction::Switch { .. }, _) => {
                let negatives = operands.iter().map(|option| self.copy(option, Sign::Minus));
                let negatives = negatives.collect::<BudgetResult<_>>()?;
                self.game([operands.to_vec(), negatives])?
            }
            (Instruction::Apply(Function::Tiny), [g]) => self.tiny(g)?,
            (Instruction::Apply(Function::Miny), [g]) => {
                self.tiny(g).and_then(|tiny| self.copy(&tiny, Sign::Minus))?
            }
            // The rest are names of values, and functions whose results are values.
            _ => self.value(instruction, operands)?.into(),
        })
    }

    fn tiny(&mut self, g: &GameTree) -> BudgetResult<GameTree> {
        let negative = self.copy(g, Sign::Minus)?;
        let threat = self.game([vec![Value::ZERO.into()], vec![negative]])?;
        self.game([vec![Value::ZERO.into()], vec![threat]])
    }

    fn sum(&mut self, g: &GameTree, h: &GameTree) -> BudgetResult<GameTree> {
        for (term, other) in [(g, h), (h, g)] {
            if term.as_canonical() == Some(&Value::ZERO) {
                return Ok(other.clone());
            }
        }
        let key = [g, h].map(|term| TreeKey(term.clone()));
        if let Some(sum) = self.sums.get(&key) {
            return Ok(sum.clone());
        }
        let moves = |player| {
            let in_g = g.options(player).map(|option| [option, h.clone()]);
            in_g.chain(h.options(player).map(|option| [g.clone(), option]))
        };
        let sum = self.built(moves, |builder, [g, h]| builder.sum(&g, &h))?;
        self.sums.insert(key, sum.clone(), &mut self.engine.meter)?;
        Ok(sum)
    }

    fn copy(&mut self, tree: &GameTree, sign: Sign) -> BudgetResult<GameTree> {
        match (tree.as_canonical(), sign) {
            (Some(_), Sign::Plus) => return Ok(tree.clone()),
            (Some(value), Sign::Minus) => return self.engine.negate(value).map(GameTree::from),
            (None, _) => {}
        }
        let key = (TreeKey(tree.clone()), sign);
        if let Some(copy) = self.copies.get(&key) {
            return Ok(copy.clone());
        }
        let moves = |player: Player| {
            tree.options(if sign == Sign::Plus { player } else { player.opponent() })
        };
        let copy = self.built(moves, |builder, option| builder.copy(&option, sign))?;
        self.copies.insert(key, copy.clone(), &mut self.engine.meter)?;
        Ok(copy)
    }

    /// The game whose options are what `work` makes of those that `moves` lists, each once.
    fn built<T, I: Iterator<Item = T>>(
        &mut self,
        moves: impl Fn(Player) -> I,
        mut work: impl FnMut(&mut Self, T) -> BudgetResult<GameTree>,
    ) -> BudgetResult<GameTree> {
        let mut options = [Vec::new(), Vec::new()];
        for (player, side) in Player::BOTH.into_iter().zip(&mut options) {
            for choice in moves(player) {
                self.engine.meter.step()?;
                let option = deepen(|| work(self, choice))?;
                self.engine.meter.push(side, option)?;
            }
        }
        for side in &mut options {
            self.engine.meter.release(side);
            let mut seen = Table::new();
            side.retain(|option| seen.insert(TreeKey(option.clone()), ()).is_none());
        }
        self.game(options)
    }

    fn game(&mut self, options: [Vec<GameTree>; 2]) -> BudgetResult<GameTree> {
        let value = self.engine.value_of(&values(&options[0]), &values(&options[1]))?;
        for (player, side) in Player::BOTH.into_iter().zip(&options) {
            let given: Table<_, ()> = side.iter().map(|tree| (tree.as_canonical(), ())).collect();
            let canonical = self.engine.options_of(&value, player)?;
            if canonical.len() != given.len()
                || !canonical.iter().all(|option| given.contains_key(&Some(option)))
            {
                drop(given);
                return self.written(value, options);
            }
        }
        Ok(value.into())
    }

    fn written(&mut self, value: Value, options: [Vec<GameTree>; 2]) -> BudgetResult<GameTree> {
        self.engine.meter.allocate(Written::bytes(&options) as u64)?;
        Ok(GameTree::written(value, options))
    }
}

fn values(trees: &[GameTree]) -> Vec<Value> {
    trees.iter().map(|tree| tree.value.clone()).collect()
}
