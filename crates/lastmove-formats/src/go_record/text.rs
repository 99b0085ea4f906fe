//! Makes the text of an SGF file safe to parse.
//!
//! The parser takes any text before a `[` for the name of a property, so a lost bracket would lose moves
//! silently. It also frees its tree by recursion, and lists every point of a rectangle.

use std::borrow::Cow;

use encoding_rs::{Encoding, WINDOWS_1252};
use lastmove_games::SetupError;

use super::{excerpt, fault};

const MOST_BYTES: usize = 4 << 20;
const MOST_NODES_IN_A_LINE: usize = 2000;
const MOST_RECTANGLES: usize = 4096;
const CONVERT: &str = "save the file as UTF-8, with `CA[UTF-8]`";

/// Decodes by the byte order mark, or else by `CA`, or else as Latin-1, which is SGF's default.
///
/// Names and comments are not used. But in Shift JIS or GBK a character may end in the byte of `\` or `]`,
/// so the wrong encoding moves the end of a value, and the next property is lost.
pub(super) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, SetupError> {
    if bytes.len() > MOST_BYTES {
        return fault(format!(
            "a record may have at most {} MiB; save only its main line",
            MOST_BYTES >> 20
        ));
    }
    let marked = Encoding::for_bom(bytes).map(|(encoding, _)| encoding);
    let declared = if marked.is_some() { marked } else { declared_encoding(bytes)? };
    let (text, encoding, is_malformed) = declared.unwrap_or(WINDOWS_1252).decode(bytes);
    if text.contains('\0') {
        return fault(format!("the text is not in a known encoding; {CONVERT}"));
    }
    let hidden_backslash = bytes.windows(2).position(|pair| pair[0] > 127 && pair[1] == b'\\');
    if let Some(place) = hidden_backslash.filter(|_| declared.is_none() || is_malformed) {
        let line = bytes[..place].split(|&byte| byte == b'\n').count();
        return fault(format!(
            "line {line}: a backslash may be half of a character; name the file's true encoding in the first node, as `CA[Shift_JIS]` or `CA[UTF-8]` does"
        ));
    }
    // A file that has been converted to UTF-8 often keeps its old `CA`.
    let delimiters = |text: &str| text.matches([']', '\\']).count();
    let as_utf8 = str::from_utf8(bytes).ok().filter(|utf8| !utf8.is_ascii());
    if as_utf8.is_some_and(|utf8| delimiters(utf8) != delimiters(&text)) {
        return fault(format!(
            "`CA` says {}, but the text looks like UTF-8; {CONVERT}",
            encoding.name()
        ));
    }
    Ok(text)
}

/// The encoding that `CA` names. It is found in the bytes, since the text cannot be parsed without it.
fn declared_encoding(bytes: &[u8]) -> Result<Option<&'static Encoding>, SetupError> {
    let text = String::from_utf8_lossy(bytes);
    let game = &text[start_of_game(&text).unwrap_or_default()..];
    let label = game.match_indices("CA").find_map(|(place, name)| {
        let value = game[place + name.len()..].trim_start().strip_prefix('[')?;
        game[..place].trim_end().strip_suffix([';', ']'])?;
        // Within a comment, the `]` would be escaped.
        let (label, rest) = value.split_at(value.find(['[', ']', '\\'])?);
        rest.starts_with(']').then_some(label.trim())
    });
    let Some(label) = label.filter(|label| !label.is_empty()) else { return Ok(None) };
    match Encoding::for_label_no_replacement(label.as_bytes()) {
        // A label that can be read as ASCII is not in UTF-16.
        Some(encoding) => Ok(Some(encoding.output_encoding())),
        None => fault(format!("`CA[{}]` is not a known encoding; {CONVERT}", excerpt(label))),
    }
}

/// Where the first game begins. The format lets any text come before and after.
fn start_of_game(text: &str) -> Option<usize> {
    let mut openings = text.match_indices('(').map(|(place, _)| place);
    openings.find(|place| text[place + 1..].trim_start().starts_with(';'))
}

/// The text of the only game, from its `(` to its `)`.
pub(super) fn game_tree(text: &str) -> Result<&str, SetupError> {
    let Some(start) = start_of_game(text) else {
        return fault("this is not SGF, in which a game begins with `(;`");
    };
    let fault_at = |place: usize, cause: &str| {
        fault(format!("line {}: {cause}", text[..place].split('\n').count()))
    };
    // How many nodes lead to each open variation, and to here.
    let mut branches = Vec::new();
    let mut nodes = 0;
    let mut rectangles = 0;
    let mut place = start;
    while let Some(&byte) = text.as_bytes().get(place) {
        let rest = &text[place..];
        let mut length = 1;
        match byte {
            b'(' => branches.push(nodes),
            b')' => nodes = branches.pop().unwrap_or_default(),
            b';' => nodes += 1,
            b'[' => {
                let Some(value) = value(rest) else {
                    return fault_at(place, "a `[` is not closed; add its `]`");
                };
                rectangles += usize::from(is_rectangle(value));
                length = value.len() + 2;
            }
            _ if byte.is_ascii_whitespace() => {}
            _ => {
                let after = rest.trim_start_matches(|symbol: char| symbol.is_ascii_alphabetic());
                length = rest.len() - after.len();
                let has_capital = rest[..length].contains(char::is_uppercase);
                if !has_capital || !after.trim_ascii_start().starts_with('[') {
                    let excerpt = String::from_iter(rest.escape_debug().take(12));
                    return fault_at(
                        place,
                        &format!("`{excerpt}` does not begin a property; write one like `B[ab]`"),
                    );
                }
            }
        }
        if nodes > MOST_NODES_IN_A_LINE {
            return fault_at(
                place,
                &format!(
                    "a line of play may have at most {MOST_NODES_IN_A_LINE} nodes; cut it short"
                ),
            );
        }
        if rectangles > MOST_RECTANGLES {
            return fault_at(
                place,
                &format!(
                    "a record may have at most {MOST_RECTANGLES} rectangles of points; save it without markup"
                ),
            );
        }
        place += length;
        if branches.is_empty() {
            return match start_of_game(&text[place..]) {
                None if text[place..].trim_start().starts_with([';', ')']) => fault_at(
                    place,
                    "the record goes on after the `)` that ends it; match the parentheses",
                ),
                None => Ok(&text[start..place]),
                Some(next) => {
                    fault_at(place + next, "a second game begins here; keep one game in a file")
                }
            };
        }
    }
    fault_at(text.len(), "the file ends within the game; add the closing `)`")
}

/// What is in the brackets that `text` begins with. A backslash escapes the next character.
fn value(text: &str) -> Option<&str> {
    let mut is_escaped = false;
    let end = text.bytes().position(|byte| {
        let closes = byte == b']' && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        closes
    })?;
    Some(&text[1..end])
}

/// Such as `aa:cc`.
fn is_rectangle(value: &str) -> bool {
    let is_point =
        |corner: &str| corner.len() == 2 && corner.bytes().all(|byte| byte.is_ascii_alphabetic());
    value
        .replace('\\', "")
        .split_once(':')
        .is_some_and(|(first, last)| is_point(first) && is_point(last))
}
