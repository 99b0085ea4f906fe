//! NIST's Matrix Market. An entry other than zero is an arc from its row to its column, which are
//! numbered from 1.

use super::{
    Result, at,
    builder::{Builder, Direction, Vertex},
    fault,
    numbered::{self, Promise},
};

/// The standard has two percent signs, and the Network Repository writes one.
pub(super) fn has_signature(text: &str) -> bool {
    let name = text.trim_start().strip_prefix('%').map(|rest| rest.trim_start_matches('%'));
    name.and_then(|name| name.get(..12)).is_some_and(|it| it.eq_ignore_ascii_case("MatrixMarket"))
}

#[derive(Clone, Copy, PartialEq)]
enum Layout {
    /// Each entry follows its row and column.
    Coordinate,
    /// Every entry, column by column.
    Array,
}

#[derive(Clone, Copy, PartialEq)]
enum Symmetry {
    General,
    /// Only the lower triangle is written.
    Symmetric,
    /// The diagonal is left out too.
    Skew,
}

struct Banner {
    layout: Layout,
    numbers_per_entry: usize,
    symmetry: Symmetry,
}

pub(super) fn read(text: &str) -> Result<Builder> {
    let Some(banner) = Banner::parse(text) else {
        return fault(
            1,
            "this is not the banner of a Matrix Market matrix; begin with a line such as `%%MatrixMarket matrix coordinate pattern general`, or give another `--format`",
        );
    };
    let mut lines = numbered::content(text, '%');
    let (size_line, size) = lines.next().unwrap_or((1, ""));
    let (mut graph, promise) = banner.read_size(size_line, size).map_err(at(size_line))?;
    let mut places = banner.places(graph.names.list.len() as Vertex);
    let mut entries = 0;
    for (line, text) in lines {
        banner.read_entry(&mut graph, text, &mut places).map_err(at(line))?;
        entries += 1;
    }
    match promise {
        Some(promise) => promise.check(entries, "entries")?,
        None if places.next().is_some() => return Err(at(size_line)(wrong_length("fewer"))),
        None => {}
    }
    Ok(graph)
}

fn wrong_length(comparison: &str) -> String {
    format!(
        "the array has {comparison} entries than its size and symmetry call for; save it again, or correct the size"
    )
}

impl Banner {
    fn parse(text: &str) -> Option<Self> {
        let line = text.trim_start().lines().next().filter(|line| has_signature(line))?;
        let line = line.to_ascii_lowercase();
        let [_, "matrix", layout, field, symmetry] = Vec::from_iter(line.split_whitespace())[..]
        else {
            return None;
        };
        let layout = match layout {
            "coordinate" => Layout::Coordinate,
            "array" => Layout::Array,
            _ => return None,
        };
        let numbers_per_entry = match field {
            "pattern" if layout == Layout::Coordinate => 0,
            "real" | "double" | "integer" | "unsigned-integer" => 1,
            "complex" => 2,
            _ => return None,
        };
        let symmetry = match symmetry {
            "general" => Symmetry::General,
            "symmetric" | "hermitian" => Symmetry::Symmetric,
            "skew-symmetric" => Symmetry::Skew,
            _ => return None,
        };
        Some(Self { layout, numbers_per_entry, symmetry })
    }

    fn read_size(&self, line: usize, text: &str) -> Result<(Builder, Option<Promise>), String> {
        let words = Vec::from_iter(text.split_whitespace());
        let (rows, columns, promise) = match (self.layout, &words[..]) {
            (Layout::Coordinate, [rows, columns, entries]) => {
                (rows, columns, Some(Promise::new(line, entries)?))
            }
            (Layout::Array, [rows, columns]) => (rows, columns, None),
            _ => return Err("the size is missing; after the banner write `ROWS COLUMNS ENTRIES`, or for an array `ROWS COLUMNS`".into()),
        };
        let (rows, columns) = (numbered::count(rows)?, numbered::count(columns)?);
        if rows != columns {
            return Err(format!(
                "a matrix of {rows} rows and {columns} columns is not a graph's; save a square one, with a row and a column for each vertex"
            ));
        }
        Ok((numbered::vertices(1, rows)?, promise))
    }

    /// The row and column of each entry of an array.
    fn places(&self, order: Vertex) -> impl Iterator<Item = [Vertex; 2]> {
        (0..order).flat_map(move |column| {
            let first = match self.symmetry {
                Symmetry::General => 0,
                Symmetry::Symmetric => column,
                Symmetry::Skew => column + 1,
            };
            (first..order).map(move |row| [row, column])
        })
    }

    fn read_entry(
        &self,
        graph: &mut Builder,
        text: &str,
        places: &mut impl Iterator<Item = [Vertex; 2]>,
    ) -> Result<(), String> {
        let words = Vec::from_iter(text.split_whitespace());
        let indices = if self.layout == Layout::Coordinate { 2 } else { 0 };
        let (needed, found) = (indices + self.numbers_per_entry, words.len());
        if needed != found {
            return Err(format!(
                "the banner calls for {needed} numbers on a line, and this has {found}; correct the line, or the banner's `pattern`, `real` or `complex`"
            ));
        }
        let vertex = |word| numbered::vertex(word, graph.names.list.len());
        let ends = match self.layout {
            Layout::Coordinate => [vertex(words[0])?, vertex(words[1])?],
            Layout::Array => places.next().ok_or_else(|| wrong_length("more"))?,
        };
        let mut is_arc = self.numbers_per_entry == 0;
        for number in &words[indices..] {
            is_arc |= numbered::is_nonzero(number)?;
        }
        match self.symmetry {
            _ if !is_arc => Ok(()),
            Symmetry::General => graph.add_edge(ends, Direction::AsWritten),
            Symmetry::Symmetric | Symmetry::Skew => graph.add_edge(ends, Direction::BothWays),
        }
    }
}
