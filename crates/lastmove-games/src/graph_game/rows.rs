//! Graph files with an arc or a lone vertex on each line.

use super::{GraphFileError, GraphGame};

const HEADERS: [[&str; 2]; 6] = [
    ["from", "to"],
    ["source", "target"],
    ["src", "dst"],
    ["source", "destination"],
    ["parent", "child"],
    ["tail", "head"],
];

/// In order of precedence: a name may hold a later one.
const SEPARATORS: [&str; 5] = ["->", "→", "\t", ";", ","];

struct Row {
    line: usize,
    fields: Vec<String>,
}

pub(super) fn read(text: &str) -> Result<GraphGame, GraphFileError> {
    let is_content = |(_, line): &(usize, &str)| // Backticks are the fence of a block copied from Markdown.
!line.trim().is_empty() && !["#", "```"].iter().any(|mark| line.trim_start().starts_with(mark));
    let lines: Vec<_> = (1..).zip(text.lines()).filter(is_content).collect();
    // A title may hold any punctuation, so the last line that has a separator decides.
    let separator = lines.iter().rev().find_map(|(_, line)| separator_of(line));
    let mut rows = Vec::new();
    for &(line, text) in &lines {
        let fields = split(text, separator).map_err(|cause| GraphFileError::new(line, cause))?;
        rows.extend((!fields.is_empty()).then_some(Row { line, fields }));
    }

    // Only a title, with one field to a line, may stand above a header.
    let first_wide = rows.iter().position(|row| row.fields.len() > 1);
    let header =
        first_wide.and_then(|index| Some((index + 1, header_columns(&rows[index].fields)?)));
    let (first_row, columns) = header.unwrap_or((0, [0, 1]));
    let mut game = GraphGame::default();
    for Row { line, fields } in &rows[first_row..] {
        let fault = |cause: &str| Err(GraphFileError::new(*line, cause));
        let names = columns.map(|column| fields.get(column).filter(|name| !name.is_empty()));
        if header.is_none() && fields.get(2).is_some_and(|extra| !is_edge_data(extra)) {
            return fault(
                "this could be an arc with extra columns or a list of children; write one arc a line, or add the header `from to`",
            );
        }
        if header.is_none() && header_columns(fields).is_some() {
            return fault(
                "this looks like a header, but arcs come before it; begin any title with `#`",
            );
        }
        match names {
            [None, _] => return fault("the arc has no source"),
            [Some(name), None]
                if separator.is_some()
                    && header.is_none()
                    && name.contains(' ')
                    && !is_quoted(&lines, *line) =>
            {
                return fault(
                    "this could be a title, an arc or one name; begin a title with `#`, or quote the name",
                );
            }
            [Some(name), None] => _ = game.add_vertex(name),
            [Some(from), Some(to)] => {
                let (from, to) = (game.add_vertex(from), game.add_vertex(to));
                game.add_arc(from, to);
            }
        }
    }
    Ok(game)
}

fn is_quoted(lines: &[(usize, &str)], line: usize) -> bool {
    lines
        .binary_search_by_key(&line, |entry| entry.0)
        .is_ok_and(|index| lines[index].1.trim_start().starts_with('"'))
}

/// What networkx writes after an arc: a dictionary, or a weight with a decimal point.
fn is_edge_data(field: &str) -> bool {
    field.starts_with('{') || field.contains('.') && field.parse::<f64>().is_ok()
}

fn header_columns(fields: &[String]) -> Option<[usize; 2]> {
    let column = |name: &str| fields.iter().position(|field| field.eq_ignore_ascii_case(name));
    HEADERS.iter().find_map(|[from, to]| Some([column(from)?, column(to)?]))
}

/// The first kind of separator that stands outside quotes and networkx's braces.
fn separator_of(line: &str) -> Option<&'static str> {
    let line = line.split_once(" {").map_or(line, |(arc, _)| arc).trim();
    SEPARATORS
        .into_iter()
        .find(|separator| line.split('"').step_by(2).any(|unquoted| unquoted.contains(separator)))
}

/// The fields of a line, without empty ones at the end. With no separator, spaces separate.
fn split(line: &str, separator: Option<&str>) -> Result<Vec<String>, &'static str> {
    let mut fields = Vec::new();
    let mut rest = Some(line);
    while let Some(text) = rest {
        let text = text.trim_start_matches(|symbol: char| {
            symbol.is_whitespace() && (symbol != '\t' || separator != Some("\t"))
        });
        if text.starts_with("# ") {
            break;
        }
        let (quoted, text) = unquote(text)?;
        let (bare, after) = match separator {
            Some(separator) => text.split_once(separator).unzip(),
            None => text.split_once(char::is_whitespace).unzip(),
        };
        let (bare, is_last) = bare
            .unwrap_or(text)
            .split_once(" # ")
            .map_or((bare.unwrap_or(text), false), |(bare, _)| (bare, true));
        // An arrow's line may end as a statement of DOT does.
        let bare =
            if separator == Some("->") { bare.trim().trim_end_matches(';') } else { bare }.trim();
        if quoted.is_some() && !bare.is_empty() {
            return Err("text follows a closing quotation mark");
        }
        fields.push(quoted.unwrap_or_else(|| bare.into()));
        rest = after.filter(|_| !is_last);
    }
    while fields.pop_if(|field| field.is_empty()).is_some() {}
    Ok(fields)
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
