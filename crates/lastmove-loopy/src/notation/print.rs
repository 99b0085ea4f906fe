//! Printing. A small graph is unfolded into a tree, in which a move back to an enclosing game is its label.
//! In a large one, each vertex that has two ways in is written once, under a name.

use std::fmt::{self, Write};

use lastmove_core::{
    Nimber, Player,
    internal::{Names, pad},
    solver::{Meter, deepen},
};
use lastmove_partisan::{
    Dyadic, Notation, Value,
    internal::{Symbols, ValuePrinter, symbols},
};

use super::Name;
use crate::{
    LoopyForm, LoopyValue, Side,
    form::{Place, SharedGraph},
    graph::Graph,
};

/// `v` is down, so the letters stop before it.
const LABELS: &[u8] = b"abcdefghijklmnopqrstu";

impl LoopyValue {
    /// The value written in `notation`.
    ///
    /// ```
    /// use lastmove_loopy::{LoopyValue, Notation};
    ///
    /// let value: LoopyValue = "2over & upon".parse()?;
    /// assert_eq!(value.display(Notation::Book).to_string(), "2over & ↑[on]");
    /// assert_eq!(value.display(Notation::Latex).to_string(), r"2\mathbf{over} \mathbin{\&} {\uparrow}^{[\mathbf{on}]}");
    /// # Ok::<(), lastmove_loopy::ValueError>(())
    /// ```
    pub fn display(&self, notation: Notation) -> impl fmt::Display {
        Written(self, notation)
    }
}

struct Written<'a>(&'a LoopyValue, Notation);

impl fmt::Display for Written<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if f.width().is_some() {
            // This comes back here with no width, to get the text.
            return pad(f, self);
        }
        let &Self(value, notation) = self;
        let sides = [Side::On, Side::Off].map(|side| (&**value.side_graph(side).graph(), 0));
        match sides.map(|(graph, start)| Name::of(graph, start)) {
            [Some(Name::On(Player::Left)), Some(Name::On(Player::Right))] => {
                write_word(f, "dud", notation)
            }
            _ => write_sides(f, &sides[..if value.is_stopper() { 1 } else { 2 }], notation),
        }
    }
}

/// The index of a side in the text, and a vertex of its graph.
type SideVertex = (usize, usize);

/// Writes one game, or two with `&` between them. Each is a graph and the vertex to start at.
fn write_sides(out: &mut dyn Write, sides: &[(&Graph, usize)], notation: Notation) -> fmt::Result {
    let starts = Vec::from_iter(sides.iter().map(|&(_, start)| start).enumerate());
    let parts = |&(side, vertex): &SideVertex| {
        let graph = sides[side].0;
        let is_in_braces = Name::of(graph, vertex).is_none();
        let options = graph.all_arcs(vertex).filter(|&option| is_in_braces && option != vertex);
        options.map(|option| (side, option)).collect()
    };
    let names = &Names::of(&starts, symbols(notation).loopy_names, |&place| place, parts);
    let shorts = names.leaves().iter().filter_map(|&(side, vertex)| sides[side].0.short(vertex));
    let values = &mut ValuePrinter::new(&Vec::from_iter(shorts.cloned()), notation);
    values.write_definitions(out)?;
    let mut labels = Vec::from_iter(sides.iter().map(|(graph, _)| Labels::new(graph)));
    let symbols = symbols(notation);
    let mut write = |out: &mut dyn Write, (side, vertex): SideVertex, how: How| {
        let (graph, labels) = (sides[side].0, &mut labels[side]);
        how(&mut Printer { out, side, graph, notation, symbols, names, values, labels }, vertex)
    };
    names
        .write_definitions(out, |out, &place| write(out, place, |it, vertex| it.braces(vertex)))?;
    let and = if notation == Notation::Latex { r" \mathbin{\&} " } else { " & " };
    starts.into_iter().zip(["", and]).try_for_each(|(start, before)| {
        out.write_str(before)?;
        write(out, start, |it, vertex| it.side(vertex))
    })
}

/// A way to write a vertex.
type How = fn(&mut Printer<'_>, usize) -> fmt::Result;

fn write_word(out: &mut dyn Write, word: &str, notation: Notation) -> fmt::Result {
    if notation == Notation::Latex {
        write!(out, r"\mathbf{{{word}}}")
    } else {
        out.write_str(word)
    }
}

/// A large value writes each shared follower once, under a [name](crate::LoopyExpression#names).
impl fmt::Display for LoopyValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Written(self, Notation::Ascii).fmt(f)
    }
}

lastmove_core::debug_as_display!(LoopyValue);

/// A large form has names, as a [`LoopyValue`] has.
impl fmt::Display for LoopyForm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Place::Short(value) => value.fmt(f),
            Place::Vertex(..) if f.width().is_some() => pad(f, self),
            Place::Vertex(SharedGraph(graph), vertex) => {
                write_sides(f, &[(graph, *vertex)], Notation::Ascii)
            }
        }
    }
}

lastmove_core::debug_as_display!(LoopyForm);

impl LoopyForm {
    /// The form as it prints, cut short if that is long.
    pub(crate) fn abridged(&self) -> String {
        const MOST_BYTES: usize = 200;
        struct Capped(String);
        impl Write for Capped {
            fn write_str(&mut self, text: &str) -> fmt::Result {
                self.0.push_str(text);
                if self.0.len() <= MOST_BYTES { Ok(()) } else { Err(fmt::Error) }
            }
        }
        let mut text = Capped(String::new());
        if write!(text, "{self}").is_ok() { text.0 } else { text.0 + "…" }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Status {
    Closed,
    /// It is being printed, and nothing inside it can lead back.
    Open,
    Labelled(usize),
}

/// The labels of the games that enclose the one being written.
struct Labels {
    status: Vec<Status>,
    /// For each vertex, the others on its cycles that lead straight to it.
    returns: Vec<Vec<usize>>,
    in_use: usize,
}

impl Labels {
    fn new(graph: &Graph) -> Self {
        let components = Meter::without_limits(|meter| graph.components(meter));
        let mut returns = vec![Vec::new(); graph.len()];
        for from in 0..graph.len() {
            for to in
                graph.all_arcs(from).filter(|&to| to != from && components.are_together(from, to))
            {
                returns[to].push(from);
            }
        }
        Self { status: vec![Status::Closed; graph.len()], returns, in_use: 0 }
    }

    fn is_needed_by(&self, vertex: usize) -> bool {
        self.returns[vertex].iter().any(|&from| self.status[from] == Status::Closed)
    }
}

struct Printer<'a> {
    out: &'a mut dyn Write,
    side: usize,
    graph: &'a Graph,
    notation: Notation,
    symbols: &'static Symbols,
    names: &'a Names<SideVertex, SideVertex>,
    values: &'a mut ValuePrinter,
    labels: &'a mut Labels,
}

impl Printer<'_> {
    /// `&` binds tighter than `+`, so a side must be one term.
    fn side(&mut self, vertex: usize) -> fmt::Result {
        match self.graph.short(vertex) {
            Some(value) => self.values.write_term(self.out, value),
            None => self.game(vertex),
        }
    }

    fn game(&mut self, vertex: usize) -> fmt::Result {
        if let Some(value) = self.graph.short(vertex) {
            return self.values.write(self.out, value);
        }
        if let Some((name, _)) = self.names.get(&(self.side, vertex)) {
            return write!(self.out, "{name}");
        }
        if let Status::Labelled(label) = self.labels.status[vertex] {
            return self.label(label);
        }
        if let Some(name) = Name::of(self.graph, vertex) {
            return self.name(name);
        }
        let outer_labels = self.labels.in_use;
        self.labels.status[vertex] = Status::Open;
        if self.names.is_empty() && self.labels.is_needed_by(vertex) {
            self.labels.status[vertex] = Status::Labelled(outer_labels);
            self.labels.in_use += 1;
            self.label(outer_labels)?;
        }
        self.braces(vertex)?;
        self.labels.status[vertex] = Status::Closed;
        self.labels.in_use = outer_labels;
        Ok(())
    }

    fn braces(&mut self, vertex: usize) -> fmt::Result {
        self.out.write_str(self.symbols.braces[0])?;
        self.options(vertex, Player::Left)?;
        self.out.write_str(self.symbols.bar)?;
        self.options(vertex, Player::Right)?;
        self.out.write_str(self.symbols.braces[1])
    }

    fn options(&mut self, vertex: usize, player: Player) -> fmt::Result {
        self.graph.arcs(vertex, player).iter().enumerate().try_for_each(|(index, &option)| {
            self.out.write_str(if index == 0 { "" } else { "," })?;
            if option == vertex { self.word("pass") } else { deepen(|| self.game(option)) }
        })
    }

    fn label(&mut self, label: usize) -> fmt::Result {
        self.out.write_char(LABELS[label % LABELS.len()].into())?;
        match label / LABELS.len() {
            0 => Ok(()),
            round if self.notation == Notation::Latex => write!(self.out, "_{{{round}}}"),
            round => write!(self.out, "{round}"),
        }
    }

    fn word(&mut self, word: &str) -> fmt::Result {
        write_word(self.out, word, self.notation)
    }

    fn name(&mut self, name: Name) -> fmt::Result {
        let symbols = self.symbols;
        match name {
            Name::Dud => self.word("dud"),
            Name::On(player) => self.word(["on", "off"][player as usize]),
            Name::Hot => self.around_on(symbols.plus_or_minus, ["", ""]),
            Name::Over(player, number) => {
                self.number(number)?;
                self.word(["over", "under"][player as usize])
            }
            Name::Upon(player, number, nimber) => {
                self.number(number)?;
                self.around_on(symbols.arrow(player), symbols.power_sum)?;
                self.out.write_str(if nimber == Nimber::STAR { symbols.star } else { "" })
            }
            Name::UpPowerOn(player, number) => {
                self.number(number)?;
                self.around_on(symbols.arrow(player), symbols.power)
            }
            Name::TinyOn(player, number) => {
                self.number(number)?;
                self.around_on("", symbols.tinies[player as usize])
            }
        }
    }

    /// The number in front of an infinitesimal, unless it is zero.
    fn number(&mut self, number: Dyadic) -> fmt::Result {
        if number == Dyadic::ZERO {
            Ok(())
        } else {
            write!(self.out, "{}", Value::from(number).display(self.notation))
        }
    }

    fn around_on(&mut self, prefix: &str, [open, close]: [&str; 2]) -> fmt::Result {
        write!(self.out, "{prefix}{open}")?;
        self.word("on")?;
        self.out.write_str(close)
    }
}
