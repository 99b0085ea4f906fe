//! The graph that the word `graph` stands for in a position.

use std::{iter, sync::Arc};

use lastmove_boards::Network;
use lastmove_core::Numbering;

use crate::{Catalogue, CatalogueError, Result, ruleset::unquoted};

#[derive(Debug)]
pub struct NamedGraph {
    names: Vec<String>,
    /// In order, and each once.
    arcs: Vec<[usize; 2]>,
}

impl NamedGraph {
    /// The ends of an arc are indices of `names`.
    pub fn new(names: Vec<String>, mut arcs: Vec<[usize; 2]>) -> Self {
        arcs.sort_unstable();
        arcs.dedup();
        Self { names, arcs }
    }

    pub fn added_to(self, mut catalogue: Catalogue) -> Catalogue {
        catalogue.graph = Some(Arc::new(self));
        catalogue
    }

    pub(crate) fn vertex_count(&self) -> usize {
        self.names.len()
    }

    pub(crate) fn arcs(&self) -> impl Iterator<Item = [usize; 2]> {
        self.arcs.iter().copied()
    }

    fn has_reverse(&self, [from, to]: [usize; 2]) -> bool {
        self.arcs.binary_search(&[to, from]).is_ok()
    }

    pub(crate) fn is_symmetric(&self) -> bool {
        self.arcs().all(|arc| self.has_reverse(arc))
    }

    /// It has an edge wherever there is an arc either way.
    pub(crate) fn network(&self) -> Result<Network> {
        let edges = self.arcs().filter(|&[from, to]| from <= to || !self.has_reverse([from, to]));
        Ok(Network::new(iter::repeat_n(None, self.names.len()), edges.map(|ends| (ends, None)))?)
    }

    pub(crate) fn numbering(&self) -> Numbering {
        Numbering::named(&self.names)
    }

    /// The vertex that an argument names, which has lost its quotation marks.
    pub(crate) fn vertex(&self, name: &str) -> Result<usize> {
        let mut found =
            (0..self.names.len()).filter(|&it| unquoted(&self.names[it]).trim() == name);
        match [found.next(), found.next()] {
            [Some(vertex), None] => Ok(vertex),
            [None, _] => Err(CatalogueError::other(format!("no vertex is named `{name}`"))),
            _ => Err(CatalogueError::other(format!(
                "two vertices are named `{name}`, but for quotation marks or spaces"
            ))),
        }
    }
}

impl Catalogue {
    /// The graph, if `text` is the word for it.
    pub(crate) fn graph_called(&self, text: &str) -> Result<Option<&NamedGraph>> {
        let missing =
            || CatalogueError::other("`graph` stands for the graph of a file, and none is given");
        text.trim()
            .eq_ignore_ascii_case("graph")
            .then(|| self.graph.as_deref().ok_or_else(missing))
            .transpose()
    }
}
