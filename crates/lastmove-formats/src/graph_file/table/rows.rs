//! Goes through a file row by row. A row is one line, unless a quoted cell of CSV spans several.

use std::{io::Cursor, iter};

use super::fields::{Comment, Field, MOST_FIELDS, OPEN_QUOTE, Separator, TOO_MANY_FIELDS};
use crate::graph_file::{GraphFileError, Result, builder::Builder, fault};

/// Backticks are the fence of a block copied from Markdown, and `sep=` is a hint for Excel.
const SKIPPED: [&str; 5] = ["#", "//", "% ", "```", "sep="];
const BAD_QUOTE: &str = "a quotation mark is not closed, or text follows the one that closes it; quote the whole field, and double each mark within it";

/// A line with its number.
pub(super) type Line<'t> = (usize, &'t str);

fn is_skipped(line: &str) -> bool {
    SKIPPED.iter().any(|mark| line.trim_start().starts_with(mark))
}

fn is_content(line: &str) -> bool {
    !line.trim_start().is_empty() && !is_skipped(line)
}

/// The lines that are neither blank nor comments.
pub(super) fn content(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    (1..).zip(text.lines()).filter(|(_, line)| is_content(line))
}

/// The lines that are comments.
pub(super) fn skipped(text: &str) -> impl Iterator<Item = Line<'_>> {
    (1..).zip(text.lines()).filter(|(_, line)| is_skipped(line))
}

/// A name may begin as a comment does: `#` is a blocked square.
pub(super) fn check_comment(
    (number, text): Line<'_>,
    separator: Separator,
    graph: &Builder,
) -> Result<()> {
    if separator.split(text).is_ok_and(|fields| fields.len() > 1 && graph.has(&fields[0].text)) {
        return fault(
            number,
            "this could be a comment or an arc, since it begins with the name of a vertex; quote the name, or give `--format` and `--delimiter`",
        );
    }
    Ok(())
}

pub(super) struct Row<'t> {
    /// The line on which it begins.
    pub(super) line: usize,
    pub(super) text: &'t str,
    pub(super) fields: Vec<Field<'t>>,
    pub(super) comment: Option<Comment<'t>>,
}

impl Row<'_> {
    /// The field in this column, unless it is empty.
    pub(super) fn name(&self, column: usize) -> Option<&Field<'_>> {
        self.fields.get(column).filter(|field| !field.text.is_empty())
    }
}

/// The rows by CSV's rules alone. Only empty lines are skipped. `delimiter` is ASCII.
pub(super) fn exact_rows(text: &str, delimiter: char) -> impl Iterator<Item = Result<Row<'_>>> {
    let mut records = Records::new(text, delimiter);
    rows(text, |(_, line)| !line.is_empty(), move |offset, (line, _)| records.at(offset, line))
}

/// The rows that begin on the lines of content that are `wanted`. Bare names lose the spaces around
/// them, and a row loses the empty fields at its end.
pub(super) fn tidy_rows<'t>(
    text: &'t str,
    separator: Separator,
    wanted: impl Fn(Line<'t>) -> bool,
) -> impl Iterator<Item = Result<Row<'t>>> {
    let mut records = separator.delimiter().map(|delimiter| Records::new(text, delimiter));
    let typed = move |line, text| {
        separator.cut(text).map(|(fields, comment)| Row { line, text, fields, comment })
    };
    let cut = move |offset, (line, first): Line<'t>| {
        let Some(records) = &mut records else { return typed(line, first) };
        if !is_typed(first, records.delimiter) {
            return records.at(offset, line).map(tidied);
        }
        match typed(line, first) {
            Err(OPEN_QUOTE) => typed(line, records.at(offset, line)?.text),
            row => row,
        }
    };
    rows(text, move |line| is_content(line.1) && wanted(line), cut)
}

/// Whether a line may have what CSV lacks: a comment, a name in brackets, or a blank beside a
/// quotation mark.
fn is_typed(line: &str, delimiter: char) -> bool {
    let is_blank = |symbol: char| symbol.is_whitespace() && symbol != delimiter;
    line.contains(['#', '/', '(', '[', '{'])
        || line.match_indices('"').any(|(place, _)| {
            line[..place].ends_with(is_blank) || line[place + 1..].starts_with(is_blank)
        })
}

fn tidied(mut row: Row<'_>) -> Row<'_> {
    for field in &mut row.fields {
        if !field.is_quoted && field.text.trim().len() < field.text.len() {
            field.text = field.text.trim().to_owned().into();
        }
    }
    while row.fields.pop_if(|field| field.text.is_empty()).is_some() {}
    row
}

/// `cut` is given the offset and the first line of each row. The first fault ends the rows.
fn rows<'t>(
    text: &'t str,
    wanted: impl Fn(Line<'t>) -> bool,
    mut cut: impl FnMut(usize, Line<'t>) -> Result<Row<'t>, &'static str>,
) -> impl Iterator<Item = Result<Row<'t>>> {
    let mut offset = 0;
    let mut number = 1;
    iter::from_fn(move || {
        loop {
            let line = (number, text.get(offset..)?.lines().next()?);
            if !wanted(line) {
                offset += line.1.len() + 1;
                number += 1;
                continue;
            }
            let row = cut(offset, line).map_err(|cause| GraphFileError::new(line.0, cause));
            let taken = row.as_ref().map_or(text, |row| row.text);
            offset += taken.len() + 1;
            number += 1 + taken.matches('\n').count();
            return Some(row);
        }
    })
}

/// Reads the record of CSV that begins at any offset.
struct Records<'t> {
    text: &'t str,
    delimiter: char,
    reader: csv::Reader<Cursor<&'t str>>,
    cells: csv::StringRecord,
}

impl<'t> Records<'t> {
    fn new(text: &'t str, delimiter: char) -> Self {
        // Each skipped line costs a refill of the buffer, so that is kept small.
        let reader = csv::ReaderBuilder::new()
            .delimiter(delimiter as u8)
            .has_headers(false)
            .flexible(true)
            .buffer_capacity(256)
            .from_reader(Cursor::new(text));
        Self { text, delimiter, reader, cells: csv::StringRecord::new() }
    }

    /// The crate reads something from any text, even with a quotation mark that is never closed. So each
    /// cell is matched with the text that it came from, which also shows whether it was quoted.
    fn at(&mut self, offset: usize, line: usize) -> Result<Row<'t>, &'static str> {
        let mut position = csv::Position::new();
        position.set_byte(offset as u64);
        self.reader
            .seek(position)
            .and_then(|()| self.reader.read_record(&mut self.cells))
            .map_err(|_| BAD_QUOTE)?;
        if self.cells.len() > MOST_FIELDS {
            return Err(TOO_MANY_FIELDS);
        }
        let mut rest = &self.text[offset..];
        let mut fields = Vec::with_capacity(self.cells.len());
        for cell in &self.cells {
            if !fields.is_empty() {
                rest = rest.strip_prefix(self.delimiter).ok_or(BAD_QUOTE)?;
            }
            let is_quoted = rest.starts_with('"');
            let text = if is_quoted {
                let written = format!("\"{}\"", cell.replace('"', "\"\""));
                rest = rest.strip_prefix(&written).ok_or(BAD_QUOTE)?;
                cell.to_owned().into()
            } else {
                let (bare, after) = rest.split_at_checked(cell.len()).ok_or(BAD_QUOTE)?;
                rest = after;
                bare.into()
            };
            fields.push(Field { text, is_quoted });
        }
        let text = &self.text[offset..self.text.len() - rest.len()];
        Ok(Row { line, text, fields, comment: None })
    }
}
