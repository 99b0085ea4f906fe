//! Signs that an edge does not go only from its first end to its second.

use crate::graph_file::{
    guess::{headings::plain, layout::Shape},
    rows::{Line, Row},
    warning::{Doubt, Warnings, shown},
};

/// What a cell may say in any column, as `Undirected` does in Gephi's `Type`.
const BOTH_WAYS: [&str; 7] =
    ["undirected", "mutual", "bidirectional", "two-way", "twoway", "<->", "<-->"];

/// Headings, and what a cell says below one of them if its edge is not a plain arc.
const BY_HEADING: [(&[&str], &[&str]); 3] = [
    (&["directed", "isdirected", "oneway"], &["false", "f", "no", "n", "0"]),
    (
        &[
            "undirected",
            "isundirected",
            "bidirectional",
            "mutual",
            "twoway",
            "reversible",
            "symmetric",
        ],
        &["true", "t", "yes", "y", "1"],
    ),
    (
        &["dir", "direction"],
        &["both", "none", "back", "backward", "backwards", "reverse", "reversed", "<-", "--"],
    ),
];

/// A longer one is none of those, and is not gone through again for each row.
const LONGEST_HEADING: usize = 32;

fn is_among(text: &str, words: &[&str]) -> bool {
    words.iter().any(|word| text.eq_ignore_ascii_case(word))
}

fn has_word(text: &str, words: &[&str]) -> bool {
    text.split(|symbol: char| !symbol.is_alphabetic()).any(|word| is_among(word, words))
}

fn warn(line: usize, sign: &str, warnings: &mut Warnings) {
    warnings.add(
        line,
        Doubt::Direction,
        format_args!(
            "each edge is read as a move one way, though the file says {}; give `--undirected`, or write each arc as it is played and take that out",
            shown(sign)
        ),
    );
}

pub(super) fn note_row(row: &Row<'_>, shape: &Shape<'_>, warnings: &mut Warnings) {
    let ends = shape.columns();
    for (column, cell) in row.fields.iter().enumerate().filter(|(column, _)| !ends.contains(column))
    {
        let cell = &*cell.text;
        let heading = shape.header().and_then(|header| header.headings.get(column));
        let is_said_by_heading = |heading: &str| {
            BY_HEADING.iter().any(|(headings, cells)| {
                heading.len() <= LONGEST_HEADING
                    && is_among(cell, cells)
                    && headings.contains(&&*plain(heading))
            })
        };
        if is_among(cell, &BOTH_WAYS) || cell.starts_with('{') && has_word(cell, &BOTH_WAYS) {
            warn(row.line, cell, warnings);
        } else if let Some(heading) = heading.filter(|heading| is_said_by_heading(&heading.text))
            && !warnings.has(Doubt::Direction)
        {
            warn(row.line, &format!("{}: {cell}", heading.text), warnings);
        }
    }
}

/// Looks at a comment or a title. SNAP's files say `# Undirected graph`, and KONECT's `% sym`.
pub(super) fn note_remark((number, text): Line<'_>, warnings: &mut Warnings) {
    if has_word(text, &["undirected"]) || text.starts_with("% sym ") {
        warn(number, text, warnings);
    }
}
