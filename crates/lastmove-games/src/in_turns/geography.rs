//! Generalised geography.

mod diagram;
pub(crate) mod marked;

use std::sync::Arc;

use lastmove_boards::internal::{ListedEdge, distinct_edges};
use lastmove_core::{
    Budget, BudgetError, Game, MisereNimber, NamedMove, Nimber, Numbering, Verdict,
    internal::letters,
};
use lastmove_repeat::{Limit, Play, RepeatRule, RepeatSolution, RepeatSolver, Repeating};
use petgraph::visit::{
    GraphProp, IntoEdgeReferences, IntoNeighbors, IntoNodeIdentifiers, NodeIndexable,
};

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
    rule: RepeatRule<Token>,
    game: Repeating<Slides>,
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

/// Where the token of [`Geography`] stands.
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

    fn name(&self, vertex: usize, to: Token) -> Option<String> {
        let mut parallel = self.from(vertex).iter().filter(|other| other.vertex == to.vertex);
        Some(match parallel.position(|&other| other == to)? {
            0 => to.vertex.to_string(),
            later => format!("{}/{}", to.vertex, letters(later)),
        })
    }
}

impl Game for Slides {
    type Position = Token;

    fn children(&self, token: &Token) -> impl Iterator<Item = Token> {
        self.from(token.vertex).iter().copied()
    }

    fn move_name(&self, token: &Token, child: &Token) -> Option<String> {
        self.name(token.vertex, *child)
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
        let slides = Slides(slides.into());
        let rule = RepeatRule::refusal(Limit::TWO).with_key(|&token: &Token| match token.edge {
            Some(_) => Token { vertex: 0, ..token },
            None => token,
        });
        Self {
            game: Repeating::new(slides.clone(), rule.clone()),
            slides,
            rule,
            uses,
            edges: edges.into(),
            is_directed: graph.is_directed(),
        }
    }

    /// The position with the token on `vertex` and nothing else used.
    pub fn start(&self, vertex: usize) -> Play<Token> {
        self.game.start(Token { vertex, edge: None })
    }

    /// The position after the token slides to `token`, such as a solution's best move, if it may.
    pub fn play(&self, play: &Play<Token>, token: Token) -> Option<Play<Token>> {
        self.game.play(play, token)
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
        RepeatSolver::new(&self.slides, self.rule.clone())
            .with_budget(budget.clone())
            .solve(&Token { vertex, edge: None })
    }
}

#[deny(clippy::missing_trait_methods)]
impl Game for Geography {
    type Position = Play<Token>;

    fn children(&self, play: &Play<Token>) -> impl Iterator<Item = Play<Token>> {
        self.game.children(play)
    }

    fn ending(&self, play: &Play<Token>) -> Verdict {
        self.game.ending(play)
    }

    fn parts(&self, play: Play<Token>) -> impl Iterator<Item = Play<Token>> {
        self.game.parts(play)
    }

    fn representative(&self, play: Play<Token>) -> Play<Token> {
        self.game.representative(play)
    }

    fn known_nimber(&self, play: &Play<Token>) -> Option<Nimber> {
        self.game.known_nimber(play)
    }

    fn children_differing_by(
        &self,
        play: &Play<Token>,
        difference: Nimber,
    ) -> impl Iterator<Item = Play<Token>> {
        self.game.children_differing_by(play, difference)
    }

    fn known_misere_nimber(&self, play: &Play<Token>) -> Option<MisereNimber> {
        self.game.known_misere_nimber(play)
    }

    fn known_verdict(&self, play: &Play<Token>) -> Option<Verdict> {
        self.game.known_verdict(play)
    }

    fn candidates(&self, play: &Play<Token>) -> impl Iterator<Item = Play<Token>> {
        self.game.candidates(play)
    }

    fn size(&self, play: &Play<Token>) -> Option<u32> {
        self.game.size(play)
    }

    fn move_name(&self, play: &Play<Token>, child: &Play<Token>) -> Option<String> {
        self.game.move_name(play, child)
    }

    fn moves_to(
        &self,
        play: &Self::Position,
        numbering: &Numbering,
        child: &Self::Position,
    ) -> Vec<NamedMove> {
        self.game.moves_to(play, numbering, child)
    }

    fn owned_bytes(&self, play: &Play<Token>) -> Option<usize> {
        self.game.owned_bytes(play)
    }

    // A position holds its whole history.
    fn packed(&self, _: &Self::Position) -> Option<u128> {
        None
    }

    fn unpacked(&self, _: u128) -> Option<Self::Position> {
        None
    }

    /// Only a game that packs its positions is asked for these.
    fn possible_parents(&self, _: &Self::Position) -> Option<impl Iterator<Item = Self::Position>> {
        None::<std::iter::Empty<_>>
    }

    fn has_tested_hooks(&self, _: &Self::Position) -> bool {
        true
    }

    fn is_relative_to_mover(&self, _: &Self::Position) -> bool {
        false
    }
}
