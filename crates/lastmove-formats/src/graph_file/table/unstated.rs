//! A list of arcs whose format has not been given. It is read by one set of rules, and refused for any of the
//! [`doubts`](super::doubts).

use super::{
    Options,
    doubts::{self, Survey},
    fields::{Separator, TAB},
    header::{Header, named_columns},
    lists::strongest_mark,
    rows::{Line, Row, content, tidy_rows},
    says_undirected,
};
use crate::graph_file::{
    Result,
    builder::{Builder, Direction},
    fault, shown,
};

/// A header may have so many lines of title above it.
const MOST_TITLES: usize = 16;

pub(super) fn read(text: &str, options: Options<'_>) -> Result<Builder> {
    let found = find_header(text, options)?;
    let separator = match (&found, options.delimiter) {
        // A header above arrows need not have one.
        (Some((header, Separator::Blanks)), None) => {
            let next =
                content(text).find(|line| line.0 > header.line).map(|line| Separator::of(line.1));
            next.filter(|separator| separator.is_arrow()).unwrap_or(Separator::Blanks)
        }
        (Some((_, separator)), _) => *separator,
        (None, Some(delimiter)) => Separator::given(delimiter),
        (None, None) => separator_of_rows(text),
    };
    let first_row = found.as_ref().map(|(row, _)| row);
    let header = first_row.map_or(Ok(Header::NONE), |row| Header::read(row, options.columns))?;
    let header_line = first_row.map_or(0, |row| row.line);
    let mut direction = options.direction;
    for title in content(text).take_while(|line| line.0 < header_line) {
        check_title(title, separator, &header)?;
        if direction == Direction::AsWritten && says_undirected(title)? {
            direction = Direction::BothWays;
        }
    }

    let rows = || {
        let is_wanted = move |(number, line): Line<'_>| {
            number > header_line
                && !(number == header_line + 1 && header_line > 0 && is_ruler(line))
        };
        let is_header =
            |row: &Row<'_>| first_row.is_some_and(|first| first.text.trim() == row.text.trim());
        tidy_rows(text, separator, is_wanted).filter(move |row| {
            !row.as_ref().is_ok_and(|row| row.fields.is_empty() || is_header(row))
        })
    };
    let mut graph = Builder::default();
    for row in rows() {
        let row = row?;
        doubts::check_row(&row, &header, separator)?;
        header.add(&row, direction, &mut graph)?;
    }
    if let Some(row) = first_row.filter(|_| options.columns.is_none())
        && let Some(heading) =
            header.ends.iter().filter_map(|&end| row.name(end)).find(|it| graph.has(&it.text))
    {
        let cause = format!(
            "{} is both a heading and a vertex; give `--columns` if this is a header, or else quote the names and give `--format edges`",
            shown(&heading.text)
        );
        return fault(row.line, cause);
    }
    Survey::new(text, &graph, &header, header_line, separator)
        .check(&|| Box::new(rows().flatten()))?;
    if direction != options.direction {
        graph.add_reverse_arcs().or_else(|cause| fault(1, cause))?;
    }
    Ok(graph)
}

/// The first line that names two ends, and the separator that it has.
fn find_header<'t>(text: &'t str, options: Options<'_>) -> Result<Option<(Row<'t>, Separator)>> {
    for (line, text) in content(text).take(MOST_TITLES + 1) {
        let separator = options.delimiter.map_or_else(|| Separator::of(text), Separator::given);
        let Ok(fields) = separator.split(text) else { continue };
        let has = |name: &String| fields.iter().any(|it| it.text.eq_ignore_ascii_case(name.trim()));
        if options
            .columns
            .map_or_else(|| named_columns(&fields).is_some(), |names| names.iter().all(has))
        {
            return Ok(Some((Row { line, text, fields, comment: None }, separator)));
        }
    }
    match options.columns {
        Some(_) => fault(
            1,
            "no line near the top has both headings; check `--columns`, or give `--delimiter` too",
        ),
        None => Ok(None),
    }
}

/// The strongest mark in the file, or else blanks. Tabs that only line the names up are blanks too.
fn separator_of_rows(text: &str) -> Separator {
    let separator =
        strongest_mark(text).map_or(Separator::Blanks, |(_, mark)| Separator::Mark(mark));
    let is_aligned = |line: &str| {
        line.trim().contains("\t\t") || !line.contains('\t') && line.trim().contains(' ')
    };
    let is_within_names =
        |line: &str| line.contains('\t') && line.split('\t').any(|it| it.trim().contains(' '));
    let lines = || content(text).map(|(_, line)| line);
    if separator == TAB && lines().any(is_aligned) && !lines().any(is_within_names) {
        Separator::Blanks
    } else {
        separator
    }
}

fn check_title((number, line): Line<'_>, separator: Separator, header: &Header) -> Result<()> {
    if separator.split(line).is_ok_and(|fields| (2..=header.width()).contains(&fields.len())) {
        return fault(
            number,
            "this could be a title or an arc, and a header follows it; put `#` before a title, or move the header to the top",
        );
    }
    Ok(())
}

/// The line under the header of a table in Markdown or plain text.
fn is_ruler(line: &str) -> bool {
    line.contains("---") && line.chars().all(|symbol| "-:|+ \t".contains(symbol))
}
