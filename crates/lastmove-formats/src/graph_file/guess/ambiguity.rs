//! Names that may be something else: several names, or another vertex with a note attached. That
//! shows only once the whole graph is known.

use super::doubts::{is_missing_value, warn_of_names};
use crate::graph_file::{
    Read,
    builder::{Builder, Vertex},
    fault,
    fields::{ARROWS, Field, MARKS, Separator},
};

/// Where a name stands on its line.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Place {
    Alone,
    Source,
    Target,
}

pub(super) struct Mention {
    pub(super) line: usize,
    pub(super) vertex: Vertex,
    pub(super) place: Place,
}

/// For each vertex, whether an arc leaves it and whether one enters it.
pub(super) struct Roles {
    pub(super) is_source: Vec<bool>,
    pub(super) is_target: Vec<bool>,
}

impl Roles {
    pub(super) fn of(graph: &Builder) -> Self {
        let [mut is_source, mut is_target] = [(); 2].map(|()| vec![false; graph.names.list.len()]);
        for &[from, to] in &graph.arcs {
            is_source[from as usize] = true;
            is_target[to as usize] = true;
        }
        Self { is_source, is_target }
    }
}

#[derive(Default)]
pub(super) struct AmbiguousNames {
    /// The first mention of a name in each place, if it is not quoted and not an ordinary word.
    list: Vec<Mention>,
    is_listed: Vec<[bool; 3]>,
}

impl AmbiguousNames {
    pub(super) fn note(&mut self, line: usize, name: &Field<'_>, vertex: Vertex, place: Place) {
        let is_word = name.text.chars().all(|symbol| symbol.is_alphanumeric() || symbol == '_');
        if name.is_quoted || is_word && !is_missing_value(&name.text) {
            return;
        }
        self.is_listed.resize(self.is_listed.len().max(vertex as usize + 1), [false; 3]);
        if !std::mem::replace(&mut self.is_listed[vertex as usize][place as usize], true) {
            self.list.push(Mention { line, vertex, place });
        }
    }

    /// Warns of names that could have been meant another way, though the graph does not show it.
    pub(super) fn warn(&self, graph: &mut Builder, roles: &Roles, separator: Separator) {
        warn_of_names(graph, &self.list, roles, separator);
    }

    /// Fails at the first name that the rest of the graph suggests was meant another way. A name
    /// that is both a source and a target is taken as meant.
    pub(super) fn check(&self, graph: &Builder, Roles { is_source, is_target }: &Roles) -> Read {
        let has = |name: &str| graph.has(name);
        self.list.iter().try_for_each(|&Mention { line, vertex, place }| {
            let name = graph.name(vertex);
            if name.chars().all(char::is_alphanumeric) {
                return Ok(());
            }
            let cause = match (place, is_source[vertex as usize], is_target[vertex as usize]) {
                (Place::Alone, false, false) if graph.arcs.is_empty() || name.contains(' ') || MARKS.iter().any(|mark| name.contains(mark)) => {
                    "this could be a title, an arc with another separator or one name; begin a title with `#`, or quote the name"
                }
                (Place::Source | Place::Target, true, false) | (Place::Target, false, true) if name.strip_suffix(".0").is_some_and(has) => {
                    "a number is written both with and without `.0`; write it one way, or quote the name"
                }
                (Place::Source, _, false) if after_bullet(name).is_some_and(has) => {
                    "the source could begin with a bullet or a line number; take that off, or quote the name"
                }
                (Place::Target, false, _) if is_list(name, has) => {
                    "the target could be one name or a list of children; write one arc a line, or quote the name"
                }
                (Place::Target, false, _) if before_note(name).is_some_and(has) => {
                    "the target could end in a note; begin a note with ` # `, or quote the name"
                }
                _ => return Ok(()),
            };
            fault(line, cause)
        })
    }
}

fn after_bullet(name: &str) -> Option<&str> {
    let (bullet, rest) = name.split_once(' ')?;
    let is_number =
        bullet.strip_suffix(['.', ')', ':']).is_some_and(|digits| digits.parse::<u64>().is_ok());
    (is_number || ["-", "*", "+", "•"].contains(&bullet)).then_some(rest)
}

fn is_list(name: &str, has: impl Fn(&str) -> bool + Copy) -> bool {
    if let Some(inside) =
        name.strip_prefix(['(', '[', '{']).and_then(|rest| rest.strip_suffix([')', ']', '}']))
    {
        return inside.split([',', ' ']).any(|item| has(item.trim_matches(['\'', '"'])));
    }
    let separates =
        |mark: &&str| name.contains(mark) && (ARROWS.contains(mark) || name.split(mark).any(has));
    MARKS.iter().any(separates) || name.contains(' ') && name.split_whitespace().all(has)
}

fn before_note(name: &str) -> Option<&str> {
    let note = [" (", " [", " {", ": ", " - ", " #", " //"]
        .iter()
        .filter_map(|mark| name.find(mark))
        .min();
    // In a grid, a full stop is an empty square.
    let sentence = || {
        name.strip_suffix('.').filter(|words| words.contains(|symbol| !"xo.#|".contains(symbol)))
    };
    note.map(|start| &name[..start]).or_else(sentence)
}
