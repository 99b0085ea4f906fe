//! The picture of Geography.

use super::{Geography, Marks, Uses};
use crate::diagram::{Content, Diagram, Illustrated, Place, Viewpoint};

impl Illustrated<Marks> for Geography {
    fn diagram(&self, marks: &Marks, viewpoint: &Viewpoint) -> Diagram {
        let token = marks.vertex();
        let name = |vertex| viewpoint.numbering().name(vertex);
        let content = |kind: Uses, number: usize| {
            if self.uses == kind && marks.used.contains(number) {
                Content::Blocked
            } else {
                Content::Empty
            }
        };
        let vertex = |vertex: usize, place: Place| {
            let content =
                if vertex == token { Content::Neutral } else { content(Uses::Vertices, vertex) };
            place.named(name(vertex)).with_text(name(vertex)).with_content(content)
        };
        let edge = |index: usize, place: Place| {
            let (number, ends) = self.edges[index];
            let [from, to] = ends.map(name);
            let link = if self.is_directed { '>' } else { '-' };
            place.named(format!("{from}{link}{to}")).with_content(content(Uses::Edges, number))
        };
        let ends = Vec::from_iter(self.edges.iter().map(|(_, ends)| *ends));
        let count = self.slides.0.len();
        let graph = if self.is_directed {
            Diagram::digraph(count, &ends, vertex, edge)
        } else {
            Diagram::graph(count, &ends, vertex, edge)
        };
        graph.with_caption(format!("The token is on {}", name(token)))
    }
}
