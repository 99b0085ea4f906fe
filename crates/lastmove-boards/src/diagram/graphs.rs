//! Ready-made diagrams of graphs.

use lastmove_core::Numbering;

use super::{Content, Diagram, Place, Shape, layout::by_stress, text::symbol};
use crate::Network;

impl Diagram {
    /// A graph with its owners as pieces. A vertex is named by its number, and an edge by its ends, as `2-5`.
    ///
    /// ```
    /// use lastmove_core::Numbering;
    /// use lastmove_boards::{Network, diagram::Diagram};
    ///
    /// let diagram = Diagram::network(&Network::path(3)?, &Numbering::default());
    /// assert_eq!(diagram.to_string(), "vertices  0 1 2\nedges     0-1 1-2");
    /// # Ok::<(), lastmove_boards::SetupError>(())
    /// ```
    pub fn network(network: &Network, numbering: &Numbering) -> Self {
        let vertex = |vertex: usize, place: Place| {
            let name = numbering.name(vertex);
            place.named(&name).with_text(&name).with_content(network.owners()[vertex])
        };
        let ends = Vec::from_iter(network.edges().iter().map(|edge| edge.ends()));
        let edge = |edge: usize, place: Place| {
            let [a, b] = ends[edge].map(|end| numbering.name(end));
            place.named(format!("{a}-{b}")).with_content(network.edges()[edge].owner())
        };
        Self::graph(network.owners().len(), &ends, vertex, edge).anchored()
    }

    /// A graph on the vertices `0..count`, laid out so that distances on the page are near those in the
    /// graph. `vertex` and `edge` are given the index of each, and its empty place, to name and to fill.
    /// An edge to a vertex that does not exist is left out.
    pub fn graph(
        count: usize,
        edges: &[[usize; 2]],
        vertex: impl Fn(usize, Place) -> Place,
        edge: impl Fn(usize, Place) -> Place,
    ) -> Self {
        Self::laid_out(count, edges, Shape::Edge, &vertex, &edge)
    }

    /// As [`graph`](Self::graph), with an arrow from the first end of each arc to the second.
    pub fn digraph(
        count: usize,
        arcs: &[[usize; 2]],
        vertex: impl Fn(usize, Place) -> Place,
        arc: impl Fn(usize, Place) -> Place,
    ) -> Self {
        Self::laid_out(count, arcs, Shape::Arrow, &vertex, &arc)
    }

    fn laid_out(
        count: usize,
        edges: &[[usize; 2]],
        shape: fn(super::Point, super::Point) -> Shape,
        vertex: &dyn Fn(usize, Place) -> Place,
        edge: &dyn Fn(usize, Place) -> Place,
    ) -> Self {
        let real = || edges.iter().enumerate().filter(|(_, [a, b])| *a.max(b) < count);
        let points = by_stress(count, real().map(|(_, ends)| *ends));
        let lines: Vec<_> = real()
            .map(|(index, &[a, b])| edge(index, Place::new(shape(points[a], points[b]))))
            .collect();
        let circles: Vec<_> = (0..count)
            .map(|index| vertex(index, Place::new(Shape::Circle(points[index]))))
            .collect();
        let text = format!("vertices  {}\nedges     {}", listed(&circles), listed(&lines));
        Self::from_iter(lines).with(circles).with_plain_text(text.trim_end())
    }
}

/// The names of the places, each with what is in it.
pub fn listed(places: &[Place]) -> String {
    let shown = places.iter().filter(|place| !place.name().is_empty());
    let entries = shown.map(|place| match place.content() {
        Content::Empty => place.name().to_owned(),
        content => format!("{}:{}", place.name(), symbol(content)),
    });
    entries.collect::<Vec<_>>().join(" ")
}
