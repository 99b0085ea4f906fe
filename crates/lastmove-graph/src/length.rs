//! Whether play must end, and if so how long it can last.
//!
//! The *height* of a position is 0 if it has no children, and otherwise one more than the greatest
//! height of a child. A position that can reach a cycle has none. One pass in depth-first postorder
//! finds all the heights, and following them gives a longest play or a cycle.

use lastmove_core::{Cycle, internal::cycle};

use lastmove_core::solver::Meter;

use crate::{PositionGraph, internal::Vertex};

/// How long play can last, with the evidence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PlayLength<P> {
    /// Every play ends. These are the positions of a longest one, from its start to its ending.
    Bounded(Vec<P>),
    /// Play can go round this cycle for ever.
    Unbounded(Cycle<P>),
}

impl<P: Clone> PositionGraph<P> {
    /// A longest play in the graph, or a cycle. It takes time linear in the arcs.
    ///
    /// ```
    /// use lastmove_graph::{PlayLength, explore, from_fn};
    ///
    /// let heap = explore(&from_fn(|&heap: &u8| 0..heap), &3)?;
    /// assert_eq!(heap.play_length(), PlayLength::Bounded(vec![3, 2, 1, 0]));
    ///
    /// let ring = explore(&from_fn(|&n: &u8| [(n + 1) % 3]), &0)?;
    /// assert!(matches!(ring.play_length(), PlayLength::Unbounded(_)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn play_length(&self) -> PlayLength<P> {
        let graph = &self.arcs;
        // In postorder, a child without a height lies on the path that led here, or reaches it.
        let mut heights: Vec<Option<u32>> = vec![None; graph.vertex_count()];
        for vertex in Meter::without_limits(|meter| graph.postorder(meter)) {
            let mut children = graph.children(vertex).iter();
            heights[vertex as usize] = children
                .try_fold(0, |height, &child| Some(height.max(heights[child as usize]? + 1)));
        }
        let is_endless = |&vertex: &Vertex| heights[vertex as usize].is_none();
        let children = |vertex| graph.children(vertex).iter().copied();
        let positions =
            |path: &[Vertex]| path.iter().map(|&vertex| self.position(vertex).clone()).collect();

        if let Some(first) = graph.vertices().find(is_endless) {
            let mut seen = vec![false; graph.vertex_count()];
            let path: Vec<_> = std::iter::successors(Some(first), |&vertex| {
                let is_new = !std::mem::replace(&mut seen[vertex as usize], true);
                children(vertex).find(is_endless).filter(|_| is_new)
            })
            .collect();
            let (repeated, before) = path.split_last().expect("the path has its first vertex");
            let entry = before
                .iter()
                .position(|vertex| vertex == repeated)
                .expect("an endless walk repeats");
            return PlayLength::Unbounded(cycle(positions(&before[entry..])));
        }
        let height = |&vertex: &Vertex| heights[vertex as usize];
        let start = graph.vertices().rev().max_by_key(height);
        let path: Vec<_> =
            std::iter::successors(start, |&vertex| children(vertex).max_by_key(height)).collect();
        PlayLength::Bounded(positions(&path))
    }
}
