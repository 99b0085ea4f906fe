//! Printing with a limit.

use std::fmt;

/// The text, unless it has more than `most_bytes`. Printing stops there.
pub fn capped(text: impl fmt::Display, most_bytes: usize) -> Option<String> {
    struct Capped {
        text: String,
        most_bytes: usize,
    }

    impl fmt::Write for Capped {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            self.text.push_str(text);
            if self.text.len() <= self.most_bytes { Ok(()) } else { Err(fmt::Error) }
        }
    }

    let mut capped = Capped { text: String::new(), most_bytes };
    fmt::write(&mut capped, format_args!("{text}")).ok().map(|()| capped.text)
}
