//! Files of rows whose format is not given. Where one reading is much likelier than the others it is
//! taken, with a warning if another is plausible. Where none is, the file is refused.

mod ambiguity;
mod doubts;
mod headings;
mod layout;

pub(super) use self::headings::named_columns;
use self::{
    ambiguity::{AmbiguousNames, Place, Roles},
    doubts::{Doubts, warn_of_outer_rows},
    layout::{Choice, Header, Shape, recognise},
};
use super::{
    Read,
    builder::{Builder, Vertex},
    fault,
    fields::{Field, Separator, is_number},
    rows::{Line, Row, check_comment, content, skipped, tidy_rows},
    warning::shown,
};

struct Reader<'t> {
    text: &'t str,
    graph: Builder,
    separator: Separator,
    ambiguous_names: AmbiguousNames,
}

/// `columns` are the headings of the source and the target, if the user has named them.
pub(super) fn read(text: &str, columns: Option<&[String; 2]>) -> Read<Builder> {
    let (shape, separator) = recognise(text, columns)?;
    let ambiguous_names = AmbiguousNames::default();
    let mut reader = Reader { text, graph: Builder::default(), separator, ambiguous_names };
    let mut doubts = Doubts::new(&shape, separator);
    let mut first_wide = None;
    if let Shape::Table(header) = &shape {
        reader.check_row_numbers(header)?;
    }
    for row in tidy_rows(text, separator, |line| shape.has_row_at(line)) {
        let row = row?;
        match &shape {
            Shape::Arcs => first_wide = first_wide.or(reader.read_arc(&row)?),
            Shape::Children => reader.read_children(&row)?,
            Shape::Table(header) => reader.read_row(&row, header)?,
        }
        doubts.note_row(row, &mut reader.graph);
    }
    if let Some(line) = first_wide.filter(|_| !reader.has_only_notes_after_arcs()) {
        return fault(
            line,
            "this could be a title, a header, an arc with extra columns or a list of children; begin a title with `#`, name a header's two columns with `--columns`, or give `--format edges`, `counted` or `adjacency`",
        );
    }
    if let Shape::Table(header) = &shape {
        reader.check_header(header)?;
    }
    let Reader { mut graph, ambiguous_names, .. } = reader;
    for line in skipped(text) {
        if !doubts.is_within_cell(line) {
            check_comment(line, separator, &graph)?;
            doubts.note_skipped(line, &mut graph);
        }
    }
    let roles = Roles::of(&graph);
    ambiguous_names.check(&graph, &roles)?;
    ambiguous_names.warn(&mut graph, &roles, separator);
    if !matches!(shape, Shape::Children) {
        warn_of_outer_rows(&mut graph, text, &shape, separator, doubts.last_row());
    }
    doubts.finish(&mut graph, text, &roles);
    Ok(graph)
}

/// What networkx writes after an arc: a dictionary, or a weight with a decimal point.
fn is_edge_data(field: &Field<'_>) -> bool {
    field.text.starts_with('{') || field.text.contains('.') && is_number(&field.text)
}

impl Reader<'_> {
    /// Returns the row's line if it has more columns, which may or may not matter.
    fn read_arc(&mut self, row: &Row<'_>) -> Read<Option<usize>> {
        self.check_separator(row)?;
        if named_columns(&row.fields).is_some() {
            return fault(
                row.line,
                "this could be an arc or a header; put the header `from to` at the top, or give `--format edges` or `csv`",
            );
        }
        self.add(row.line, [row.name(0), row.name(1)])?;
        Ok(row.fields.get(2).filter(|extra| !is_edge_data(extra)).map(|_| row.line))
    }

    /// Whether a file with no header is plainly a table of arcs. Every arc has further columns, which
    /// name no vertex. They are numbers where the names are not, or else a source comes twice, as it
    /// never does in a list of children. And the first row is no header, since a name in it recurs.
    fn has_only_notes_after_arcs(&self) -> bool {
        let is_number = |field: &Field<'_>| is_number(&field.text);
        let mut are_weights = true;
        let mut has_number_first = None;
        for row in tidy_rows(self.text, self.separator, |_| true).flatten() {
            let Some((ends, notes)) = row.fields.split_at_checked(2) else { continue };
            if notes.is_empty() && !self.ends_in_separator(&row)
                || notes.iter().any(|note| self.graph.has(&note.text))
            {
                return false;
            }
            // Words at the top of a column of numbers are a title or a header.
            let is_numeric = notes.first().is_some_and(is_number);
            let is_first_numeric = *has_number_first.get_or_insert(is_numeric);
            if is_numeric && !is_first_numeric {
                return false;
            }
            are_weights &= notes.iter().all(is_number) && !ends.iter().any(is_number);
        }
        let Some((first, later)) = self.graph.arcs.split_first() else { return false };
        let mut is_source = vec![false; self.graph.names.list.len()];
        let repeats_a_source = self
            .graph
            .arcs
            .iter()
            .any(|&[from, _]| std::mem::replace(&mut is_source[from as usize], true));
        are_weights
            || !self.separator.is_arrow()
                && repeats_a_source
                && later.iter().flatten().any(|end| first.contains(end))
    }

    fn ends_in_separator(&self, row: &Row<'_>) -> bool {
        matches!(self.separator, Separator::Mark(mark) if row.text.trim_end_matches(' ').ends_with(mark))
    }

    fn read_row(&mut self, row: &Row<'_>, header: &Header<'_>) -> Read {
        if header.separator != self.separator {
            self.check_separator(row)?;
        }
        // A separator beside a lone name shows where it ends.
        let is_cut = row.fields.len() > 1 || self.ends_in_separator(row);
        match header.columns.map(|column| row.name(column)) {
            [None, None] if !row.fields.is_empty() => fault(
                row.line,
                "this row has nothing in the header's columns; begin a note with `#`, or name other columns with `--columns`",
            ),
            [Some(lone), None] if is_cut => self.vertex(row.line, lone).map(drop),
            names => self.add(row.line, names),
        }
    }

    fn read_children(&mut self, row: &Row<'_>) -> Read {
        self.check_separator(row)?;
        if row.fields.iter().any(|field| field.text.starts_with('{')) {
            return fault(
                row.line,
                "this looks like a multi-line adjacency list; save the graph with one arc a line",
            );
        }
        let names = row.fields.iter().map(|field| &*field.text);
        self.graph.add_children(names).or_else(|cause| fault(row.line, cause))
    }

    fn vertex(&mut self, line: usize, name: &Field<'_>) -> Read<Vertex> {
        self.graph.add_vertex(&name.text).or_else(|cause| fault(line, cause))
    }

    fn add(&mut self, line: usize, names: [Option<&Field<'_>>; 2]) -> Read {
        let (source, target) = match names {
            [None, None] => return Ok(()),
            [None, Some(_)] => {
                return fault(
                    line,
                    "the arc has no source; name one, or give `--columns` if the arcs are in other columns",
                );
            }
            [Some(source), target] => (source, target),
        };
        if let Some(last) = source
            .text
            .chars()
            .next_back()
            .filter(|last| !source.is_quoted && ":,;<".contains(*last))
        {
            return fault(
                line,
                format!(
                    "`{last}` could end the name or be a separator; write one arc a line as `a b`, or quote the name"
                ),
            );
        }
        let from = self.vertex(line, source)?;
        self.ambiguous_names.note(
            line,
            source,
            from,
            if target.is_some() { Place::Source } else { Place::Alone },
        );
        let Some(target) = target else { return Ok(()) };
        let to = self.vertex(line, target)?;
        self.ambiguous_names.note(line, target, to, Place::Target);
        self.graph.add_arcs(&[from], &[to]).or_else(|cause| fault(line, cause))
    }

    /// Where no header shows the separator, `1,2 0,2` could be three fields or two.
    fn check_separator(&self, row: &Row<'_>) -> Read {
        let is_punctuation = matches!(self.separator, Separator::Mark("," | ";"));
        if is_punctuation
            && matches!(&row.fields[..], [_, second, _, ..] if second.has_open_space())
        {
            return fault(
                row.line,
                "the space could separate two names or be part of one; quote the names, or give `--format` and `--delimiter`",
            );
        }
        Ok(())
    }

    /// pandas and R print a table with row numbers in a first column, and give that no heading.
    fn check_row_numbers(&self, header: &Header<'_>) -> Read {
        let numbers = || {
            tidy_rows(self.text, self.separator, |line| header.is_above(line)).map(|row| {
                let row = row.ok().filter(|row| row.fields.len() == header.headings.len() + 1)?;
                row.fields[0].text.parse::<usize>().ok()
            })
        };
        let count_from = |first| numbers().zip(first..).all(|(number, row)| number == Some(row));
        let is_indented =
            header.line.1.starts_with(' ') && numbers().all(|number| number.is_some());
        if count_from(0) || count_from(1) || is_indented {
            return fault(
                header.line.0,
                "the rows have one column more than this header, and their first could be a row number; name every column",
            );
        }
        Ok(())
    }

    fn check_header(&self, header: &Header<'_>) -> Read {
        let names = header.names();
        let is_guess = header.choice == Choice::ByHeadings;
        if is_guess
            && names[0].eq_ignore_ascii_case("tail")
            && header.columns[0] > header.columns[1]
        {
            return fault(
                header.line.0,
                "some files lead from head to tail, and others from tail to head; say which with `--columns FROM,TO`",
            );
        }
        let is_plainly_a_header = !is_guess || names[0].eq_ignore_ascii_case("from");
        if let Some(name) = names.iter().find(|name| !is_plainly_a_header && self.graph.has(name)) {
            return fault(
                header.line.0,
                format!(
                    "this could be a header or an arc, since {} is also a vertex; give `--columns` for a header, or `--format edges` for an arc",
                    shown(name)
                ),
            );
        }
        let is_arc = |&(_, title): &Line<'_>| {
            self.separator.split(title).is_ok_and(|fields| {
                fields.len() >= 2
                    && fields.get(2).is_none_or(is_edge_data)
                    && fields[..2].iter().any(|field| self.graph.has(&field.text))
            })
        };
        let mut titles = content(self.text).take_while(|line| line.0 < header.line.0);
        titles.find(is_arc).map_or(Ok(()), |(line, _)| {
            fault(
                line,
                "this could be a title or an arc; begin a title with `#`, or put the header first",
            )
        })
    }
}
