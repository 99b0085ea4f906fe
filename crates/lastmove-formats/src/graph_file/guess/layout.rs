//! Works out how a file of rows is laid out: its separator, and its header if it has one.

use super::headings::named_columns;
use crate::graph_file::{
    Read,
    delimited::find_columns,
    fault,
    fields::{Field, MARKS, OPEN_QUOTE, Separator, TAB},
    rows::{Line, content},
    warning::shown,
};

const MOST_TITLE_LINES: usize = 16;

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

pub(super) struct Header<'t> {
    pub(super) line: Line<'t>,
    /// Its own, which the rows need not share.
    pub(super) separator: Separator,
    /// Of the source and the target.
    pub(super) columns: [usize; 2],
    pub(super) headings: Vec<Field<'t>>,
    pub(super) choice: Choice,
}

/// How the two columns were chosen.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Choice {
    ByUser,
    ByHeadings,
}

impl Header<'_> {
    /// The headings of the source and the target.
    pub(super) fn names(&self) -> [&str; 2] {
        self.columns.map(|column| &*self.headings[column].text)
    }

    /// Whether a line is below the header, and is not a rule drawn under it. Nor is it the header
    /// again, as in files that have been joined.
    pub(super) fn is_above(&self, (number, row): Line<'_>) -> bool {
        let is_rule = || {
            (row.contains("---") || row.contains("==="))
                && row.chars().all(|symbol| "-=|: \t".contains(symbol))
        };
        let (heading_number, heading) = self.line;
        number > heading_number && row != heading && !(number == heading_number + 1 && is_rule())
    }
}

pub(super) enum Shape<'t> {
    Arcs,
    Table(Header<'t>),
    /// Each line is a vertex and then its children.
    Children,
}

impl<'t> Shape<'t> {
    pub(super) fn header(&self) -> Option<&Header<'t>> {
        if let Self::Table(header) = self { Some(header) } else { None }
    }

    /// Of the source and the target.
    pub(super) fn columns(&self) -> [usize; 2] {
        self.header().map_or([0, 1], |header| header.columns)
    }

    pub(super) fn has_row_at(&self, line: Line<'_>) -> bool {
        self.header().is_none_or(|header| header.is_above(line))
    }
}

/// `columns` are the headings of the source and the target, if the user has named them.
pub(super) fn recognise<'t>(
    text: &'t str,
    columns: Option<&[String; 2]>,
) -> Read<(Shape<'t>, Separator)> {
    refuse_other_formats(text)?;
    if let Some(names) = columns {
        let Some((header, separator)) =
            find_header(text, Choice::ByUser, |fields| find_columns(fields, names).ok())
        else {
            let [source, target] = names.each_ref().map(|name| shown(name));
            return fault(
                first_line(text),
                format!(
                    "no header with rows below it has one column {source} and one {target}; give `--columns` two of the file's headings"
                ),
            );
        };
        return Ok((Shape::Table(header), separator));
    }
    // networkx puts the time in a comment at the top of an adjacency list, and of no edge list.
    if text.starts_with('#') && text.lines().nth(1).is_some_and(|line| line.starts_with("# GMT ")) {
        return Ok((Shape::Children, commonest_separator(content(text))));
    }
    Ok(match find_header(text, Choice::ByHeadings, named_columns) {
        Some((header, separator)) => (Shape::Table(header), separator),
        None => (Shape::Arcs, commonest_separator(content(text))),
    })
}

fn first_line(text: &str) -> usize {
    content(text).next().map_or(1, |(number, _)| number)
}

fn refuse_other_formats(text: &str) -> Read {
    let symbols =
        content(text).flat_map(|(_, line)| line.chars()).filter(|symbol| !symbol.is_whitespace());
    let opening = symbols.take(16).collect::<String>().to_ascii_lowercase();
    match OTHER_FORMATS.iter().find(|(_, marks)| marks.iter().any(|mark| opening.starts_with(mark)))
    {
        None => Ok(()),
        Some((format, _)) => fault(
            first_line(text),
            format!(
                "this looks like {format}; save the graph as DOT or with one arc a line, or give `--format` if it is so already"
            ),
        ),
    }
}

/// A title such as `Moves from here to there` names both columns too. So a header must have a row
/// below that fills its columns, and one whose columns are side by side is preferred.
fn find_header(
    text: &str,
    choice: Choice,
    choose: impl Fn(&[Field<'_>]) -> Option<[usize; 2]>,
) -> Option<(Header<'_>, Separator)> {
    let candidates = content(text).take(MOST_TITLE_LINES + 1).filter_map(|line| {
        let (heading_number, heading) = line;
        let own = Separator::of(heading);
        let fields = own.split(heading).ok()?;
        let columns = choose(&fields)?;
        let below = content(text).filter(|(number, _)| *number > heading_number);
        let fills = |separator: &Separator| {
            below.clone().any(|(_, row)| match separator.split(row) {
                Ok(row) => row.len() > columns[0].max(columns[1]),
                // A cell may go on in the next line.
                Err(cause) => cause == OPEN_QUOTE && separator.delimiter().is_some(),
            })
        };
        // A header may be added in words above rows with any separator.
        let is_in_words = own == Separator::Blanks && fields.len() == 2;
        let separator = Some(own)
            .filter(|own| !is_in_words && fills(own))
            .or_else(|| Some(commonest_separator(below.clone())).filter(fills))?;
        Some((Header { line, separator: own, columns, headings: fields, choice }, separator))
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
