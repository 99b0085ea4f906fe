//! Checks that a list of arcs is not ambiguous. Each one that fails refuses the file.
//!
//! Several compare the [`Shape`] of a field with those of the vertices' names. A field that is unlike them all is
//! assumed not to be a vertex.

use std::collections::{HashMap, HashSet};

use super::{
    fields::{ARROWS, Field, MARKS, Separator, is_number},
    header::{Header, is_doubtful_pair},
    rows::{Row, check_comment, content, exact_rows, skipped},
};
use crate::graph_file::{Result, builder::Builder, fault, shown};

/// As R, pandas and databases write them.
const MISSING: [&str; 10] =
    ["NA", "N/A", "#N/A", "<NA>", "NaN", "nan", "NULL", "None", "none", "\\N"];
/// These are as good as names, if others are like them.
const PLACEHOLDERS: [&str; 3] = ["-", "?", "-1"];
const TOTALS: [&str; 3] = ["total", "sum", "grand total"];
const AS_WRITTEN: &str =
    "or give `--format edges`, or `--format csv` under a header, to read it as it is written";

fn doubt(line: usize, cause: &str, remedy: &str) -> Result<()> {
    fault(line, format!("{cause}; {remedy}, {AS_WRITTEN}"))
}

/// The kinds of character in a name, in order. `Room12` is like `Hall3`, and unlike `r12`.
#[derive(PartialEq, Eq, Hash)]
struct Shape(String);

impl Shape {
    fn of(name: &str) -> Self {
        let mut kinds = String::new();
        for symbol in name.chars() {
            let kind = match symbol {
                _ if symbol.is_numeric() => '9',
                _ if symbol.is_uppercase() => 'A',
                _ if symbol.is_alphabetic() => 'a',
                other => other,
            };
            // A letter differs from a word, but a digit is a number like any other.
            let most = if kind == '9' { 1 } else { 2 };
            if kinds.chars().rev().take_while(|&last| last == kind).count() < most {
                kinds.push(kind);
            }
        }
        Self(kinds)
    }
}

/// What one row shows by itself.
pub(super) fn check_row(row: &Row<'_>, header: &Header, separator: Separator) -> Result<()> {
    let [source, target] = header.ends.map(|column| row.name(column));
    let refuse = |cause: &str, remedy| doubt(row.line, cause, remedy);
    if let Some(comment) = row.comment.filter(|it| it.column <= header.ends[0].max(header.ends[1]))
        && separator != Separator::Blanks
        && (!separator.is_arrow() || is_number(comment.text))
    {
        return fault(
            row.line,
            "this could end in a comment or in part of a name; quote the name, give a comment its own line, or give `--format csv` and the `--delimiter`",
        );
    }
    if source.is_none() {
        return fault(row.line, "this row has no source; fill it in, or delete the row");
    }
    // Blanks leave no trace of an empty field, so the others may have moved up.
    if separator == Separator::Blanks
        && (2..header.width()).contains(&row.fields.len())
        && header.ends[0].max(header.ends[1]) > 1
    {
        return fault(
            row.line,
            "this row has fewer fields than the header; fill them in, or put `#` before a title",
        );
    }
    for name in [source, target].into_iter().flatten().filter(|name| !name.is_quoted) {
        let text = &*name.text;
        if MISSING.contains(&text) {
            return refuse(
                &format!("{} could be a vertex or a missing value", shown(text)),
                "leave the field empty, quote the name",
            );
        }
        let has_brackets_by_chance = separator.delimiter().is_some_and(|mark| text.contains(mark))
            && !text.starts_with(|first: char| first.is_alphanumeric() || "([{".contains(first));
        if text.ends_with([',', ';', ':'])
            || ARROWS.iter().any(|arrow| text.contains(arrow))
            || has_brackets_by_chance
        {
            return fault(
                row.line,
                format!(
                    "{} has a separator in it; use one kind of separator, or quote the name",
                    shown(text)
                ),
            );
        }
    }
    if let Some((source, target)) = source.zip(target).filter(|_| separator.is_arrow())
        && (row.fields.len() > 2 || has_diagram_syntax([source, target]))
    {
        return fault(
            row.line,
            "this has more than two names and an arrow, as a chain, a list or a label of Mermaid does; write one `A -> B` on each line, or quote the names",
        );
    }
    if matches!(separator, Separator::Mark("," | ";"))
        && row.fields.len() > header.width()
        && target.is_some_and(Field::has_open_space)
    {
        return fault(
            row.line,
            "either blanks or the punctuation could separate the names; quote them, or add a header",
        );
    }
    let could_be_rows = |(column, field): (usize, &Field<'_>)| {
        let is_row =
            |line| separator.split(line).is_ok_and(|it| it.len() >= 2) && !line.contains(", ");
        field.text.contains('\n')
            && (header.ends.contains(&column) || field.text.lines().skip(1).any(is_row))
    };
    if row.fields.iter().enumerate().any(could_be_rows) {
        return refuse("a quoted field runs on over what could be rows", "mend the quoting");
    }
    Ok(())
}

/// Whether the names on the two sides of an arrow have the punctuation of a list, a label or a shape.
fn has_diagram_syntax(names: [&Field<'_>; 2]) -> bool {
    let is_word = |word: &str| {
        let word = word.strip_suffix('.').filter(|it| !is_number(it)).unwrap_or(word);
        word.starts_with(char::is_alphanumeric) && word.ends_with(char::is_alphanumeric)
    };
    let is_decorated = |name: &&Field<'_>| {
        let text = &*name.text;
        text.starts_with(['|', '>'])
            || text.starts_with(char::is_alphanumeric) && text.ends_with([']', '}'])
            || name.has_open_space() && !text.split_whitespace().all(is_word)
    };
    let has = |name: &Field<'_>, mark| name.text.contains(mark);
    let [source, target] = names;
    names.iter().filter(|name| !name.is_quoted).any(is_decorated)
        || !target.is_quoted
            && [',', '[', '{'].into_iter().any(|mark| has(target, mark) && !has(source, mark))
}

pub(super) type Rows<'r, 't> = &'r dyn Fn() -> Box<dyn Iterator<Item = Row<'t>> + 'r>;

/// A file that has been read, for the doubts that need the whole graph.
pub(super) struct Survey<'a> {
    text: &'a str,
    graph: &'a Builder,
    header: &'a Header,
    /// Zero if there is none.
    header_line: usize,
    separator: Separator,
    /// How many vertices have each.
    shapes: HashMap<Shape, usize>,
    has_arc: Vec<bool>,
}

impl<'a> Survey<'a> {
    pub(super) fn new(
        text: &'a str,
        graph: &'a Builder,
        header: &'a Header,
        header_line: usize,
        separator: Separator,
    ) -> Self {
        let mut shapes = HashMap::new();
        graph.names.list.iter().for_each(|name| *shapes.entry(Shape::of(name)).or_default() += 1);
        let mut has_arc = vec![false; graph.names.list.len()];
        graph.arcs.iter().flatten().for_each(|&end| has_arc[end as usize] = true);
        Self { text, graph, header, header_line, separator, shapes, has_arc }
    }

    pub(super) fn check(&self, rows: Rows<'_, '_>) -> Result<()> {
        let Some(first) = rows().next() else { return Ok(()) };
        if self.graph.arcs.is_empty() && self.header_line == 0 {
            return fault(
                first.line,
                "no line has an arc; give the `--delimiter` between names, `--format graph6` or `--format matrix` for those, or `--format edges` for lone vertices",
            );
        }
        let mut spellings = HashMap::new();
        let (mut count, mut last, mut are_sentences) = (0, None, self.separator.is_arrow());
        for row in rows() {
            self.check_extra_fields(&row)?;
            self.names(&row).try_for_each(|name| self.check_name(name, &row, &mut spellings))?;
            are_sentences &=
                row.name(1).is_none_or(|it| !it.is_quoted && is_sentence_end(&it.text));
            (count, last) = (count + 1, Some(row));
        }
        if are_sentences {
            return doubt(
                first.line,
                "every line ends in a full stop, which could be part of a name",
                "take them out",
            );
        }
        if self.header_line == 0 && self.could_be_counts(&first, count - 1, rows) {
            return fault(
                first.line,
                "this could be an arc or a vertex, or count those that follow; give `--format counted` for a line `N M`, put `#` before other counts, or give `--format edges`",
            );
        }
        if count > 1 && self.is_out_of_place(&first, self.header_line == 0) {
            return fault(
                first.line,
                "this could be an arc or a vertex, or a header or a title; name a header's columns with `--columns FROM,TO`, put `#` before a title, or give `--format edges`",
            );
        }
        let is_total = |row: &Row<'_>| {
            TOTALS.iter().any(|total| row.fields[0].text.eq_ignore_ascii_case(total))
        };
        if let Some(last) =
            last.filter(|last| count > 1 && (is_total(last) || self.is_out_of_place(last, false)))
        {
            return doubt(
                last.line,
                "this could be an arc or a vertex, or a total or a footer",
                "delete it",
            );
        }
        self.check_comments()?;
        self.check_padding()
    }

    fn names<'r>(&self, row: &'r Row<'_>) -> impl Iterator<Item = &'r Field<'r>> {
        self.header.ends.into_iter().filter_map(|column| row.name(column))
    }

    fn count_like(&self, name: &str) -> usize {
        self.shapes.get(&Shape::of(name)).copied().unwrap_or(0)
    }

    /// A field that no heading names must look like no vertex, since it could be another child, or the true target.
    fn check_extra_fields(&self, row: &Row<'_>) -> Result<()> {
        for field in row
            .fields
            .iter()
            .skip(self.header.width())
            .filter(|it| !it.text.is_empty() && !it.is_dictionary())
        {
            if self.count_like(&field.text) > 0
                || self.separator == Separator::Blanks && !field.is_weight()
            {
                let cause = format!(
                    "{} follows an arc, and could be a name; add a header that names every column, quote a name that has a space, or give `--format`: `edges` for weights, `adjacency` for lists of children, `matrix` for a square table",
                    shown(&field.text)
                );
                return fault(row.line, cause);
            }
        }
        Ok(())
    }

    /// `spellings` has the first name of each loose spelling, among those that are not spelt so themselves.
    fn check_name(
        &self,
        name: &Field<'_>,
        row: &Row<'_>,
        spellings: &mut HashMap<String, String>,
    ) -> Result<()> {
        let text = &*name.text;
        if !name.is_quoted {
            let is_lone = self.graph.names.find(text).is_some_and(|it| !self.has_arc[it as usize]);
            let is_uncut = || {
                row.text.trim() == text
                    && (name.has_open_space()
                        || MARKS.iter().chain(&[">"]).any(|mark| text.contains(mark)))
            };
            let is_list = || {
                self.separator.is_arrow()
                    && name.has_open_space()
                    && text.split_whitespace().any(|word| self.graph.has(word))
            };
            if is_lone
                && is_uncut()
                && !(text.starts_with(['(', '[', '{']) && self.count_like(text) > 1)
                || is_list()
            {
                return fault(
                    row.line,
                    format!(
                        "{} could be one name or two; use one kind of separator, with one arc on each line, or quote the name",
                        shown(text)
                    ),
                );
            }
            if PLACEHOLDERS.contains(&text) && self.is_only_one_to_begin_so(text) {
                return doubt(
                    row.line,
                    &format!("{} could be a vertex or a missing value", shown(text)),
                    "leave the field empty, quote the name",
                );
            }
        }
        let Some(loose) = loose_spelling(text) else { return Ok(()) };
        let other = match self.graph.names.find(&loose) {
            Some(vertex) => self.graph.name(vertex),
            None => spellings.entry(loose).or_insert_with(|| text.into()),
        };
        // Boards of one size may differ only in where their blanks are.
        let are_boards =
            other.len() == text.len() && other.replace(' ', "") == text.replace(' ', "");
        if are_boards || self.graph.names.find(other) == self.graph.names.find(text) {
            return Ok(());
        }
        doubt(
            row.line,
            &format!("{} and {} could be one vertex or two", shown(other), shown(text)),
            "spell them alike",
        )
    }

    fn is_only_one_to_begin_so(&self, name: &str) -> bool {
        let others = [format!("{name}{}", &name[..1]), "-2".into()];
        self.count_like(name) == 1 && !others.iter().any(|other| self.graph.has(other))
    }

    /// Whether the first row could give the number of vertices, or that and the number of the `later` rows.
    fn could_be_counts(&self, first: &Row<'_>, later: usize, rows: Rows<'_, '_>) -> bool {
        let numbers = first.fields.iter().map(|field| field.text.parse::<usize>().ok());
        let Some(numbers) = numbers.collect::<Option<Vec<_>>>().filter(|_| later > 0) else {
            return false;
        };
        let is_lone = |index| rows().nth(index).is_some_and(|row| row.name(1).is_none());
        let own = HashSet::<_>::from_iter(self.names(first).map(|name| &*name.text));
        let mut recurring = HashSet::new();
        let mut ends_in_zeros = false;
        for row in rows().skip(1) {
            ends_in_zeros = self.names(&row).all(|name| name.text == "0");
            recurring.extend(self.names(&row).filter_map(|name| own.get(&*name.text).copied()));
        }
        let vertices = self.graph.names.list.len() - own.len() + recurring.len();
        match numbers[..] {
            [] | [0] => false,
            [count] => count >= vertices || count == later || !is_lone(1),
            [order, size, ..] => {
                let is_size = size == later
                    || size.checked_add(1) == Some(later)
                    || size < later && is_lone(size + 1);
                let is_stray = !recurring.contains(&*first.fields[1].text)
                    || order > vertices + 1 && size <= later;
                order >= vertices && (is_size || is_stray && recurring.len() < 2 && order > 0)
                    || ends_in_zeros
                        && order > 0
                        && size < later
                        && rows().last().is_some_and(|row| row.name(1).is_some())
            }
        }
    }

    /// Whether no arc joins the row's names to the rest of the graph, and they look like no other name, or like headings.
    fn is_out_of_place(&self, row: &Row<'_>, could_be_header: bool) -> bool {
        let mut names = Vec::from_iter(self.names(row).map(|name| &*name.text));
        names.dedup();
        let own = Vec::from_iter(names.iter().filter_map(|name| self.graph.names.find(name)));
        let is_apart = own.len() < self.graph.names.list.len()
            && self.graph.arcs.iter().all(|[from, to]| own.contains(from) == own.contains(to));
        let is_unlike = |name: &&str| {
            self.count_like(name)
                == names.iter().filter(|it| Shape::of(it) == Shape::of(name)).count()
        };
        let is_word = |name: &&str| {
            name.chars().count() > 1
                && name.chars().all(|it| it.is_alphabetic() || "_ ".contains(it))
        };
        let are_headings = match names[..] {
            [source, target] => {
                is_doubtful_pair([source, target])
                    || !self.separator.is_arrow() && names.iter().all(is_word)
            }
            _ => false,
        };
        is_apart && (names.iter().all(is_unlike) || could_be_header && are_headings)
    }

    /// A name may begin as a comment does.
    fn check_comments(&self) -> Result<()> {
        let first_line = content(self.text).next().map_or(0, |(number, _)| number);
        for line @ (number, text) in skipped(self.text) {
            check_comment(line, self.separator, self.graph)?;
            // Without its marks, the line is cut as any other.
            let unmarked = text.replace(['#', '/'], "+");
            let fields = self.separator.split(&unmarked).unwrap_or_default();
            let [Field { text: first, .. }, Field { text: second, .. }, ..] = &fields[..] else {
                continue;
            };
            let is_prose = text.contains(", ")
                && first
                    .split_whitespace()
                    .nth(1)
                    .is_some_and(|word| word.starts_with(char::is_alphabetic));
            let is_among_rows =
                number > first_line && self.separator.delimiter().is_some() && !is_prose;
            let is_board =
                first.len() > 1 && !first.contains(char::is_alphanumeric) && self.graph.has(second);
            if is_among_rows
                || is_board
                || second.starts_with('+')
                    && second.len() == first.len()
                    && first.contains(|it| it != '+')
            {
                return fault(
                    number,
                    "this could be a comment or an arc; quote a name that begins so, delete the comment, or give `--format csv` and the `--delimiter`",
                );
            }
        }
        Ok(())
    }

    /// The spaces around a bare name are dropped, but in a board they are its empty cells.
    fn check_padding(&self) -> Result<()> {
        let Some(delimiter) = self.separator.delimiter() else { return Ok(()) };
        let mut paddings = HashMap::new();
        for row in exact_rows(self.text, delimiter)
            .map_while(Result::ok)
            .filter(|row| row.line > self.header_line && row.fields.len() > 1)
        {
            for name in self.names(&row).filter(|it| !it.is_quoted && it.text.trim() != it.text) {
                let (text, bare) = (&*name.text, name.text.trim());
                let first = paddings
                    .entry((bare.to_owned(), text.len()))
                    .or_insert_with(|| text.to_owned());
                if first != text || bare.is_empty() && text.len() > 1 {
                    return fault(
                        row.line,
                        format!(
                            "the spaces in {} could be padding or part of a name; quote the names, take the spaces out, or give `--format csv` and the `--delimiter`",
                            shown(text)
                        ),
                    );
                }
            }
        }
        Ok(())
    }
}

fn is_sentence_end(name: &str) -> bool {
    name.strip_suffix('.')
        .is_some_and(|word| !word.is_empty() && word.chars().all(char::is_alphanumeric))
}

/// A name without blanks, in lower case if it is a word, and as an integer if it is one; unless that is the name itself.
fn loose_spelling(name: &str) -> Option<String> {
    let whole = name.strip_suffix(".0").filter(|it| it.parse::<i64>().is_ok());
    if whole.is_none() && !name.contains(|it: char| it.is_uppercase() || it.is_whitespace()) {
        return None;
    }
    let joined = String::from_iter(whole.unwrap_or(name).split_whitespace());
    let is_word = joined.chars().filter(|it| it.is_alphabetic()).count() > 1
        && joined.chars().all(|it| it.is_alphanumeric() || it == '_');
    Some(if is_word { joined.to_lowercase() } else { joined }).filter(|loose| loose != name)
}
