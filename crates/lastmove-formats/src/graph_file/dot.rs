//! The vertices and edges of a Graphviz DOT file.
//!
//! A statement is a chain of *operands* with `->` or `--` between them. An operand is a list of vertices
//! with commas, or a subgraph, and each of its vertices gets an edge to each vertex of the next. As in
//! Graphviz, the edges are made when the statement ends. Attributes change no edge.
//!
//! The crate `graphviz-rust` cannot replace this. Its version 0.9.9:
//! - refuses `a -> {b c}`, `a, b -> c`, `é -> b` and `"a" + "b"`;
//! - reads `007 -> b` as an arc from `7`, and `NODE [shape=box]` as a vertex;
//! - loses the arc in `a [label=<<b>x</b> y>] b -> c d [label=<<b>z</b>>]`;
//! - takes exponential time on `subgraph {` repeated with no `}`.
//!
//! Two tests compare this reader with Graphviz's `gvpr`, on random files and on damaged ones. They need it installed,
//! so `cargo test` ignores them, and `cargo xtask graphviz` runs them.

mod subgraphs;
mod tokens;

use self::{
    subgraphs::{Body, Operand, Subgraphs},
    tokens::{KEYWORDS, Token, Tokens},
};
use super::{
    Result,
    builder::{Builder, Direction},
    shown,
};

const DEEPEST_NESTING: usize = 1_000_000;
const LATIN_1: [&str; 7] =
    ["latin1", "latin-1", "l1", "iso-8859-1", "iso_8859-1", "iso8859-1", "iso-ir-100"];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Dialect {
    /// The file is said to be DOT, so it is read as Graphviz reads it, or refused as Graphviz refuses it.
    Graphviz,
    /// The file only looks like DOT. Slips with only one meaning, such as `;;` or a bare `main.c`, are let
    /// pass. What Graphviz may read otherwise than was meant, such as `2a` or an edge's `dir`, is refused.
    Forgiving,
}

/// Reads `digraph` or `graph`, and says which way its edges go.
fn read_kind(tokens: &mut Tokens<'_>) -> Option<Direction> {
    let mut kind = tokens.next().ok()??;
    if kind.is_keyword(&["strict"]) {
        kind = tokens.next().ok()??;
    }
    let edges =
        if kind.is_keyword(&["graph"]) { Direction::BothWays } else { Direction::AsWritten };
    kind.is_keyword(&["graph", "digraph"]).then_some(edges)
}

/// Reads up to the brace that opens the graph.
fn read_opening(tokens: &mut Tokens<'_>) -> Option<Direction> {
    let edges = read_kind(tokens)?;
    tokens.next_id().ok()?;
    tokens.eat('{').ok()?.then_some(edges)
}

/// Whether the text begins as DOT does, or would with the graph's name quoted.
pub(super) fn is_dot(text: &str) -> bool {
    let mut tokens = Tokens::new(text, Dialect::Forgiving);
    read_opening(&mut tokens.clone()).is_some()
        || read_kind(&mut tokens).is_some() && tokens.rest_of_line().contains('{')
}

/// Whether the text is DOT that sets its `charset` to Latin-1.
pub(super) fn declares_latin_1(text: &str) -> bool {
    let mut tokens = Tokens::new(text, Dialect::Forgiving);
    if read_opening(&mut tokens).is_none() {
        return false;
    }
    while let Ok(Some(token)) = tokens.next() {
        if token.id() == Some("charset")
            && tokens.eat('=') == Ok(true)
            && let Ok(Some(value)) = tokens.next()
        {
            return value.id().is_some_and(|name| LATIN_1.contains(&&*name.to_ascii_lowercase()));
        }
    }
    false
}

pub(super) fn read(text: &str, dialect: Dialect) -> Result<Builder> {
    let mut tokens = Tokens::new(text, dialect);
    let edges = read_opening(&mut tokens).ok_or_else(|| {
        tokens.fault("DOT begins with `digraph {` or `graph {`, with any name quoted before the brace; write that, or give another `--format`")
    })?;
    let mut reader = Reader {
        tokens,
        graph: Builder::default(),
        edges,
        subgraphs: Subgraphs::default(),
        current: Level::default(),
        outer: Vec::new(),
    };
    reader.read_statements()?;
    while reader.tokens.eat(';')? {}
    if reader.tokens.peek()?.is_some() {
        return Err(reader.tokens.fault(
            "text follows the end of the graph; delete it or match the braces, and keep one graph in a file",
        ));
    }
    if let Some(line) = reader.tokens.line_of_unusual_space {
        return super::fault(
            line,
            "a space is not ASCII, and Graphviz takes it for a letter; type a plain space, or quote the name that holds it",
        );
    }
    Ok(reader.graph)
}

/// A pair of braces, and the statement that is under way between them.
#[derive(Default)]
struct Level {
    body: Body,
    operands: Vec<Operand>,
}

/// What a list of attributes describes.
#[derive(Clone, Copy, PartialEq)]
enum Subject {
    Edges,
    Other,
}

struct Reader<'t> {
    tokens: Tokens<'t>,
    graph: Builder,
    edges: Direction,
    subgraphs: Subgraphs,
    current: Level,
    /// The levels around the current one. They are not on the stack, since they may be many.
    outer: Vec<Level>,
}

impl<'t> Reader<'t> {
    fn next(&mut self) -> Result<Token<'t>> {
        let token = self.tokens.next()?;
        token
            .ok_or_else(|| self.tokens.fault("the file ends within the graph; add the closing `}`"))
    }

    fn fault<T>(&self, cause: impl Into<String>) -> Result<T> {
        Err(self.tokens.fault(cause))
    }

    /// Reads to the brace that closes the graph.
    fn read_statements(&mut self) -> Result<()> {
        let allows_slips = self.tokens.dialect == Dialect::Forgiving;
        let mut follows_attributes = false;
        loop {
            let token = self.next()?;
            if let Token::Edge(kind) = token {
                self.read_target(kind)?;
                continue;
            }
            let subject =
                if self.current.operands.len() > 1 { Subject::Edges } else { Subject::Other };
            let follows_operand = !self.current.operands.is_empty();
            let follows_statement = std::mem::take(&mut follows_attributes) || follows_operand;
            self.end_statement()?;
            match token {
                Token::Mark('}') => {
                    let Some(outer) = self.outer.pop() else { return Ok(()) };
                    let closed = std::mem::replace(&mut self.current, outer);
                    self.current.operands.push(self.subgraphs.close(closed.body));
                }
                Token::Mark('[') if follows_operand || allows_slips => {
                    self.read_attributes(subject)?;
                    follows_attributes = true;
                }
                Token::Mark(';') if follows_statement || allows_slips => {}
                Token::Mark(',') if allows_slips && self.is_in_target() => {}
                _ if token.id().is_some() && self.tokens.eat('=')? => {
                    self.check_name(&token)?;
                    let value = self.read_value()?;
                    self.check_name(&value)?;
                    follows_attributes = true;
                }
                _ if token.is_keyword(&["graph", "node", "edge"]) => {
                    self.read_defaults(&token)?;
                    follows_attributes = true;
                }
                _ => self.read_operand(token)?,
            }
        }
    }

    /// Whether the current braces are the target of an edge, as in `a -> {b, {c}}`.
    fn is_in_target(&self) -> bool {
        self.outer.last().is_some_and(|outer| !outer.operands.is_empty())
    }

    fn read_target(&mut self, kind: Direction) -> Result<()> {
        if kind != self.edges {
            return self.fault(
                "a `digraph` has `->` edges, and a `graph` has `--` ones; change the edge or the keyword",
            );
        }
        if self.current.operands.is_empty() {
            return self.fault(
                "an edge has no source; put attributes after the last target, and quote a name that is a keyword",
            );
        }
        match self.next()? {
            token if token.id().is_some() || token == Token::Mark('{') => self.read_operand(token),
            _ => self
                .fault("an edge has no target; name one, in quotation marks if it is not a word"),
        }
    }

    /// Reads a list of vertices, or opens a subgraph.
    fn read_operand(&mut self, first: Token<'t>) -> Result<()> {
        if first == Token::Mark('{') {
            return self.open_subgraph(None);
        }
        if first.is_keyword(&["subgraph"]) {
            let name = self.tokens.next_id()?;
            if !self.tokens.eat('{')? {
                return self.fault(
                    "a subgraph has no body; add `{}`, and quote a name that is not a word",
                );
            }
            return self.open_subgraph(name.as_ref().and_then(Token::id));
        }
        let first_mention = self.subgraphs.mentions.len();
        self.read_vertex(&first)?;
        while let Some(token) = self.next_in_list()? {
            self.read_vertex(&token)?;
        }
        let mentions = first_mention..self.subgraphs.mentions.len();
        self.current.operands.push(Operand::Mentions(mentions));
        Ok(())
    }

    /// The name after a comma. A comma with anything else after it is left unread.
    fn next_in_list(&mut self) -> Result<Option<Token<'t>>> {
        if self.tokens.peek()? != Some(',') {
            return Ok(None);
        }
        let mut ahead = self.tokens.clone();
        ahead.next()?;
        let name = ahead.next_id()?.filter(|name| !name.is_keyword(&["subgraph"]));
        if name.is_some() {
            self.tokens = ahead;
        }
        Ok(name)
    }

    fn open_subgraph(&mut self, name: Option<&str>) -> Result<()> {
        if self.outer.len() == DEEPEST_NESTING {
            return self.fault(format!(
                "braces may nest at most {DEEPEST_NESTING} deep; write the arcs one by one"
            ));
        }
        let body = self.subgraphs.open(self.current.body.scope, name);
        self.outer.push(std::mem::replace(&mut self.current, Level { body, operands: Vec::new() }));
        Ok(())
    }

    /// Takes `token` as a vertex, and skips its port.
    fn read_vertex(&mut self, token: &Token<'t>) -> Result<()> {
        self.check_name(token)?;
        let name = match token {
            Token::Mark(mark) => {
                return self.fault(format!(
                    "{mark:?} has no meaning here; delete it, or quote the name or value that it is part of"
                ));
            }
            Token::RunOn(name) if self.tokens.dialect == Dialect::Forgiving && has_hyphen(name) => {
                return self.fault(format!("{} has a hyphen; quote the name", shown(name)));
            }
            _ => token.id().ok_or_else(|| self.tokens.fault("a name is missing; write one"))?,
        };
        let vertex = self.graph.add_vertex(name).or_else(|cause| self.fault(cause))?;
        self.subgraphs.mentions.push(vertex);
        for _ in ["port", "compass point"] {
            if !self.tokens.eat(':')? {
                break;
            }
            let Some(port) = self.tokens.next_id()? else {
                return self.fault("`:` has no port after it; quote a name that holds a colon");
            };
            self.check_name(&port)?;
        }
        Ok(())
    }

    /// Refuses a keyword, or a word such as `2a`, since another statement may have begun there.
    fn check_name(&self, token: &Token<'t>) -> Result<()> {
        match token {
            Token::RunOn(word) if tokens::is_several_ids(word) => self.fault(format!(
                "Graphviz reads {} as several names; quote it, or give `--format dot` to cut it as Graphviz does",
                shown(word)
            )),
            Token::Word(word) if token.is_keyword(&KEYWORDS) => self.fault(format!(
                "the keyword {} stands where a name should; quote it, or add the missing name",
                shown(word)
            )),
            _ => Ok(()),
        }
    }

    /// Reads what follows `=`.
    fn read_value(&mut self) -> Result<Token<'t>> {
        self.tokens.next_id()?.ok_or_else(|| {
            self.tokens.fault("`=` has no value; write one, in quotation marks if it is a keyword or not one word")
        })
    }

    /// Reads what follows `graph`, `node` or `edge`.
    fn read_defaults(&mut self, keyword: &Token<'t>) -> Result<()> {
        // Graphviz lets the list have a name, as in `node big = [width=2]`, and ignores that.
        let mut ahead = self.tokens.clone();
        if ahead.next_id()?.is_some() && ahead.eat('=')? && ahead.peek()? == Some('[') {
            self.tokens = ahead;
        }
        if !self.tokens.eat('[')? {
            return self.fault(format!(
                "the keyword {} has no `[` after it; quote it if it is a vertex, or delete it",
                shown(keyword.id().unwrap_or_default())
            ));
        }
        let is_edge = keyword.is_keyword(&["edge"]);
        self.read_attributes(if is_edge { Subject::Edges } else { Subject::Other })
    }

    /// Reads on from a `[` to its `]`, and through any lists that follow. Each item is `name=value`,
    /// with at most one `,` or `;` after it.
    fn read_attributes(&mut self, subject: Subject) -> Result<()> {
        let first_line = self.tokens.line;
        loop {
            if self.tokens.eat(']')? {
                if self.tokens.eat('[')? {
                    continue;
                }
                return Ok(());
            }
            let key = self.tokens.next_id()?;
            let (Some(key), true) = (key.as_ref().and_then(Token::id), self.tokens.eat('=')?)
            else {
                return self.fault(format!(
                    "the `[` on line {first_line} needs `name=value` or `]` here; write that, and quote a value that is not one word or holds `#`"
                ));
            };
            let value = self.read_value()?;
            if subject == Subject::Edges && self.tokens.dialect == Dialect::Forgiving {
                self.check_edge_attribute(key, value.id().unwrap_or_default())?;
            }
            if !self.tokens.eat(',')? {
                self.tokens.eat(';')?;
            }
        }
    }

    /// Refuses an attribute that makes the picture show other moves than the edges give.
    fn check_edge_attribute(&self, key: &str, value: &str) -> Result<()> {
        let is_usual = match self.edges {
            Direction::AsWritten => ["", "forward"].contains(&value),
            Direction::BothWays => ["", "none", "both"].contains(&value),
        };
        match key {
            "dir" if !is_usual => self.fault(
                "`dir` may change the moves, or only the drawing; write each arc as it is played, with no `dir`, or give `--format dot` to ignore it",
            ),
            "style" if value.contains("invis") => self.fault(
                "an invisible edge may be a move, or only for the layout; delete it, or give `--format dot` to read it as a move",
            ),
            _ => Ok(()),
        }
    }

    fn end_statement(&mut self) -> Result<()> {
        let Self { tokens, graph, subgraphs, current, edges, .. } = self;
        for pair in current.operands.windows(2) {
            // One side may be empty and the other long, any number of times.
            if pair.iter().any(|operand| subgraphs.is_empty(operand)) {
                continue;
            }
            let sources = subgraphs.vertices(&pair[0]).map_err(|cause| tokens.fault(cause))?;
            let targets = subgraphs.vertices(&pair[1]).map_err(|cause| tokens.fault(cause))?;
            graph.add_arcs(&sources, &targets).map_err(|cause| tokens.fault(cause))?;
            if *edges == Direction::BothWays {
                graph.add_arcs(&targets, &sources).map_err(|cause| tokens.fault(cause))?;
            }
        }
        current.operands.clear();
        Ok(())
    }
}

/// Whether an unquoted name has a hyphen that is not a sign, and so may be a mistyped edge.
fn has_hyphen(name: &str) -> bool {
    name == "-" || name.chars().skip(1).any(|symbol| symbol == '-')
}
