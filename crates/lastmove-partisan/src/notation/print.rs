//! Printing values. Every notation has the same layout, which is modelled on CGSuite's.

use std::fmt::{self, Write};

use lastmove_core::{
    Budget, Nimber, Player,
    internal::{Names, Table, pad},
    solver::deepen,
};

use super::{
    Notation, Sorter,
    infinitesimals::{Name, Namer},
    symbols::{Brackets, Symbols},
};
use crate::{
    Dyadic, Value,
    form::{
        engine::Engine,
        node::{Node, UpStar},
    },
};

const MOST_BARS: usize = 4;

impl Value {
    /// The value written in `notation`.
    ///
    /// ```
    /// use lastmove_partisan::{Notation, Value};
    ///
    /// let value: Value = "{^^*|-1/2}".parse()?;
    /// assert_eq!(value.display(Notation::Book).to_string(), "{⇑∗|−1/2}");
    /// assert_eq!(value.display(Notation::Latex).to_string(), r"\{{\Uparrow}{\ast}|-\frac{1}{2}\}");
    /// # Ok::<(), lastmove_partisan::ValueError>(())
    /// ```
    pub fn display(&self, notation: Notation) -> impl fmt::Display {
        Written(self, notation)
    }
}

struct Written<'a>(&'a Value, Notation);

impl fmt::Display for Written<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if f.width().is_some() {
            // This comes back here with no width, to get the text.
            return pad(f, self);
        }
        let mut printer = ValuePrinter::new(std::slice::from_ref(self.0), self.1);
        printer.write_definitions(f)?;
        printer.write(f, self.0)
    }
}

/// A large value writes each shared follower once, under a [name](crate::Expression#names).
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Written(self, Notation::Ascii).fmt(f)
    }
}

lastmove_core::debug_as_display!(Value);

/// Writes the values in one text, which share their names.
pub struct ValuePrinter {
    symbols: &'static Symbols,
    /// By the id of the node, which all translates of a value have in common.
    names: Names<Value, u64>,
    stylist: Stylist,
}

#[allow(clippy::missing_errors_doc, reason = "only the destination can fail")]
impl ValuePrinter {
    /// For a text in which each of `values` is written as often as it is listed.
    pub fn new(values: &[Value], notation: Notation) -> Self {
        static UNLIMITED: Budget = Budget::unlimited();
        let symbols = notation.symbols();
        let (sorter, namer, bars) = Default::default();
        let mut stylist = Stylist { sorter, namer, bars, engine: Engine::new(&UNLIMITED) };
        let key = |value: &Value| value.view().id();
        let names = Names::of(values, symbols.short_names, key, |value| stylist.parts(value));
        Self { symbols, names, stylist }
    }

    /// Writes the definitions, which go in front of the text.
    pub fn write_definitions(&mut self, out: &mut dyn Write) -> fmt::Result {
        let Self { symbols, names, stylist } = self;
        names.write_definitions(out, |out, value| {
            Printer { out, symbols, names, stylist }.in_full(value)
        })
    }

    /// Writes one of the values.
    pub fn write(&mut self, out: &mut dyn Write, value: &Value) -> fmt::Result {
        let Self { symbols, names, stylist } = self;
        Printer { out, symbols, names, stylist }.value(value)
    }

    /// As [`write`](Self::write), in parentheses if it is written as a sum.
    pub fn write_term(&mut self, out: &mut dyn Write, value: &Value) -> fmt::Result {
        let Self { symbols, names, stylist } = self;
        let mut printer = Printer { out, symbols, names, stylist };
        printer.enclosed(printer.brackets_of_name(value), |printer| printer.value(value))
    }
}

impl fmt::Debug for ValuePrinter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ValuePrinter").finish_non_exhaustive()
    }
}

/// Chooses how each value is written.
struct Stylist {
    sorter: Sorter,
    namer: Namer,
    bars: Table<Value, usize>,
    /// One for the whole text, so that no follower is negated twice.
    engine: Engine<'static>,
}

enum Style {
    UpStar(UpStar),
    Named(Player, Name),
    Switch,
    Options,
}

/// Whether the two sides are alike at a glance. It spares most values the making of their negatives.
fn looks_symmetric(node: &Node) -> bool {
    let [left, right] = Player::BOTH.map(|player| {
        let options = node.listed_options(player).unwrap_or_default();
        let mut heights = Vec::from_iter(options.iter().map(|option| option.view().height()));
        heights.sort_unstable();
        heights
    });
    left == right
}

impl Stylist {
    fn style(&mut self, value: &Value) -> Style {
        if let Some(up_star) = value.view().up_star() {
            Style::UpStar(up_star)
        } else if let Some((player, name)) =
            value.node.as_deref().and_then(|node| self.namer.name(node))
        {
            Style::Named(player, name)
        } else if value.number.is_zero()
            && value.node.as_deref().is_some_and(looks_symmetric)
            && self.engine.negate(value).is_ok_and(|negative| negative == *value)
        {
            Style::Switch
        } else {
            Style::Options
        }
    }

    /// The `G` of `Tiny(G)` or `Miny(G)`.
    fn size_of_tiny(&mut self, player: Player, follow_up: Value) -> Option<Value> {
        if player == Player::Left { self.engine.negate(&follow_up).ok() } else { Some(follow_up) }
    }

    /// The values that are written inside this one.
    fn parts(&mut self, value: &Value) -> Vec<Value> {
        match self.style(value) {
            Style::Named(player, Name::Tiny(follow_up)) => {
                Vec::from_iter(self.size_of_tiny(player, follow_up))
            }
            Style::UpStar(_) | Style::Named(..) => Vec::new(),
            Style::Switch => self.sorter.options(value, Player::Left),
            Style::Options => {
                Player::BOTH.map(|player| self.sorter.options(value, player)).concat()
            }
        }
    }
}

struct Printer<'a> {
    out: &'a mut dyn Write,
    symbols: &'static Symbols,
    names: &'a Names<Value, u64>,
    stylist: &'a mut Stylist,
}

impl Printer<'_> {
    fn value(&mut self, value: &Value) -> fmt::Result {
        let Some((name, defined)) = self.names.get(&value.view().id()) else {
            return self.in_full(value);
        };
        let shift = &value.number - &defined.number;
        write!(self.out, "{name}{}", if shift > Dyadic::ZERO { "+" } else { "" })?;
        if shift.is_zero() { Ok(()) } else { self.number(&shift) }
    }

    fn brackets_of_name(&self, value: &Value) -> Brackets {
        let is_sum =
            self.names.get(&value.view().id()).is_some_and(|(_, defined)| defined != value);
        if is_sum { ["(", ")"] } else { ["", ""] }
    }

    fn has_name(&self, value: &Value) -> bool {
        self.names.get(&value.view().id()).is_some()
    }

    fn in_full(&mut self, value: &Value) -> fmt::Result {
        let style = self.stylist.style(value);
        if value.is_number()
            || !value.number.is_zero() && matches!(style, Style::UpStar(_) | Style::Named(..))
        {
            self.number(&value.number)?;
        }
        deepen(|| match style {
            Style::UpStar(up_star) => self.up_star(&up_star),
            Style::Named(player, name) => self.named(player, name),
            Style::Switch => self.switch(value),
            Style::Options => self.enclosed(self.symbols.braces, |printer| printer.options(value)),
        })
    }

    fn number(&mut self, number: &Dyadic) -> fmt::Result {
        let sign = if *number < Dyadic::ZERO { self.symbols.minus } else { "" };
        let ([before, between, after], size) = (self.symbols.fraction, number.abs().to_string());
        match size.split_once('/') {
            Some((numerator, denominator)) => {
                write!(self.out, "{sign}{before}{numerator}{between}{denominator}{after}")
            }
            None => write!(self.out, "{sign}{size}"),
        }
    }

    fn up_star(&mut self, up_star: &UpStar) -> fmt::Result {
        let player = if up_star.ups > Dyadic::ZERO { Player::Left } else { Player::Right };
        let count = up_star.ups.abs();
        match count.to_i64() {
            Some(0) => {}
            Some(1) => self.out.write_str(self.symbols.arrow(player))?,
            Some(2) => self.out.write_str(self.symbols.double_arrow(player))?,
            _ => write!(self.out, "{}{count}", self.symbols.arrow(player))?,
        }
        self.nimber(up_star.nimber)
    }

    fn nimber(&mut self, nimber: Nimber) -> fmt::Result {
        match nimber.get() {
            0 => Ok(()),
            1 => self.out.write_str(self.symbols.star),
            heap => write!(self.out, "{}{heap}", self.symbols.star),
        }
    }

    fn enclosed(
        &mut self,
        [open, close]: Brackets,
        inside: impl FnOnce(&mut Self) -> fmt::Result,
    ) -> fmt::Result {
        self.out.write_str(open)?;
        inside(self)?;
        self.out.write_str(close)
    }

    fn named(&mut self, player: Player, name: Name) -> fmt::Result {
        let ([open, close], power, nimber) = match name {
            Name::Power(power, nimber) => (self.symbols.power, power, nimber),
            Name::PowerSum(power, nimber) => (self.symbols.power_sum, power, nimber),
            Name::Tiny(follow_up) => {
                let size = self.stylist.size_of_tiny(player, follow_up).ok_or(fmt::Error)?;
                return self.enclosed(self.symbols.tinies[player as usize], |printer| {
                    printer.value(&size)
                });
            }
        };
        write!(self.out, "{}{open}{power}{close}", self.symbols.arrow(player))?;
        self.nimber(nimber)
    }

    fn switch(&mut self, value: &Value) -> fmt::Result {
        self.out.write_str(self.symbols.plus_or_minus)?;
        let options = self.stylist.sorter.options(value, Player::Left);
        let brackets = match &options[..] {
            [only] if self.has_name(only) => self.brackets_of_name(only),
            [only] => match self.stylist.style(only) {
                Style::UpStar(UpStar { nimber: Nimber::ZERO, .. }) | Style::Options => ["", ""],
                _ => ["(", ")"],
            },
            _ => self.symbols.braces,
        };
        self.enclosed(brackets, |printer| printer.list(&options))
    }

    fn list(&mut self, values: &[Value]) -> fmt::Result {
        values.iter().enumerate().try_for_each(|(index, value)| {
            self.out.write_str(if index == 0 { "" } else { "," })?;
            self.value(value)
        })
    }

    fn options(&mut self, value: &Value) -> fmt::Result {
        for player in Player::BOTH {
            let options = self.stylist.sorter.options(value, player);
            match self.inlined_bars(&options) {
                0 => self.list(&options)?,
                _ => self.options(&options[0])?,
            }
            if player == Player::Left {
                (0..self.bars(value)).try_for_each(|_| self.out.write_str(self.symbols.bar))?;
            }
        }
        Ok(())
    }

    /// The bars of a sole option that sheds its braces, or zero if there is none.
    fn inlined_bars(&mut self, options: &[Value]) -> usize {
        match options {
            [only]
                if !self.has_name(only) && matches!(self.stylist.style(only), Style::Options) =>
            {
                self.bars(only) % MOST_BARS
            }
            _ => 0,
        }
    }

    fn bars(&mut self, value: &Value) -> usize {
        if let Some(&bars) = self.stylist.bars.get(value) {
            return bars;
        }
        let [left, right] = Player::BOTH.map(|player| {
            let options = self.stylist.sorter.options(value, player);
            deepen(|| self.inlined_bars(&options))
        });
        self.stylist.bars.insert(value.clone(), 1 + left.max(right));
        1 + left.max(right)
    }
}
