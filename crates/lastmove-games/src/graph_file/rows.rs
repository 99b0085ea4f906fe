//! Graph files with an arc or a lone vertex on each line. What could be read in two ways is
//! refused.

use super::{
    GraphFileError,
    ambiguity::{AmbiguousNames, Place},
    builder::{Builder, Vertex},
    fields::{Field, Separator},
    layout::{Header, Line, Shape, content, named_columns, recognise, skipped},
};

type Read<T = ()> = Result<T, GraphFileError>;

struct Reader {
    graph: Builder,
    separator: Separator,
    ambiguous_names: AmbiguousNames,
}

pub(super) fn read(text: &str) -> Read<Builder> {
    let (shape, separator) = recognise(text)?;
    let mut reader =
        Reader { graph: Builder::default(), separator, ambiguous_names: AmbiguousNames::default() };
    let mut lines = content(text);
    match &shape {
        Shape::Arcs => {
            let mut first_wide = None;
            for line in lines.clone() {
                first_wide = first_wide.or(reader.read_arc(line)?);
            }
            if let Some(line) = first_wide.filter(|_| !reader.has_only_notes_after_arcs(lines)) {
                return fault(
                    line,
                    "this could be a title, an arc with extra columns or a list of children; write one arc a line, or add the header `from to`",
                );
            }
        }
        Shape::Children => lines.try_for_each(|line| reader.read_children(line))?,
        Shape::Table(header) => {
            reader.check_row_numbers(header, header.rows(text))?;
            header.rows(text).try_for_each(|line| reader.read_row(line, header))?;
            reader.check_header(header, lines.take_while(|line| line.0 < header.line.0))?;
        }
    }
    reader.check_comments(skipped(text))?;
    reader.ambiguous_names.check(&reader.graph)?;
    Ok(reader.graph)
}

fn fault<T>(line: usize, cause: impl Into<String>) -> Read<T> {
    Err(GraphFileError::new(line, cause))
}

/// What networkx writes after an arc: a dictionary, or a weight with a decimal point.
fn is_edge_data(field: &Field<'_>) -> bool {
    field.text.starts_with('{') || field.text.contains('.') && field.text.parse::<f64>().is_ok()
}

impl Reader {
    fn fields<'t>(&self, (number, text): Line<'t>) -> Read<Vec<Field<'t>>> {
        self.separator.split(text).or_else(|cause| fault(number, cause))
    }

    /// Returns the line's number if it has more columns, which may or may not matter.
    fn read_arc(&mut self, line: Line<'_>) -> Read<Option<usize>> {
        let fields = self.fields(line)?;
        self.check_separator(line, &fields)?;
        if named_columns(&fields).is_some() {
            return fault(
                line.0,
                "this could be an arc or a header; put the header `from to` at the top",
            );
        }
        self.add(line.0, [fields.first(), fields.get(1)])?;
        Ok(fields.get(2).filter(|extra| !is_edge_data(extra)).map(|_| line.0))
    }

    /// Whether a file with no header is plainly a table of arcs. Every arc has further columns, which
    /// name no vertex. They are numbers where the names are not, or else a source comes twice, as it
    /// never does in a list of children. And the first row is no header, since a name in it recurs.
    fn has_only_notes_after_arcs<'t>(&self, lines: impl Iterator<Item = Line<'t>>) -> bool {
        let is_number = |field: &Field<'_>| field.text.parse::<f64>().is_ok();
        let mut are_weights = true;
        let mut has_number_first = None;
        for line in lines {
            let fields = self.fields(line).unwrap_or_default();
            let Some((ends, notes)) = fields.split_at_checked(2) else { continue };
            if notes.is_empty() && !self.ends_in_separator(line)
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

    fn ends_in_separator(&self, (_, text): Line<'_>) -> bool {
        matches!(self.separator, Separator::Mark(mark) if text.trim_end_matches(' ').ends_with(mark))
    }

    fn read_row(&mut self, line: Line<'_>, header: &Header<'_>) -> Read {
        let fields = self.fields(line)?;
        if header.separator != self.separator {
            self.check_separator(line, &fields)?;
        }
        // A separator beside a lone name shows where it ends.
        let is_cut = fields.len() > 1 || self.ends_in_separator(line);
        match header.columns.map(|column| fields.get(column).filter(|name| !name.text.is_empty())) {
            [None, None] if !fields.is_empty() => {
                fault(line.0, "this row has nothing in the header's columns")
            }
            [Some(lone), None] if is_cut => self.vertex(line.0, lone).map(drop),
            names => self.add(line.0, names),
        }
    }

    fn read_children(&mut self, line: Line<'_>) -> Read {
        let fields = self.fields(line)?;
        self.check_separator(line, &fields)?;
        if fields.iter().any(|field| field.text.starts_with('{')) {
            return fault(
                line.0,
                "this looks like a multi-line adjacency list; save the graph with one arc a line",
            );
        }
        let vertices =
            fields.iter().map(|field| self.vertex(line.0, field)).collect::<Read<Vec<_>>>()?;
        let (parent, children) = vertices.split_at(vertices.len().min(1));
        self.graph.add_arcs(parent, children).or_else(|cause| fault(line.0, cause))
    }

    fn vertex(&mut self, line: usize, name: &Field<'_>) -> Read<Vertex> {
        self.graph.add_vertex(&name.text).or_else(|cause| fault(line, cause))
    }

    fn add(&mut self, line: usize, names: [Option<&Field<'_>>; 2]) -> Read {
        let (source, target) = match names.map(|name| name.filter(|name| !name.text.is_empty())) {
            [None, None] => return Ok(()),
            [None, Some(_)] => return fault(line, "the arc has no source"),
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
    fn check_separator(&self, line: Line<'_>, fields: &[Field<'_>]) -> Read {
        let is_punctuation = matches!(self.separator, Separator::Mark("," | ";"));
        if is_punctuation && matches!(fields, [_, second, _, ..] if second.has_open_space()) {
            return fault(
                line.0,
                "the space could separate two names or be part of one; quote the names",
            );
        }
        Ok(())
    }

    /// pandas and R print a table with row numbers in a first column, and give that no heading.
    fn check_row_numbers<'t>(
        &self,
        header: &Header<'_>,
        rows: impl Iterator<Item = Line<'t>> + Clone,
    ) -> Read {
        let numbers = rows.map(|line| {
            let fields =
                self.fields(line).ok().filter(|fields| fields.len() == header.width + 1)?;
            fields[0].text.parse::<usize>().ok()
        });
        let count_from =
            |first| numbers.clone().zip(first..).all(|(number, row)| number == Some(row));
        let is_indented =
            header.line.1.starts_with(' ') && numbers.clone().all(|number| number.is_some());
        if count_from(0) || count_from(1) || is_indented {
            return fault(
                header.line.0,
                "the rows have one column more than this header, and their first could be a row number; name every column",
            );
        }
        Ok(())
    }

    fn check_header<'t>(
        &self,
        header: &Header<'_>,
        mut titles: impl Iterator<Item = Line<'t>>,
    ) -> Read {
        if header.names[0].eq_ignore_ascii_case("tail") && header.columns[0] > header.columns[1] {
            return fault(
                header.line.0,
                "some files lead from head to tail, and others from tail to head; call the columns `from` and `to`",
            );
        }
        let is_plainly_a_header = header.names[0].eq_ignore_ascii_case("from");
        if let Some(name) =
            header.names.iter().find(|name| !is_plainly_a_header && self.graph.has(name))
        {
            return fault(
                header.line.0,
                format!(
                    "this could be a header or an arc, since `{name}` is also a vertex; write the header `from to` on this line or above it"
                ),
            );
        }
        let is_arc = |&line: &Line<'_>| {
            self.fields(line).is_ok_and(|fields| {
                fields.len() >= 2
                    && fields.get(2).is_none_or(is_edge_data)
                    && fields[..2].iter().any(|field| self.graph.has(&field.text))
            })
        };
        titles.find(is_arc).map_or(Ok(()), |(line, _)| {
            fault(
                line,
                "this could be a title or an arc; begin a title with `#`, or put the header first",
            )
        })
    }

    /// A name may begin as a comment does: `#` is a blocked square.
    fn check_comments<'t>(&self, mut comments: impl Iterator<Item = Line<'t>>) -> Read {
        let is_row = |&line: &Line<'_>| {
            self.fields(line)
                .is_ok_and(|fields| fields.len() > 1 && self.graph.has(&fields[0].text))
        };
        comments.find(is_row).map_or(Ok(()), |(line, _)| fault(line, "this could be a comment or an arc, since it begins with the name of a vertex; quote the name"))
    }
}
