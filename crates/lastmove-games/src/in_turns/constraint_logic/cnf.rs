//! The reduction from satisfiability to the bounded one-player game.

use std::collections::BTreeMap;

use petgraph::graph::{DiGraph, EdgeIndex, NodeIndex};

use super::{
    ConstraintLogic, Gate,
    Weight::{self, Blue, Red},
};
use crate::{QuantifiedFormula, SetupError};

/// An output that is not yet joined to anything.
type Signal = (NodeIndex, Weight);

#[derive(Default)]
struct Circuit(DiGraph<Gate, Weight>);

impl Circuit {
    /// A gate whose inputs have the weight `input`, as a signal of the weight `output`.
    fn gate(&mut self, gate: Gate, inputs: &[Signal], input: Weight, output: Weight) -> Signal {
        let vertex = self.0.add_node(gate);
        inputs.iter().for_each(|&signal| _ = self.join(signal, vertex, input));
        (vertex, output)
    }

    /// Every edge starts inactive, pointing back at its source.
    fn join(&mut self, signal: Signal, into: NodeIndex, weight: Weight) -> EdgeIndex {
        let (source, _) = if signal.1 == weight {
            signal
        } else {
            self.gate(Gate::Needs(1), &[signal], signal.1, weight)
        };
        self.0.add_edge(into, source, weight)
    }

    fn end(&mut self, signal: Signal) -> EdgeIndex {
        let end = self.0.add_node(Gate::Free);
        self.join(signal, end, signal.1)
    }
}

impl ConstraintLogic {
    /// A bounded one-player game that can be won exactly when the clauses can all be satisfied. As in
    /// DIMACS files, `3` stands for x₃ and `-3` for its negation.
    ///
    /// A choice gate sets each variable, fanouts copy it, an OR tree tests each clause, and an AND tree
    /// gathers them into the target.
    ///
    /// # Errors
    /// If a literal is zero, or names a variable above 2^20.
    pub fn from_cnf(
        clauses: impl IntoIterator<Item = impl IntoIterator<Item = i32>>,
    ) -> Result<Self, SetupError> {
        let formula = QuantifiedFormula::new(clauses)?;
        let mut circuit = Circuit::default();
        // The spare output that carries each literal.
        let mut literals: BTreeMap<i32, Signal> = BTreeMap::new();
        let mut all = circuit.gate(Gate::Free, &[], Red, Red);
        for clause in formula.clauses() {
            let mut any = circuit.gate(Gate::Needs(1), &[], Blue, Blue);
            for &literal in clause {
                if !literals.contains_key(&literal) {
                    let source = circuit.gate(Gate::Free, &[], Red, Red);
                    let choice = circuit.gate(Gate::Choice, &[source], Red, Red);
                    literals.extend([(literal, choice), (-literal, choice)]);
                }
                let copies = circuit.gate(Gate::Fanout, &[literals[&literal]], Blue, Red);
                literals.insert(literal, copies);
                any = circuit.gate(Gate::Or, &[any, copies], Blue, Blue);
            }
            all = circuit.gate(Gate::And, &[all, any], Red, Blue);
        }
        literals.into_values().for_each(|spare| _ = circuit.end(spare));
        let target = circuit.end(all);
        Ok(Self::one_player(&circuit.0, target)?.bounded())
    }
}
