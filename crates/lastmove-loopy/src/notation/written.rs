//! The graph of an expression as it is written.
//!
//! Instructions are read from the last, which is the outermost. Braces become vertices with the
//! same moves. Any other subexpression is evaluated, and its canonical stopper is put in its place.

use std::sync::Arc;

use lastmove_core::internal::{Table, deepen};
use lastmove_partisan::{
    Expression, Value, ValueError,
    internal::{Instruction, Loopy, domain_error, program},
};

use super::evaluate::{ValueOf, evaluate};
use crate::{
    LoopyForm, Metered,
    engine::Engine,
    graph::{Graph, Vertex},
};

struct Writer<'w, 'a, E> {
    engine: &'w mut Engine<'a>,
    expression: &'w Expression,
    value_of: &'w mut ValueOf<'w, E>,
    /// The instructions that are still to be read.
    rest: &'w [Instruction],
    vertices: Vec<Vertex>,
    labelled: Table<usize, usize>,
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
        engine,
        expression,
        value_of,
        rest,
        vertices: Vec::new(),
        labelled: Table::default(),
    };
    writer.vertex(None)?;
    let Writer { engine, vertices, .. } = writer;
    let finish = || -> Metered<Graph> {
        let mut graph = Graph::default();
        for vertex in vertices {
            graph.push(vertex, &mut engine.meter)?;
        }
        if is_negated { graph.negated(&engine.lent) } else { Ok(graph) }
    };
    Ok(LoopyForm::at(&Arc::new(finish().map_err(ValueError::from)?), 0))
}

impl<'w, E: From<ValueError>> Writer<'w, '_, E> {
    /// Reads the last subexpression, which is an option of `parent` if there is one.
    fn vertex(&mut self, parent: Option<usize>) -> Result<usize, E> {
        self.engine.meter.step().map_err(ValueError::from)?;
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

    fn push(&mut self, vertex: Vertex) -> Result<(), E> {
        Ok(self.engine.meter.push(&mut self.vertices, vertex).map_err(ValueError::from)?)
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
        let value = evaluate(self.engine, self.expression, &program[start..], self.value_of)?;
        let stopper = value.as_stopper().ok_or_else(|| {
            domain_error("a value with two different sides does not say what its moves are; write the game with braces and labels")
        })?;
        let graph = self
            .engine
            .graph(stopper)
            .and_then(|graph| graph.in_standard_order(&mut self.engine.meter));
        let first = self.vertices.len();
        graph
            .map_err(ValueError::from)?
            .vertices()
            .iter()
            .try_for_each(|vertex| self.push(vertex.redirected(|to| first + to)))
    }
}
