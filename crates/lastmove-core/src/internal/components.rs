//! Strongly connected components, by Tarjan's algorithm without recursion.

use crate::solver::{Held, Meter};

use crate::solver::BudgetResult;

const UNSEEN: u32 = u32::MAX;

/// The components of a graph. Each comes after all those that it can reach.
#[derive(Debug)]
pub struct Components {
    /// The vertices, component by component.
    vertices: Vec<u32>,
    /// For each vertex, where its component begins in `vertices`.
    component: Vec<u32>,
    _held: Held,
}

/// A vertex on the path of the search.
struct Visit<I> {
    vertex: usize,
    successors: I,
    /// The lowest place on the stack that it is known to reach.
    lowest: u32,
}

impl Components {
    /// The components of the graph on `0..count`, in time linear in its arcs. Each vertex is a step, and `count`
    /// must be below `u32::MAX`.
    pub fn of<I: Iterator<Item = usize>>(
        count: usize,
        successors: impl Fn(usize) -> I,
        meter: &mut Meter<'_>,
    ) -> BudgetResult<Self> {
        let _held = meter.hold(count * 4 * size_of::<u32>())?;
        let mut found =
            Self { vertices: Vec::with_capacity(count), component: vec![UNSEEN; count], _held };
        let mut places = vec![UNSEEN; count];
        let mut stack = Vec::new();
        let mut path = Vec::new();
        for root in 0..count {
            let mut entering = (places[root] == UNSEEN).then_some(root);
            loop {
                if let Some(vertex) = entering.take() {
                    let lowest = stack.len() as u32;
                    places[vertex] = lowest;
                    stack.push(vertex as u32);
                    meter.step()?;
                    meter.push(
                        &mut path,
                        Visit { vertex, successors: successors(vertex), lowest },
                    )?;
                }
                let Some(visit) = path.last_mut() else { break };
                match visit.successors.next() {
                    Some(next) if places[next] == UNSEEN => entering = Some(next),
                    Some(next) if found.component[next] == UNSEEN => {
                        visit.lowest = visit.lowest.min(places[next]);
                    }
                    Some(_) => {}
                    None => {
                        meter.poll()?;
                        let Visit { vertex, lowest, .. } = *visit;
                        path.pop();
                        if lowest == places[vertex] {
                            found.add(stack.drain(lowest as usize..).rev());
                        } else if let Some(parent) = path.last_mut() {
                            parent.lowest = parent.lowest.min(lowest);
                        }
                    }
                }
            }
        }
        meter.release(&path);
        Ok(found)
    }

    fn add(&mut self, members: impl Iterator<Item = u32>) {
        let start = self.vertices.len() as u32;
        for member in members {
            self.component[member as usize] = start;
            self.vertices.push(member);
        }
    }

    /// The members of each component.
    pub fn iter(&self) -> impl Iterator<Item = &[u32]> {
        self.vertices.chunk_by(|&a, &b| self.are_together(a as usize, b as usize))
    }

    /// The member that stands for the component of `vertex`.
    #[inline]
    pub fn representative(&self, vertex: usize) -> u32 {
        self.vertices[self.component[vertex] as usize]
    }

    #[inline]
    pub fn are_together(&self, a: usize, b: usize) -> bool {
        self.component[a] == self.component[b]
    }

    /// Whether the graph has no cycles, apart from arcs from a vertex to itself.
    pub fn are_all_single(&self) -> bool {
        self.iter().all(|members| members.len() == 1)
    }
}
