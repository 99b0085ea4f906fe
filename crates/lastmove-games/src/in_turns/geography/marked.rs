//! Geography with what has been used marked on the graph, in place of a history.
//!
//! The catalogue needs this form. Its positions print in full, can be saved, and meet in a table when they differ
//! only in what can no longer be reached.

use std::fmt;

use lastmove_core::{Game, Verdict};
use petgraph::{algo::maximum_matching, graph::UnGraph};

use super::{Geography, Token, Uses};
use crate::{
    bit_set::BitSet,
    diagram::{Diagram, Illustrated, Viewpoint},
};

/// The same game as the [`Geography`] that it holds.
#[derive(Clone, Debug)]
pub struct MarkedGeography(pub Geography);

/// Where the token is, and the numbers of the vertices or the edges that are used up.
#[derive(Clone, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Marks {
    vertex: usize,
    used: BitSet,
}

/// The number of what a slide uses up.
fn used_by(token: Token) -> usize {
    token.edge.unwrap_or(token.vertex)
}

impl MarkedGeography {
    /// The token on `vertex`, which is in the graph, with nothing else used.
    pub fn start(&self, vertex: usize) -> Marks {
        Marks {
            vertex,
            used: (self.0.uses == Uses::Vertices).then_some(vertex).into_iter().collect(),
        }
    }

    fn slides(&self, from: usize, used: &BitSet) -> impl Iterator<Item = Token> {
        self.0.slides.from(from).iter().copied().filter(|&token| !used.contains(used_by(token)))
    }

    /// The vertices or the edges that some play could still use, if it were free to use them twice.
    fn within_reach(&self, marks: &Marks) -> BitSet {
        let mut is_seen = vec![false; self.0.slides.0.len()];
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
        match self.0.uses {
            Uses::Vertices => self.0.slides.0.len(),
            Uses::Edges => self.0.edges.iter().map(|(number, _)| number + 1).max().unwrap_or(0),
        }
    }

    /// The size of a maximum matching among the vertices that `is_kept` accepts.
    fn matching_number(&self, is_kept: impl Fn(usize) -> bool) -> usize {
        let ends = self.0.edges.iter().map(|(_, ends)| *ends);
        let kept = ends.filter(|&[a, b]| a != b && is_kept(a) && is_kept(b));
        maximum_matching(&UnGraph::<(), (), usize>::from_edges(kept.map(|[a, b]| (a, b)))).len()
    }
}

impl Game for MarkedGeography {
    type Position = Marks;

    fn children(&self, marks: &Marks) -> impl Iterator<Item = Marks> {
        let after = |token: Token| Marks {
            vertex: token.vertex,
            used: marks.used.clone().toggled(used_by(token)),
        };
        self.slides(marks.vertex, &marks.used).map(after)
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
        let is_vertex_game = self.0.uses == Uses::Vertices && marks.used.contains(marks.vertex);
        (is_vertex_game && !self.0.is_directed).then(|| {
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

    fn move_name(&self, marks: &Marks, child: &Marks) -> Option<String> {
        let mut slides = self.slides(marks.vertex, &marks.used);
        let token = slides.find(|&token| child.used.contains(used_by(token)))?;
        self.0.slides.name(marks.vertex, token)
    }

    fn has_tested_hooks(&self, _: &Self::Position) -> bool {
        true
    }
}

impl Illustrated<Marks> for MarkedGeography {
    fn diagram(&self, marks: &Marks, _: &Viewpoint) -> Diagram {
        self.0.picture(marks.vertex, &|number| marks.used.contains(number))
    }
}

impl fmt::Debug for Marks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "on {}, with {:?} used", self.vertex, self.used)
    }
}
