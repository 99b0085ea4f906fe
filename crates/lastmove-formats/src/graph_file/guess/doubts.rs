//! Warnings about a file of rows: the places where a reading other than ours is plausible. None of this
//! changes the graph.

mod counts;
mod direction;
mod names;
mod outer_rows;
mod spaces;

use std::{fmt, ops::Range};

use self::spaces::Spaces;
pub(super) use self::{
    names::{is_missing_value, warn_of_names},
    outer_rows::warn_of_outer_rows,
};
use super::{
    ambiguity::Roles,
    headings::{is_doubtful_pair, named_columns, rival_column},
    layout::{Choice, Header, Shape},
};
use crate::graph_file::{
    builder::Builder,
    fields::{ARROWS, Field, Separator, is_number},
    rows::{Line, Row, content},
    warning::{Doubt, shown},
};

/// The options that read a file with no guess, as the end of a sentence such as "quote the name".
/// It is empty for a file that no options fit.
#[derive(Clone, Copy)]
struct OrExactly<'s> {
    header: Option<&'s Header<'s>>,
    delimiter: Option<char>,
}

impl fmt::Display for OrExactly<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(delimiter) = self.delimiter else { return Ok(()) };
        let format = if self.header.is_some() { "csv" } else { "edges" };
        write!(f, ", or give `--format {format}")?;
        match delimiter {
            ',' if self.header.is_some() => {}
            '\t' => f.write_str(" --delimiter tab")?,
            _ => write!(f, " --delimiter '{delimiter}'")?,
        }
        if self.header.is_some_and(|header| header.columns != [0, 1]) {
            f.write_str(" --columns FROM,TO")?;
        }
        f.write_str("`")
    }
}

/// Looks at each row as it is read.
pub(super) struct Doubts<'s> {
    shape: &'s Shape<'s>,
    separator: Separator,
    spaces: Spaces,
    /// The lines that are within quoted cells, in order.
    cell_lines: Vec<Range<usize>>,
    /// The first row with no header above it that has words after its arc.
    first_note: Option<usize>,
    last_row: Option<Row<'s>>,
    /// Whether some target begins with `#`.
    has_marked_name: bool,
}

impl<'s> Doubts<'s> {
    pub(super) fn new(shape: &'s Shape<'s>, separator: Separator) -> Self {
        let spaces = Spaces::default();
        Self {
            shape,
            separator,
            spaces,
            cell_lines: Vec::new(),
            first_note: None,
            last_row: None,
            has_marked_name: false,
        }
    }

    /// The last that is not empty.
    pub(super) fn last_row(&self) -> Option<&Row<'s>> {
        self.last_row.as_ref()
    }

    pub(super) fn is_within_cell(&self, (number, _): Line<'_>) -> bool {
        let next = self.cell_lines.partition_point(|lines| lines.end <= number);
        self.cell_lines.get(next).is_some_and(|lines| lines.contains(&number))
    }

    /// What a spreadsheet would cut this line at. A file with tabs is read as one with any blanks.
    fn delimiter(&self, line: &str) -> Option<char> {
        let has_tab = self.separator == Separator::Blanks && line.trim_start().contains('\t');
        self.separator.delimiter().or(has_tab.then_some('\t'))
    }

    fn or_exactly(&self, line: &str) -> OrExactly<'s> {
        OrExactly { header: self.shape.header(), delimiter: self.delimiter(line) }
    }

    /// `graph` has the row's arc already.
    pub(super) fn note_row(&mut self, row: Row<'s>, graph: &mut Builder) {
        self.spaces.note_new_vertices(row.line, graph);
        if matches!(self.shape, Shape::Children) {
            return;
        }
        if let Some(delimiter) = self.delimiter(row.text) {
            let remedy = self.or_exactly(row.text);
            self.spaces.note_row(&row, self.shape.columns(), delimiter, graph, remedy);
            self.note_brackets(&row, delimiter, graph);
            self.note_spanning_cells(&row, delimiter, graph);
        }
        self.note_comment(&row, graph);
        self.note_extra_fields(&row, graph);
        direction::note_row(&row, self.shape, &mut graph.warnings);
        let target = row.name(self.shape.columns()[1]);
        self.has_marked_name |= target.is_some_and(|name| name.text.starts_with('#'));
        if !row.fields.is_empty() {
            self.last_row = Some(row);
        }
    }

    /// `Room # 1` could be one name.
    fn note_comment(&self, row: &Row<'_>, graph: &mut Builder) {
        let [source, target] = self.shape.columns();
        let Some(comment) = row.comment.filter(|comment| comment.column <= source.max(target))
        else {
            return;
        };
        // A comment after the last name is usual with blanks and arrows, and not in a table.
        let is_doubtful = self.separator.delimiter().is_some()
            || self.separator == Separator::Mark("|")
            || self.separator == Separator::Blanks && row.text.contains('\t')
            || self.separator.is_arrow()
                && (is_number(comment.text.trim())
                    || row.fields.len() < 2
                        && ARROWS.iter().any(|mark| comment.text.contains(mark)));
        if is_doubtful {
            graph.warnings.add(
                row.line,
                Doubt::TrailingComment,
                format_args!(
                    "{} is read as a comment, though it could be part of a name; give a comment its own line, quote the name{}",
                    shown(comment.text),
                    self.or_exactly(row.text)
                ),
            );
        }
    }

    /// `a,:(,b:)` could be three fields.
    fn note_brackets(&self, row: &Row<'_>, delimiter: char, graph: &mut Builder) {
        let Some(header) = self.shape.header() else { return };
        let last_end = header.columns[0].max(header.columns[1]);
        let holds_delimiter =
            |field: &&Field<'_>| !field.is_quoted && field.text.contains(delimiter);
        if let Some(joined) = row.fields.iter().take(last_end + 1).find(holds_delimiter)
            && row.text.split(delimiter).count() == header.headings.len()
        {
            graph.warnings.add(
                row.line,
                Doubt::Brackets,
                format_args!(
                    "{} is read as one field because of its brackets, though the header has a column for each part; quote the fields{}",
                    shown(&joined.text),
                    self.or_exactly(row.text)
                ),
            );
        }
    }

    /// Two stray quotation marks could make one cell of the rows between them.
    fn note_spanning_cells(&mut self, row: &Row<'_>, delimiter: char, graph: &mut Builder) {
        let Some((_, later)) = row.text.split_once('\n') else { return };
        self.cell_lines.push(row.line + 1..row.line + 1 + later.split('\n').count());
        let columns = self.shape.columns();
        let spans = |name: &Field<'_>| name.text.contains('\n');
        let is_arc = |line: &str| {
            let ends = columns.map(|column| line.split(delimiter).nth(column));
            matches!(ends, [Some(source), Some(_)] if graph.has(source))
        };
        if columns.iter().any(|&column| row.name(column).is_some_and(spans))
            || later.lines().any(is_arc)
        {
            graph.warnings.add(
                row.line,
                Doubt::SpanningCell,
                format_args!(
                    "a quoted cell is read as going on over the next line, which could be a row of its own; close the quotation mark{}",
                    self.or_exactly(row.text)
                ),
            );
        }
    }

    /// Fields that no heading accounts for could be more children, or the rest of a name.
    fn note_extra_fields(&mut self, row: &Row<'_>, graph: &mut Builder) {
        let header = self.shape.header();
        let width = header.map_or(2, |header| header.headings.len());
        let Some(extra) = row.fields.get(width) else { return };
        let is_numeric = |column| row.name(column).is_some_and(|name| is_number(&name.text));
        let could_be_vertex = is_number(&extra.text)
            && !extra.text.contains('.')
            && self.shape.columns().into_iter().any(is_numeric);
        let is_weight = extra.is_weight() && !could_be_vertex;
        if self.separator.is_arrow() || header.is_some() && !is_weight {
            graph.warnings.add(
                row.line,
                Doubt::ExtraFields,
                format_args!(
                    "{} is ignored, though it could be another vertex or part of a name; write one arc a line, quote the name, or give the column a heading",
                    shown(&extra.text)
                ),
            );
        } else if header.is_none() && !is_weight {
            self.first_note.get_or_insert(row.line);
        }
    }

    /// A line that begins as a comment does could begin with a name such as `#1` or `#..`.
    pub(super) fn note_skipped(&self, (number, line): Line<'_>, graph: &mut Builder) {
        direction::note_remark((number, line), &mut graph.warnings);
        let unmarked = line.trim_start().trim_start_matches(['#', '/', '%']);
        let fields = self.separator.split(unmarked);
        let Some(fields) = fields.ok().filter(|_| self.shape.has_row_at((number, line))) else {
            return;
        };
        let columns = self.shape.columns();
        let names_vertex =
            |column: usize| fields.get(column).is_some_and(|field| graph.has(&field.text));
        let width = self.shape.header().map_or(2, |header| header.headings.len());
        let fits = fields.get(width).is_none_or(Field::is_weight);
        let is_glued = !unmarked.starts_with(' ');
        let has_known_end = columns.iter().any(|&column| column > 0 && names_vertex(column));
        let is_row = if self.separator.delimiter().is_none() {
            is_glued && has_known_end
        } else if self.shape.header().is_some() {
            let cells = line.split(|symbol| Some(symbol) == self.separator.delimiter());
            has_known_end || fields.len() == width || cells.count() == width
        } else {
            let is_header = |ends: &[Field<'_>]| {
                named_columns(ends).is_some() || is_doubtful_pair([&ends[0].text, &ends[1].text])
            };
            fields.get(..2).is_some_and(|ends| {
                !ends[0].has_open_space() && (is_glued || has_known_end) && !is_header(ends)
            })
        };
        // If the first name is a vertex without the mark, this is an arc that has been commented out.
        let is_switched_off = columns.contains(&0) && names_vertex(0) && !self.has_marked_name;
        if is_row && fits && !is_switched_off {
            graph.warnings.add(
                number,
                Doubt::SkippedLine,
                format_args!(
                    "this line is skipped as a comment, though it could be an arc; delete it, quote its first field{}",
                    self.or_exactly(line)
                ),
            );
        }
    }

    pub(super) fn finish(self, graph: &mut Builder, text: &str, roles: &Roles) {
        let remedy = self.or_exactly(self.last_row.as_ref().map_or("", |row| row.text));
        self.spaces.finish(graph, remedy);
        let has_path = roles.is_source.iter().zip(&roles.is_target).any(|(&from, &to)| from && to);
        if let Some(line) = self.first_note.filter(|_| !has_path) {
            graph.warnings.add(
                line,
                Doubt::ExtraFields,
                "the second field is read as the target, though it could be a label before the target; add a header that has `from` and `to` over the right columns",
            );
        }
        let Some(header) = self.shape.header() else { return };
        for title in content(text).take_while(|line| line.0 < header.line.0) {
            direction::note_remark(title, &mut graph.warnings);
        }
        if header.choice == Choice::ByHeadings
            && let Some(rival) = rival_column(&header.headings, header.columns)
        {
            let [source, target] = header.names().map(shown);
            graph.warnings.add(
                header.line.0,
                Doubt::Columns,
                format_args!(
                    "arcs are read from {source} to {target}, though {} could be an end too; name the two with `--columns FROM,TO`",
                    shown(&header.headings[rival].text)
                ),
            );
        }
    }
}
