//! Quotes a file in a message.

use std::fmt;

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
