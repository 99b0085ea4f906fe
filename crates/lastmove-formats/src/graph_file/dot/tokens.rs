//! Cuts DOT into its tokens.

use super::Dialect;
use crate::graph_file::{GraphFileError, Result, builder::Direction};

pub(super) const KEYWORDS: [&str; 6] = ["strict", "graph", "digraph", "subgraph", "node", "edge"];

#[derive(PartialEq)]
pub(super) enum Token<'t> {
    /// An identifier, a keyword or a numeral.
    Word(&'t str),
    /// Unquoted text that is not one identifier or numeral, such as `2a` or `main.c`. In Graphviz's
    /// dialect there is none, since such text is cut into several tokens.
    RunOn(&'t str),
    /// Strings in quotation marks or angle brackets, with any that `+` joins to them.
    Quoted(String),
    /// `->` or `--`.
    Edge(Direction),
    Mark(char),
}

impl Token<'_> {
    /// Its text, if it can be a name or a value.
    pub(super) fn id(&self) -> Option<&str> {
        match self {
            Self::Word(text) | Self::RunOn(text) => Some(text),
            Self::Quoted(text) => Some(text),
            Self::Edge(_) | Self::Mark(_) => None,
        }
    }

    pub(super) fn is_keyword(&self, keywords: &[&str]) -> bool {
        matches!(self, Self::Word(word) if keywords.iter().any(|keyword| word.eq_ignore_ascii_case(keyword)))
    }
}

#[derive(Clone)]
pub(super) struct Tokens<'t> {
    rest: &'t str,
    pub(super) line: usize,
    pub(super) dialect: Dialect,
    /// Where a space beyond ASCII was first skipped.
    pub(super) line_of_unusual_space: Option<usize>,
    /// How much text is left where the latest run of unquoted text ends. A run is measured only once.
    after_run: usize,
}

impl<'t> Tokens<'t> {
    pub(super) fn new(text: &'t str, dialect: Dialect) -> Self {
        Self { rest: text, line: 1, dialect, line_of_unusual_space: None, after_run: text.len() }
    }

    fn take(&mut self, length: usize) -> &'t str {
        let (taken, rest) = self.rest.split_at(length);
        self.line += taken.matches('\n').count();
        self.rest = rest;
        taken
    }

    pub(super) fn rest_of_line(&self) -> &'t str {
        self.rest.lines().next().unwrap_or_default()
    }

    pub(super) fn fault(&self, cause: impl Into<String>) -> GraphFileError {
        GraphFileError::new(self.line, cause)
    }

    /// To Graphviz, every character beyond ASCII is a letter.
    fn is_blank(&self, symbol: char) -> bool {
        symbol.is_whitespace() && (symbol.is_ascii() || self.dialect == Dialect::Forgiving)
    }

    fn is_letter_or_digit(&self, symbol: char) -> bool {
        symbol.is_ascii_alphanumeric()
            || symbol == '_'
            || !symbol.is_ascii() && !self.is_blank(symbol)
    }

    /// The first character of the next token.
    pub(super) fn peek(&mut self) -> Result<Option<char>> {
        loop {
            while let Some(blank) = self.rest.chars().next().filter(|&next| self.is_blank(next)) {
                if !blank.is_ascii() {
                    self.line_of_unusual_space.get_or_insert(self.line);
                }
                self.take(blank.len_utf8());
            }
            let length = if self.rest.starts_with("//") || self.rest.starts_with('#') {
                self.rest_of_line().len()
            } else if let Some(comment) = self.rest.strip_prefix("/*") {
                let end = comment.find("*/");
                end.ok_or_else(|| self.fault("a comment is not closed; end it with `*/`"))? + 4
            } else {
                return Ok(self.rest.chars().next());
            };
            self.take(length);
        }
    }

    pub(super) fn eat(&mut self, mark: char) -> Result<bool> {
        Ok(self.peek()? == Some(mark) && !self.take(1).is_empty())
    }

    pub(super) fn next(&mut self) -> Result<Option<Token<'t>>> {
        let Some(first) = self.peek()? else { return Ok(None) };
        Ok(Some(if starts_with_edge(self.rest) {
            let is_arrow = self.take(2) == "->";
            Token::Edge(if is_arrow { Direction::AsWritten } else { Direction::BothWays })
        } else if first == '"' || first == '<' {
            let mut text = String::new();
            self.string(&mut text)?;
            while self.eat('+')? {
                self.string(&mut text)?;
            }
            Token::Quoted(text)
        } else if self.is_letter_or_digit(first) || first == '.' || first == '-' {
            self.word()
        } else {
            self.take(1);
            Token::Mark(first)
        }))
    }

    /// The next token, if it is a name or a value. To Graphviz, a keyword is neither.
    pub(super) fn next_id(&mut self) -> Result<Option<Token<'t>>> {
        let mut ahead = self.clone();
        let is_reserved =
            |token: &Token<'_>| self.dialect == Dialect::Graphviz && token.is_keyword(&KEYWORDS);
        let id = ahead.next()?.filter(|token| token.id().is_some() && !is_reserved(token));
        if id.is_some() {
            *self = ahead;
        }
        Ok(id)
    }

    fn word(&mut self) -> Token<'t> {
        let rest = self.rest;
        if rest.len() <= self.after_run {
            let ends_run = |&(place, symbol): &(usize, char)| match symbol {
                '-' => starts_with_edge(&rest[place..]),
                _ => symbol != '.' && !self.is_letter_or_digit(symbol),
            };
            let length = rest.char_indices().find(ends_run).map_or(rest.len(), |(place, _)| place);
            self.after_run = rest.len() - length;
        }
        let run = &rest[..rest.len() - self.after_run];
        let length = if run.starts_with(|symbol| matches!(symbol, '0'..='9' | '.' | '-')) {
            numeral_length(run)
        } else {
            run.find(['.', '-']).unwrap_or(run.len())
        };
        match self.dialect {
            _ if length == run.len() => Token::Word(self.take(length)),
            Dialect::Forgiving => Token::RunOn(self.take(run.len())),
            Dialect::Graphviz if length > 0 => Token::Word(self.take(length)),
            Dialect::Graphviz => Token::Mark(if self.take(1) == "." { '.' } else { '-' }),
        }
    }

    /// Adds the contents of the next string to `text`.
    fn string(&mut self, text: &mut String) -> Result<()> {
        let length = match self.peek()? {
            Some('"') => unquote(self.rest, text),
            Some('<') => {
                html_length(self.rest).inspect(|length| *text += &self.rest[1..length - 1])
            }
            _ => return Err(self.fault("`+` joins only strings; quote the text after it")),
        };
        self.take(length.ok_or_else(|| self.fault("a string is not closed; add its `\"` or `>`"))?);
        Ok(())
    }
}

/// Whether Graphviz cuts a [`Token::RunOn`] into identifiers and numerals, with nothing left over.
pub(super) fn is_several_ids(word: &str) -> bool {
    let mut parts = Tokens::new(word, Dialect::Graphviz);
    std::iter::from_fn(|| parts.next().ok()?).all(|part| part.id().is_some())
}

fn starts_with_edge(text: &str) -> bool {
    text.starts_with("->") || text.starts_with("--")
}

/// The length of the numeral that `text` begins with, such as `-1`, `2.` or `.5`, or else 0.
fn numeral_length(text: &str) -> usize {
    let is_digit = |symbol: char| symbol.is_ascii_digit();
    let after_whole = text.strip_prefix('-').unwrap_or(text).trim_start_matches(is_digit);
    let after = after_whole.strip_prefix('.').unwrap_or(after_whole).trim_start_matches(is_digit);
    let length = text.len() - after.len();
    if text[..length].contains(is_digit) { length } else { 0 }
}

/// Adds the quoted string that `source` begins with to `text`, and gives its length in `source`. A
/// backslash escapes a quotation mark or a line break, and otherwise stays with what follows it.
fn unquote(source: &str, text: &mut String) -> Option<usize> {
    let mut symbols = source[1..].chars();
    loop {
        match symbols.next()? {
            '"' => return Some(source.len() - symbols.as_str().len()),
            '\\' => match symbols.next()? {
                '"' => text.push('"'),
                '\n' => {}
                other => text.extend(['\\', other]),
            },
            other => text.push(other),
        }
    }
}

fn html_length(text: &str) -> Option<usize> {
    let mut depth = 0i64;
    let closing = text.bytes().position(|byte| {
        depth += i64::from(byte == b'<') - i64::from(byte == b'>');
        depth == 0
    });
    closing.map(|index| index + 1)
}
