//! Names for the followers that a large game shares, so that its text is in proportion to its graph.
//!
//! A game is held as a graph, and braces write it as a tree, which can be exponentially larger. Past a
//! modest size, each follower that would be written twice is written once, as `NAME := TEXT; `, in front
//! of the game. Every cycle has such a follower, so with names no cycle is left to unroll.

use std::{
    fmt::{self, Write},
    hash::Hash,
};

use super::Table;

/// A tree with no more nodes than this is written without names.
const MODEST_SIZE: usize = 1000;
/// A larger one is also cut by names at every so many levels, so that neither writing nor reading needs a deep stack.
const DEEPEST_NESTING: usize = 500;

/// What goes before the number in a name, and what after.
pub type Spelling = [&'static str; 2];

/// The names in one text. `G` is a game, and games with the same `K` share a name.
#[derive(Debug)]
pub struct Names<G, K> {
    spelling: Spelling,
    /// Each comes after those that its text uses, unless they are on a cycle.
    defined: Vec<G>,
    indices: Table<K, usize>,
    leaves: Vec<G>,
}

/// A step of a depth-first walk.
enum Visit<G> {
    Enter(G),
    Leave(G),
}

impl<G: Clone, K: Eq + Hash> Names<G, K> {
    /// The names for a text that has the `roots` in it. `parts` gives the games that are written
    /// inside a game. Of those with one key, the first to be met is the one that is defined.
    pub fn of(
        roots: &[G],
        spelling: Spelling,
        key: impl Fn(&G) -> K,
        mut parts: impl FnMut(&G) -> Vec<G>,
    ) -> Self {
        let mut names =
            Self { spelling, defined: Vec::new(), indices: Table::default(), leaves: Vec::new() };
        if !names.unroll(roots, &key, &mut parts) {
            names.leaves.clear();
            names.define_shared(roots, &key, &mut parts);
        }
        names
    }

    /// Walks the tree, in which a move back to an enclosing game ends a branch. Says whether it is modest.
    fn unroll(
        &mut self,
        roots: &[G],
        key: &impl Fn(&G) -> K,
        parts: &mut impl FnMut(&G) -> Vec<G>,
    ) -> bool {
        let mut pending = Vec::from_iter(roots.iter().rev().cloned().map(Visit::Enter));
        let mut size = roots.len();
        let mut path = Vec::new();
        while let Some(visit) = pending.pop() {
            match visit {
                _ if size > MODEST_SIZE => return false,
                Visit::Leave(_) => drop(path.pop()),
                Visit::Enter(game) if path.contains(&key(&game)) => {}
                Visit::Enter(game) => {
                    let inside = parts(&game);
                    size += inside.len();
                    path.extend((!inside.is_empty()).then(|| key(&game)));
                    self.enter(game, inside, &mut pending);
                }
            }
        }
        true
    }

    /// Walks the graph, and defines the games that it meets twice, or too deep.
    fn define_shared(
        &mut self,
        roots: &[G],
        key: &impl Fn(&G) -> K,
        parts: &mut impl FnMut(&G) -> Vec<G>,
    ) {
        let mut pending = Vec::from_iter(roots.iter().rev().cloned().map(Visit::Enter));
        let mut is_named = Table::new();
        let mut depth = 0;
        while let Some(visit) = pending.pop() {
            match visit {
                Visit::Leave(game) => {
                    depth -= 1;
                    self.defined.push(game);
                }
                Visit::Enter(game) => match is_named.get_mut(&key(&game)) {
                    Some(is_named) => *is_named = true,
                    None => {
                        let inside = parts(&game);
                        if !inside.is_empty() {
                            depth += 1;
                            is_named.insert(key(&game), depth % DEEPEST_NESTING == 0);
                        }
                        self.enter(game, inside, &mut pending);
                    }
                },
            }
        }
        self.defined.retain(|game| is_named[&key(game)]);
        self.indices = self.defined.iter().map(key).zip(0..).collect();
    }

    fn enter(&mut self, game: G, inside: Vec<G>, pending: &mut Vec<Visit<G>>) {
        if inside.is_empty() {
            self.leaves.push(game);
        } else {
            pending.push(Visit::Leave(game));
            pending.extend(inside.into_iter().rev().map(Visit::Enter));
        }
    }

    /// Whether the text has no names.
    pub fn is_empty(&self) -> bool {
        self.defined.is_empty()
    }

    /// The games with no parts, each as often as it is written.
    pub fn leaves(&self) -> &[G] {
        &self.leaves
    }

    /// The name for this key, if there is one, and the game that it stands for.
    pub fn get(&self, key: &K) -> Option<(impl fmt::Display + use<G, K>, &G)> {
        self.indices.get(key).map(|&index| (Name(self.spelling, index), &self.defined[index]))
    }

    /// Writes the definitions. `in_full` writes a game out, with names only for the games inside it.
    pub fn write_definitions(
        &self,
        out: &mut dyn Write,
        mut in_full: impl FnMut(&mut dyn Write, &G) -> fmt::Result,
    ) -> fmt::Result {
        self.defined.iter().enumerate().try_for_each(|(index, game)| {
            write!(out, "{} := ", Name(self.spelling, index))?;
            in_full(out, game)?;
            out.write_str("; ")
        })
    }
}

struct Name(Spelling, usize);

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self([before, after], index) = self;
        write!(f, "{before}{}{after}", index + 1)
    }
}

/// Writes the `items` with commas between them.
pub fn write_list<T>(
    out: &mut dyn Write,
    items: impl IntoIterator<Item = T>,
    mut write: impl FnMut(&mut dyn Write, T) -> fmt::Result,
) -> fmt::Result {
    items.into_iter().enumerate().try_for_each(|(index, item)| {
        out.write_str(if index == 0 { "" } else { "," })?;
        crate::solver::deepen(|| write(out, item))
    })
}
