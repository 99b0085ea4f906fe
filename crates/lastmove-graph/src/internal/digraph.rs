//! Arcs between numbered vertices, in two flat arrays.

use std::ops::Range;

use lastmove_core::{BudgetError, internal::Components, solver::Meter};

pub type Vertex = u32;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Digraph {
    /// Where each vertex's children begin, and then the number of arcs.
    pub(crate) starts: Vec<u32>,
    pub(crate) targets: Vec<Vertex>,
}

impl Default for Digraph {
    fn default() -> Self {
        Self { starts: vec![0], targets: Vec::new() }
    }
}

impl Digraph {
    /// Adds the next vertex. The caller keeps the number of arcs within 32 bits.
    pub fn push_vertex(&mut self, children: impl IntoIterator<Item = Vertex>) {
        self.targets.extend(children);
        self.starts.push(self.targets.len() as u32);
    }

    /// Sorts arcs by their source, in linear time.
    pub fn from_arcs(
        vertex_count: usize,
        arcs: impl Iterator<Item = (Vertex, Vertex)> + Clone,
        meter: &mut Meter<'_>,
    ) -> Result<Self, BudgetError> {
        Self::sorted(vertex_count, arcs.map(std::iter::once), meter)
    }

    /// A counting sort. The arcs come in small groups, between which the meter is polled.
    fn sorted(
        vertex_count: usize,
        groups: impl Iterator<Item: Iterator<Item = (Vertex, Vertex)>> + Clone,
        meter: &mut Meter<'_>,
    ) -> Result<Self, BudgetError> {
        let mut starts = vec![0; vertex_count + 2];
        for group in groups.clone() {
            meter.poll()?;
            group.for_each(|(source, _)| starts[source as usize + 2] += 1);
        }
        for vertex in 2..starts.len() {
            starts[vertex] += starts[vertex - 1];
        }
        let mut targets = vec![0; starts[vertex_count + 1] as usize];
        for group in groups {
            meter.poll()?;
            for (source, target) in group {
                let next = &mut starts[source as usize + 1];
                targets[*next as usize] = target;
                *next += 1;
            }
        }
        starts.pop();
        Ok(Self { starts, targets })
    }

    #[inline]
    pub fn vertex_count(&self) -> usize {
        self.starts.len() - 1
    }

    #[inline]
    pub fn arc_count(&self) -> usize {
        self.targets.len()
    }

    #[inline]
    pub fn vertices(&self) -> Range<Vertex> {
        0..self.vertex_count() as Vertex
    }

    /// The numbers of the arcs that leave `vertex`.
    #[inline]
    pub fn arcs_from(&self, vertex: Vertex) -> Range<usize> {
        self.starts[vertex as usize] as usize..self.starts[vertex as usize + 1] as usize
    }

    #[inline]
    pub fn target(&self, arc: usize) -> Vertex {
        self.targets[arc]
    }

    #[inline]
    pub fn children(&self, vertex: Vertex) -> &[Vertex] {
        &self.targets[self.arcs_from(vertex)]
    }

    /// Every arc as `(source, target)`, in the order of their numbers.
    pub fn arcs(&self) -> impl Iterator<Item = (Vertex, Vertex)> + Clone {
        self.vertices()
            .flat_map(|source| self.children(source).iter().map(move |&target| (source, target)))
    }

    pub fn reversed(&self, meter: &mut Meter<'_>) -> Result<Self, BudgetError> {
        let turned = |source| self.children(source).iter().map(move |&target| (target, source));
        Self::sorted(self.vertex_count(), self.vertices().map(turned), meter)
    }

    /// The vertices in the order in which a depth-first search leaves them. Without cycles, every
    /// child comes before its parents.
    pub fn postorder(&self, meter: &mut Meter<'_>) -> Result<Vec<Vertex>, BudgetError> {
        let mut order = Vec::with_capacity(self.vertex_count());
        let mut seen = vec![false; self.vertex_count()];
        let mut path = Vec::new();
        for root in self.vertices() {
            if !std::mem::replace(&mut seen[root as usize], true) {
                path.push((root, self.children(root).iter()));
            }
            while let Some((vertex, children)) = path.last_mut() {
                meter.poll()?;
                if let Some(&child) = children.find(|&&child| !seen[child as usize]) {
                    seen[child as usize] = true;
                    path.push((child, self.children(child).iter()));
                } else {
                    order.push(*vertex);
                    path.pop();
                }
            }
        }
        Ok(order)
    }

    /// For each vertex, a vertex that stands for its strongly connected component.
    pub fn components(&self, meter: &mut Meter<'_>) -> Result<Vec<Vertex>, BudgetError> {
        let children = |vertex| self.children(vertex as Vertex).iter().map(|&child| child as usize);
        let components = Components::of(self.vertex_count(), children, meter)?;
        Ok((0..self.vertex_count()).map(|vertex| components.representative(vertex)).collect())
    }

    pub fn is_acyclic(&self, meter: &mut Meter<'_>) -> Result<bool, BudgetError> {
        let component = self.components(meter)?;
        Ok(self
            .arcs()
            .all(|(source, target)| component[source as usize] != component[target as usize]))
    }
}
