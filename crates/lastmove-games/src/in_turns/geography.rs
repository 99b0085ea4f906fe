//! Generalised geography.

mod diagram;
mod marks;

use std::sync::Arc;

use lastmove_boards::internal::{ListedEdge, distinct_edges};
use lastmove_core::{Budget, BudgetError, Game, Numbering, internal::letters};
use lastmove_repeat::{Limit, RepeatRule, RepeatSolution, RepeatSolver};
use petgraph::visit::{
    GraphProp, IntoEdgeReferences, IntoNeighbors, IntoNodeIdentifiers, NodeIndexable,
};

pub use self::marks::Marks;

/// Geography: slide a token along an edge, never using a vertex twice, or never an edge twice.
///
/// It is directed or undirected as its petgraph graph is. Vertices are named by petgraph's indices;
/// one that the graph lacks has no moves. A move is named by the vertex that it goes to, and in edge geography
/// by `3`, `3/b`, `3/c` and so on where parallel edges go there.
///
/// ```
/// use lastmove_core::{Budget, Verdict};
/// use lastmove_games::{Geography, petgraph::graph::UnGraph};
///
/// let triangle = UnGraph::<(), ()>::from_edges([(0, 1), (1, 2), (2, 0)]);
/// assert_eq!(Geography::vertex(&triangle).solve(0, &Budget::default())?.verdict(), Verdict::Loss);
///
/// let game = Geography::edge(&triangle);
/// let solution = game.solve(0, &Budget::default())?;
/// assert_eq!(solution.verdict(), Verdict::Win);
/// assert!(solution.best_move().and_then(|&token| game.play(&game.start(0), token)).is_some());
/// # Ok::<(), lastmove_core::BudgetError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Geography {
    slides: Slides,
    uses: Uses,
    /// The number and the ends of each edge.
    edges: Arc<[(usize, [usize; 2])]>,
    is_directed: bool,
}

/// What a move uses up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Uses {
    Vertices,
    Edges,
}

/// A move of [`Geography`]: where the token lands, and by which edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Token {
    vertex: usize,
    edge: Option<usize>,
}

impl Token {
    /// The index of the vertex.
    pub fn vertex(self) -> usize {
        self.vertex
    }

    /// In edge geography, the edge that it came by, numbered as the graph lists its edges. An
    /// undirected `Csr` lists an edge twice, and the first number stands for both.
    pub fn edge(self) -> Option<usize> {
        self.edge
    }
}

/// The moves from each vertex, before anything is used up.
#[derive(Clone, Debug)]
struct Slides(Arc<[Vec<Token>]>);

impl Slides {
    fn from(&self, vertex: usize) -> &[Token] {
        self.0.get(vertex).map_or(&[], Vec::as_slice)
    }

    fn name(&self, vertex: usize, to: Token, numbering: &Numbering) -> Option<String> {
        let mut parallel = self.from(vertex).iter().filter(|other| other.vertex == to.vertex);
        Some(match parallel.position(|&other| other == to)? {
            0 => numbering.name(to.vertex),
            later => format!("{}/{}", numbering.name(to.vertex), letters(later)),
        })
    }
}

impl Game for Slides {
    type Position = Token;

    fn children(&self, token: &Token) -> impl Iterator<Item = Token> {
        self.from(token.vertex).iter().copied()
    }
}

impl Geography {
    /// Vertex geography: the token may not return to a vertex, the start included.
    pub fn vertex<G>(graph: G) -> Self
    where
        G: IntoNodeIdentifiers + IntoNeighbors + IntoEdgeReferences + NodeIndexable + GraphProp,
    {
        Self::new(graph, Uses::Vertices)
    }

    /// Edge geography: an edge that has been used, in either direction, is gone.
    pub fn edge<G>(graph: G) -> Self
    where
        G: IntoNodeIdentifiers + IntoNeighbors + IntoEdgeReferences + NodeIndexable + GraphProp,
    {
        Self::new(graph, Uses::Edges)
    }

    fn new<G>(graph: G, uses: Uses) -> Self
    where
        G: IntoNodeIdentifiers + IntoNeighbors + IntoEdgeReferences + NodeIndexable + GraphProp,
    {
        let remembered = |number| (uses == Uses::Edges).then_some(number);
        let mut edges = Vec::new();
        let mut slides = vec![Vec::new(); graph.node_bound()];
        for ListedEdge { number, ends: [from, to], .. } in distinct_edges(graph) {
            edges.push((number, [from, to]));
            // A `MatrixGraph` can hold an edge to a vertex that was never added.
            slides.resize(slides.len().max(from.max(to) + 1), Vec::new());
            slides[from].push(Token { vertex: to, edge: remembered(number) });
            if !graph.is_directed() && from != to {
                slides[to].push(Token { vertex: from, edge: remembered(number) });
            }
        }
        Self {
            slides: Slides(slides.into()),
            uses,
            edges: edges.into(),
            is_directed: graph.is_directed(),
        }
    }

    /// Who wins from the [`start`](Self::start) at `vertex`. Undirected vertex geography takes
    /// polynomial time, by matching; the other three are PSPACE-complete.
    ///
    /// # Errors
    /// If the budget runs out.
    pub fn solve(
        &self,
        vertex: usize,
        budget: &Budget,
    ) -> Result<RepeatSolution<Token>, BudgetError> {
        // A vertex or an edge may be used once, which is a repeat rule on the bare slides.
        let rule = RepeatRule::refusal(Limit::TWO).with_key(|&token: &Token| match token.edge {
            Some(_) => Token { vertex: 0, ..token },
            None => token,
        });
        RepeatSolver::new(&self.slides, rule)
            .with_budget(budget.clone())
            .solve(&Token { vertex, edge: None })
    }
}
