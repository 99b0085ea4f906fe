//! A game read from a graph file.

mod dot;
mod fields;
mod layout;
mod rows;

use std::{borrow::Cow, collections::HashMap, str::FromStr, sync::Arc};

use lastmove_core::Game;
use unicode_normalization::UnicodeNormalization;

/// The game of sliding a token along the arcs of a graph file. A position is a vertex's name.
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
#[derive(Clone, Debug, Default)]
pub struct GraphGame {
    names: Vec<Arc<str>>,
    numbers: HashMap<Arc<str>, usize>,
    children: Vec<Vec<usize>>,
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

fn composed(name: &str) -> Cow<'_, str> {
    if name.is_ascii() { name.into() } else { name.nfc().collect::<String>().into() }
}

impl GraphGame {
    /// Reads a file in UTF-8, or in UTF-16 with a byte-order mark.
    ///
    /// # Errors
    /// If the text is not a graph, has no vertex, or can be read in two ways.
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
    pub fn position(&self, name: &str) -> Option<Arc<str>> {
        self.numbers.get_key_value(&*composed(name)).map(|(name, _)| name.clone())
    }

    /// Every position, in the order in which the file first names them.
    pub fn positions(&self) -> impl Iterator<Item = Arc<str>> {
        self.names.iter().cloned()
    }

    fn add_vertex(&mut self, name: &str) -> usize {
        let name = &*composed(name);
        if let Some(&number) = self.numbers.get(name) {
            return number;
        }
        let name: Arc<str> = name.into();
        self.numbers.insert(name.clone(), self.names.len());
        self.names.push(name);
        self.children.push(Vec::new());
        self.names.len() - 1
    }

    fn add_arc(&mut self, from: usize, to: usize) {
        self.children[from].push(to);
    }
}

impl FromStr for GraphGame {
    type Err = GraphFileError;

    fn from_str(text: &str) -> Result<Self, GraphFileError> {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        let game = dot::read(&text).unwrap_or_else(|| rows::read(&text))?;
        if game.names.is_empty() {
            return Err(GraphFileError::new(
                text.lines().count().max(1),
                "the file ends without naming a vertex",
            ));
        }
        Ok(game)
    }
}

impl Game for GraphGame {
    type Position = Arc<str>;

    fn children(&self, name: &Arc<str>) -> impl Iterator<Item = Arc<str>> {
        let children =
            self.numbers.get(name).into_iter().flat_map(|&number| &self.children[number]);
        children.map(|&child| self.names[child].clone())
    }

    /// The vertex moved to.
    fn move_name(&self, _: &Arc<str>, child: &Arc<str>) -> Option<String> {
        Some(child.to_string())
    }
}
