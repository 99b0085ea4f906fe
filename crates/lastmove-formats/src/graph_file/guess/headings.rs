//! What the columns of a table of arcs are called.

use crate::graph_file::fields::Field;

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
pub(super) fn plain(heading: &str) -> String {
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
pub(in crate::graph_file) fn named_columns(fields: &[Field<'_>]) -> Option<[usize; 2]> {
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
pub(super) fn rival_column(headings: &[Field<'_>], chosen: [usize; 2]) -> Option<usize> {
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
