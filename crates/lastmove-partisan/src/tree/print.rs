//! Printing trees. Their names begin with `H`, and those of the values at their leaves with `G`.

use std::fmt::{self, Write};

use lastmove_core::internal::{Names, pad, write_list};

use super::{GameTree, TreeKey};
use crate::{Notation, notation::ValuePrinter};

impl GameTree {
    /// The options that are written in braces, unless the tree prints as its value.
    fn in_braces(&self) -> Option<&[Vec<Self>; 2]> {
        let options = &self.written.as_ref()?.0;
        options.iter().any(|side| !side.is_empty()).then_some(options)
    }
}

struct Printer<'a> {
    names: &'a Names<GameTree, TreeKey>,
    values: ValuePrinter,
}

impl Printer<'_> {
    fn tree(&mut self, out: &mut dyn Write, tree: &GameTree) -> fmt::Result {
        match self.names.get(&TreeKey(tree.clone())) {
            Some((name, _)) => write!(out, "{name}"),
            None => self.in_full(out, tree),
        }
    }

    fn in_full(&mut self, out: &mut dyn Write, tree: &GameTree) -> fmt::Result {
        let Some(options) = tree.in_braces() else { return self.values.write(out, &tree.value) };
        for (opening, side) in ["{", "|"].into_iter().zip(options) {
            out.write_str(opening)?;
            write_list(out, side, |out, option| self.tree(out, option))?;
        }
        out.write_str("}")
    }
}

impl fmt::Display for GameTree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if f.width().is_some() {
            // This comes back here with no width, to get the text.
            return pad(f, self);
        }
        let names = &Names::of(
            std::slice::from_ref(self),
            ["H", ""],
            |tree| TreeKey(tree.clone()),
            |tree| tree.in_braces().map(|options| options.concat()).unwrap_or_default(),
        );
        let leaves = Vec::from_iter(names.leaves().iter().map(|leaf| leaf.value.clone()));
        let mut printer = Printer { names, values: ValuePrinter::new(&leaves, Notation::Ascii) };
        printer.values.write_definitions(f)?;
        names.write_definitions(f, |out, tree| printer.in_full(out, tree))?;
        printer.tree(f, self)
    }
}

lastmove_core::debug_as_display!(GameTree);
