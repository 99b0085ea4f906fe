//! The positions of Geography, and its hooks.
//!
//! A position marks what has been used, and keeps no history. Its representative also marks what can no longer be
//! reached, so that more positions meet in a table.

use std::fmt;

use lastmove_core::{Game, NamedMove, Numbering, Verdict};
use petgraph::{algo::maximum_matching, graph::UnGraph};

use super::{Geography, Token, Uses};
use crate::bit_set::BitSet;

/// A position of [`Geography`]: where the token is, and which vertices or edges are used up.
#[derive(Clone, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Marks {
    vertex: usize,
    pub(super) used: BitSet,
}

impl Marks {
    /// The index of the vertex that the token is on.
    pub fn vertex(&self) -> usize {
        self.vertex
    }

    fn after(&self, token: Token) -> Self {
        Self { vertex: token.vertex, used: self.used.clone().toggled(used_by(token)) }
    }
}

/// The number of what a slide uses up.
fn used_by(token: Token) -> usize {
    token.edge.unwrap_or(token.vertex)
}

impl Geography {
    /// The position with the token on `vertex` and nothing else used.
    pub fn start(&self, vertex: usize) -> Marks {
        let is_used = self.uses == Uses::Vertices && vertex < self.bound();
        Marks { vertex, used: is_used.then_some(vertex).into_iter().collect() }
    }

    /// The position after the token slides to `token`, such as a solution's best move, if it may.
    pub fn play(&self, marks: &Marks, token: Token) -> Option<Marks> {
        self.slides(marks.vertex, &marks.used)
            .find(|&open| open == token)
            .map(|token| marks.after(token))
    }

    fn slides(&self, from: usize, used: &BitSet) -> impl Iterator<Item = Token> {
        self.slides.from(from).iter().copied().filter(|&token| !used.contains(used_by(token)))
    }

    /// The vertices or the edges that some play could still use, if it were free to use them twice.
    fn within_reach(&self, marks: &Marks) -> BitSet {
        let mut is_seen = vec![false; self.slides.0.len()];
        let mut reached = Vec::new();
        let mut pending = vec![marks.vertex];
        while let Some(vertex) = pending.pop() {
            for token in self.slides(vertex, &marks.used) {
                reached.push(used_by(token));
                if !std::mem::replace(&mut is_seen[token.vertex], true) {
                    pending.push(token.vertex);
                }
            }
        }
        reached.into_iter().collect()
    }

    /// One more than the highest number of anything that can be used.
    fn bound(&self) -> usize {
        match self.uses {
            Uses::Vertices => self.slides.0.len(),
            Uses::Edges => self.edges.iter().map(|(number, _)| number + 1).max().unwrap_or(0),
        }
    }

    /// The size of a maximum matching among the vertices that `is_kept` accepts.
    fn matching_number(&self, is_kept: impl Fn(usize) -> bool) -> usize {
        let ends = self.edges.iter().map(|(_, ends)| *ends);
        let kept = ends.filter(|&[a, b]| a != b && is_kept(a) && is_kept(b));
        maximum_matching(&UnGraph::<(), (), usize>::from_edges(kept.map(|[a, b]| (a, b)))).len()
    }
}

impl Game for Geography {
    type Position = Marks;

    const HAS_TESTED_HOOKS: bool = true;

    fn children(&self, marks: &Marks) -> impl Iterator<Item = Marks> {
        self.slides(marks.vertex, &marks.used).map(|token| marks.after(token))
    }

    /// What is out of reach might as well be used.
    fn representative(&self, marks: Marks) -> Marks {
        let within_reach = self.within_reach(&marks);
        Marks {
            used: (0..self.bound()).filter(|&number| !within_reach.contains(number)).collect(),
            ..marks
        }
    }

    /// In undirected vertex geography, the mover wins exactly when every maximum matching covers the token.
    fn known_verdict(&self, marks: &Marks) -> Option<Verdict> {
        // Stored marks do not know their game, so they may leave the token's own vertex unused.
        let is_vertex_game = self.uses == Uses::Vertices && marks.used.contains(marks.vertex);
        (is_vertex_game && !self.is_directed).then(|| {
            let is_unused = |vertex| !marks.used.contains(vertex);
            let with_token =
                self.matching_number(|vertex| vertex == marks.vertex || is_unused(vertex));
            if with_token > self.matching_number(is_unused) { Verdict::Win } else { Verdict::Loss }
        })
    }

    fn size(&self, marks: &Marks) -> Option<u32> {
        let bound = self.bound();
        u32::try_from(bound - marks.used.members().take_while(|&number| number < bound).count())
            .ok()
    }

    fn moves_to(&self, marks: &Marks, numbering: &Numbering, child: &Marks) -> Vec<NamedMove> {
        let mut slides = self.slides(marks.vertex, &marks.used);
        let token = slides.find(|&token| child.used.contains(used_by(token)));
        let name = token.and_then(|token| self.slides.name(marks.vertex, token, numbering));
        Vec::from_iter(name.map(|name| NamedMove::new(name, numbering.clone())))
    }
}

impl fmt::Debug for Marks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "on {}, with {:?} used", self.vertex, self.used)
    }
}
