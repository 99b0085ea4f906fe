//! Printing values. Every notation has the same layout, which is modelled on CGSuite's.

use std::fmt::{self, Write};

use lastmove_core::{
    Budget, Nimber, Player,
    internal::{Table, deepen, pad},
};

use super::{
    Notation, Sorter,
    names::{Name, Namer},
    symbols::{Brackets, Symbols},
};
use crate::{
    Dyadic, Value,
    form::{engine::Engine, node::UpStar},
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
        let write = |out: &mut dyn Write| {
            let (sorter, namer, bars) = Default::default();
            let budget = Budget::unlimited();
            Printer {
                out,
                symbols: self.1.symbols(),
                sorter,
                namer,
                bars,
                engine: Engine::new(&budget),
            }
            .value(self.0)
        };
        if f.width().is_none() {
            return write(f);
        }
        // Padding needs the length first.
        let mut text = String::new();
        write(&mut text)?;
        pad(f, text)
    }
}

/// Writes the whole tree of the value, which can be exponentially longer than the graph that holds
/// it. To bound the work, write to a destination that fails once it is full.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Written(self, Notation::Ascii).fmt(f)
    }
}

impl fmt::Debug for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

struct Printer<'a> {
    out: &'a mut dyn Write,
    symbols: &'static Symbols,
    sorter: Sorter,
    namer: Namer,
    bars: Table<Value, usize>,
    /// One for the whole value, so that no follower is negated twice.
    engine: Engine<'a>,
}

enum Style {
    UpStar(UpStar),
    Named(Player, Name),
    Switch,
    Options,
}

impl Printer<'_> {
    fn style(&mut self, value: &Value) -> Style {
        if let Some(up_star) = value.view().up_star() {
            Style::UpStar(up_star)
        } else if let Some((player, name)) =
            value.node.as_deref().and_then(|node| self.namer.name(node))
        {
            Style::Named(player, name)
        } else if value.number.is_zero()
            && self.engine.negate(value).is_ok_and(|negative| negative == *value)
        {
            Style::Switch
        } else {
            Style::Options
        }
    }

    fn value(&mut self, value: &Value) -> fmt::Result {
        let style = self.style(value);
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
                let size = if player == Player::Left {
                    self.engine.negate(&follow_up).map_err(|_| fmt::Error)?
                } else {
                    follow_up
                };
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
        let options = self.sorter.options(value, Player::Left);
        let brackets = match &options[..] {
            [only] => match self.style(only) {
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
            let options = self.sorter.options(value, player);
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
            [only] if matches!(self.style(only), Style::Options) => self.bars(only) % MOST_BARS,
            _ => 0,
        }
    }

    fn bars(&mut self, value: &Value) -> usize {
        if let Some(&bars) = self.bars.get(value) {
            return bars;
        }
        let [left, right] = Player::BOTH.map(|player| {
            let options = self.sorter.options(value, player);
            deepen(|| self.inlined_bars(&options))
        });
        self.bars.insert(value.clone(), 1 + left.max(right));
        1 + left.max(right)
    }
}
