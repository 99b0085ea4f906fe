//! Collects the names and arcs of a graph file, in little memory.

use std::{borrow::Cow, hash::BuildHasher, mem, sync::Arc};

use hashbrown::{DefaultHashBuilder, HashTable};
use unicode_normalization::UnicodeNormalization;

use super::{GraphGame, shown};

/// Reading has no budget, so these keep it within about 2 GiB.
const MOST_VERTICES: usize = 1 << 24;
const MOST_ARCS: usize = 1 << 26;

pub(super) type Vertex = u32;

fn too_many(most: usize, things: &str) -> String {
    format!(
        "a graph file may have at most {most} {things}; leave out what the start cannot reach, or write the game in code"
    )
}

pub(super) fn check_vertex_count(count: usize) -> Result<(), String> {
    if count > MOST_VERTICES { Err(too_many(MOST_VERTICES, "vertices")) } else { Ok(()) }
}

pub(super) fn check_arc_count(count: usize) -> Result<(), String> {
    if count > MOST_ARCS { Err(too_many(MOST_ARCS, "arcs")) } else { Ok(()) }
}

/// Which way a move may go along an edge of a file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Direction {
    #[default]
    AsWritten,
    BothWays,
}

/// The names in the order in which they came, each once.
#[derive(Clone, Debug, Default)]
pub(super) struct Names {
    pub(super) list: Vec<Arc<str>>,
    index: HashTable<Vertex>,
    hasher: DefaultHashBuilder,
}

fn composed(name: &str) -> Cow<'_, str> {
    if name.is_ascii() { name.into() } else { name.nfc().collect::<String>().into() }
}

impl Names {
    pub(super) fn find(&self, name: &str) -> Option<Vertex> {
        let name = &*composed(name);
        self.index
            .find(self.hasher.hash_one(name), |&vertex| *self.list[vertex as usize] == *name)
            .copied()
    }
}

#[derive(Default)]
pub(super) struct Builder {
    pub(super) names: Names,
    pub(super) arcs: Vec<[Vertex; 2]>,
}

impl Builder {
    pub(super) fn has(&self, name: &str) -> bool {
        self.names.find(name.trim()).is_some()
    }

    pub(super) fn name(&self, vertex: Vertex) -> &str {
        &self.names.list[vertex as usize]
    }

    pub(super) fn add_vertex(&mut self, name: &str) -> Result<Vertex, String> {
        if let Some(vertex) = self.names.find(name) {
            return Ok(vertex);
        }
        let Names { list, index, hasher } = &mut self.names;
        check_vertex_count(list.len() + 1)?;
        let vertex = list.len() as Vertex;
        list.push(composed(name).into());
        let hash = |&vertex: &Vertex| hasher.hash_one(&*list[vertex as usize]);
        index.insert_unique(hash(&vertex), vertex, hash);
        Ok(vertex)
    }

    /// For a format that lists each vertex once, before any edge may lead to it.
    pub(super) fn declare_vertex(&mut self, name: &str) -> Result<(), String> {
        if self.names.find(name).is_some() {
            let name = shown(name);
            return Err(format!("{name} is listed twice; give each vertex a name of its own"));
        }
        self.add_vertex(name).map(drop)
    }

    pub(super) fn declared_vertex(&self, name: &str) -> Result<Vertex, String> {
        self.names.find(name).ok_or_else(|| {
            format!("{} is not among the nodes; add it to them, or correct the edge", shown(name))
        })
    }

    pub(super) fn add_edge(
        &mut self,
        [from, to]: [Vertex; 2],
        direction: Direction,
    ) -> Result<(), String> {
        self.add_arcs(&[from], &[to])?;
        match direction {
            Direction::BothWays if from != to => self.add_arcs(&[to], &[from]),
            _ => Ok(()),
        }
    }

    /// An arc from each source to each target.
    pub(super) fn add_arcs(
        &mut self,
        sources: &[Vertex],
        targets: &[Vertex],
    ) -> Result<(), String> {
        check_arc_count(
            sources.len().saturating_mul(targets.len()).saturating_add(self.arcs.len()),
        )?;
        // One side may be empty and the other long, any number of times.
        let targets = if sources.is_empty() { &[] } else { targets };
        self.arcs
            .extend(targets.iter().flat_map(|&to| sources.iter().map(move |&from| [from, to])));
        Ok(())
    }

    /// An arc from the first of `names` to each of the others.
    pub(super) fn add_children<'n>(
        &mut self,
        names: impl Iterator<Item = &'n str>,
    ) -> Result<(), String> {
        let vertices = names.map(|name| self.add_vertex(name)).collect::<Result<Vec<_>, _>>()?;
        let (parent, children) = vertices.split_at(vertices.len().min(1));
        self.add_arcs(parent, children)
    }

    /// Puts each arc's reverse after it.
    pub(super) fn add_reverse_arcs(&mut self) -> Result<(), String> {
        check_arc_count(2 * self.arcs.len())?;
        self.arcs = self.arcs.iter().flat_map(|&[from, to]| [[from, to], [to, from]]).collect();
        Ok(())
    }

    pub(super) fn finish(self) -> GraphGame {
        let Self { names, mut arcs } = self;
        arcs.sort_by_key(|&[from, _]| from);
        // An arc given twice counts once.
        let mut last_parents = vec![Vertex::MAX; names.list.len()];
        arcs.retain(|&[from, to]| mem::replace(&mut last_parents[to as usize], from) != from);
        let mut starts = vec![0; names.list.len() + 1];
        arcs.iter().for_each(|&[from, _]| starts[from as usize + 1] += 1);
        (1..starts.len()).for_each(|vertex| starts[vertex] += starts[vertex - 1]);
        let children = arcs.iter().map(|&[_, to]| to).collect();
        GraphGame { names, starts, children }
    }
}
