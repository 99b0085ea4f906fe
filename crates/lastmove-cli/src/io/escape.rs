//! Keeps control characters in a user's text from acting on the terminal.
//!
//! Each is written as JSON would write it, such as `\u001b`. So a line of JSON still holds the true text.

use std::borrow::Cow;

/// For text that should stay on one line, such as a name or a message.
pub(crate) fn as_one_line(text: &str) -> Cow<'_, str> {
    escaping(text, char::is_control)
}

/// For text whose line breaks and tabs are its layout.
pub(crate) fn keeping_layout(text: &str) -> Cow<'_, str> {
    escaping(text, |symbol| symbol.is_control() && !matches!(symbol, '\n' | '\t'))
}

fn escaping(text: &str, is_escaped: impl Fn(char) -> bool) -> Cow<'_, str> {
    if !text.contains(&is_escaped) {
        return text.into();
    }
    let mut escaped = String::with_capacity(text.len());
    for symbol in text.chars() {
        if is_escaped(symbol) {
            escaped += &format!("\\u{:04x}", u32::from(symbol));
        } else {
            escaped.push(symbol);
        }
    }
    escaped.into()
}
