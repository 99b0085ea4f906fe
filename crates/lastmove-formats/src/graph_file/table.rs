//! Files of rows: lists of arcs, lists of children, and CSV.
//!
//! `rows` splits CSV with the `csv` crate, and `fields` splits lines typed by hand, with their comments and brackets.
//! `unstated` reads a list whose format was not given, and `doubts` can only refuse it, never change how it is read.

mod csv;
mod doubts;
mod fields;
mod header;
mod lists;
mod rows;
mod unstated;

use self::{
    lists::List,
    rows::{Line, skipped},
};
use super::{
    Result,
    builder::{Builder, Direction},
    fault,
};

/// What a file of rows is said to be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shape {
    Edges,
    Adjacency,
    Counted,
    Csv,
}

#[derive(Clone, Copy)]
pub(super) struct Options<'a> {
    pub(super) shape: Option<Shape>,
    /// The headings of the two ends.
    pub(super) columns: Option<&'a [String; 2]>,
    pub(super) delimiter: Option<char>,
    /// The caller adds the reverse arcs that the user has asked for.
    pub(super) direction: Direction,
}

pub(super) fn read(text: &str, options: Options<'_>) -> Result<Builder> {
    let Options { shape, columns, delimiter, direction } = options;
    let list = |list| match columns {
        None => lists::read(text, list, delimiter),
        Some(_) => {
            fault(1, "this format has no header; leave out `--columns`, or give `--format csv`")
        }
    };
    let mut graph = match shape {
        Some(Shape::Csv) => return csv::read(text, options),
        None if columns.is_some() && delimiter.is_some() => return csv::read(text, options),
        None if columns.is_none() && is_from_write_adjlist(text) => list(List::Adjacency)?,
        None => unstated::read(text, options)?,
        Some(Shape::Edges) => list(List::Edges)?,
        Some(Shape::Adjacency) => list(List::Adjacency)?,
        Some(Shape::Counted) => list(List::Counted)?,
    };
    if direction == Direction::AsWritten {
        let said = skipped(text).map(says_undirected).find(|said| *said != Ok(false));
        if said.transpose()?.is_some() {
            graph.add_reverse_arcs().or_else(|cause| fault(1, cause))?;
        }
    }
    Ok(graph)
}

/// networkx begins such a file with its command line and the time.
fn is_from_write_adjlist(text: &str) -> bool {
    text.starts_with('#') && text.lines().nth(1).is_some_and(|line| line.starts_with("# GMT "))
}

/// Whether a comment or a title says that the graph is undirected, as those of SNAP and KONECT do. One that only
/// mentions it is a fault.
fn says_undirected((number, line): Line<'_>) -> Result<bool> {
    let words = line.trim_start_matches(['#', '%', '/', ' ']).to_lowercase();
    if words.starts_with("undirected") || line.starts_with("% sym ") {
        Ok(true)
    } else if words.contains("undirected") || words.contains("unordered pair") {
        fault(number, UNDIRECTED)
    } else {
        Ok(false)
    }
}

const UNDIRECTED: &str =
    "this suggests that edges go both ways; give `--undirected`, or take it out";
