//! What the reader says where a file could be read in more than one way.

use std::fmt;

/// A place where a graph file could have been meant another way. It prints as its line, the reading
/// that was taken, and the option or the change to the file that would settle it.
///
/// Options are named as the `lastmove` command spells them. Each is a method of
/// [`GraphReader`](super::GraphReader).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GraphFileWarning {
    line: usize,
    doubt: Doubt,
    message: String,
}

impl GraphFileWarning {
    /// The number of the line, from 1.
    pub fn line(&self) -> usize {
        self.line
    }
}

impl fmt::Display for GraphFileWarning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.message)
    }
}

/// A kind of doubt. A file gets at most one warning of each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Doubt {
    Counts,
    Header,
    Title,
    Footer,
    Columns,
    ExtraFields,
    Direction,
    TrailingComment,
    SkippedLine,
    Brackets,
    SpanningCell,
    MergedNames,
    SimilarNames,
    MissingValue,
    DiagramSyntax,
    InvisibleEdge,
    UnquotedName,
}

#[derive(Default)]
pub(super) struct Warnings(Vec<GraphFileWarning>);

impl Warnings {
    /// Does nothing if there is a warning of this kind already.
    pub(super) fn add(&mut self, line: usize, doubt: Doubt, message: impl fmt::Display) {
        if !self.has(doubt) {
            self.0.push(GraphFileWarning { line, doubt, message: message.to_string() });
        }
    }

    pub(super) fn has(&self, doubt: Doubt) -> bool {
        self.0.iter().any(|warning| warning.doubt == doubt)
    }

    /// Drops a warning that an option has answered.
    pub(super) fn settle(&mut self, doubt: Doubt) {
        self.0.retain(|warning| warning.doubt != doubt);
    }

    pub(super) fn into_list(mut self) -> Vec<GraphFileWarning> {
        self.0.sort_by_key(GraphFileWarning::line);
        self.0
    }
}

/// Text from the file as a message quotes it: short, on one line, and harmless to a terminal.
pub(super) fn shown(text: &str) -> impl fmt::Display {
    Shown(text)
}

struct Shown<'t>(&'t str);

impl fmt::Display for Shown<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const MOST_CHARACTERS: usize = 40;
        let mut symbols = self.0.chars();
        f.write_str("`")?;
        for symbol in symbols.by_ref().take(MOST_CHARACTERS) {
            if symbol.is_control() || symbol.is_whitespace() {
                write!(f, "{}", symbol.escape_default())?;
            } else {
                write!(f, "{symbol}")?;
            }
        }
        f.write_str(if symbols.next().is_some() { "…`" } else { "`" })
    }
}
