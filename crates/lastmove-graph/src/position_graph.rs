//! A game's positions and moves, stored.

use std::hash::{BuildHasher, Hash};

use hashbrown::DefaultHashBuilder;
use lastmove_core::{
    BudgetError, Game, Verdict,
    internal::{ShardedTable, Table},
    solver::{Held, Meter},
};

use crate::internal::{Digraph, Vertex};

/// Every position that some starts can reach, with the moves between them.
///
/// Each position is stored once, and each arc takes four bytes. A move listed twice is one arc, and
/// no symmetry is applied. The graph is itself a [`Game`], in which an unknown position has no moves.
#[derive(Clone, Debug)]
pub struct PositionGraph<P> {
    pub(crate) positions: Numbering<P>,
    pub(crate) arcs: Digraph,
    /// The endings that are not losses.
    pub(crate) endings: Table<Vertex, Verdict>,
}

impl<P> PositionGraph<P> {
    /// The positions, in breadth-first order from the starts, which come first.
    pub fn positions(&self) -> &[P] {
        &self.positions.list
    }

    /// The number of positions.
    pub fn position_count(&self) -> usize {
        self.positions.list.len()
    }

    /// The number of arcs.
    pub fn arc_count(&self) -> usize {
        self.arcs.arc_count()
    }

    /// Every arc, as a position and its child.
    pub fn arcs(&self) -> impl Iterator<Item = (&P, &P)> {
        self.arcs.arcs().map(|(source, target)| (self.position(source), self.position(target)))
    }

    pub(crate) fn position(&self, vertex: Vertex) -> &P {
        &self.positions.list[vertex as usize]
    }

    pub(crate) fn ending_at(&self, vertex: Vertex) -> Verdict {
        self.endings.get(&vertex).copied().unwrap_or(Verdict::Loss)
    }
}

impl<P: Eq + Hash> PositionGraph<P> {
    /// Whether `position` is in the graph.
    pub fn contains(&self, position: &P) -> bool {
        self.positions.find(position).is_some()
    }
}

impl<P: Clone + Eq + Hash> Game for PositionGraph<P> {
    type Position = P;

    fn children(&self, position: &P) -> impl Iterator<Item = P> {
        let children =
            self.positions.find(position).into_iter().flat_map(|vertex| self.arcs.children(vertex));
        children.map(|&child| self.position(child).clone())
    }

    fn ending(&self, position: &P) -> Verdict {
        self.positions.find(position).map_or(Verdict::Loss, |vertex| self.ending_at(vertex))
    }
}

/// Numbers positions in the order in which they are met.
#[derive(Clone, Debug)]
pub(crate) struct Numbering<P> {
    pub(crate) list: Vec<P>,
    index: ShardedTable<Vertex>,
    /// What the positions own.
    owned: Held,
    hasher: DefaultHashBuilder,
}

impl<P> Default for Numbering<P> {
    fn default() -> Self {
        Self {
            list: Vec::new(),
            index: ShardedTable::default(),
            owned: Held::NOTHING,
            hasher: DefaultHashBuilder::default(),
        }
    }
}

impl<P: Eq + Hash> Numbering<P> {
    #[inline]
    pub(crate) fn find(&self, position: &P) -> Option<Vertex> {
        let is_it = |&vertex: &Vertex| self.list[vertex as usize] == *position;
        self.index.find(self.hasher.hash_one(position), is_it).copied()
    }

    #[inline]
    pub(crate) fn number(
        &mut self,
        position: P,
        owned_bytes: impl FnOnce(&P) -> usize,
        meter: &mut Meter<'_>,
    ) -> Result<Vertex, BudgetError> {
        if let Some(vertex) = self.find(&position) {
            return Ok(vertex);
        }
        self.owned.absorb(meter.position_owning(owned_bytes(&position))?);
        let vertex = meter.index(self.list.len())?;
        let hash = self.hasher.hash_one(&position);
        meter.push(&mut self.list, position)?;
        let rehash = |&vertex: &Vertex| self.hasher.hash_one(&self.list[vertex as usize]);
        if let Err(spent) = self.index.insert(hash, vertex, |_, _| false, rehash, meter) {
            self.list.pop();
            return Err(spent);
        }
        Ok(vertex)
    }
}
