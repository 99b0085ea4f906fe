//! Which vertices stand at an end of an edge of DOT.
//!
//! Every mention of a vertex is listed in the order of the file, so a list of vertices, or the body of a
//! subgraph, is a stretch of that list. A subgraph with a name may be opened again within the same
//! parent, and then holds the vertices of all its bodies.

use std::{collections::HashMap, ops::Range};

use crate::graph_file::builder::Vertex;

/// Subgraphs that nest, and are all ends of edges, take quadratic time to go through.
const MOST_MENTIONS_VISITED: usize = 1 << 28;

/// The graph or a subgraph, however often it is opened.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Scope(usize);

/// One end of an edge.
pub(super) enum Operand {
    Mentions(Range<usize>),
    Named(Scope),
}

/// A subgraph whose closing brace is still to come.
#[derive(Default)]
pub(super) struct Body {
    pub(super) scope: Scope,
    first_mention: usize,
}

#[derive(Default)]
pub(super) struct Subgraphs {
    pub(super) mentions: Vec<Vertex>,
    last_scope: Scope,
    /// By the parent and the name.
    scopes: HashMap<(Scope, String), Scope>,
    /// The bodies so far of each subgraph with a name, without the empty ones.
    bodies: HashMap<Scope, Vec<Range<usize>>>,
    mentions_visited: usize,
    /// All false between calls.
    is_listed: Vec<bool>,
}

impl Subgraphs {
    pub(super) fn open(&mut self, parent: Scope, name: Option<&str>) -> Body {
        self.last_scope.0 += 1;
        let mut scope = self.last_scope;
        if let Some(name) = name {
            scope = *self.scopes.entry((parent, name.into())).or_insert(scope);
            self.bodies.entry(scope).or_default();
        }
        Body { scope, first_mention: self.mentions.len() }
    }

    pub(super) fn close(&mut self, body: Body) -> Operand {
        let mentions = body.first_mention..self.mentions.len();
        let Some(bodies) = self.bodies.get_mut(&body.scope) else {
            return Operand::Mentions(mentions);
        };
        if !mentions.is_empty() {
            bodies.push(mentions);
        }
        Operand::Named(body.scope)
    }

    pub(super) fn is_empty(&self, operand: &Operand) -> bool {
        match operand {
            Operand::Mentions(mentions) => mentions.is_empty(),
            Operand::Named(scope) => self.bodies[scope].is_empty(),
        }
    }

    /// Each vertex of `operand`, once.
    pub(super) fn vertices(&mut self, operand: &Operand) -> Result<Vec<Vertex>, &'static str> {
        let stretches = match operand {
            Operand::Mentions(mentions) => std::slice::from_ref(mentions),
            Operand::Named(scope) => &self.bodies[scope],
        };
        self.mentions_visited += stretches.iter().map(Range::len).sum::<usize>();
        if self.mentions_visited > MOST_MENTIONS_VISITED {
            return Err(
                "the ends of the edges may name vertices at most 2^28 times in all; write the arcs one by one",
            );
        }
        let mut vertices = Vec::new();
        for &vertex in stretches.iter().flat_map(|stretch| &self.mentions[stretch.clone()]) {
            if self.is_listed.len() <= vertex as usize {
                self.is_listed.resize(vertex as usize + 1, false);
            }
            if !std::mem::replace(&mut self.is_listed[vertex as usize], true) {
                vertices.push(vertex);
            }
        }
        vertices.iter().for_each(|&vertex| self.is_listed[vertex as usize] = false);
        Ok(vertices)
    }
}
