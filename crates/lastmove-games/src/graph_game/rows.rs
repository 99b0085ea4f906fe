//! Graph files with an arc or a lone vertex on each line. What could be read in two ways is refused.

use super::{
    GraphFileError,
    builder::{Builder, Vertex},
    fields::{ARROWS, Field, MARKS, Separator},
    layout::{Header, Line, Shape, content, named_columns, recognise},
};

type Read<T = ()> = Result<T, GraphFileError>;

/// A name that is not quoted, and has a blank or a separator in it.
struct Doubt {
    line: usize,
    vertex: Vertex,
    place: Place,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    Alone,
    Target,
}

struct Reader {
    graph: Builder,
    separator: Separator,
    doubts: Vec<Doubt>,
}

pub(super) fn read(text: &str) -> Read<Builder> {
    let (shape, separator) = recognise(text)?;
    let mut reader = Reader { graph: Builder::default(), separator, doubts: Vec::new() };
    let mut lines = content(text);
    match &shape {
        Shape::Arcs => lines.try_for_each(|line| reader.read_arc(line))?,
        Shape::Children => lines.try_for_each(|line| reader.read_children(line))?,
        Shape::Table(header) => {
            // Files that have been joined repeat their header.
            let mut rows =
                lines.clone().filter(|line| line.0 > header.line.0 && line.1 != header.line.1);
            rows.try_for_each(|line| reader.read_row(line, header))?;
            reader.check_header(header, lines.take_while(|line| line.0 < header.line.0))?;
        }
    }
    reader.check_doubts()?;
    Ok(reader.graph)
}

fn fault<T>(line: usize, cause: impl Into<String>) -> Read<T> {
    Err(GraphFileError::new(line, cause))
}

/// What networkx writes after an arc: a dictionary, or a weight with a decimal point.
fn is_edge_data(field: &Field<'_>) -> bool {
    field.text.starts_with('{') || field.text.contains('.') && field.text.parse::<f64>().is_ok()
}

fn is_compound(field: &Field<'_>) -> bool {
    !field.is_enclosed
        && (field.text.contains(' ') || MARKS.iter().any(|mark| field.text.contains(mark)))
}

impl Reader {
    fn fields<'t>(&self, (number, text): Line<'t>) -> Read<Vec<Field<'t>>> {
        self.separator.split(text).or_else(|cause| fault(number, cause))
    }

    fn read_arc(&mut self, line: Line<'_>) -> Read {
        let fields = self.fields(line)?;
        if fields.get(2).is_some_and(|extra| !is_edge_data(extra)) {
            return fault(
                line.0,
                "this could be a title, an arc with extra columns or a list of children; write one arc a line, or add the header `from to`",
            );
        }
        if named_columns(&fields).is_some() {
            return fault(
                line.0,
                "this could be an arc or a header; put the header `from to` at the top",
            );
        }
        self.add(line.0, [fields.first(), fields.get(1)], is_compound)
    }

    fn read_row(&mut self, line: Line<'_>, header: &Header<'_>) -> Read {
        let fields = self.fields(line)?;
        // A separator after a lone name shows where it ends.
        let is_cut = matches!(self.separator, Separator::Mark(mark) if line.1.contains(mark));
        let is_blank = fields.is_empty();
        match header.columns.map(|column| fields.get(column)) {
            [None, None] if !is_blank => {
                fault(line.0, "this row stops short of the header's columns")
            }
            names => self.add(line.0, names, |lone| !is_cut && is_compound(lone)),
        }
    }

    fn read_children(&mut self, line: Line<'_>) -> Read {
        let fields = self.fields(line)?;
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

    fn add(
        &mut self,
        line: usize,
        names: [Option<&Field<'_>>; 2],
        is_doubtful_alone: impl Fn(&Field<'_>) -> bool,
    ) -> Read {
        let (source, target) = match names.map(|name| name.filter(|name| !name.text.is_empty())) {
            [None, None] => return Ok(()),
            [None, Some(_)] => return fault(line, "the arc has no source"),
            [Some(source), target] => (source, target),
        };
        if let Some(last) = source
            .text
            .chars()
            .next_back()
            .filter(|last| !source.is_enclosed && ":,;<".contains(*last))
        {
            return fault(
                line,
                format!(
                    "`{last}` could end the name or be a separator; write one arc a line as `a b`, or quote the name"
                ),
            );
        }
        let from = self.vertex(line, source)?;
        match target {
            None if is_doubtful_alone(source) => {
                self.doubts.push(Doubt { line, vertex: from, place: Place::Alone })
            }
            None => {}
            Some(target) => {
                let to = self.vertex(line, target)?;
                self.graph.add_arcs(&[from], &[to]).or_else(|cause| fault(line, cause))?;
                if is_compound(target) && self.doubts.last().is_none_or(|last| last.vertex != to) {
                    self.doubts.push(Doubt { line, vertex: to, place: Place::Target });
                }
            }
        }
        Ok(())
    }

    fn has(&self, name: &str) -> bool {
        self.graph.names.find(name.trim()).is_some()
    }

    fn check_header<'t>(
        &self,
        header: &Header<'_>,
        mut titles: impl Iterator<Item = Line<'t>>,
    ) -> Read {
        let is_plainly_a_header = header.names[0].eq_ignore_ascii_case("from");
        if let Some(name) = header.names.iter().find(|name| !is_plainly_a_header && self.has(name))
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
                    && fields[..2].iter().any(|field| self.has(&field.text))
            })
        };
        titles.find(is_arc).map_or(Ok(()), |(line, _)| {
            fault(
                line,
                "this could be a title or an arc; begin a title with `#`, or put the header first",
            )
        })
    }

    /// A name with moves of its own is one name. Otherwise it may be several.
    fn check_doubts(&self) -> Read {
        let [mut is_source, mut is_target] =
            [(); 2].map(|()| vec![false; self.graph.names.list.len()]);
        for &[from, to] in &self.graph.arcs {
            (is_source[from as usize], is_target[to as usize]) = (true, true);
        }
        for &Doubt { line, vertex, place } in
            self.doubts.iter().filter(|doubt| !is_source[doubt.vertex as usize])
        {
            let name = &self.graph.names.list[vertex as usize];
            if place == Place::Alone && !is_target[vertex as usize] {
                return fault(
                    line,
                    "this could be a title, an arc with another separator or one name; begin a title with `#`, or quote the name",
                );
            }
            let is_list = |mark: &&str| {
                name.contains(mark)
                    && (ARROWS.contains(mark) || name.split(mark).any(|piece| self.has(piece)))
            };
            if MARKS.iter().any(is_list)
                || name.contains(' ') && name.split_whitespace().all(|word| self.has(word))
            {
                return fault(
                    line,
                    "the target could be one name or a list of children; write one arc a line, or quote the name",
                );
            }
        }
        Ok(())
    }
}
