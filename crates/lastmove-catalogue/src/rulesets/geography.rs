//! `geography` in an expression.

use lastmove_games::{
    Geography, Network,
    geography::Marks,
    petgraph::{
        Directed, EdgeType, Undirected,
        graph::{Graph, NodeIndex},
    },
};

use crate::{
    CatalogueError, Editor, Kind, Position, Result, Ruleset,
    arguments::{at, choice, each, number, vertex},
    named_graph::NamedGraph,
};

#[derive(Clone, Copy, Debug)]
enum Uses {
    Vertex,
    Edge,
}

/// A graph as it was typed.
struct Map {
    vertices: usize,
    edges: Vec<[usize; 2]>,
    is_directed: bool,
}

pub(super) fn ruleset() -> Ruleset {
    Ruleset::new_within(Kind::Impartial, "geography(0>1,1>2,2>0,1>3;0)", |text, catalogue, _| {
        let (first, rest) = text.split_once(';').unwrap_or((text, ""));
        match catalogue.graph_called(first)? {
            Some(graph) => on_named_graph(graph, rest.trim()),
            None => as_typed(text),
        }
    })
    .with_rules(
        "Slide the token along an edge, to a vertex where it has not been. In edge geography it may \
         return, but no edge is used twice.",
    )
    .with_editor(Editor::GraphWithToken)
    .with_arguments("A graph or arcs, and the token's vertex; then if wanted `;edge`")
    .with_complexity("PSPACE-complete; in P if undirected, on vertices (Fraenkel, Scheinerman and Ullman 1993)")
}

fn as_typed(text: &str) -> Result<Position> {
    let last_field = |text| {
        str::rsplit_once(text, ';')
            .ok_or_else(|| CatalogueError::other("give a graph, then `;` and the token's vertex"))
    };
    let (mut graph, mut token) = last_field(text)?;
    let mut uses = Uses::Vertex;
    if token.trim().starts_with(char::is_alphabetic) {
        uses =
            at("the last field", choice(token, &[("vertex", Uses::Vertex), ("edge", Uses::Edge)]))?;
        (graph, token) = last_field(graph)?;
    }
    let map = Map::read(graph.trim())?;
    Ok(map.position(at("the token", vertex(token, map.vertices))?, uses))
}

fn on_named_graph(graph: &NamedGraph, token: &str) -> Result<Position> {
    if token.is_empty() {
        return Err(CatalogueError::other("give the token's vertex too, as in `graph;NAME`"));
    }
    let token = match token.rsplit_once(';') {
        Some((name, uses)) if uses.trim().eq_ignore_ascii_case("vertex") => name,
        Some((_, uses)) if uses.trim().eq_ignore_ascii_case("edge") => {
            return Err(CatalogueError::other(
                "parallel edges count once in a file, which would change edge geography; type the edges",
            ));
        }
        _ => token,
    };
    Map::check_count(graph.vertex_count())?;
    let is_directed = !graph.is_symmetric();
    let edges = graph.arcs().filter(|[from, to]| is_directed || from <= to).collect();
    let map = Map { vertices: graph.vertex_count(), edges, is_directed };
    Ok(map
        .position(at("the token", graph.vertex(token.trim()))?, Uses::Vertex)
        .with_numbering(graph.numbering()))
}

impl Map {
    const MOST_VERTICES: usize = 4096;

    /// A family, or edges or arcs with or without the number of vertices before them.
    fn read(text: &str) -> Result<Self> {
        if let Some(graph) = Network::named(text)? {
            let edges = graph.edges().iter().map(|edge| edge.ends()).collect();
            return Ok(Self { vertices: graph.owners().len(), edges, is_directed: false });
        }
        let (count, links) =
            text.split_once(';').map_or((None, text), |(count, links)| (Some(count), links));
        let count = at("the number of vertices", count.map(number).transpose())?;
        count.map(Self::check_count).transpose()?;
        let is_directed = links.contains('>');
        let edges = each("edge", 1, links, |link| {
            let (ends, wanted) = if is_directed {
                (
                    link.split_once("->").or(link.split_once('>')),
                    "an arc such as `0>1`, as others are",
                )
            } else {
                (link.split_once('-'), "an edge such as `0-1`, or an arc such as `0>1`")
            };
            let fault = || CatalogueError::other(format!("`{}` is not {wanted}", link.trim()));
            let (from, to) = ends.ok_or_else(fault)?;
            let bound = count.unwrap_or(Self::MOST_VERTICES);
            Ok([vertex(from, bound)?, vertex(to, bound)?])
        })?;
        let vertices = count.or(edges.iter().flatten().max().map(|last| last + 1)).unwrap_or(0);
        Ok(Self { vertices, edges, is_directed })
    }

    fn check_count(vertices: usize) -> Result<()> {
        if vertices > Self::MOST_VERTICES {
            return Err(CatalogueError::other(format!(
                "a graph has at most {} vertices",
                Self::MOST_VERTICES
            )));
        }
        Ok(())
    }

    fn position(&self, token: usize, uses: Uses) -> Position {
        let game = if self.is_directed {
            self.game::<Directed>(uses)
        } else {
            self.game::<Undirected>(uses)
        };
        Position::boxed_impartial(game.clone(), game.start(token))
            .with_diagram(game)
            .saved_as::<Marks>(&self.name_of_rules(uses))
    }

    fn game<Direction: EdgeType>(&self, uses: Uses) -> Geography {
        let mut graph = Graph::<(), (), Direction>::default();
        (0..self.vertices).for_each(|_| _ = graph.add_node(()));
        for &[from, to] in &self.edges {
            graph.add_edge(NodeIndex::new(from), NodeIndex::new(to), ());
        }
        match uses {
            Uses::Vertex => Geography::vertex(&graph),
            Uses::Edge => Geography::edge(&graph),
        }
    }

    fn name_of_rules(&self, uses: Uses) -> String {
        let link = if self.is_directed { '>' } else { '-' };
        let edges = Vec::from_iter(self.edges.iter().map(|[from, to]| format!("{from}{link}{to}")));
        format!("geography({};{};{uses:?})", self.vertices, edges.join(",")).to_lowercase()
    }
}
