//! Cuts a line of a graph file into its fields.

use std::borrow::Cow;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Separator {
    Mark(&'static str),
    Blanks,
}

pub(super) const TAB: Separator = Separator::Mark("\t");
pub(super) const ARROWS: [&str; 3] = ["-->", "->", "→"];
/// In order of precedence: a name may hold a later one.
pub(super) const MARKS: [&str; 6] = [ARROWS[0], ARROWS[1], ARROWS[2], "\t", ";", ","];

pub(super) struct Field<'t> {
    pub(super) text: Cow<'t, str>,
    /// Quotation marks or brackets show that it is one name, whatever it holds.
    pub(super) is_enclosed: bool,
}

/// The length of the bracketed text that `text` begins with, as in `(0, 1)`.
fn bracketed_length(text: &str) -> Option<usize> {
    let mut depth = 0i64;
    let closes = |byte: u8| {
        depth += i64::from(b"([{".contains(&byte)) - i64::from(b")]}".contains(&byte));
        depth == 0
    };
    text.starts_with(['(', '[', '{']).then(|| text.bytes().position(closes))?.map(|last| last + 1)
}

impl Separator {
    /// The first kind that stands outside quotation marks, brackets and a comment.
    pub(super) fn of(line: &str) -> Self {
        let (mut rest, mut best) = (line.trim(), MARKS.len());
        // After one bracket fails to close, trying each later one would take quadratic time.
        let mut has_brackets = true;
        while let Some(first) = rest.chars().next().filter(|_| !rest.starts_with(" # ")) {
            let enclosed = match first {
                '"' => rest[1..].find('"').map(|inside| inside + 2),
                '(' | '[' | '{' if has_brackets => {
                    let length = bracketed_length(rest);
                    has_brackets = length.is_some();
                    length
                }
                '-' | '→' | '\t' | ';' | ',' => {
                    best = MARKS[..best]
                        .iter()
                        .position(|mark| rest.starts_with(mark))
                        .unwrap_or(best);
                    None
                }
                _ => None,
            };
            rest = &rest[enclosed.unwrap_or(first.len_utf8())..];
        }
        MARKS.get(best).map_or(Self::Blanks, |mark| Self::Mark(mark))
    }

    pub(super) fn is_arrow(self) -> bool {
        matches!(self, Self::Mark(mark) if ARROWS.contains(&mark))
    }

    /// The fields of a line, without empty ones at the end.
    pub(super) fn split(self, line: &str) -> Result<Vec<Field<'_>>, &'static str> {
        let (mut fields, mut rest, mut has_brackets) = (Vec::new(), Some(line), true);
        while let Some(text) = rest {
            let text = text.trim_start_matches(|symbol: char| {
                symbol.is_whitespace() && (symbol != '\t' || self != TAB)
            });
            if text.starts_with("# ") {
                break;
            }
            let (quoted, text) = unquote(text)?;
            let bracketed = has_brackets.then(|| bracketed_length(text)).flatten();
            has_brackets &= bracketed.is_some() || !text.starts_with(['(', '[', '{']);
            let skipped = bracketed.unwrap_or(0);
            let cut = match self {
                Self::Mark(mark) => text[skipped..].split_once(mark),
                Self::Blanks => text[skipped..].split_once(char::is_whitespace),
            };
            let bare = cut.map_or(text, |(before, _)| &text[..skipped + before.len()]);
            let comment = bare[skipped..].find(" # ").map(|place| skipped + place);
            let bare = bare[..comment.unwrap_or(bare.len())].trim();
            // An arrow's line may end as a statement of DOT does.
            let bare = if self.is_arrow() { bare.trim_end_matches(';').trim_end() } else { bare };
            if quoted.is_some() && !bare.is_empty() {
                return Err("text follows a closing quotation mark");
            }
            let is_enclosed = quoted.is_some() || bracketed == Some(bare.len());
            fields.push(Field { text: quoted.map_or(bare.into(), Cow::from), is_enclosed });
            rest = cut.map(|(_, after)| after).filter(|_| comment.is_none());
        }
        while fields.pop_if(|field| field.text.is_empty()).is_some() {}
        Ok(fields)
    }
}

/// The quoted name that `text` begins with, if any, and what follows. `""` is a quotation mark.
fn unquote(text: &str) -> Result<(Option<String>, &str), &'static str> {
    let mut name: Option<String> = None;
    let mut rest = text;
    while let Some(inside) = rest.strip_prefix('"') {
        let (piece, after) = inside.split_once('"').ok_or("a quotation mark is not closed")?;
        name = Some(name.map_or_else(|| piece.into(), |name| name + "\"" + piece));
        rest = after;
    }
    Ok((name, rest))
}
