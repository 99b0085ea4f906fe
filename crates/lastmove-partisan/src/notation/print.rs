//! Printing values as CGSuite does.

use std::fmt::{self, Write};

use lastmove_core::{
    Nimber, Player,
    internal::{Table, deepen},
};

use super::{
    Sorter,
    names::{Name, Namer},
};
use crate::{Dyadic, Value, node::UpStar};

const MOST_BARS: usize = 4;

/// Writes the whole tree of the value, which can be exponentially longer than the graph that holds
/// it. To bound the work, write to a destination that fails once it is full.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if f.width().is_some() {
            return f.pad(&self.to_string());
        }
        Printer::default().value(f, self)
    }
}

impl fmt::Debug for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[derive(Default)]
struct Printer {
    sorter: Sorter,
    namer: Namer,
    bars: Table<Value, usize>,
}

enum Style {
    UpStar(UpStar),
    Named(Player, Name),
    Switch,
    Options,
}

impl Printer {
    fn style(&mut self, value: &Value) -> Style {
        if let Some(up_star) = value.view().up_star() {
            Style::UpStar(up_star)
        } else if let Some((player, name)) =
            value.node.as_deref().and_then(|node| self.namer.name(node))
        {
            Style::Named(player, name)
        } else if value.number.is_zero() && -value == *value {
            Style::Switch
        } else {
            Style::Options
        }
    }

    fn value(&mut self, out: &mut dyn Write, value: &Value) -> fmt::Result {
        let style = self.style(value);
        if value.node.is_none()
            || !value.number.is_zero() && matches!(style, Style::UpStar(_) | Style::Named(..))
        {
            write!(out, "{}", value.number)?;
        }
        deepen(|| match style {
            Style::UpStar(up_star) => write_up_star(out, &up_star),
            Style::Named(player, name) => self.named(out, player, name),
            Style::Switch => self.switch(out, value),
            Style::Options => {
                self.enclosed(out, ['{', '}'], |printer, out| printer.options(out, value))
            }
        })
    }

    fn enclosed(
        &mut self,
        out: &mut dyn Write,
        [open, close]: [char; 2],
        inside: impl FnOnce(&mut Self, &mut dyn Write) -> fmt::Result,
    ) -> fmt::Result {
        out.write_char(open)?;
        inside(self, out)?;
        out.write_char(close)
    }

    fn named(&mut self, out: &mut dyn Write, player: Player, name: Name) -> fmt::Result {
        let arrow = if player == Player::Left { '^' } else { 'v' };
        match name {
            Name::Power(power, nimber) => {
                write!(out, "{arrow}<{power}>").and_then(|()| write_nimber(out, nimber))
            }
            Name::PowerSum(power, nimber) => {
                write!(out, "{arrow}[{power}]").and_then(|()| write_nimber(out, nimber))
            }
            Name::Tiny(follow_up) => {
                let (word, size) =
                    if player == Player::Left { ("Tiny", -follow_up) } else { ("Miny", follow_up) };
                out.write_str(word)?;
                self.enclosed(out, ['(', ')'], |printer, out| printer.value(out, &size))
            }
        }
    }

    fn switch(&mut self, out: &mut dyn Write, value: &Value) -> fmt::Result {
        out.write_str("+-")?;
        let options = self.sorter.options(value, Player::Left);
        let brackets = match &options[..] {
            [only] => match self.style(only) {
                Style::UpStar(UpStar { nimber: Nimber::ZERO, .. }) | Style::Options => {
                    return self.value(out, only);
                }
                _ => ['(', ')'],
            },
            _ => ['{', '}'],
        };
        self.enclosed(out, brackets, |printer, out| printer.list(out, &options))
    }

    fn list(&mut self, out: &mut dyn Write, values: &[Value]) -> fmt::Result {
        values.iter().enumerate().try_for_each(|(index, value)| {
            out.write_str(if index == 0 { "" } else { "," })?;
            self.value(out, value)
        })
    }

    fn options(&mut self, out: &mut dyn Write, value: &Value) -> fmt::Result {
        for player in Player::BOTH {
            let options = self.sorter.options(value, player);
            match self.inlined_bars(&options) {
                0 => self.list(out, &options)?,
                _ => self.options(out, &options[0])?,
            }
            if player == Player::Left {
                out.write_str(&"||||"[..self.bars(value)])?;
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

fn write_up_star(out: &mut dyn Write, up_star: &UpStar) -> fmt::Result {
    let (arrow, count) = (if up_star.ups > Dyadic::ZERO { "^" } else { "v" }, up_star.ups.abs());
    match count.to_i64() {
        Some(few @ 0..=2) => out.write_str(&arrow.repeat(few as usize))?,
        _ => write!(out, "{arrow}{count}")?,
    }
    write_nimber(out, up_star.nimber)
}

fn write_nimber(out: &mut dyn Write, nimber: Nimber) -> fmt::Result {
    if nimber == Nimber::ZERO { Ok(()) } else { write!(out, "{nimber}") }
}
