//! The picture of Geography.

use lastmove_repeat::Play;

use super::{Geography, Token, Uses};
use crate::diagram::{Content, Diagram, Illustrated, Place, Viewpoint};

impl Illustrated<Play<Token>> for Geography {
    fn diagram(&self, play: &Play<Token>, _: &Viewpoint) -> Diagram {
        self.picture(play.position().vertex, &|number| {
            let key = match self.uses {
                Uses::Vertices => Token { vertex: number, edge: None },
                Uses::Edges => Token { vertex: 0, edge: Some(number) },
            };
            play.arrivals(&key) > 0
        })
    }
}

impl Geography {
    /// `is_used` is asked about the numbers of vertices or of edges, whichever this game uses up.
    pub(super) fn picture(&self, token: usize, is_used: &dyn Fn(usize) -> bool) -> Diagram {
        let content = |kind: Uses, number: usize| {
            if self.uses == kind && is_used(number) { Content::Blocked } else { Content::Empty }
        };
        let vertex = |vertex: usize, place: Place| {
            let content =
                if vertex == token { Content::Neutral } else { content(Uses::Vertices, vertex) };
            place.named(vertex).with_text(vertex).with_content(content)
        };
        let edge = |index: usize, place: Place| {
            let (number, [from, to]) = self.edges[index];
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
        graph.with_caption(format!("The token is on {token}"))
    }
}
