//! Works out how a file of rows is laid out: its separator, and its header if it has one.

use super::{
    GraphFileError,
    fields::{Field, MARKS, Separator, TAB},
};

const SOURCE_NAMES: [&str; 9] =
    ["from", "source", "src", "origin", "parent", "tail", "position", "state", "vertex"];
const TARGET_NAMES: [&str; 9] =
    ["to", "target", "dst", "dest", "destination", "child", "head", "successor", "next"];
const NAME_ENDINGS: [&str; 7] = ["", "id", "node", "nodeid", "vertex", "state", "position"];
const MOST_TITLE_LINES: usize = 16;
/// Backticks are the fence of a block copied from Markdown, and `sep=` is a hint for Excel.
const SKIPPED: [&str; 5] = ["#", "//", "% ", "```", "sep="];

/// How other formats begin, once blanks are dropped. Some would read as rows, and wrongly.
const OTHER_FORMATS: [(&str, &[&str]); 4] = [
    ("GML", &["graph[", "creator\""]),
    ("XML", &["<?xml", "<graphml", "<gexf"]),
    ("Pajek's format", &["*vertices", "*network"]),
    (
        "JSON or Python",
        &["{\"", "{'", "[[\"", "[['", "[{", "[(", "[\"", "edgeview(", "outedgeview("],
    ),
];

/// A line with its number.
pub(super) type Line<'t> = (usize, &'t str);

fn is_skipped(line: &str) -> bool {
    SKIPPED.iter().any(|mark| line.trim_start().starts_with(mark))
}

pub(super) fn content(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    (1..).zip(text.lines()).filter(|(_, line)| !line.trim_start().is_empty() && !is_skipped(line))
}

pub(super) fn skipped(text: &str) -> impl Iterator<Item = Line<'_>> {
    (1..).zip(text.lines()).filter(|(_, line)| is_skipped(line))
}

pub(super) struct Header<'t> {
    pub(super) line: Line<'t>,
    /// Its own, which the rows need not share.
    pub(super) separator: Separator,
    /// Of the source and the target.
    pub(super) columns: [usize; 2],
    pub(super) names: [String; 2],
    pub(super) width: usize,
}

impl Header<'_> {
    /// The lines below, without a rule drawn under the header. Files that have been joined repeat it.
    pub(super) fn rows<'t>(&self, text: &'t str) -> impl Iterator<Item = Line<'t>> + Clone {
        let is_rule = |row: &str| {
            (row.contains("---") || row.contains("==="))
                && row.chars().all(|symbol| "-=|: \t".contains(symbol))
        };
        let (heading_number, heading) = self.line;
        let first = heading_number + 1;
        content(text).filter(move |&(number, row)| {
            number >= first && row != heading && !(number == first && is_rule(row))
        })
    }
}

pub(super) enum Shape<'t> {
    Arcs,
    Table(Header<'t>),
    /// Each line is a vertex and then its children.
    Children,
}

pub(super) fn recognise(text: &str) -> Result<(Shape<'_>, Separator), GraphFileError> {
    refuse_other_formats(text)?;
    // networkx puts the time in a comment at the top of an adjacency list, and of no edge list.
    if text.starts_with('#') && text.lines().nth(1).is_some_and(|line| line.starts_with("# GMT ")) {
        return Ok((Shape::Children, commonest_separator(content(text))));
    }
    Ok(match find_header(text) {
        Some((header, separator)) => (Shape::Table(header), separator),
        None => (Shape::Arcs, commonest_separator(content(text))),
    })
}

fn refuse_other_formats(text: &str) -> Result<(), GraphFileError> {
    let symbols =
        content(text).flat_map(|(_, line)| line.chars()).filter(|symbol| !symbol.is_whitespace());
    let opening = symbols.take(16).collect::<String>().to_ascii_lowercase();
    match OTHER_FORMATS.iter().find(|(_, marks)| marks.iter().any(|mark| opening.starts_with(mark)))
    {
        None => Ok(()),
        Some((format, _)) => Err(GraphFileError::new(
            content(text).next().map_or(1, |(number, _)| number),
            format!("this looks like {format}; save the graph as DOT, or with one arc a line"),
        )),
    }
}

/// The columns that a header names, as in `From`, `source_id` or `ToNodeId`.
pub(super) fn named_columns(fields: &[Field<'_>]) -> Option<[usize; 2]> {
    let column = |names: &[&str]| {
        names.iter().find_map(|name| {
            fields.iter().position(|field| {
                field.text.split_at_checked(name.len()).is_some_and(|(start, rest)| {
                    start.eq_ignore_ascii_case(name)
                        && NAME_ENDINGS
                            .contains(&&rest.replace(['_', ' '], "").to_ascii_lowercase()[..])
                })
            })
        })
    };
    // Beside a third column, a move is more likely a name than the position that it leads to.
    let target = column(&TARGET_NAMES).or_else(|| column(&["move"]).filter(|_| fields.len() == 2));
    Some([column(&SOURCE_NAMES)?, target?])
}

/// A title such as `Moves from here to there` names both columns too. So a header must have a row
/// below that fills its columns, and one whose columns are side by side is preferred.
fn find_header(text: &str) -> Option<(Header<'_>, Separator)> {
    let candidates = content(text).take(MOST_TITLE_LINES + 1).filter_map(|line| {
        let (heading_number, heading) = line;
        let own = Separator::of(heading);
        let fields = own.split(heading).ok()?;
        let columns = named_columns(&fields)?;
        let below = content(text).filter(|(number, _)| *number > heading_number);
        let fills = |separator: &Separator| {
            let mut rows = below.clone().filter_map(|(_, row)| separator.split(row).ok());
            rows.any(|row| row.len() > columns[0].max(columns[1]))
        };
        // A header may be added in words above rows with any separator.
        let is_in_words = own == Separator::Blanks && fields.len() == 2;
        let separator = Some(own)
            .filter(|own| !is_in_words && fills(own))
            .or_else(|| Some(commonest_separator(below.clone())).filter(fills))?;
        let names = columns.map(|column| fields[column].text.to_string());
        Some((Header { line, separator: own, columns, names, width: fields.len() }, separator))
    });
    candidates.min_by_key(|(header, _)| header.columns[0].abs_diff(header.columns[1]) != 1)
}

fn commonest_separator<'t>(lines: impl Iterator<Item = Line<'t>>) -> Separator {
    let mut votes = Vec::from_iter(
        MARKS
            .map(Separator::Mark)
            .into_iter()
            .chain([Separator::Blanks])
            .map(|separator| (separator, 0usize)),
    );
    let mut has_spaced_names = false;
    let mut has_empty_cell = false;
    let mut has_arc_without_tab = false;
    for (_, line) in lines {
        let own = Separator::of(line);
        let fields = own.split(line).unwrap_or_default();
        has_spaced_names |= own == TAB && fields.iter().take(2).any(Field::has_open_space);
        has_empty_cell |= own == Separator::Blanks && line.contains('\t');
        has_arc_without_tab |= fields.len() > 1 && !line.contains('\t');
        // Tabs and spaces may be mixed, unless a name has a space in it or a spreadsheet wrote the file.
        let own = if own == TAB { Separator::Blanks } else { own };
        if let Some(vote) = votes
            .iter_mut()
            .find(|vote| vote.0 == own && (own != Separator::Blanks || fields.len() > 1))
        {
            vote.1 += 1;
        }
    }
    let winner = votes.into_iter().filter(|vote| vote.1 > 0).rev().max_by_key(|vote| vote.1);
    match winner.map_or(Separator::Blanks, |vote| vote.0) {
        Separator::Blanks if has_spaced_names || has_empty_cell && !has_arc_without_tab => TAB,
        separator => separator,
    }
}
