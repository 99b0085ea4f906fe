//! Collects the names and arcs of a graph file, in little memory.

use std::{borrow::Cow, hash::BuildHasher, sync::Arc};

use hashbrown::{DefaultHashBuilder, HashTable};
use unicode_normalization::UnicodeNormalization;

use super::GraphGame;

/// Reading has no budget, so these keep it within about 2 GiB.
const MOST_VERTICES: usize = 1 << 24;
const MOST_ARCS: usize = 1 << 26;

pub(super) type Vertex = u32;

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

    pub(super) fn add_vertex(&mut self, name: &str) -> Result<Vertex, String> {
        if let Some(vertex) = self.names.find(name) {
            return Ok(vertex);
        }
        let Names { list, index, hasher } = &mut self.names;
        if list.len() == MOST_VERTICES {
            return Err(format!("a graph file may have at most {MOST_VERTICES} vertices"));
        }
        let vertex = list.len() as Vertex;
        list.push(composed(name).into());
        let hash = |&vertex: &Vertex| hasher.hash_one(&*list[vertex as usize]);
        index.insert_unique(hash(&vertex), vertex, hash);
        Ok(vertex)
    }

    /// An arc from each source to each target.
    pub(super) fn add_arcs(
        &mut self,
        sources: &[Vertex],
        targets: &[Vertex],
    ) -> Result<(), String> {
        if sources.len().saturating_mul(targets.len()) > MOST_ARCS - self.arcs.len() {
            return Err(format!("a graph file may have at most {MOST_ARCS} arcs"));
        }
        // One side may be empty and the other long, any number of times.
        let targets = if sources.is_empty() { &[] } else { targets };
        self.arcs
            .extend(targets.iter().flat_map(|&to| sources.iter().map(move |&from| [from, to])));
        Ok(())
    }

    pub(super) fn finish(self) -> GraphGame {
        let Self { names, mut arcs } = self;
        arcs.sort_by_key(|&[from, _]| from);
        let mut starts = vec![0; names.list.len() + 1];
        arcs.iter().for_each(|&[from, _]| starts[from as usize + 1] += 1);
        (1..starts.len()).for_each(|vertex| starts[vertex] += starts[vertex - 1]);
        GraphGame { names, starts, children: arcs.iter().map(|&[_, to]| to).collect() }
    }
}
