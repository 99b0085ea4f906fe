//! The vertices and edges of a Graphviz DOT file. Attributes are skipped, unless one turns an edge.

use super::{
    GraphFileError,
    builder::{Builder, Vertex},
};

const DEEPEST_NESTING: usize = 1_000_000;

#[derive(Clone, Copy, Default, PartialEq)]
enum Kind {
    #[default]
    Directed,
    Undirected,
}

#[derive(PartialEq)]
enum Token {
    Word(String),
    Quoted(String),
    Edge(Kind),
    Mark(char),
}

struct Tokens<'t> {
    rest: &'t str,
    line: usize,
}

impl<'t> Tokens<'t> {
    fn take(&mut self, length: usize) -> &'t str {
        let (taken, rest) = self.rest.split_at(length);
        self.line += taken.matches('\n').count();
        self.rest = rest;
        taken
    }

    fn fault(&self, cause: &str) -> GraphFileError {
        GraphFileError::new(self.line, cause)
    }

    fn skip_blanks(&mut self) -> Result<(), GraphFileError> {
        loop {
            self.take(self.rest.len() - self.rest.trim_start().len());
            let length = if self.rest.starts_with("//") || self.rest.starts_with('#') {
                self.rest.find('\n').unwrap_or(self.rest.len())
            } else if let Some(comment) = self.rest.strip_prefix("/*") {
                comment.find("*/").ok_or_else(|| self.fault("a comment is not closed"))? + 4
            } else {
                return Ok(());
            };
            self.take(length);
        }
    }

    fn next(&mut self) -> Result<Option<Token>, GraphFileError> {
        self.skip_blanks()?;
        let Some(first) = self.rest.chars().next() else { return Ok(None) };
        let in_word = |symbol: char| {
            symbol.is_alphanumeric()
                || "_.".contains(symbol)
                || !symbol.is_ascii() && !symbol.is_whitespace()
        };
        Ok(Some(if self.rest.starts_with("->") || self.rest.starts_with("--") {
            Token::Edge(if self.take(2) == "->" { Kind::Directed } else { Kind::Undirected })
        } else if first == '"' || first == '<' {
            let length =
                if first == '"' { quoted_length(self.rest) } else { html_length(self.rest) };
            let text = self.take(length.ok_or_else(|| self.fault("a string is not closed"))?);
            Token::Quoted(text[1..text.len() - 1].replace("\\\"", "\"").replace("\\\n", ""))
        } else if in_word(first) || first == '-' {
            let after_first = &self.rest[first.len_utf8()..];
            let length = first.len_utf8()
                + after_first.find(|symbol| !in_word(symbol)).unwrap_or(after_first.len());
            let word = self.take(length);
            if first == '-'
                && !word[1..].starts_with(|symbol: char| symbol.is_ascii_digit() || symbol == '.')
                || self.rest.starts_with('-')
                    && !self.rest.starts_with("->")
                    && !self.rest.starts_with("--")
            {
                return Err(self.fault("a name with a hyphen must be quoted"));
            }
            Token::Word(word.into())
        } else {
            self.take(1);
            Token::Mark(first)
        }))
    }

    fn eat(&mut self, mark: char) -> Result<bool, GraphFileError> {
        self.skip_blanks()?;
        Ok(self.rest.starts_with(mark) && !self.take(1).is_empty())
    }

    /// Reads up to the brace that opens a graph or subgraph, past its name if it has one.
    fn open_body(&mut self) -> Result<bool, GraphFileError> {
        Ok(self.eat('{')?
            || matches!(self.next()?, Some(Token::Word(_) | Token::Quoted(_))) && self.eat('{')?)
    }
}

fn quoted_length(text: &str) -> Option<usize> {
    let mut is_escaped = true;
    let closing = text.bytes().position(|byte| {
        let closes = byte == b'"' && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        closes
    });
    closing.map(|index| index + 1)
}

fn html_length(text: &str) -> Option<usize> {
    let mut depth = 0i64;
    let closing = text.bytes().position(|byte| {
        depth += i64::from(byte == b'<') - i64::from(byte == b'>');
        depth == 0
    });
    closing.map(|index| index + 1)
}

fn is_keyword(token: &Token, keywords: &[&str]) -> bool {
    matches!(token, Token::Word(word) if keywords.iter().any(|keyword| word.eq_ignore_ascii_case(keyword)))
}

/// The graph, or `None` if the text does not begin as DOT does.
pub(super) fn read(text: &str) -> Option<Result<Builder, GraphFileError>> {
    let mut tokens = Tokens { rest: text, line: 1 };
    let mut kind = tokens.next().ok()??;
    if is_keyword(&kind, &["strict"]) {
        kind = tokens.next().ok()??;
    }
    let edges = if is_keyword(&kind, &["graph"]) { Kind::Undirected } else { Kind::Directed };
    let reader = Reader { edges, ..Reader::default() };
    (is_keyword(&kind, &["graph", "digraph"]) && tokens.open_body().ok()?)
        .then(|| reader.read(tokens))
}

/// A stretch of [`Reader::mentions`]: one vertex, or all those of a subgraph.
type Operand = std::ops::Range<usize>;

#[derive(Default)]
struct Reader {
    graph: Builder,
    edges: Kind,
    mentions: Vec<Vertex>,
}

impl Reader {
    fn read(mut self, mut tokens: Tokens<'_>) -> Result<Builder, GraphFileError> {
        // For each open brace, the sources of an edge that leads into it, and its first mention.
        let mut open: Vec<(Option<Operand>, usize)> = vec![(None, 0)];
        let mut last: Option<Operand> = None;
        let mut sources: Option<Operand> = None;
        while !open.is_empty() {
            let token = tokens
                .next()?
                .ok_or_else(|| tokens.fault("the file ends before the closing `}`"))?;
            let first_mention = match token {
                _ if token == Token::Mark('{')
                    || is_keyword(&token, &["subgraph"]) && tokens.open_body()? =>
                {
                    if open.len() > DEEPEST_NESTING {
                        return Err(tokens
                            .fault(&format!("braces may nest at most {DEEPEST_NESTING} deep")));
                    }
                    open.push((sources.take(), self.mentions.len()));
                    None
                }
                Token::Edge(kind) if kind != self.edges => {
                    return Err(
                        tokens.fault("a `digraph` has `->` edges, and a `graph` has `--` ones")
                    );
                }
                Token::Edge(_) if last.is_some() => {
                    sources = last.clone();
                    None
                }
                Token::Word(_) | Token::Quoted(_) if tokens.eat('=')? => {
                    tokens.next().map(|_| None)?
                }
                _ if is_keyword(&token, &["graph", "node", "edge"]) && sources.is_none() => None,
                Token::Word(name) | Token::Quoted(name) => {
                    while tokens.eat(':')? {
                        tokens.next()?;
                    }
                    self.mentions
                        .push(self.graph.add_vertex(&name).map_err(|cause| tokens.fault(&cause))?);
                    Some(self.mentions.len() - 1)
                }
                _ if sources.is_some() => return Err(tokens.fault("an edge has no target")),
                Token::Mark('}') => open.pop().map(|(outer_sources, first)| {
                    sources = outer_sources;
                    first
                }),
                Token::Mark('[') => self.skip_attributes(&mut tokens).map(|()| None)?,
                Token::Mark(';') => None,
                Token::Mark(',')
                    if open.len() > 1 && open.last().is_some_and(|brace| brace.0.is_some()) =>
                {
                    None
                }
                Token::Mark(',') => {
                    return Err(
                        tokens.fault("put a list of vertices in braces, as in `a -> {b c}`")
                    );
                }
                Token::Edge(_) => return Err(tokens.fault("an edge has no source")),
                Token::Mark(mark) => {
                    return Err(tokens.fault(&format!("{mark:?} has no meaning here")));
                }
            };
            last = first_mention.map(|first| first..self.mentions.len());
            if let Some(targets) = last.clone()
                && let Some(sources) = sources.take()
            {
                self.join(sources, targets).map_err(|cause| tokens.fault(&cause))?;
            }
        }
        match tokens.next()? {
            None => Ok(self.graph),
            Some(_) => Err(tokens.fault("text follows the end of the graph")),
        }
    }

    fn skip_attributes(&self, tokens: &mut Tokens<'_>) -> Result<(), GraphFileError> {
        let usual = if self.edges == Kind::Directed { "forward" } else { "none" };
        loop {
            match tokens.next()?.ok_or_else(|| tokens.fault("a `[` is not closed"))? {
                Token::Mark(']') => return Ok(()),
                Token::Word(name) | Token::Quoted(name) if name == "dir" && tokens.eat('=')? => {
                    let way = tokens.next()?;
                    if !matches!(way, Some(Token::Word(way) | Token::Quoted(way)) if way == usual) {
                        return Err(tokens.fault("`dir` could change the moves or only the drawing; write each arc as it is played"));
                    }
                }
                _ => {}
            }
        }
    }

    fn join(&mut self, sources: Operand, targets: Operand) -> Result<(), String> {
        let (sources, targets) = (&self.mentions[sources], &self.mentions[targets]);
        self.graph.add_arcs(sources, targets)?;
        if self.edges == Kind::Undirected { self.graph.add_arcs(targets, sources) } else { Ok(()) }
    }
}
