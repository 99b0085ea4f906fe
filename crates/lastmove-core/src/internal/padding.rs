//! Width and alignment for text that must be printed whole.

use std::fmt::{self, Alignment, Display, Write};

/// As [`fmt::Formatter::pad`], but a precision is ignored. It would cut `-5/4` down to `-5`.
pub fn pad(f: &mut fmt::Formatter<'_>, text: impl Display) -> fmt::Result {
    let Some(width) = f.width() else { return write!(f, "{text}") };
    let text = text.to_string();
    let spare = width.saturating_sub(text.chars().count());
    let before = match f.align() {
        None | Some(Alignment::Left) => 0,
        Some(Alignment::Center) => spare / 2,
        Some(Alignment::Right) => spare,
    };
    let fill = f.fill();
    (0..before).try_for_each(|_| f.write_char(fill))?;
    f.write_str(&text)?;
    (before..spare).try_for_each(|_| f.write_char(fill))
}
