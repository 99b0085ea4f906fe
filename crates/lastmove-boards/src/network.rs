//! An undirected graph that is a position in itself.

mod canonical;
mod named;
mod relabel;
#[cfg(feature = "serde")]
mod stored;
pub(crate) mod text;

use std::hash::{Hash, Hasher};

use lastmove_core::Player;
use petgraph::visit::{
    GraphProp, IntoEdgeReferences, IntoNeighbors, IntoNodeIdentifiers, NodeIndexable,
};
use smallvec::{SmallVec, smallvec};

use crate::{SetupError, graph_edges::distinct_edges};

const MOST_VERTICES: usize = 4096;
const GONE: u16 = u16::MAX;

type PerVertex<T> = SmallVec<[T; 32]>;

fn too_many_vertices() -> SetupError {
    SetupError::new(format!("a graph has at most {MOST_VERTICES} vertices"))
}

/// An undirected graph of at most 4,096 vertices, in which each vertex and each edge is a player's
/// or nobody's. Loops and parallel edges are kept.
///
/// It owns its structure, so a part cut from one graph can equal a part cut from another, and a
/// solver then works on it once. It [reads](#impl-FromStr-for-Network) from text and from graph6.
///
/// ```
/// use lastmove_boards::{Network, petgraph::graph::UnGraph};
///
/// let path = UnGraph::<(), ()>::from_edges([(0, 1), (1, 2), (2, 3), (3, 4)]);
/// let network = Network::from_graph(&path, |_| None, |_| None)?;
///
/// let cut = network.filter_map(|vertex, owner| (vertex != 2).then_some(owner));
/// let halves: Vec<_> = cut.into_components().map(|half| half.relabelled()).collect();
/// assert_eq!(halves[0], halves[1]);
/// # Ok::<(), lastmove_boards::SetupError>(())
/// ```
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Network {
    owners: SmallVec<[Option<Player>; 16]>,
    edges: Vec<Edge>,
}

/// It hashes eight owners or two edges at a time.
impl Hash for Network {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_usize(self.owners.len());
        for owners in self.owners.chunks(8) {
            hasher.write_u64(
                owners.iter().fold(0, |word, it| word << 2 | it.map_or(2, |player| player as u64)),
            );
        }
        for pair in self.edges.chunks(2) {
            hasher.write_u64(pair.iter().fold(0, |word, edge| word << 32 | u64::from(edge.0)));
        }
    }
}

/// An edge of a [`Network`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Edge(u32);

impl Edge {
    #[inline]
    fn new([a, b]: [u16; 2], owner: Option<Player>) -> Self {
        Self(
            u32::from(a.min(b)) << 17
                | u32::from(a.max(b)) << 2
                | owner.map_or(2, |player| player as u32),
        )
    }

    /// The two vertices, the lower first.
    #[inline]
    pub fn ends(self) -> [usize; 2] {
        [self.0 as usize >> 17, self.0 as usize >> 2 & 0x7FFF]
    }

    /// Whose edge it is.
    #[inline]
    pub fn owner(self) -> Option<Player> {
        Player::BOTH.get(self.0 as usize & 3).copied()
    }

    #[inline]
    fn renumbered(self, numbers: &[u16]) -> Option<Self> {
        let ends = self.ends().map(|end| numbers[end]);
        (ends[0] != GONE && ends[1] != GONE).then(|| Self::new(ends, self.owner()))
    }
}

impl Network {
    /// The graph with a vertex for each of `owners`, numbered from 0, and these edges.
    ///
    /// # Errors
    /// If there are too many vertices, or an edge ends at one that does not exist.
    pub fn new(
        owners: impl IntoIterator<Item = Option<Player>>,
        edges: impl IntoIterator<Item = ([usize; 2], Option<Player>)>,
    ) -> Result<Self, SetupError> {
        let owners: SmallVec<_> = owners.into_iter().take(MOST_VERTICES + 1).collect();
        let count = owners.len();
        if count > MOST_VERTICES {
            return Err(too_many_vertices());
        }
        let edge = |([a, b], owner): ([usize; 2], _)| match a.max(b) {
            end if end < count => Ok(Edge::new([a as u16, b as u16], owner)),
            end => Err(SetupError::new(format!(
                "the edge {a}-{b} ends at vertex {end}, but there are {count} vertices, numbered from 0"
            ))),
        };
        let mut edges = edges.into_iter().map(edge).collect::<Result<Vec<_>, _>>()?;
        edges.sort_unstable();
        Ok(Self { owners, edges })
    }

    /// A copy of a petgraph graph, with directions ignored. Vertices are numbered in its order.
    ///
    /// Two opposite arcs become two parallel edges. An edge of an undirected `Csr`, which petgraph
    /// lists from both ends, becomes one.
    ///
    /// # Errors
    /// If there are too many vertices, or an edge ends at one that the graph does not list.
    pub fn from_graph<G>(
        graph: G,
        vertex_owner: impl Fn(G::NodeId) -> Option<Player>,
        edge_owner: impl Fn(G::EdgeRef) -> Option<Player>,
    ) -> Result<Self, SetupError>
    where
        G: IntoNodeIdentifiers + IntoNeighbors + IntoEdgeReferences + NodeIndexable + GraphProp,
    {
        let mut numbers = vec![None; graph.node_bound()];
        for (number, node) in graph.node_identifiers().enumerate() {
            numbers[graph.to_index(node)] = Some(number);
        }
        let number = |index: usize| {
            numbers.get(index).copied().flatten().ok_or_else(|| {
                SetupError::new(format!("an edge ends at vertex {index}, which the graph lacks"))
            })
        };
        let mut edges = Vec::new();
        for edge in distinct_edges(graph) {
            let [a, b] = edge.ends;
            edges.push(([number(a)?, number(b)?], edge_owner(edge.reference)));
        }
        Self::new(graph.node_identifiers().map(vertex_owner), edges)
    }

    /// Whose each vertex is.
    #[inline]
    pub fn owners(&self) -> &[Option<Player>] {
        &self.owners
    }

    /// The edges, in order of their ends.
    #[inline]
    pub fn edges(&self) -> &[Edge] {
        &self.edges
    }

    /// The vertex at the other end of each edge at `vertex`.
    #[inline]
    pub fn neighbours(&self, vertex: usize) -> impl Iterator<Item = usize> {
        self.edges
            .iter()
            .map(|edge| edge.ends())
            .filter(move |ends| ends.contains(&vertex))
            .map(move |[a, b]| a + b - vertex)
    }

    /// How many edges meet at each vertex. A loop counts twice.
    pub fn degrees(&self) -> impl ExactSizeIterator<Item = usize> + use<> {
        let mut degrees: PerVertex<usize> = smallvec![0; self.owners.len()];
        self.edges.iter().flat_map(|edge| edge.ends()).for_each(|end| degrees[end] += 1);
        degrees.into_iter()
    }

    /// The graph without this vertex and its edges. The later vertices close up.
    #[inline]
    #[must_use]
    pub fn without_vertex(&self, vertex: usize) -> Self {
        self.filter_map(|other, owner| (other != vertex).then_some(owner))
    }

    /// The graph without the edge at this index of [`edges`](Self::edges).
    #[inline]
    #[must_use]
    pub fn without_edge(&self, index: usize) -> Self {
        let mut graph = self.clone();
        if index < graph.edges.len() {
            graph.edges.remove(index);
        }
        graph
    }

    /// Whether no edge is a player's, a loop, or parallel to another.
    fn has_plain_edges(&self) -> bool {
        self.edges.iter().all(|edge| edge.owner().is_none() && edge.ends()[0] != edge.ends()[1])
            && self.edges.windows(2).all(|pair| pair[0] != pair[1])
    }

    /// The same graph, with these vertices as 0, 1, 2 and so on.
    #[inline]
    fn in_order(mut self, order: impl Iterator<Item = usize> + Clone) -> Self {
        let mut numbers: PerVertex<u16> = smallvec![0; self.owners.len()];
        order.clone().zip(0..).for_each(|(vertex, number)| numbers[vertex] = number);
        self.owners = order.map(|vertex| self.owners[vertex]).collect();
        self.edges.iter_mut().for_each(|edge| *edge = edge.renumbered(&numbers).unwrap_or(*edge));
        self.edges.sort_unstable();
        self
    }

    /// The graph in which `change(vertex, owner)` gives each vertex its new owner, or removes it
    /// with its edges. The vertices that stay keep their order.
    #[inline]
    #[must_use]
    pub fn filter_map(
        &self,
        mut change: impl FnMut(usize, Option<Player>) -> Option<Option<Player>>,
    ) -> Self {
        let (mut owners, mut numbers): (SmallVec<_>, PerVertex<u16>) =
            (SmallVec::new(), smallvec![GONE; self.owners.len()]);
        for (vertex, &owner) in self.owners.iter().enumerate() {
            if let Some(owner) = change(vertex, owner) {
                numbers[vertex] = owners.len() as u16;
                owners.push(owner);
            }
        }
        let mut edges = Vec::with_capacity(if owners.len() > 1 { self.edges.len() } else { 0 });
        edges.extend(self.edges.iter().filter_map(|edge| edge.renumbered(&numbers)));
        Self { owners, edges }
    }

    /// The same vertices, with only the edges that `keep(edge, owners)` picks, in their order.
    #[inline]
    #[must_use]
    pub fn retain_edges(mut self, mut keep: impl FnMut(Edge, &[Option<Player>]) -> bool) -> Self {
        self.edges.retain(|&edge| keep(edge, &self.owners));
        self
    }

    /// The graph with each player's vertices and edges given to the other.
    #[must_use]
    pub fn colours_swapped(&self) -> Self {
        self.recoloured(|owner| owner.map(Player::opponent), |owner| owner.map(Player::opponent))
    }

    /// The graph with the owner of each vertex and each edge changed by these functions.
    #[doc(hidden)]
    pub fn recoloured(
        &self,
        vertex: fn(Option<Player>) -> Option<Player>,
        edge: fn(Option<Player>) -> Option<Player>,
    ) -> Self {
        let mut edges: Vec<_> = self
            .edges
            .iter()
            .map(|old| Edge::new(old.ends().map(|end| end as u16), edge(old.owner())))
            .collect();
        edges.sort_unstable();
        Self { owners: self.owners.iter().copied().map(vertex).collect(), edges }
    }

    /// For each vertex, the lowest vertex of its connected component.
    #[doc(hidden)]
    pub fn roots(&self) -> PerVertex<u16> {
        if self.is_plainly_connected() {
            return smallvec![0; self.owners.len()];
        }
        let mut parents: PerVertex<u16> = (0..self.owners.len() as u16).collect();
        let links = &mut parents[..];
        for edge in &self.edges {
            let [a, b] = edge.ends().map(|mut vertex| {
                while usize::from(links[vertex]) != vertex {
                    links[vertex] = links[usize::from(links[vertex])];
                    vertex = links[vertex].into();
                }
                vertex
            });
            links[a.max(b)] = a.min(b) as u16;
        }
        (0..links.len()).for_each(|vertex| links[vertex] = links[usize::from(links[vertex])]);
        parents
    }

    /// Whether two sweeps of the edges reach every vertex of a small graph. They have no branches to mispredict.
    #[inline]
    fn is_plainly_connected(&self) -> bool {
        let sweep = |reached: u64, edge: &Edge| {
            let [a, b] = edge.ends().map(|end| 1 << (end % 64));
            if reached & (a | b) == 0 { reached } else { reached | a | b }
        };
        let is_all = |reached: u64| reached.count_ones() as usize == self.owners.len();
        self.owners.len() <= 64 && {
            let reached = self.edges.iter().fold(1, sweep);
            is_all(reached) || is_all(self.edges.iter().rev().fold(reached, sweep))
        }
    }

    /// The connected components.
    #[inline]
    pub fn into_components(mut self) -> impl Iterator<Item = Self> {
        let roots = self.roots();
        let is_connected = roots.iter().all(|&root| root == 0);
        (0..roots.len()).filter_map(move |root| {
            let is_inside = |vertex: usize| usize::from(roots[vertex]) == root;
            is_inside(root).then(|| {
                if is_connected {
                    std::mem::take(&mut self)
                } else {
                    self.filter_map(|vertex, owner| is_inside(vertex).then_some(owner))
                }
            })
        })
    }
}
