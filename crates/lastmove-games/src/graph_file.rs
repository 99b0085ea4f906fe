//! A game read from a graph file.

mod ambiguity;
mod builder;
mod dot;
mod fields;
mod layout;
mod position;
mod rows;

use std::{borrow::Cow, str::FromStr};

use self::builder::{Names, Vertex};
pub use self::position::GraphPosition;
use lastmove_core::Game;

/// The game of sliding a token along the arcs of a graph file. A move is named by the vertex moved to.
///
/// The file is DOT, or has an arc or a lone vertex on each line. The two names of an arc are
/// separated by spaces, a tab, a comma, a semicolon or `->`, and may be quoted. Blank lines and
/// lines that begin with `#` are skipped. A header such as `from,to` or `source,target` may come
/// first, below a title if there is one; further columns are then ignored. networkx's edge lists and
/// adjacency lists are read too. Letter case matters in a name, but the two ways to encode an
/// accented letter are the same.
///
/// ```
/// use lastmove_core::Verdict;
/// use lastmove_games::GraphGame;
/// use lastmove_graph::label;
///
/// let game: GraphGame = "a b\nb a\nb c\n".parse()?;
/// let start = game.position("a").expect("a is a vertex");
/// assert_eq!(label(&game, &start)?.verdict(&start), Some(Verdict::Loss));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct GraphGame {
    names: Names,
    /// Where each vertex's children begin, and then the number of arcs.
    starts: Vec<u32>,
    children: Vec<Vertex>,
}

/// A fault in a graph file, and its line.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct GraphFileError {
    line: usize,
    cause: String,
}

impl GraphFileError {
    fn new(line: usize, cause: impl Into<String>) -> Self {
        Self { line, cause: cause.into() }
    }

    /// The number of the line, from 1.
    pub fn line(&self) -> usize {
        self.line
    }
}

impl GraphGame {
    /// Reads a file in UTF-8, or in UTF-16 with a byte-order mark.
    ///
    /// # Errors
    /// If the text is not a graph, can be read in two ways, has no vertex, or has more than 2^24
    /// vertices or 2^26 arcs.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, GraphFileError> {
        let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
        // Zeros are what UTF-16 looks like without its mark.
        match text
            .find(|symbol| symbol == '\0' || is_malformed && symbol == char::REPLACEMENT_CHARACTER)
        {
            None => text.parse(),
            Some(place) => Err(GraphFileError::new(
                text[..place].split('\n').count(),
                "the text is not in a known encoding; save the file as UTF-8",
            )),
        }
    }

    /// The position with this name, if the graph has one.
    pub fn position(&self, name: &str) -> Option<GraphPosition> {
        self.names.find(name).map(|vertex| self.at(vertex))
    }

    /// Every position, in the order in which the file first names them.
    pub fn positions(&self) -> impl ExactSizeIterator<Item = GraphPosition> {
        (0..self.names.list.len() as Vertex).map(|vertex| self.at(vertex))
    }

    fn at(&self, vertex: Vertex) -> GraphPosition {
        GraphPosition { vertex, name: self.names.list[vertex as usize].clone() }
    }
}

impl FromStr for GraphGame {
    type Err = GraphFileError;

    fn from_str(text: &str) -> Result<Self, GraphFileError> {
        // Files that have been joined have byte-order marks within, and pasted text zero-width spaces.
        let mut text = Cow::from(text);
        for (saved, plain) in [("\u{feff}", ""), ("\u{200b}", ""), ("\r\n", "\n"), ("\r", "\n")] {
            if text.contains(saved) {
                text = text.replace(saved, plain).into();
            }
        }
        let graph = dot::read(&text).unwrap_or_else(|| rows::read(&text))?;
        if graph.names.list.is_empty() {
            return Err(GraphFileError::new(
                text.lines().count().max(1),
                "the file ends without naming a vertex",
            ));
        }
        Ok(graph.finish())
    }
}

impl Game for GraphGame {
    type Position = GraphPosition;

    /// A position from another file stands for the vertex of its name, and has no moves if there is none.
    fn children(
        &self,
        GraphPosition { vertex, name }: &GraphPosition,
    ) -> impl Iterator<Item = GraphPosition> {
        let is_own = self.names.list.get(*vertex as usize) == Some(name);
        let vertex = if is_own { Some(*vertex) } else { self.names.find(name) };
        let arcs = vertex
            .map_or(0..0, |vertex| self.starts[vertex as usize]..self.starts[vertex as usize + 1]);
        arcs.map(|arc| self.at(self.children[arc as usize]))
    }

    fn move_name(&self, _: &GraphPosition, child: &GraphPosition) -> Option<String> {
        Some(child.to_string())
    }
}
