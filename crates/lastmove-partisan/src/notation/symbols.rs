//! The symbols of each notation.

#![allow(missing_docs, reason = "only `internal` exports the undocumented items")]

use lastmove_core::{Player, internal::Spelling};

/// A way to write values. See [`Value::display`](crate::Value::display).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Notation {
    /// CGSuite's symbols: `-1/2^^*`. It reads back. [`Expression`](crate::Expression) says where the
    /// two programs print a value differently.
    #[default]
    Ascii,
    /// With the symbols of the books: `−1/2⇑∗`. It reads back.
    Book,
    /// For LaTeX's math mode, with no package needed: `-\frac{1}{2}{\Uparrow}{\ast}`.
    Latex,
}

/// What goes before something, and what after.
pub(super) type Brackets = [&'static str; 2];

#[derive(Debug)]
pub struct Symbols {
    /// One arrow and two, in favour of Left and of Right.
    arrows: [[&'static str; 2]; 2],
    pub star: &'static str,
    pub minus: &'static str,
    pub plus_or_minus: &'static str,
    pub bar: &'static str,
    pub braces: Brackets,
    /// Before the numerator, between the two, and after the denominator.
    pub(super) fraction: [&'static str; 3],
    pub power: Brackets,
    pub power_sum: Brackets,
    /// A tiny and a miny.
    pub tinies: [Brackets; 2],
    /// The names of shared values, and of shared games that are not short.
    pub(super) short_names: Spelling,
    pub loopy_names: Spelling,
}

impl Symbols {
    pub fn arrow(&self, player: Player) -> &'static str {
        self.arrows[player as usize][0]
    }

    pub(super) fn double_arrow(&self, player: Player) -> &'static str {
        self.arrows[player as usize][1]
    }
}

const ASCII: Symbols = Symbols {
    arrows: [["^", "^^"], ["v", "vv"]],
    star: "*",
    minus: "-",
    plus_or_minus: "+-",
    bar: "|",
    braces: ["{", "}"],
    fraction: ["", "/", ""],
    power: ["<", ">"],
    power_sum: ["[", "]"],
    tinies: [["Tiny(", ")"], ["Miny(", ")"]],
    short_names: ["G", ""],
    loopy_names: ["H", ""],
};

const BOOK: Symbols = Symbols {
    arrows: [["↑", "⇑"], ["↓", "⇓"]],
    star: "∗",
    minus: "−",
    plus_or_minus: "±",
    ..ASCII
};

const LATEX: Symbols = Symbols {
    arrows: [[r"{\uparrow}", r"{\Uparrow}"], [r"{\downarrow}", r"{\Downarrow}"]],
    star: r"{\ast}",
    minus: "-",
    plus_or_minus: r"{\pm}",
    bar: "|",
    braces: [r"\{", r"\}"],
    fraction: [r"\frac{", "}{", "}"],
    power: ["^{", "}"],
    power_sum: ["^{[", "]}"],
    tinies: [["{+}_{", "}"], ["{-}_{", "}"]],
    short_names: ["G_{", "}"],
    loopy_names: ["H_{", "}"],
};

impl Notation {
    pub(crate) fn symbols(self) -> &'static Symbols {
        match self {
            Self::Ascii => &ASCII,
            Self::Book => &BOOK,
            Self::Latex => &LATEX,
        }
    }
}
