//! A sweep in each format.

use std::fmt::{self, Display, Formatter};

use lastmove_core::Spent;
use lastmove_partisan::{Notation, Value};

use crate::{CellError, Conjecture, Sweep, escape, json};

/// How a [`Sweep`] is written. In all but JSON, a marked cell is `?` and its limit, such as `? (time)`,
/// or else `? (error)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Aligned columns, for a person.
    Text,
    /// For a spreadsheet. Text that one could take for a date or a formula is written as `="1/2"`, which
    /// shows as `1/2`. If that would pass 8,000 bytes, the text has an apostrophe in front instead.
    Csv,
    /// The exact form, for programs: one object on one line. Labels and results are strings.
    ///
    /// | Field | Holds |
    /// |---|---|
    /// | `version` | 1 |
    /// | `quantity` | What the cells hold |
    /// | `rows`, `columns` | Each a `name` and `labels`. `columns` is null if there is one parameter |
    /// | `cells` | For each, its `row` and `column` labels, and its `result`, or the limit that it `spent`, or else the message of its `error` |
    /// | `conjectures` | For each, its `row`, the label that it holds `from`, `preperiod`, `period`, `saltus` and `terms_confirmed` |
    Json,
    /// A table with pipes, as on GitHub.
    Markdown,
    /// A `tabular`, with every cell as text. See also [`Sweep::display_as_latex_math`].
    Latex,
}

impl<T: Display, E: CellError> Sweep<T, E> {
    /// The table in `format`, ending with a newline.
    pub fn display(&self, format: Format) -> impl Display {
        let cell = move |result: &T| format.escape(&result.to_string());
        Written { sweep: self, format, cell }
    }
}

impl<E: CellError> Sweep<Value, E> {
    /// As [`Format::Latex`], with each value set as mathematics.
    pub fn display_as_latex_math(&self) -> impl Display {
        let cell = |value: &Value| format!("${}$", value.display(Notation::Latex));
        Written { sweep: self, format: Format::Latex, cell }
    }
}

impl Format {
    fn escape(self, text: &str) -> String {
        match self {
            Self::Text => escape::plain(text),
            Self::Csv => escape::csv(text),
            // The serialiser escapes it.
            Self::Json => text.into(),
            Self::Markdown => escape::markdown(text),
            Self::Latex => escape::latex(text),
        }
    }
}

/// The name of the limit that a cell reached, if that is why it failed.
pub(crate) fn limit_reached(error: &impl CellError) -> Option<&'static str> {
    Some(match error.as_budget()?.spent() {
        Spent::Positions(_) => "positions",
        Spent::Steps(_) => "steps",
        Spent::Memory(_) => "memory",
        Spent::Time(_) => "time",
        Spent::Cancelled => "cancelled",
        _ => "capacity",
    })
}

struct Written<'a, T, E, F> {
    sweep: &'a Sweep<T, E>,
    format: Format,
    /// Gives a result's text, escaped already.
    cell: F,
}

impl<T, E: CellError, F: Fn(&T) -> String> Display for Written<'_, T, E, F> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self.format {
            Format::Json => return writeln!(f, "{}", json::to_string(self.sweep, &self.cell)),
            Format::Csv => return write_csv(&self.lines(), f),
            Format::Text => write_text(&self.lines(), f)?,
            Format::Markdown => write_markdown(&self.lines(), f)?,
            Format::Latex => write_latex(&self.lines(), f)?,
        }
        self.sweep.conjectures.iter().try_for_each(|conjecture| {
            writeln!(f, "\n{}", self.format.escape(&self.sentence(conjecture)))
        })
    }
}

impl<T, E: CellError, F: Fn(&T) -> String> Written<'_, T, E, F> {
    /// The heading and then each row, with every field escaped.
    fn lines(&self) -> Vec<Vec<String>> {
        let Sweep { rows, columns, quantity, cells, .. } = self.sweep;
        let heading = match columns {
            None => vec![rows.name.clone(), quantity.clone()],
            Some(columns) => {
                [&[format!("{} \\ {}", rows.name, columns.name)], &columns.items[..]].concat()
            }
        };
        let mut lines = vec![Vec::from_iter(heading.iter().map(|text| self.format.escape(text)))];
        let mut cells = cells.iter().map(|cell| match cell {
            Ok(result) => (self.cell)(result),
            Err(error) => {
                self.format.escape(&format!("? ({})", limit_reached(error).unwrap_or("error")))
            }
        });
        for label in &rows.items {
            let row = cells.by_ref().take(self.sweep.width());
            lines.push([self.format.escape(label)].into_iter().chain(row).collect());
        }
        lines
    }

    fn sentence(&self, conjecture: &Conjecture) -> String {
        let Conjecture { row, preperiod, length, saltus, terms_confirmed } = conjecture;
        let row = row.map(|row| format!(" for {}", self.sweep.rows.setting(row)));
        let saltus = saltus.as_ref().map(|saltus| format!(" with saltus {saltus}"));
        format!(
            "Conjecture{}: period {length}{} from {}, confirmed by {terms_confirmed} terms.",
            row.unwrap_or_default(),
            saltus.unwrap_or_default(),
            self.sweep.running_axis().setting(*preperiod),
        )
    }
}

fn write_csv(lines: &[Vec<String>], f: &mut Formatter<'_>) -> fmt::Result {
    // Without a byte-order mark, Excel does not read the file as UTF-8.
    if !lines.iter().flatten().all(|field| field.is_ascii()) {
        f.write_str("\u{feff}")?;
    }
    lines.iter().try_for_each(|line| writeln!(f, "{}", line.join(",")))
}

fn write_text(lines: &[Vec<String>], f: &mut Formatter<'_>) -> fmt::Result {
    /// A longer field pushes the rest of its own line along, and no other.
    const WIDEST: usize = 60;
    let width_of = |column: usize| {
        let lengths = lines.iter().map(|line| line[column].chars().count());
        lengths.filter(|&length| length <= WIDEST).max().unwrap_or(0)
    };
    let widths = Vec::from_iter((0..lines[0].len()).map(width_of));
    lines.iter().try_for_each(|line| {
        let fields = line.iter().zip(&widths).map(|(field, &width)| format!("{field:width$}"));
        writeln!(f, "{}", Vec::from_iter(fields).join("  ").trim_end())
    })
}

fn write_markdown(lines: &[Vec<String>], f: &mut Formatter<'_>) -> fmt::Result {
    writeln!(f, "| {} |\n|{}", lines[0].join(" | "), "---|".repeat(lines[0].len()))?;
    lines[1..].iter().try_for_each(|line| writeln!(f, "| {} |", line.join(" | ")))
}

fn write_latex(lines: &[Vec<String>], f: &mut Formatter<'_>) -> fmt::Result {
    writeln!(f, r"\begin{{tabular}}{{r|{}}}", "c".repeat(lines[0].len() - 1))?;
    writeln!(f, r"{} \\ \hline", lines[0].join(" & "))?;
    lines[1..].iter().try_for_each(|line| writeln!(f, r"{} \\", line.join(" & ")))?;
    writeln!(f, r"\end{{tabular}}")
}
