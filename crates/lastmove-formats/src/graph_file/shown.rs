//! Quotes a file in a message.

/// Text from the file as a message quotes it: short, on one line, and harmless to a terminal.
pub(super) fn shown(text: &str) -> String {
    const MOST_CHARACTERS: usize = 40;
    let mut symbols = text.chars();
    let mut quoted = String::from("`");
    for symbol in symbols.by_ref().take(MOST_CHARACTERS) {
        if symbol.is_control() || symbol.is_whitespace() {
            quoted.extend(symbol.escape_default());
        } else {
            quoted.push(symbol);
        }
    }
    quoted + if symbols.next().is_some() { "…`" } else { "`" }
}
