//! The graphs that papers tabulate. No vertex or edge of them is a player's.

use super::{MOST_VERTICES, Network};
use crate::SetupError;

impl Network {
    /// The graph with a vertex for each item, and an edge where `is_joined(earlier, later)`.
    ///
    /// # Errors
    /// If there are too many vertices.
    pub fn from_relation<T>(
        items: impl IntoIterator<Item = T>,
        is_joined: impl Fn(&T, &T) -> bool,
    ) -> Result<Self, SetupError> {
        let items: Vec<T> = items.into_iter().take(MOST_VERTICES + 1).collect();
        let pairs =
            (0..items.len()).flat_map(|later| (0..later).map(move |earlier| [earlier, later]));
        let edges = pairs.filter(|&[earlier, later]| is_joined(&items[earlier], &items[later]));
        Self::new(items.iter().map(|_| None), edges.map(|ends| (ends, None)))
    }

    /// A path of so many vertices.
    ///
    /// # Errors
    /// If there are too many vertices.
    pub fn path(vertices: usize) -> Result<Self, SetupError> {
        Self::grid(1, vertices)
    }

    /// A cycle of so many vertices. Below three it is a path.
    ///
    /// # Errors
    /// If there are too many vertices.
    pub fn cycle(vertices: usize) -> Result<Self, SetupError> {
        Self::from_relation(0..vertices, |a, b| b - a == 1 || b - a == vertices - 1)
    }

    /// A centre, which is vertex 0, with a path of each of these lengths hanging from it.
    ///
    /// # Errors
    /// If there are too many vertices.
    #[doc(alias = "spider")]
    pub fn star(rays: impl IntoIterator<Item = usize>) -> Result<Self, SetupError> {
        let places = rays
            .into_iter()
            .enumerate()
            .flat_map(|(ray, length)| (1..=length).map(move |depth| (ray, depth)));
        Self::from_relation([(0, 0)].into_iter().chain(places), |near, far| {
            far.1 == near.1 + 1 && (near.1 == 0 || near.0 == far.0)
        })
    }

    /// The squares of a board in reading order, joined where they share a side.
    ///
    /// # Errors
    /// If there are too many vertices.
    pub fn grid(rows: usize, columns: usize) -> Result<Self, SetupError> {
        Self::on_board(rows, columns, |down, across| down + across == 1)
    }

    /// The squares of a board in reading order, joined where a chess queen moves between them.
    ///
    /// # Errors
    /// If there are too many vertices.
    pub fn queens(rows: usize, columns: usize) -> Result<Self, SetupError> {
        Self::on_board(rows, columns, |down, across| down == 0 || across == 0 || down == across)
    }

    fn on_board(
        rows: usize,
        columns: usize,
        is_step: fn(usize, usize) -> bool,
    ) -> Result<Self, SetupError> {
        let squares =
            (0..rows.saturating_mul(columns)).map(|index| (index / columns, index % columns));
        Self::from_relation(squares, |a, b| is_step(a.0.abs_diff(b.0), a.1.abs_diff(b.1)))
    }

    /// The generalised Petersen graph: a cycle of `points`, each with a spoke to an inner vertex,
    /// and the inner vertices joined to those `skip` further round. Petersen's own is `(5, 2)`.
    ///
    /// # Errors
    /// If there are too many vertices.
    pub fn petersen(points: usize, skip: usize) -> Result<Self, SetupError> {
        let places = [false, true]
            .into_iter()
            .flat_map(|is_inner| (0..points).map(move |point| (is_inner, point)));
        Self::from_relation(places, |&(a_is_inner, a), &(b_is_inner, b)| {
            let gap = if a_is_inner { skip } else { 1 } % points;
            if a_is_inner == b_is_inner { b - a == gap || b - a == points - gap } else { a == b }
        })
    }
}
