//! The first and last rows of a file, which could be counts, a header, a title or a total.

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
    // Nobody writes counts or a header with an arrow, but either may stand above arrows.
    let is_arc = separator.is_arrow() && first.fields.len() > 1;
    if shape.header().is_some() || is_arc {
        return;
    }
    if are_counts(graph, rows()) {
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
        && !separator.is_arrow()
        && let ends = [&row.fields[0], &row.fields[1]]
        && is_apart(graph, &ends)
        && (is_doubtful_pair(ends.map(|end| &*end.text)) || stands_out(graph, &ends))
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

fn footer(graph: &Builder, last: &Row<'_>, shape: &Shape<'_>) -> Option<String> {
    let source = last.name(shape.columns()[0])?;
    let is_total = ["total", "totals", "grand total", "sum", "count", "eof"]
        .iter()
        .any(|word| source.text.trim_end_matches(':').eq_ignore_ascii_case(word));
    let vertex = graph.names.find(&source.text)?;
    let is_only_word = || {
        source.text.starts_with(char::is_alphabetic)
            && others(graph, &[source]).filter(|name| !is_number(name)).count()
                < last.fields.len().min(2)
            && others(graph, &[source]).any(is_number)
    };
    let arcs = || graph.arcs.iter().filter(|arc| arc.contains(&vertex)).count();
    let own_arcs = usize::from(last.name(shape.columns()[1]).is_some());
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
    if is_number(name) {
        Look::Number
    } else if stem.len() < name.len() && stem.chars().count() > 1 {
        Look::Numbered(stem)
    } else if stem.len() > 1 && stem.contains(is_letter) && !stem.contains(['.', '(', '|']) {
        Look::Word
    } else {
        Look::Symbols
    }
}

/// Whether the names are words, or are unlike all the others.
fn stands_out(graph: &Builder, names: &[&Field<'_>]) -> bool {
    names.iter().all(|name| {
        let own = look(&name.text);
        own == Look::Word || others(graph, names).all(|other| look(other) != own)
    })
}

/// Whether the file could begin as a contest's input does: with `N M` for N vertices and M arcs, with
/// one or both of those alone on a line, or with a number of graphs that each begin with `N M`.
fn are_counts<'t>(graph: &Builder, mut rows: impl Iterator<Item = Row<'t>>) -> bool {
    let numbers = |row: Row<'_>| -> Option<Vec<usize>> {
        row.fields.iter().map(|field| field.text.parse().ok()).collect()
    };
    let is_lone = |row: &Row<'_>| row.fields.len() == 1;
    let counts_vertices = |count| !graph.arcs.is_empty() && count_ends(graph, &graph.arcs) <= count;
    match rows.next().and_then(numbers).as_deref() {
        Some(&[vertices, arcs]) => {
            could_count_the_rest(graph, [vertices, arcs], || rows.position(|row| is_lone(&row)))
        }
        Some(&[count]) => match rows.next().filter(is_lone) {
            Some(second) => {
                counts_vertices(count)
                    && numbers(second) == Some(vec![graph.arcs.len()])
                    && !rows.next().as_ref().is_some_and(is_lone)
            }
            None => {
                let after_graphs = (0..count).try_fold(0, |start: usize, _| {
                    let [_, arcs] = *graph.arcs.get(start)?;
                    number(graph, arcs)?.checked_add(start + 1)
                });
                counts_vertices(count)
                    || [Some(count), after_graphs].contains(&Some(graph.arcs.len()))
            }
        },
        _ => false,
    }
}

/// Whether the first arc could be `N M`. `arcs_before_lone_row` counts the later arcs that come before a
/// line of one field, such as a number of queries.
fn could_count_the_rest(
    graph: &Builder,
    [vertices, arcs]: [usize; 2],
    arcs_before_lone_row: impl FnOnce() -> Option<usize>,
) -> bool {
    let later = &graph.arcs[1..];
    let distinct = count_ends(graph, later);
    let has_end_mark = later
        .last()
        .is_some_and(|&[from, to]| from == to && ["0", "-1"].contains(&graph.name(from)));
    let arc_count = later.len() - usize::from(has_end_mark);
    let highest = later.iter().flatten().map(|&end| number(graph, end).unwrap_or(usize::MAX)).max();
    let Some(highest) = highest else { return false };
    let is_no_vertex = |count: usize| count > highest.saturating_add(1);
    let is_miscounted =
        is_no_vertex(arcs) && vertices.checked_sub(highest).is_some_and(|gap| gap <= 1);
    let is_swapped = is_no_vertex(vertices) && vertices == arc_count && distinct <= arcs;
    is_miscounted
        || is_swapped
        || distinct <= vertices.saturating_add(has_end_mark.into())
            && ([arc_count, later.len()].contains(&arcs)
                || arcs > 0 && arcs_before_lone_row() == Some(arcs))
}

fn number(graph: &Builder, vertex: Vertex) -> Option<usize> {
    graph.name(vertex).parse().ok()
}

/// How many vertices these arcs touch.
fn count_ends(graph: &Builder, arcs: &[[Vertex; 2]]) -> usize {
    let mut is_end = vec![false; graph.names.list.len()];
    arcs.iter()
        .flatten()
        .filter(|&&end| !std::mem::replace(&mut is_end[end as usize], true))
        .count()
}
