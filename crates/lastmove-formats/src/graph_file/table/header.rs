//! The header of a table of arcs: which columns hold the ends, and which say that an edge goes both ways.

use super::{UNDIRECTED, fields::Field, rows::Row};
use crate::graph_file::{
    Result,
    builder::{Builder, Direction},
    fault, shown,
};

const SOURCE_NAMES: [&str; 9] =
    ["from", "source", "src", "origin", "parent", "tail", "position", "state", "vertex"];
const TARGET_NAMES: [&str; 9] =
    ["to", "target", "dst", "dest", "destination", "child", "head", "successor", "next"];
const NAME_ENDINGS: [&str; 7] = ["", "id", "node", "nodeid", "vertex", "state", "position"];

/// Pairs that are as good as vertices as they are as headings.
const DOUBTFUL_PAIRS: [[&str; 2]; 12] = [
    ["s", "t"],
    ["u", "v"],
    ["i", "j"],
    ["x", "y"],
    ["v1", "v2"],
    ["node1", "node2"],
    ["id1", "id2"],
    ["start", "end"],
    ["before", "after"],
    ["old", "new"],
    ["node", "neighbor"],
    ["node", "neighbour"],
];

/// In lower case, without spaces or underscores.
fn plain(heading: &str) -> String {
    heading.replace(['_', ' '], "").to_ascii_lowercase()
}

/// What follows `name` in a heading that begins with it.
fn ending<'h>(heading: &'h str, name: &str) -> Option<&'h str> {
    let (start, rest) = heading.split_at_checked(name.len())?;
    start.eq_ignore_ascii_case(name).then_some(rest)
}

fn is_called(heading: &str, name: &str) -> bool {
    ending(heading, name).is_some_and(|rest| NAME_ENDINGS.contains(&&*plain(rest)))
}

/// The columns that a header names, as in `From`, `source_id` or `ToNodeId`.
pub(super) fn named_columns(fields: &[Field<'_>]) -> Option<[usize; 2]> {
    let column = |names: &[&str]| {
        names.iter().find_map(|name| fields.iter().position(|field| is_called(&field.text, name)))
    };
    // Beside a third column, a move is more likely a name than the position that it leads to.
    let target = column(&TARGET_NAMES).or_else(|| column(&["move"]).filter(|_| fields.len() == 2));
    Some([column(&SOURCE_NAMES)?, target?])
}

pub(super) fn is_doubtful_pair(names: [&str; 2]) -> bool {
    DOUBTFUL_PAIRS.iter().any(|pair| names.map(plain) == *pair)
}

/// A column besides the `chosen` two whose heading could also be that of an end of the arcs.
fn rival_column(headings: &[Field<'_>], chosen: [usize; 2]) -> Option<usize> {
    let names_an_end = |heading: &str| {
        let unnumbered = heading.trim_end_matches(|symbol| matches!(symbol, '0'..='9' | '.'));
        SOURCE_NAMES.iter().chain(&TARGET_NAMES).any(|name| is_called(unnumbered, name))
    };
    // Such as `u` and `v`, or `board` and `next_board`.
    let are_ends = |first: &str, second: &str| {
        let [first, second] = [first, second].map(plain);
        let is_derived = |mark: &&str| {
            second.strip_prefix(mark) == Some(&first) || second.strip_suffix(mark) == Some(&first)
        };
        is_doubtful_pair([&first, &second]) && first != "x"
            || ["next", "new", "after"].iter().any(is_derived)
    };
    (0..headings.len()).filter(|column| !chosen.contains(column)).find(|&column| {
        let heading = &*headings[column].text;
        names_an_end(heading)
            || headings.get(column + 1).is_some_and(|next| are_ends(heading, &next.text))
    })
}

/// The columns that have these headings, whatever spaces are around them. Letter case matters only
/// where it tells two apart.
fn find_columns(headings: &[Field<'_>], names: &[String; 2]) -> Result<[usize; 2], String> {
    let find = |name: &str| {
        let has_exact = headings.iter().any(|heading| heading.text.trim() == name.trim());
        let mut columns = (0..headings.len()).filter(|&column| {
            let heading = headings[column].text.trim();
            heading == name.trim() || !has_exact && heading.eq_ignore_ascii_case(name.trim())
        });
        match (columns.next(), columns.next()) {
            (Some(column), None) => Ok(column),
            (Some(_), Some(_)) => {
                Err(format!("two columns are called {}; rename one", shown(name)))
            }
            (None, _) => {
                let first = headings.iter().take(8).map(|heading| shown(&heading.text));
                Err(format!(
                    "no column is called {}; give `--columns` two of the headings, which begin {}",
                    shown(name),
                    Vec::from_iter(first).join(", ")
                ))
            }
        }
    };
    let columns = [find(&names[0])?, find(&names[1])?];
    if columns[0] == columns[1] {
        return Err("both ends of the arc are in one column; give `--columns` two headings".into());
    }
    Ok(columns)
}

/// What a table's first row says of the others.
pub(super) struct Header {
    /// The columns of an arc's source and target.
    pub(super) ends: [usize; 2],
    /// In [`plain`] form.
    headings: Vec<String>,
}

impl Header {
    /// For a table that has none.
    pub(super) const NONE: Self = Self { ends: [0, 1], headings: Vec::new() };

    /// The ends are the columns with these `names`, or else those that the row names, or else the first two.
    pub(super) fn read(row: &Row<'_>, names: Option<&[String; 2]>) -> Result<Self> {
        let headings = Vec::from_iter(row.fields.iter().map(|field| plain(&field.text)));
        if let Some(names) = names {
            let ends = find_columns(&row.fields, names).or_else(|cause| fault(row.line, cause))?;
            return Ok(Self { ends, headings });
        }
        let named = named_columns(&row.fields);
        let ends @ [source, target] = named.unwrap_or([0, 1]);
        // Some write an arc from its head to its tail, and some from its tail to its head.
        let is_unclear = headings[source].is_empty()
            || headings[target].is_empty()
            || headings[source] == "tail" && target < source
            || rival_column(&row.fields, ends).is_some();
        if is_unclear {
            return fault(
                row.line,
                "the header does not settle which columns an arc leads from and to; name them with `--columns FROM,TO`",
            );
        }
        Ok(Self { ends, headings })
    }

    pub(super) fn width(&self) -> usize {
        self.headings.len().max(2)
    }

    /// Adds the row's arc, its two arcs, or its lone vertex.
    pub(super) fn add(&self, row: &Row<'_>, asked: Direction, graph: &mut Builder) -> Result<()> {
        let before = graph.arcs.len();
        let names = self.ends.iter().filter_map(|&column| row.name(column));
        graph
            .add_children(names.map(|name| &*name.text))
            .or_else(|cause| fault(row.line, cause))?;
        if let Some(&[from, to]) = graph.arcs.get(before)
            && asked == Direction::AsWritten
            && self.is_undirected(row)?
        {
            graph.add_arcs(&[to], &[from]).or_else(|cause| fault(row.line, cause))?;
        }
        Ok(())
    }

    /// Gephi's `Type` says so. Any other hint of it is a fault.
    fn is_undirected(&self, row: &Row<'_>) -> Result<bool> {
        for (column, field) in
            row.fields.iter().enumerate().filter(|(column, _)| !self.ends.contains(column))
        {
            let heading = self.headings.get(column).map_or("", String::as_str);
            let cell = field.text.trim().to_ascii_lowercase();
            if heading == "type" && ["undirected", "mutual"].contains(&&*cell) {
                return Ok(true);
            }
            let is_hint = match heading {
                "directed" | "isdirected" => ["false", "no", "0"].contains(&&*cell),
                "undirected" | "bidirectional" => ["true", "yes", "1"].contains(&&*cell),
                "direction" | "dir" => ["both", "none"].contains(&&*cell),
                _ => false,
            };
            if is_hint || cell.contains("undirected") {
                return fault(row.line, UNDIRECTED);
            }
        }
        Ok(false)
    }
}
