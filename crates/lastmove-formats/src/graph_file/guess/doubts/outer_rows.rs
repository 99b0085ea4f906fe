//! The first and last rows of a file, which could be counts, a header, a title or a total.

use super::counts::are_counts;
use crate::graph_file::{
    builder::{Builder, Vertex},
    fields::{Field, Separator, is_number},
    guess::{headings::is_doubtful_pair, layout::Shape},
    rows::{Row, tidy_rows},
    warning::{Doubt, shown},
};

pub(in crate::graph_file::guess) fn warn_of_outer_rows(
    graph: &mut Builder,
    text: &str,
    shape: &Shape<'_>,
    separator: Separator,
    last: Option<&Row<'_>>,
) {
    let rows = || {
        let rows = tidy_rows(text, separator, |line| shape.has_row_at(line));
        rows.flatten().filter(|row| !row.fields.is_empty())
    };
    let Some((first, last)) =
        rows().next().zip(last).filter(|(first, last)| first.line < last.line)
    else {
        return;
    };
    if let Some(message) = footer(graph, last, shape) {
        graph.warnings.add(last.line, Doubt::Footer, message);
    }
    if shape.header().is_some() {
        return warn_of_second_header(graph, &first, shape);
    }
    // Nobody writes counts with an arrow, but a count may stand above arrows.
    let has_arrow = separator.is_arrow() && first.fields.len() > 1;
    if !has_arrow && are_counts(graph, rows()) {
        let reading = if first.fields.len() > 1 { "an arc" } else { "a vertex" };
        graph.warnings.add(
            first.line,
            Doubt::Counts,
            format_args!(
                "{} is read as {reading}, though it could count what follows; give `--format counted` for a first line `N M`, begin other counts with `#`, or give `--format edges` to keep it",
                shown(first.text.trim())
            ),
        );
    }
    if let [title] = &first.fields[..]
        && rows().nth(1).is_some_and(|second| second.fields.len() > 1)
        && is_apart(graph, &[title])
        && stands_out(graph, &[title])
        && !is_number(&title.text)
        && !title.is_quoted
    {
        graph.warnings.add(
            first.line,
            Doubt::Title,
            format_args!(
                "{} is read as a vertex with no moves, though it could be a title; begin a title with `#`, or quote the name",
                shown(&title.text)
            ),
        );
    }
    if let Some(row) = rows().take(3).find(|row| row.fields.len() > 1)
        && let ends = [&row.fields[0], &row.fields[1]]
        && is_apart(graph, &ends)
        && could_be_headings(graph, ends, separator)
        && !graph.warnings.has(Doubt::Counts)
    {
        graph.warnings.add(
            row.line,
            Doubt::Header,
            format_args!(
                "{} is read as an arc, though it could be a header or a title; name a header's columns with `--columns FROM,TO`, begin a title with `#`, or give `--format edges` to keep it",
                shown(row.text.trim())
            ),
        );
    }
}

fn could_be_headings(graph: &Builder, ends: [&Field<'_>; 2], separator: Separator) -> bool {
    // With an arrow between them, two words are nearly always an arc.
    let is_odd = if separator.is_arrow() {
        ends.iter().all(|end| is_unlike_others(graph, end, &ends))
    } else {
        stands_out(graph, &ends)
    };
    let numbered_stem = ends[0].text.strip_suffix('1').filter(|&stem| {
        ends[1].text.strip_suffix('2') == Some(stem)
            && !others(graph, &ends).any(|other| other.starts_with(stem))
    });
    is_odd || numbered_stem.is_some() || is_doubtful_pair(ends.map(|end| &*end.text))
}

/// A table of numbers may have its columns' types or units below its header.
fn warn_of_second_header(graph: &mut Builder, first: &Row<'_>, shape: &Shape<'_>) {
    if let [Some(source), Some(target)] = shape.columns().map(|column| first.name(column))
        && let ends = [source, target]
        && ends.iter().all(|end| !is_number(&end.text))
        && others(graph, &ends).all(is_number)
        && is_apart(graph, &ends)
    {
        graph.warnings.add(
            first.line,
            Doubt::Header,
            "this row is read as an arc, though it could be part of the header; begin it with `#`, or move it down",
        );
    }
}

fn footer(graph: &Builder, last: &Row<'_>, shape: &Shape<'_>) -> Option<String> {
    let source = last.name(shape.columns()[0])?;
    let is_total = ["total", "totals", "grand total", "sum", "count", "eof"]
        .iter()
        .any(|word| source.text.trim_end_matches(':').eq_ignore_ascii_case(word));
    let vertex = graph.names.find(&source.text)?;
    let ends = Vec::from_iter(shape.columns().into_iter().filter_map(|column| last.name(column)));
    let is_only_word = || {
        source.text.starts_with(char::is_alphabetic)
            && others(graph, &ends).all(is_number)
            && others(graph, &ends).nth(1).is_some()
    };
    let arcs = || graph.arcs.iter().filter(|arc| arc.contains(&vertex)).count();
    let own_arcs = ends.len() - 1;
    ((is_total || is_only_word()) && arcs() == own_arcs).then(|| {
        format!(
            "{} is read as a vertex, though it could begin a total or a note; begin the line with `#`, or move it up",
            shown(&source.text)
        )
    })
}

/// The names of the vertices other than these.
fn others<'g>(graph: &'g Builder, names: &[&Field<'_>]) -> impl Iterator<Item = &'g str> + use<'g> {
    let own = Vec::from_iter(names.iter().filter_map(|name| graph.names.find(&name.text)));
    let vertices = 0..graph.names.list.len() as Vertex;
    vertices.filter(move |vertex| !own.contains(vertex)).map(|vertex| graph.name(vertex))
}

/// Whether there are arcs besides that of a row with these names, and none of them touches it.
fn is_apart(graph: &Builder, names: &[&Field<'_>]) -> bool {
    let own = Vec::from_iter(names.iter().filter_map(|name| graph.names.find(&name.text)));
    let mut other_arcs = graph.arcs.iter().filter(|arc| arc[..] != own[..]).peekable();
    other_arcs.peek().is_some() && other_arcs.flatten().all(|end| !own.contains(end))
}

/// What a name is like, whatever its particulars.
#[derive(PartialEq)]
enum Look<'n> {
    Number,
    /// One letter, or several that are no word, such as `x.o`.
    Symbols,
    /// Text with a number at its end, such as `room12`.
    Numbered(&'n str),
    Word,
}

fn look(name: &str) -> Look<'_> {
    let stem = name.trim_end_matches(|symbol: char| symbol.is_ascii_digit());
    let is_letter = |symbol: char| symbol.is_alphabetic() && !"xoXO".contains(symbol);
    let is_grid = |text: &str| text.contains('.') && text.split('.').all(|part| part.len() < 3);
    if is_number(name) {
        Look::Number
    } else if stem.len() < name.len() && stem.chars().count() > 1 {
        Look::Numbered(stem)
    } else if stem.len() > 1
        && stem.contains(is_letter)
        && !stem.contains(['(', '|'])
        && !is_grid(stem)
    {
        Look::Word
    } else {
        Look::Symbols
    }
}

/// Whether the names are words, or are unlike all the others.
fn stands_out(graph: &Builder, names: &[&Field<'_>]) -> bool {
    names.iter().all(|name| look(&name.text) == Look::Word || is_unlike_others(graph, name, names))
}

fn is_unlike_others(graph: &Builder, name: &Field<'_>, row: &[&Field<'_>]) -> bool {
    let own = look(&name.text);
    others(graph, row).all(|other| look(other) != own)
}
