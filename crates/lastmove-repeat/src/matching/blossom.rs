//! Maximum matching, by Edmonds's search for augmenting paths.
//!
//! An *augmenting path* joins two unmatched vertices by edges that are alternately outside the
//! matching and in it. Swapping the two kinds enlarges the matching, and it is maximum once there
//! is no such path. The search grows a tree of alternating paths from one unmatched *root*. An edge
//! that closes an odd cycle makes a *blossom*, which from then on counts as one vertex, its *base*.
//!
//! petgraph's takes a pass over the whole graph for each path, and cannot be interrupted. Here a
//! search costs only what it touches.

use lastmove_core::{BudgetError, solver::Meter};
use lastmove_graph::internal::{Digraph, Vertex};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    Unseen,
    /// An alternating path of even length leads here from the root.
    Outer,
    Inner,
    /// In a tree that had no augmenting path, which no later path can enter.
    Exhausted,
    Absent,
}

pub(super) struct Matching<'g> {
    /// Every arc has its reverse.
    graph: &'g Digraph,
    pub(super) mates: Vec<Option<Vertex>>,
    marks: Vec<Mark>,
    /// The other end of the unmatched edge on the way back to the root.
    links: Vec<Vertex>,
    /// A union-find forest, whose roots are the bases of the blossoms.
    bases: Vec<Vertex>,
    /// For each base, the last walk towards the root that passed it.
    walked: Vec<u64>,
    walks: u64,
    outer: Vec<Vertex>,
    inner: Vec<Vertex>,
}

impl<'g> Matching<'g> {
    /// A maximum matching of the vertices kept.
    pub(super) fn maximum(
        graph: &'g Digraph,
        keep: impl Fn(Vertex) -> bool,
        meter: &mut Meter<'_>,
    ) -> Result<Self, BudgetError> {
        let count = graph.vertex_count();
        meter.allocate(40 * count as u64)?;
        let mut matching = Self {
            graph,
            mates: vec![None; count],
            marks: graph
                .vertices()
                .map(|vertex| if keep(vertex) { Mark::Unseen } else { Mark::Absent })
                .collect(),
            links: vec![0; count],
            bases: graph.vertices().collect(),
            walked: vec![0; count],
            walks: 0,
            outer: Vec::new(),
            inner: Vec::new(),
        };
        // Vertices with few edges have few chances, so they go first and leave shorter paths to find.
        let mut roots = Vec::from_iter(graph.vertices());
        roots.sort_by_key(|&root| graph.children(root).len());
        for root in roots {
            if matching.marks[root as usize] == Mark::Unseen
                && matching.mates[root as usize].is_none()
            {
                matching.search(root, meter)?;
            }
        }
        Ok(matching)
    }

    /// Brings in a vertex that was not kept, and says whether the maximum matching grows.
    pub(super) fn grows_with(
        &mut self,
        vertex: Vertex,
        meter: &mut Meter<'_>,
    ) -> Result<bool, BudgetError> {
        self.marks
            .iter_mut()
            .filter(|mark| **mark == Mark::Exhausted)
            .for_each(|mark| *mark = Mark::Unseen);
        self.search(vertex, meter)
    }

    fn search(&mut self, root: Vertex, meter: &mut Meter<'_>) -> Result<bool, BudgetError> {
        self.make_outer(root);
        let end = self.find_path(meter)?;
        let mut unmatched = end;
        while let Some(vertex) = unmatched {
            let partner = self.links[vertex as usize];
            self.mates[vertex as usize] = Some(partner);
            unmatched = self.mates[partner as usize].replace(vertex);
        }
        for vertex in self.outer.drain(..).chain(self.inner.drain(..)) {
            self.marks[vertex as usize] =
                if end.is_some() { Mark::Unseen } else { Mark::Exhausted };
            self.bases[vertex as usize] = vertex;
        }
        Ok(end.is_some())
    }

    /// The far end of an augmenting path from the root.
    fn find_path(&mut self, meter: &mut Meter<'_>) -> Result<Option<Vertex>, BudgetError> {
        let mut next = 0;
        while let Some(&vertex) = self.outer.get(next) {
            next += 1;
            for &near in self.graph.children(vertex) {
                meter.step()?;
                let mark = self.marks[near as usize];
                match mark {
                    Mark::Unseen => {
                        self.marks[near as usize] = Mark::Inner;
                        self.links[near as usize] = vertex;
                        self.inner.push(near);
                        let Some(mate) = self.mates[near as usize] else { return Ok(Some(near)) };
                        self.make_outer(mate);
                    }
                    Mark::Outer if self.base(vertex) != self.base(near) => {
                        let base = self.common_base(vertex, near);
                        let sides = [
                            self.open_side(vertex, near, base),
                            self.open_side(near, vertex, base),
                        ];
                        for member in sides.concat() {
                            meter.step()?;
                            let own = self.base(member);
                            self.bases[own as usize] = base;
                        }
                    }
                    _ => {}
                }
            }
        }
        Ok(None)
    }

    fn make_outer(&mut self, vertex: Vertex) {
        self.marks[vertex as usize] = Mark::Outer;
        self.outer.push(vertex);
    }

    fn base(&mut self, mut vertex: Vertex) -> Vertex {
        while self.bases[vertex as usize] != vertex {
            self.bases[vertex as usize] = self.bases[self.bases[vertex as usize] as usize];
            vertex = self.bases[vertex as usize];
        }
        vertex
    }

    /// Where the ways back from two outer vertices meet. They take turns, so neither goes far past it.
    fn common_base(&mut self, a: Vertex, b: Vertex) -> Vertex {
        self.walks += 1;
        let mut ends = [Some(a), Some(b)];
        loop {
            if let Some(end) = ends[0] {
                let base = self.base(end);
                if std::mem::replace(&mut self.walked[base as usize], self.walks) == self.walks {
                    return base;
                }
                ends[0] = self.mates[base as usize].map(|mate| self.links[mate as usize]);
            }
            ends.swap(0, 1);
        }
    }

    /// Lets paths go round one side of a new blossom the other way, and returns that side's vertices.
    fn open_side(&mut self, mut vertex: Vertex, mut across: Vertex, base: Vertex) -> Vec<Vertex> {
        let mut side = Vec::new();
        while self.base(vertex) != base
            && let Some(mate) = self.mates[vertex as usize]
        {
            self.links[vertex as usize] = across;
            if self.marks[mate as usize] == Mark::Inner {
                self.make_outer(mate);
            }
            side.extend([vertex, mate]);
            (vertex, across) = (self.links[mate as usize], mate);
        }
        side
    }
}

#[cfg(test)]
proptest::proptest! {
    #[test]
    fn it_is_as_large_as_petgraphs(count in 2..60u32, ends in proptest::collection::vec((0..3600u32, 0..3600u32), 0..110)) {
        let edges = Vec::from_iter(ends.iter().map(|&(a, b)| (a % count, b % count)));
        let budget = lastmove_core::Budget::default();
        let arcs = edges.iter().flat_map(|&(a, b)| [(a, b), (b, a)]);
        let graph = Digraph::from_arcs(count as usize, arcs, &mut Meter::new(&budget))?;
        let mut matching = Matching::maximum(&graph, |vertex| vertex != 0, &mut Meter::new(&budget))?;
        matching.grows_with(0, &mut Meter::new(&budget))?;
        let pairs = Vec::from_iter(graph.vertices().filter_map(|vertex| Some((vertex, matching.mates[vertex as usize]?))));
        for &(a, b) in &pairs {
            assert!(a != b && matching.mates[b as usize] == Some(a) && graph.children(a).contains(&b));
        }
        let theirs = petgraph::graph::UnGraph::<(), ()>::from_edges(edges.iter().filter(|(a, b)| a != b));
        assert_eq!(pairs.len(), 2 * petgraph::algo::maximum_matching(&theirs).len());
    }
}
