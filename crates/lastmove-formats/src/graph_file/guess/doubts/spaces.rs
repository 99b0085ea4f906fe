//! Fields that differ only in their spaces. Those around a bare name are dropped, which would merge the
//! boards `X  ` and ` X `. Those within a name are kept, which would part `New  York` from `New York`.

use hashbrown::HashMap;

use super::OrExactly;
use crate::graph_file::{
    builder::{Builder, Vertex},
    fields::is_number,
    rows::Row,
    warning::{Doubt, shown},
};

/// The blanks around a name in its cell.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Padding {
    before: u8,
    after: u8,
}

impl Padding {
    fn of(cell: &str) -> Self {
        let count = |bare: &str| u8::try_from(cell.len() - bare.len()).unwrap_or(u8::MAX);
        Self { before: count(cell.trim_start()), after: count(cell.trim_end()) }
    }
}

/// How the cells of the sources, or of the targets, are padded.
#[derive(Default)]
struct Column {
    /// For each vertex that stands in the column.
    padding: Vec<Option<Padding>>,
    /// What every cell has, as in `a, b`.
    least: Option<Padding>,
    width: Option<usize>,
    is_ragged: bool,
    is_padded_unevenly: bool,
}

impl Column {
    /// Returns whether the vertex had the same padding wherever else it stood in this column.
    fn note(&mut self, vertex: Vertex, cell: &str) -> bool {
        let own = Padding::of(cell);
        let least = self.least.get_or_insert(own);
        self.is_padded_unevenly |= *least != own;
        *least =
            Padding { before: least.before.min(own.before), after: least.after.min(own.after) };
        let width = cell.chars().count();
        self.is_ragged |= *self.width.get_or_insert(width) != width;
        self.padding.resize(self.padding.len().max(vertex as usize + 1), None);
        *self.padding[vertex as usize].get_or_insert(own) == own
    }

    /// The padding of a vertex that the column's style does not explain. Either side is `None` if the
    /// column is lined up by it.
    fn own_padding(&self, vertex: usize, name: &str) -> Option<[Option<u8>; 2]> {
        let (own, least) = (*self.padding.get(vertex)?).zip(self.least)?;
        let is_lined_up = !self.is_ragged && self.is_padded_unevenly;
        Some([
            (!is_lined_up || !is_number(name)).then_some(own.before - least.before),
            (!is_lined_up).then_some(own.after - least.after),
        ])
    }
}

#[derive(Default)]
pub(super) struct Spaces {
    /// The line on which each vertex is first named.
    first_lines: Vec<usize>,
    columns: [Column; 2],
}

fn warn_of_merging(line: usize, name: &str, graph: &mut Builder, remedy: OrExactly<'_>) {
    graph.warnings.add(
        line,
        Doubt::MergedNames,
        format_args!(
            "fields that differ only in the spaces around them are read as one vertex, {}; space them alike, quote the names{remedy}",
            shown(name)
        ),
    );
}

impl Spaces {
    pub(super) fn note_new_vertices(&mut self, line: usize, graph: &Builder) {
        self.first_lines.resize(graph.names.list.len(), line);
    }

    pub(super) fn note_row(
        &mut self,
        row: &Row<'_>,
        ends: [usize; 2],
        delimiter: char,
        graph: &mut Builder,
        remedy: OrExactly<'_>,
    ) {
        let cells = ends.map(|end| {
            let earlier = row.fields.iter().take(end);
            let within_fields: usize =
                earlier.map(|field| field.text.matches(delimiter).count()).sum();
            row.text.split(delimiter).nth(end + within_fields)
        });
        for ((column, end), cell) in self.columns.iter_mut().zip(ends).zip(cells) {
            if let Some((name, cell)) = row.name(end).zip(cell)
                && cell.trim() == name.text
                && let Some(vertex) = graph.names.find(&name.text)
                && !column.note(vertex, cell)
            {
                warn_of_merging(row.line, &name.text, graph, remedy);
            }
        }
        // One space is only the style of `a, b`, unless some target has none.
        let is_spaced = self.columns[1].least.is_none_or(|least| least.before > 0);
        if cells[1]
            .is_some_and(|cell| cell.trim().is_empty() && cell.len() > usize::from(is_spaced))
        {
            graph.warnings.add(
                row.line,
                Doubt::MergedNames,
                format_args!(
                    "a target of nothing but spaces is read as no target, though it could be an empty board; empty the field, quote it{remedy}"
                ),
            );
        }
    }

    pub(super) fn finish(&self, graph: &mut Builder, remedy: OrExactly<'_>) {
        let differs_by_column = |&(vertex, name): &(usize, &std::sync::Arc<str>)| {
            let [source, target] =
                self.columns.each_ref().map(|column| column.own_padding(vertex, name));
            source.zip(target).is_some_and(|(source, target)| {
                source
                    .into_iter()
                    .zip(target)
                    .any(|sides| matches!(sides, (Some(one), Some(other)) if one != other))
            })
        };
        if let Some((vertex, name)) = graph.names.list.iter().enumerate().find(differs_by_column) {
            warn_of_merging(self.first_lines[vertex], &name.clone(), graph, remedy);
        }
        if let Some(twins) = find_twins(graph) {
            let [one, other] = twins.map(|vertex| shown(graph.name(vertex)).to_string());
            graph.warnings.add(
                self.first_lines[twins[0].max(twins[1]) as usize],
                Doubt::SimilarNames,
                format_args!(
                    "{one} and {other} are read as two vertices, though they differ only in their spaces; spell them alike{remedy}"
                ),
            );
        }
    }
}

/// Two names that differ only in their spaces, and are not boards of the same size.
fn find_twins(graph: &Builder) -> Option<[Vertex; 2]> {
    let mut by_squeezed_name = HashMap::new();
    (0..graph.names.list.len() as Vertex).find_map(|vertex| {
        let name = graph.name(vertex);
        let squeezed = name.contains(char::is_whitespace).then(|| squeezed(name))?;
        if squeezed == name {
            return None;
        }
        let twin = graph.names.find(&squeezed);
        let twin = twin.unwrap_or_else(|| *by_squeezed_name.entry(squeezed).or_insert(vertex));
        (graph.name(twin).len() != name.len()).then_some([twin, vertex])
    })
}

/// Without blanks, except for one space between two letters or digits.
fn squeezed(name: &str) -> String {
    let mut text = String::new();
    for word in name.split_whitespace() {
        if text.ends_with(char::is_alphanumeric) && word.starts_with(char::is_alphanumeric) {
            text.push(' ');
        }
        text += word;
    }
    text
}
