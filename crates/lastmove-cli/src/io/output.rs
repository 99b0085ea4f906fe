//! Writes a result for a person, or as one line of JSON.

use std::{
    fmt,
    io::{self, Write},
};

use clap::Args;
use serde_json::Value as Json;

use super::failure::{Answer, Failure};

pub(crate) const MOST_TEXT_BYTES: usize = 64 << 20;

#[derive(Args, Clone, Copy)]
pub(crate) struct Output {
    /// Print each result as one line of JSON; not for play, draw or completions
    #[arg(long, global = true)]
    json: bool,
}

impl Output {
    pub(crate) fn is_json(self) -> bool {
        self.json
    }

    /// `fields` is a JSON object. For a person each field takes a line, and null ones are left out.
    pub(crate) fn print(self, fields: &Json) -> Answer {
        if self.json {
            return print_line(&fields.to_string());
        }
        let fields: Vec<_> = fields
            .as_object()
            .into_iter()
            .flatten()
            .filter(|(_, value)| !value.is_null())
            .collect();
        let width = fields.iter().map(|(name, _)| name.len()).max().unwrap_or(0);
        let line = |(name, value): &(&String, &Json)| {
            let indented = plain(value).replace('\n', &format!("\n{:width$}  ", ""));
            format!("{:width$}  {indented}", name.replace('_', " "))
        };
        print_line(&fields.iter().map(line).collect::<Vec<_>>().join("\n"))
    }

    /// One of many results: a single line either way.
    pub(crate) fn print_row(self, fields: &Json, for_person: &str) -> Answer {
        if self.json { self.print(fields) } else { print_line(for_person) }
    }
}

fn plain(value: &Json) -> String {
    match value {
        Json::String(text) => text.clone(),
        Json::Bool(flag) => if *flag { "yes" } else { "no" }.into(),
        Json::Array(items) if items.is_empty() => "(none)".into(),
        Json::Array(items) => items.iter().map(plain).collect::<Vec<_>>().join("  "),
        other => other.to_string(),
    }
}

pub(crate) fn print_line(line: &str) -> Answer {
    super::monitor::clear();
    writeln!(io::stdout(), "{line}").map_err(Failure::Output)
}

/// The text of something with a value in it, which can be exponentially longer than the value.
pub(crate) fn capped(text: impl fmt::Display) -> Answer<String> {
    struct Capped(String);

    impl fmt::Write for Capped {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            self.0.push_str(text);
            if self.0.len() <= MOST_TEXT_BYTES { Ok(()) } else { Err(fmt::Error) }
        }
    }

    let mut capped = Capped(String::new());
    let written = fmt::write(&mut capped, format_args!("{text}"));
    written.map(|()| capped.0).map_err(|_| {
        Failure::bad_input(format!("it takes more than {} MiB to print", MOST_TEXT_BYTES >> 20))
    })
}
