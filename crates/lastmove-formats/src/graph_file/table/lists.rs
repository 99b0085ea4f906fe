//! Files that are said to be lists, with no header: of edges, of children, or of edges after their count.

use super::{
    fields::{ARROWS, MARKS, Separator},
    header::named_columns,
    rows::{Row, check_comment, content, exact_rows, skipped, tidy_rows},
};
use crate::graph_file::{
    Result,
    builder::{Builder, Vertex, check_arc_count, check_vertex_count},
    fault, shown,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum List {
    Edges,
    Adjacency,
    Counted,
}

/// With no delimiter, the file is read both with blanks as the separator and with the mark that it
/// holds, if any. It is refused if those give two graphs.
pub(super) fn read(text: &str, list: List, delimiter: Option<char>) -> Result<Builder> {
    if let Some(delimiter) = delimiter {
        return list.read(&mut exact_rows(text, delimiter).map(|row| {
            let mut row = row?;
            row.fields.retain(|field| delimiter != ' ' || !field.text.is_empty());
            while row.fields.pop_if(|field| field.text.is_empty()).is_some() {}
            Ok(row)
        }));
    }
    let by_blanks = list.read_typed(text, Separator::Blanks);
    let Some((line, mark)) = strongest_mark(text) else { return by_blanks };
    match (by_blanks, list.read_typed(text, Separator::Mark(mark))) {
        (Ok(by_blanks), by_mark) if by_blanks.arcs.is_empty() => by_mark,
        (Ok(by_blanks), Ok(by_mark))
            if !by_mark.arcs.is_empty()
                && (by_blanks.arcs != by_mark.arcs
                    || by_blanks.names.list != by_mark.names.list) =>
        {
            fault(
                line,
                format!(
                    "either blanks or {} could separate the names; give `--delimiter`, or quote the names",
                    shown(mark)
                ),
            )
        }
        (Ok(by_blanks), Err(error)) if has_uncut_arc(text, mark, &by_blanks) => Err(error),
        (Ok(graph), _) => Ok(graph),
        (Err(_), Ok(graph)) if !graph.arcs.is_empty() => Ok(graph),
        // The reading that got further is likelier to be the one that was meant.
        (Err(by_blanks), Err(by_mark)) if by_mark.line >= by_blanks.line => Err(by_mark),
        (Err(error), _) => Err(error),
    }
}

/// The first of [`MARKS`] that the file holds outside its names, and the first line that has it.
pub(super) fn strongest_mark(text: &str) -> Option<(usize, &'static str)> {
    let ranked = content(text).filter_map(|(number, line)| {
        let own = Separator::of(line);
        Some((MARKS.iter().position(|&mark| own == Separator::Mark(mark))?, number))
    });
    ranked.min().map(|(rank, line)| (line, MARKS[rank]))
}

/// Whether a line such as `a,b` was read as one vertex, in a graph whose names are not all like that.
fn has_uncut_arc(text: &str, mark: &'static str, by_blanks: &Builder) -> bool {
    let is_uncut = |line: &str| {
        Separator::of(line) == Separator::Mark(mark)
            && Separator::Blanks.split(line).is_ok_and(|fields| fields.len() == 1)
    };
    mark != "\t"
        && by_blanks.names.list.iter().any(|name| !name.contains(mark))
        && content(text).any(|(_, line)| is_uncut(line))
}

/// Fails if a row has the signs of being cut at the wrong separator.
fn check_cut(row: &Row<'_>, separator: Separator, list: List) -> Result<()> {
    let has_stray_mark = row.fields.iter().filter(|field| !field.is_quoted).any(|field| {
        !field.text.starts_with('{')
            && (field.text.ends_with([',', ';', ':'])
                || ARROWS.iter().any(|arrow| field.text.contains(arrow))
                || list == List::Adjacency && field.text.contains(": "))
    });
    let is_punctuation = matches!(separator, Separator::Mark("," | ";"));
    let is_cut_within_names = is_punctuation
        && (matches!(&row.fields[..], [_, second, _, ..] if second.has_open_space())
            || row.fields.len() == 1 && row.fields[0].has_open_space());
    let is_list_after_arrow = separator.is_arrow()
        && (row.fields.len() > 2
            || list == List::Adjacency
                && row.name(1).is_some_and(|children| {
                    children.has_open_space() || !children.is_quoted && children.text.contains(',')
                }));
    if has_stray_mark || is_cut_within_names || is_list_after_arrow {
        return fault(
            row.line,
            "this line has more than its names and one kind of separator; take out the rest, quote the names, or give `--delimiter`",
        );
    }
    if separator.delimiter().is_some()
        && row.comment.is_some_and(|comment| comment.column < 2 || list == List::Adjacency)
    {
        return fault(
            row.line,
            "this could end in a comment or in part of a name; give a comment its own line, or give `--delimiter`",
        );
    }
    Ok(())
}

impl List {
    fn read_typed(self, text: &str, separator: Separator) -> Result<Builder> {
        let graph = self.read(&mut tidy_rows(text, separator, |_| true).map(|row| {
            let row = row?;
            check_cut(&row, separator, self).map(|()| row)
        }))?;
        skipped(text).try_for_each(|line| check_comment(line, separator, &graph))?;
        Ok(graph)
    }

    fn read(self, rows: &mut dyn Iterator<Item = Result<Row<'_>>>) -> Result<Builder> {
        let rows = rows.filter(|row| !row.as_ref().is_ok_and(|row| row.fields.is_empty()));
        if self == Self::Counted {
            return read_counted(rows);
        }
        let mut graph = Builder::default();
        for row in rows {
            let row = row?;
            if row.name(0).is_none() {
                return fault(row.line, "the line has no source; put its name first");
            }
            let is_header = graph.names.list.is_empty() && named_columns(&row.fields).is_some();
            if is_header && row.fields.iter().all(|field| !field.is_quoted) {
                return fault(
                    row.line,
                    "this is a header, and this format has none; leave out `--format`, or quote the names",
                );
            }
            // This is how networkx's `write_multiline_adjlist` ends the line of a child.
            if self == Self::Adjacency && row.fields.len() == 2 && row.fields[1].is_dictionary() {
                return fault(
                    row.line,
                    "a dictionary names no child; write the graph with `write_adjlist`, or give `--format edges`",
                );
            }
            let width = if self == Self::Edges { 2 } else { row.fields.len() };
            check_weights(&row, width)?;
            let names = (0..width).filter_map(|column| row.name(column));
            graph
                .add_children(names.map(|name| &*name.text))
                .or_else(|cause| fault(row.line, cause))?;
        }
        Ok(graph)
    }
}

/// Fails unless only weights follow the first `width` fields.
fn check_weights(row: &Row<'_>, width: usize) -> Result<()> {
    match row.fields.iter().skip(width).find(|field| !field.text.is_empty() && !field.is_weight()) {
        None => Ok(()),
        Some(extra) => fault(
            row.line,
            format!(
                "{} follows an arc and is no weight; quote a name that has a space, give `--format adjacency` for lists of children, or add a header and give `--format csv`",
                shown(&extra.text)
            ),
        ),
    }
}

/// The whole numbers in the first two fields.
fn number_pair(row: &Row<'_>) -> Option<[usize; 2]> {
    let number = |column| row.name(column)?.text.trim().parse().ok();
    Some([number(0)?, number(1)?])
}

fn read_counted<'t>(mut rows: impl Iterator<Item = Result<Row<'t>>>) -> Result<Builder> {
    let mut graph = Builder::default();
    let Some(counts) = rows.next().transpose()? else { return Ok(graph) };
    let Some([vertex_count, arc_count]) = number_pair(&counts).filter(|_| counts.fields.len() == 2)
    else {
        return fault(
            counts.line,
            "this is not the counts of vertices and of arcs; write them as `N M`, or give another `--format`",
        );
    };
    check_vertex_count(vertex_count)
        .and(check_arc_count(arc_count))
        .or_else(|cause| fault(counts.line, cause))?;
    let mut has_zero = false;
    let mut has_last = false;
    for row in rows {
        let row = row?;
        if graph.arcs.len() == arc_count {
            return fault(
                row.line,
                format!(
                    "this follows the last of {arc_count} arcs; delete it, or correct the count"
                ),
            );
        }
        check_weights(&row, 2)?;
        let Some(ends) = number_pair(&row).filter(|ends| ends[0].max(ends[1]) <= vertex_count)
        else {
            return fault(
                row.line,
                format!(
                    "this is not two numbers of vertices, up to {vertex_count}; correct it or the count, or give `--format edges`"
                ),
            );
        };
        has_zero |= ends.contains(&0);
        has_last |= ends.contains(&vertex_count);
        if has_zero && has_last {
            return fault(
                row.line,
                format!(
                    "{vertex_count} vertices cannot include both 0 and {vertex_count}; correct the count or the numbering"
                ),
            );
        }
        graph.arcs.push(ends.map(|end| end as Vertex));
    }
    if graph.arcs.len() < arc_count {
        return fault(
            counts.line,
            format!(
                "the count of arcs is {arc_count}, but the file has {}; add the rest, or correct the count",
                graph.arcs.len()
            ),
        );
    }
    let first = Vertex::from(!has_zero);
    graph.arcs.iter_mut().flatten().for_each(|end| *end -= first);
    for number in (first..).take(vertex_count) {
        graph.add_vertex(&number.to_string()).or_else(|cause| fault(counts.line, cause))?;
    }
    Ok(graph)
}
