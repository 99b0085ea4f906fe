//! Quantified Boolean formulas, and their reductions to games.

use petgraph::graph::DiGraph;

use crate::{Network, SetupError};

const MOST_VARIABLES: u32 = 1 << 20;

/// The formula ∃x₁ ∀x₂ ∃x₃ … F, where F is a conjunction of clauses.
///
/// ```
/// use lastmove_core::{Budget, Verdict};
/// use lastmove_games::{Geography, QuantifiedFormula};
///
/// // For all x2 there is an x3 that differs from it.
/// let formula = QuantifiedFormula::new([[2, 3], [-2, -3]])?;
/// let solution = Geography::vertex(&formula.to_geography()).solve(0, &Budget::default())?;
/// assert_eq!(solution.verdict(), Verdict::Win);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct QuantifiedFormula {
    /// Always odd, so that the last quantifier is ∃.
    variables: u32,
    clauses: Vec<Vec<i32>>,
}

impl QuantifiedFormula {
    /// The formula with these clauses. As in DIMACS files, `3` stands for x₃ and `-3` for its
    /// negation. Odd variables are existential, and even ones universal.
    ///
    /// # Errors
    /// If a literal is zero, or names a variable above 2^20.
    pub fn new(
        clauses: impl IntoIterator<Item = impl IntoIterator<Item = i32>>,
    ) -> Result<Self, SetupError> {
        let clauses: Vec<Vec<i32>> = clauses.into_iter().map(Vec::from_iter).collect();
        let mut variables = 1;
        for (clause, number) in clauses.iter().zip(1usize..) {
            for literal in clause {
                if !(1..=MOST_VARIABLES).contains(&literal.unsigned_abs()) {
                    let cause = format!(
                        "clause {number} has the literal {literal}, but variables are 1 to {MOST_VARIABLES}"
                    );
                    return Err(SetupError::new(cause));
                }
                variables = variables.max(literal.unsigned_abs() | 1);
            }
        }
        Ok(Self { variables, clauses })
    }

    pub(crate) fn clauses(&self) -> &[Vec<i32>] {
        &self.clauses
    }

    /// A graph on which the first player wins vertex geography from vertex 0 exactly when the
    /// formula is true (Lichtenstein and Sipser, 1980).
    ///
    /// The players walk through a diamond for each variable, using up the literal that they make
    /// true. The second player then picks a clause, and the first a literal of it.
    pub fn to_geography(&self) -> DiGraph<(), ()> {
        // A diamond's vertices are its top, the variable, its negation and its bottom.
        let literal_vertex =
            |literal: i32| 4 * (literal.unsigned_abs() - 1) + if literal > 0 { 1 } else { 2 };
        let diamond = [(0, 1), (0, 2), (1, 3), (2, 3), (3, 4)];
        let diamonds = (0..self.variables)
            .flat_map(|index| diamond.map(|(from, to)| (4 * index + from, 4 * index + to)));
        let mut graph = DiGraph::from_edges(diamonds);
        let hub = (4 * self.variables).into();
        for literals in &self.clauses {
            let clause = graph.add_node(());
            graph.add_edge(hub, clause, ());
            for &literal in literals {
                let choice = graph.add_node(());
                graph.extend_with_edges([
                    (clause, choice),
                    (choice, literal_vertex(literal).into()),
                ]);
            }
        }
        graph
    }

    /// A graph on which the first player wins [`NodeKayles`](crate::NodeKayles) exactly when the
    /// formula is true (Schaefer, 1978).
    ///
    /// Each variable has a clique of its two literals and of guards, which punish a move out of
    /// turn. Choosing a literal deletes the clauses that it satisfies, and the second player has a
    /// last move if a clause survives.
    ///
    /// # Errors
    /// If the graph would be too large for a [`Network`], as it is above 87 variables.
    pub fn to_node_kayles(&self) -> Result<Network, SetupError> {
        #[derive(Clone, Copy)]
        enum Vertex<'a> {
            Literal(i32),
            /// It leaves only the layer named.
            Guard(u32),
            Clause(&'a [i32]),
        }

        let last = self.variables;
        let tautology = [last as i32, -(last as i32)];
        let variables = (1..=last).flat_map(|layer| {
            let literals = [layer as i32, -(layer as i32)].map(Vertex::Literal);
            let guards = (layer + 1..=last + 1).map(Vertex::Guard);
            literals.into_iter().chain(guards).map(move |vertex| (layer, vertex))
        });
        let clauses = self.clauses.iter().map(|clause| &clause[..]).chain([&tautology[..]]);
        let all = variables.chain(clauses.map(|clause| (last + 1, Vertex::Clause(clause))));
        Network::from_relation(all, |&(layer, vertex), &(later_layer, later)| {
            match (vertex, later) {
                _ if layer == later_layer => true,
                (Vertex::Literal(literal), Vertex::Clause(clause)) => clause.contains(&literal),
                (Vertex::Guard(spared), _) => later_layer != spared,
                _ => false,
            }
        })
    }
}
