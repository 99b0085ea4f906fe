//! Cuts a line into its fields as a person types them, which CSV's rules do not cover: with runs of
//! blanks or an arrow between them, names in brackets, spaces around quotation marks, and a comment.

use std::{borrow::Cow, iter, sync::LazyLock};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Separator {
    Mark(&'static str),
    Blanks,
}

pub(super) const TAB: Separator = Separator::Mark("\t");
pub(super) const ARROWS: [&str; 3] = ["-->", "->", "→"];
/// In order of precedence: a name may hold a later one.
pub(super) const MARKS: [&str; 6] = [ARROWS[0], ARROWS[1], ARROWS[2], "\t", ";", ","];
pub(super) const MOST_FIELDS: usize = 1 << 22;
pub(super) const TOO_MANY_FIELDS: &str =
    "a line may have at most 2^22 fields; write one arc a line";
pub(super) const OPEN_QUOTE: &str = "a quotation mark is not closed on its line; close it, or give `--format csv` if a cell spans lines";
const COMMENTS: [&str; 2] = [" # ", " // "];

pub(super) struct Field<'t> {
    pub(super) text: Cow<'t, str>,
    /// Then it is one name, whatever it holds.
    pub(super) is_quoted: bool,
}

/// The note that ends a line.
#[derive(Clone, Copy)]
pub(super) struct Comment<'t> {
    /// Of the field that it would belong to, were it no comment.
    pub(super) column: usize,
    /// What follows its mark.
    pub(super) text: &'t str,
}

impl<'t> Comment<'t> {
    fn new(column: usize, marked: &'t str) -> Self {
        Self { column, text: marked.trim_start_matches([' ', '#', '/']) }
    }
}

/// Steps through a line, over anything in brackets, as in `(0, 1)`.
#[derive(Default)]
struct Scanner {
    /// After one bracket fails to close, trying each later one would take quadratic time.
    has_met_open_bracket: bool,
}

impl Scanner {
    /// The length of the bracketed run that `text` begins with, or else of its first character.
    fn step(&mut self, text: &str) -> Option<usize> {
        let first = text.chars().next()?;
        if !matches!(first, '(' | '[' | '{') || self.has_met_open_bracket {
            return Some(first.len_utf8());
        }
        let mut depth = 0i64;
        let last = text.bytes().position(|byte| {
            depth += i64::from(b"([{".contains(&byte)) - i64::from(b")]}".contains(&byte));
            depth == 0
        });
        self.has_met_open_bracket = last.is_none();
        Some(last.unwrap_or(0) + 1)
    }
}

fn is_comment(text: &str) -> bool {
    text.starts_with(' ') && COMMENTS.iter().any(|mark| text.starts_with(mark))
}

impl Separator {
    /// `delimiter` is ASCII.
    pub(super) fn given(delimiter: char) -> Self {
        static ASCII: LazyLock<String> = LazyLock::new(|| ('\0'..='\x7f').collect());
        match delimiter as usize {
            _ if delimiter == ' ' => Self::Blanks,
            code => Self::Mark(&ASCII[code..=code]),
        }
    }

    /// The first kind that stands outside quotation marks, brackets and a comment.
    pub(super) fn of(line: &str) -> Self {
        let mut rest = line.trim();
        let mut best = MARKS.len();
        let mut scanner = Scanner::default();
        // A row of a Markdown table. Elsewhere a bar is part of a name, as it is in a grid.
        if rest.starts_with('|') && rest.ends_with('|') {
            return Self::Mark("|");
        }
        while let Some(length) = scanner.step(rest).filter(|_| !is_comment(rest)) {
            if rest.starts_with(['-', '→', '\t', ';', ',']) {
                best = MARKS[..best].iter().position(|mark| rest.starts_with(mark)).unwrap_or(best);
            }
            let after_quotes = rest.strip_prefix('"').and_then(|inside| inside.split_once('"'));
            rest = after_quotes.map_or(&rest[length..], |(_, after)| after);
        }
        MARKS.get(best).map_or(Self::Blanks, |mark| Self::Mark(mark))
    }

    pub(super) fn is_arrow(self) -> bool {
        matches!(self, Self::Mark(mark) if ARROWS.contains(&mark))
    }

    /// The character, if it is one that spreadsheets put between cells.
    pub(super) fn delimiter(self) -> Option<char> {
        match self {
            Self::Mark(mark @ ("," | ";" | "\t")) => mark.chars().next(),
            _ => None,
        }
    }

    /// What follows this separator, if `text` begins with it.
    fn strip(self, text: &str) -> Option<&str> {
        match self {
            Self::Mark(mark) => text.strip_prefix(mark),
            Self::Blanks => text.strip_prefix(char::is_whitespace),
        }
    }

    /// The fields of a line, without empty ones at the end.
    pub(super) fn split(self, line: &str) -> Result<Vec<Field<'_>>, &'static str> {
        self.cut(line).map(|(fields, _)| fields)
    }

    /// The fields as [`split`](Self::split) gives them, and the comment if there is one.
    pub(super) fn cut(
        self,
        line: &str,
    ) -> Result<(Vec<Field<'_>>, Option<Comment<'_>>), &'static str> {
        let mut fields = Vec::new();
        let mut comment = None;
        let mut rest = Some(line);
        let mut scanner = Scanner::default();
        while let Some(text) = rest {
            let text = text.trim_start_matches(|symbol: char| {
                symbol.is_whitespace() && (symbol != '\t' || self != TAB)
            });
            if COMMENTS.iter().any(|mark| text.starts_with(mark.trim_start())) {
                comment = Some(Comment::new(fields.len(), text));
                break;
            }
            if fields.len() == MOST_FIELDS {
                return Err(TOO_MANY_FIELDS);
            }
            let (quoted, text) = unquote(text)?;
            let mut end = 0;
            while !is_comment(&text[end..])
                && self.strip(&text[end..]).is_none()
                && let Some(length) = scanner.step(&text[end..])
            {
                end += length;
            }
            let bare = text[..end].trim();
            let after = &text[end..];
            // An arrow's line may end as a statement of DOT does.
            let bare = if self.is_arrow() { bare.trim_end_matches(';').trim_end() } else { bare };
            if quoted.is_some() && !bare.is_empty() {
                return Err(
                    "text follows a closing quotation mark; quote the whole name, and double each mark within it",
                );
            }
            if is_comment(after) {
                comment = Some(Comment::new(fields.len(), after));
            }
            fields.push(Field {
                is_quoted: quoted.is_some(),
                text: quoted.map_or(bare.into(), Cow::from),
            });
            rest = self.strip(after).filter(|_| !is_comment(after));
        }
        while fields.pop_if(|field| field.text.is_empty()).is_some() {}
        Ok((fields, comment))
    }
}

pub(super) fn is_number(text: &str) -> bool {
    text.parse::<f64>().is_ok()
}

impl Field<'_> {
    /// Whether it could be what follows an arc in an edge list: a weight, or networkx's dictionary.
    pub(super) fn is_weight(&self) -> bool {
        self.text.starts_with('{') || is_number(&self.text)
    }

    /// Whether it is networkx's list of an edge's attributes.
    pub(super) fn is_dictionary(&self) -> bool {
        !self.is_quoted && (self.text == "{}" || self.text.starts_with("{'"))
    }

    /// Whether it has a space outside quotation marks and brackets.
    pub(super) fn has_open_space(&self) -> bool {
        let mut scanner = Scanner::default();
        let mut rests =
            iter::successors(Some(&*self.text), |rest| Some(&rest[scanner.step(rest)?..]));
        !self.is_quoted && rests.any(|rest| rest.starts_with(' '))
    }
}

/// The quoted name that `text` begins with, if any, and what follows. `""` is a quotation mark.
fn unquote(text: &str) -> Result<(Option<String>, &str), &'static str> {
    let mut name: Option<String> = None;
    let mut rest = text;
    while let Some(inside) = rest.strip_prefix('"') {
        let (piece, after) = inside.split_once('"').ok_or(OPEN_QUOTE)?;
        name = Some(name.map_or_else(|| piece.into(), |name| name + "\"" + piece));
        rest = after;
    }
    Ok((name, rest))
}
