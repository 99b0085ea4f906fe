//! A square table, in which an entry other than zero is an arc from its row to its column.
//!
//! Names may head the columns, the rows or both. Otherwise vertices are numbered from 0.

use csv::{ReaderBuilder, StringRecord, Trim};

use super::{
    Result, at,
    builder::{Builder, Direction, Vertex},
    fault,
    numbered::{self, is_number},
    shown,
};

struct Row {
    line: usize,
    cells: StringRecord,
}

pub(super) fn read(text: &str, delimiter: Option<char>) -> Result<Builder> {
    let all = rows(text, delimiter)?;
    let Some((first, rest)) = all.split_first() else { return Ok(Builder::default()) };
    let width = rest.first().unwrap_or(first).cells.len();
    let has_corner = first.cells.len() == width && first.cells.get(0).is_some_and(is_name);
    // Numbers count as names only where the shape of the table shows that they are no entries.
    let (heading, rows, are_rows_named) =
        if all.len() == width && (has_corner || first.cells.len() + 1 == width) {
            (Some(first), rest, true)
        } else if rest.len() == width && first.cells.iter().all(is_name) {
            (Some(first), rest, false)
        } else {
            (None, &all[..], all.iter().all(|row| row.cells.get(0).is_some_and(is_name)))
        };
    let skipped = usize::from(are_rows_named);
    if let Some(row) = rows.iter().find(|row| row.cells.len() != rows.len() + skipped) {
        let (order, entries) = (rows.len(), row.cells.len().saturating_sub(skipped));
        return fault(
            row.line,
            format!(
                "the table has {order} rows, and this one has {entries} entries; make it square, with the same names on rows and columns or with none"
            ),
        );
    }

    let mut graph = Builder::default();
    if let Some(Row { line, cells }) = heading {
        let mut names = cells.iter().skip(usize::from(are_rows_named && has_corner));
        names.try_for_each(|name| graph.declare_vertex(name)).map_err(at(*line))?;
        if graph.names.list.len() != rows.len() {
            return fault(*line, "the names do not fit the columns; write one for each");
        }
    } else if are_rows_named {
        for Row { line, cells } in rows {
            graph.declare_vertex(&cells[0]).map_err(at(*line))?;
        }
    } else {
        graph = numbered::vertices(0, rows.len()).map_err(at(first.line))?;
    }

    let mut has_row = vec![false; rows.len()];
    for (place, Row { line, cells }) in (0..).zip(rows) {
        let from = if are_rows_named { graph.names.find(&cells[0]) } else { Some(place) };
        let Some(from) = from.filter(|&from| !has_row[from as usize]) else {
            return fault(
                *line,
                format!(
                    "the row {} has no column of its own; give rows and columns the same names, or none",
                    shown(&cells[0])
                ),
            );
        };
        has_row[from as usize] = true;
        add_row(&mut graph, from, cells.iter().skip(skipped)).map_err(at(*line))?;
    }
    Ok(graph)
}

fn is_name(cell: &str) -> bool {
    !is_number(cell) && truth(cell).is_none()
}

fn truth(cell: &str) -> Option<bool> {
    match cell {
        "true" | "True" | "TRUE" => Some(true),
        "false" | "False" | "FALSE" => Some(false),
        _ => None,
    }
}

fn add_row<'a>(
    graph: &mut Builder,
    from: Vertex,
    entries: impl Iterator<Item = &'a str>,
) -> Result<(), String> {
    for (to, entry) in (0..).zip(entries) {
        if truth(entry).map_or_else(|| numbered::is_nonzero(entry), Ok)? {
            graph.add_edge([from, to], Direction::AsWritten)?;
        }
    }
    Ok(())
}

/// Cuts the lines at the delimiter: by default the last line's tab, semicolon or comma, or else spaces.
fn rows(text: &str, delimiter: Option<char>) -> Result<Vec<Row>> {
    let (numbers, lines): (Vec<_>, Vec<_>) = numbered::content(text, '#').unzip();
    let in_last_line = |mark: &char| lines.last().is_some_and(|line| line.contains(*mark));
    let delimiter = delimiter.or(['\t', ';', ','].into_iter().find(in_last_line)).unwrap_or(' ');
    let are_bits = lines.iter().all(|line| line.trim().chars().all(|bit| "01".contains(bit)));
    let table = lines.join("\n");
    let records = ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .trim(Trim::All)
        .delimiter(delimiter as u8)
        .from_reader(table.as_bytes())
        .into_records();
    let row = |(line, record): (usize, csv::Result<StringRecord>)| {
        let Ok(record) = record else {
            return fault(line, "the line cannot be cut into entries; give another `--delimiter`");
        };
        // Blanks that line the columns up make empty cells.
        let cells = record.iter().filter(|cell| !cell.is_empty() || !delimiter.is_whitespace());
        let cells = if are_bits {
            cells.flat_map(|bits| bits.matches(['0', '1'])).collect()
        } else {
            cells.collect()
        };
        Ok(Row { line, cells })
    };
    numbers.into_iter().zip(records).map(row).collect()
}
