//! Printing. A graph is unfolded into a tree, in which a move back to an enclosing game is its label.

use std::fmt::{self, Write};

use lastmove_core::{
    Nimber, Player,
    internal::{Meter, deepen},
};
use lastmove_partisan::{
    Dyadic, Notation, Value,
    internal::{Symbols, symbols},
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
        let &Self(value, notation) = self;
        let [onside, offside] = [Side::On, Side::Off].map(|side| value.side_graph(side).graph());
        padded(f, |out| {
            if let [Some(Name::On(Player::Left)), Some(Name::On(Player::Right))] =
                [onside, offside].map(|side| Name::of(side, 0))
            {
                return Printer::new(out, onside, notation).word("dud");
            }
            Printer::new(out, onside, notation).game(0)?;
            if !value.is_stopper() {
                out.write_str(if notation == Notation::Latex { r" \mathbin{\&} " } else { " & " })?;
                Printer::new(out, offside, notation).game(0)?;
            }
            Ok(())
        })
    }
}

/// Padding needs the length first. Without it, nothing is held back.
fn padded(
    f: &mut fmt::Formatter<'_>,
    write: impl Fn(&mut dyn Write) -> fmt::Result,
) -> fmt::Result {
    if f.width().is_none() {
        return write(f);
    }
    let mut text = String::new();
    write(&mut text)?;
    f.pad(&text)
}

/// Writes the whole tree of the value, which can be exponentially longer than the graph that holds it.
/// To bound the work, write to a destination that fails once it is full.
impl fmt::Display for LoopyValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Written(self, Notation::Ascii).fmt(f)
    }
}

impl fmt::Debug for LoopyValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Writes the whole tree of the form, as for [`LoopyValue`].
impl fmt::Display for LoopyForm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Place::Short(value) => value.fmt(f),
            Place::Vertex(SharedGraph(graph), vertex) => {
                padded(f, |out| Printer::new(out, graph, Notation::Ascii).game(*vertex))
            }
        }
    }
}

impl fmt::Debug for LoopyForm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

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

struct Printer<'a> {
    out: &'a mut dyn Write,
    graph: &'a Graph,
    notation: Notation,
    symbols: &'static Symbols,
    status: Vec<Status>,
    /// For each vertex, the others on its cycles that lead straight to it.
    returns: Vec<Vec<usize>>,
    labels_in_use: usize,
}

impl<'a> Printer<'a> {
    fn new(out: &'a mut dyn Write, graph: &'a Graph, notation: Notation) -> Self {
        let components = Meter::without_limits(|meter| graph.components(meter));
        let mut returns = vec![Vec::new(); graph.len()];
        for from in 0..graph.len() {
            for to in
                graph.all_arcs(from).filter(|&to| to != from && components.are_together(from, to))
            {
                returns[to].push(from);
            }
        }
        let status = vec![Status::Closed; graph.len()];
        Self { out, graph, notation, symbols: symbols(notation), status, returns, labels_in_use: 0 }
    }

    fn game(&mut self, vertex: usize) -> fmt::Result {
        if let Some(value) = self.graph.short(vertex) {
            return write!(self.out, "{}", value.display(self.notation));
        }
        if let Status::Labelled(label) = self.status[vertex] {
            return self.label(label);
        }
        if let Some(name) = Name::of(self.graph, vertex) {
            return self.name(name);
        }
        let outer_labels = self.labels_in_use;
        self.status[vertex] = Status::Open;
        if self.returns[vertex].iter().any(|&from| self.status[from] == Status::Closed) {
            self.status[vertex] = Status::Labelled(outer_labels);
            self.labels_in_use += 1;
            self.label(outer_labels)?;
        }
        self.out.write_str(self.symbols.braces[0])?;
        self.options(vertex, Player::Left)?;
        self.out.write_str(self.symbols.bar)?;
        self.options(vertex, Player::Right)?;
        self.status[vertex] = Status::Closed;
        self.labels_in_use = outer_labels;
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
        if self.notation == Notation::Latex {
            write!(self.out, r"\mathbf{{{word}}}")
        } else {
            self.out.write_str(word)
        }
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
