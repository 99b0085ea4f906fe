//! A vertex of a graph file.

use std::{
    fmt,
    hash::{Hash, Hasher},
    sync::Arc,
};

use lastmove_core::internal::pad;

use super::builder::Vertex;

/// A vertex of a [`GraphGame`](super::GraphGame). It prints as its name.
///
/// Only the game makes one, so a name that is mistyped cannot pass for a vertex with no moves.
#[derive(Clone, PartialEq, Eq)]
pub struct GraphPosition {
    pub(super) vertex: Vertex,
    pub(super) name: Arc<str>,
}

impl GraphPosition {
    /// What the file calls it.
    pub fn name(&self) -> &str {
        &self.name
    }
}

impl Hash for GraphPosition {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.vertex.hash(hasher);
    }
}

impl fmt::Display for GraphPosition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        pad(f, &self.name)
    }
}

impl fmt::Debug for GraphPosition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&self.name, f)
    }
}
