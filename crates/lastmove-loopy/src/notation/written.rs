//! The graph of an expression as it is written.
//!
//! Instructions are read from the last, which is the outermost. Braces become vertices with the
//! same moves, and a name is the vertex of its definition. Any other subexpression is evaluated, and its canonical stopper is put in its place.

use std::sync::Arc;

use lastmove_core::{
    internal::Table,
    solver::{BudgetResult, deepen},
};
use lastmove_partisan::{
    Expression, Value, ValueError,
    internal::{Instruction, Loopy, definitions, program},
};

use super::evaluate::{Evaluation, ValueOf};
use crate::{
    LoopyForm,
    engine::Engine,
    graph::{Graph, Vertex},
};

struct Writer<'w, 'a, E> {
    evaluation: Evaluation<'w, 'a>,
    value_of: &'w mut ValueOf<'w, E>,
    /// The instructions that are still to be read.
    rest: &'w [Instruction],
    vertices: Vec<Vertex>,
    labelled: Table<usize, usize>,
    /// The vertex of each definition that has been met.
    named: Table<usize, usize>,
}

pub(super) fn written_form<E: From<ValueError>>(
    engine: &mut Engine<'_>,
    expression: &Expression,
    value_of: &mut ValueOf<'_, E>,
) -> Result<LoopyForm, E> {
    let mut rest = program(expression);
    let mut is_negated = false;
    while let [inner @ .., Instruction::Negate] = rest {
        rest = inner;
        is_negated = !is_negated;
    }
    let value_of = &mut |term: &_| value_of(term);
    let mut writer = Writer {
        evaluation: Evaluation::new(engine, expression),
        value_of,
        rest,
        vertices: Vec::new(),
        labelled: Table::default(),
        named: Table::default(),
    };
    writer.vertex(None)?;
    let Writer { evaluation: Evaluation { engine, .. }, vertices, .. } = writer;
    let finish = || -> BudgetResult<Graph> {
        let mut graph = Graph::default();
        for vertex in vertices {
            graph.push(vertex, &mut engine.meter)?;
        }
        if is_negated { graph.negated(&engine.lent) } else { Ok(graph) }
    };
    Ok(LoopyForm::at(&Arc::new(finish().map_err(ValueError::from)?), 0))
}

/// Whether the form of `expression` has every move that was written, so that nothing is simplified away.
pub(super) fn is_exact(expression: &Expression) -> bool {
    let mut whole = program(expression);
    while let [inner @ .., Instruction::Negate] = whole {
        whole = inner;
    }
    let is_exact_after = |before: &Instruction, instruction: &Instruction| match instruction {
        Instruction::Negate | Instruction::Beside => is_symbol(before),
        Instruction::Switch { options } => {
            *options == 1
                && match before {
                    Instruction::Push(value) => value.is_number() && *value >= Value::ZERO,
                    other => matches!(other, Instruction::Loopy(Loopy::On)),
                }
        }
        Instruction::Add | Instruction::Subtract | Instruction::Apply(_) => false,
        other => !matches!(other, Instruction::Loopy(Loopy::Sides { .. } | Loopy::Apply(_))),
    };
    let mut programs = definitions(expression).iter().map(Vec::as_slice).chain([whole]);
    expression.positions().next().is_none()
        && programs.all(|program| program.windows(2).all(|pair| is_exact_after(&pair[0], &pair[1])))
}

/// Whether the instruction ends the name of a value, such as `-2over`, provided that its operands do.
fn is_symbol(instruction: &Instruction) -> bool {
    matches!(
        instruction,
        Instruction::Push(_)
            | Instruction::UpPower(_)
            | Instruction::UpPowerSum(_)
            | Instruction::Negate
            | Instruction::Beside
            | Instruction::Loopy(Loopy::On | Loopy::Over | Loopy::Upon | Loopy::UpPowerOn)
    )
}

impl<'w, E: From<ValueError>> Writer<'w, '_, E> {
    /// Reads the last subexpression, which is an option of `parent` if there is one.
    fn vertex(&mut self, parent: Option<usize>) -> Result<usize, E> {
        self.evaluation.engine.meter.step().map_err(ValueError::from)?;
        let (last, earlier) = self.rest.split_last().expect("every operand has its instructions");
        let whole = std::mem::replace(&mut self.rest, earlier);
        let new = self.vertices.len();
        match (last, parent) {
            (Instruction::Loopy(Loopy::Pass { .. }), Some(parent)) => Ok(parent),
            (Instruction::Loopy(Loopy::Reference { label, .. }), _) => Ok(self.labelled[label]),
            (Instruction::Loopy(Loopy::Label { label }), _) => {
                self.labelled.insert(*label, new);
                self.vertex(parent)
            }
            (&Instruction::Name { index, .. }, _) => self.definition(index),
            (Instruction::Loopy(Loopy::Dud), _) => {
                self.push(Vertex::Options([vec![new], vec![new]])).map(|()| new)
            }
            (&Instruction::Game { left, right }, _) => {
                self.push(Vertex::Short(Value::ZERO))?;
                let mut options = (0..left + right)
                    .map(|_| deepen(|| self.vertex(Some(new))))
                    .collect::<Result<Vec<_>, _>>()?;
                options.reverse();
                let right = options.split_off(left);
                self.vertices[new] = Vertex::Options([options, right]);
                Ok(new)
            }
            _ => self.canonical_stopper(whole).map(|()| new),
        }
    }

    fn definition(&mut self, index: usize) -> Result<usize, E> {
        if let Some(&vertex) = self.named.get(&index) {
            return Ok(vertex);
        }
        // Braces take the next vertex before their options are read, and those may lead back to it.
        self.named.insert(index, self.vertices.len());
        let program = &definitions(self.evaluation.expression)[index];
        let rest = std::mem::replace(&mut self.rest, program);
        let vertex = deepen(|| self.vertex(None))?;
        self.rest = rest;
        self.named.insert(index, vertex);
        Ok(vertex)
    }

    fn push(&mut self, vertex: Vertex) -> Result<(), E> {
        Ok(self
            .evaluation
            .engine
            .meter
            .push(&mut self.vertices, vertex)
            .map_err(ValueError::from)?)
    }

    /// Adds the value of the subexpression that ends `program`.
    fn canonical_stopper(&mut self, program: &'w [Instruction]) -> Result<(), E> {
        let mut start = program.len();
        let mut missing = 1;
        while missing > 0 {
            start -= 1;
            missing = missing + program[start].operand_count() - 1;
        }
        self.rest = &program[..start];
        let value = self.evaluation.value(&program[start..], self.value_of)?;
        let stopper = value.as_stopper().ok_or_else(|| {
            ValueError::Domain("a value with two different sides does not say what its moves are; write the game with braces and labels".into())
        })?;
        let engine = &mut *self.evaluation.engine;
        let graph =
            engine.graph(stopper).and_then(|graph| graph.in_standard_order(&mut engine.meter));
        let first = self.vertices.len();
        graph
            .map_err(ValueError::from)?
            .vertices()
            .iter()
            .try_for_each(|vertex| self.push(vertex.redirected(|to| first + to)))
    }
}
