//! A petgraph graph as a game.

use std::hash::Hash;

use lastmove_core::{Budget, BudgetError, Game};
use petgraph::visit::{IntoNeighbors, IntoNodeIdentifiers};

use crate::{Explorer, PositionGraph};

/// The [`Game`] of sliding a token along the edges of a petgraph graph. A position is a node.
///
/// An undirected edge can be followed both ways. Whoever cannot move loses.
///
/// Start only from a node of the graph. Asked about any other, petgraph's `Csr` and `adj::List`
/// panic, and its other types give no moves.
///
/// ```
/// use lastmove_graph::{Budget, OnGraph, Verdict, petgraph::graphmap::DiGraphMap};
///
/// let graph = DiGraphMap::<_, ()>::from_edges([("a", "b"), ("b", "a"), ("c", "d")]);
/// let labelling = OnGraph(&graph).explore_all(&Budget::default())?.into_labelling();
/// assert_eq!(labelling.verdict(&"a"), Some(Verdict::Draw));
/// assert_eq!(labelling.verdict(&"c"), Some(Verdict::Win));
/// # Ok::<(), lastmove_graph::BudgetError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct OnGraph<G>(pub G);

impl<G: IntoNeighbors<NodeId: Eq + Hash>> Game for OnGraph<G> {
    type Position = G::NodeId;

    fn children(&self, &node: &G::NodeId) -> impl Iterator<Item = G::NodeId> {
        self.0.neighbors(node)
    }
}

impl<G: IntoNeighbors<NodeId: Eq + Hash> + IntoNodeIdentifiers> OnGraph<G> {
    /// The position graph with every node as a start.
    ///
    /// # Errors
    /// If the budget runs out.
    pub fn explore_all(&self, budget: &Budget) -> Result<PositionGraph<G::NodeId>, BudgetError> {
        Explorer::new(self).with_budget(budget.clone()).explore(self.0.node_identifiers())
    }
}
