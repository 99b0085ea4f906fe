//! A sweep as JSON, which is a stored format. [`Format::Json`](crate::Format::Json) lists its fields.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::ser::{CharEscape, Formatter, Serializer};

use crate::{Axis, CellError, Sweep, write::limit_reached};

#[derive(Serialize)]
struct Table<'a> {
    version: u32,
    quantity: &'a str,
    rows: Parameter<'a>,
    columns: Option<Parameter<'a>>,
    cells: Vec<Cell<'a>>,
    conjectures: Vec<Period<'a>>,
}

#[derive(Serialize)]
struct Parameter<'a> {
    name: &'a str,
    labels: &'a [String],
}

#[derive(Serialize)]
struct Cell<'a> {
    row: &'a str,
    column: Option<&'a str>,
    result: Option<String>,
    spent: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

#[derive(Serialize)]
struct Period<'a> {
    row: Option<&'a str>,
    from: &'a str,
    preperiod: usize,
    period: usize,
    saltus: Option<&'a str>,
    terms_confirmed: usize,
}

fn parameter(axis: &Axis<String>) -> Parameter<'_> {
    Parameter { name: &axis.name, labels: &axis.items }
}

/// One line, with no newline. `text` gives the text of a result.
pub(crate) fn to_string<T, E: CellError>(
    sweep: &Sweep<T, E>,
    text: impl Fn(&T) -> String,
) -> String {
    let Sweep { rows, columns, quantity, cells, conjectures } = sweep;
    let width = sweep.width();
    let cells = cells.iter().enumerate().map(|(index, cell)| {
        let spent = cell.as_ref().err().and_then(limit_reached);
        Cell {
            row: &rows.items[index / width],
            column: columns.as_ref().map(|columns| &*columns.items[index % width]),
            result: cell.as_ref().ok().map(&text),
            spent,
            error: cell.as_ref().err().filter(|_| spent.is_none()).map(E::to_string),
        }
    });
    let conjectures = conjectures.iter().map(|conjecture| Period {
        row: conjecture.row.map(|row| &*rows.items[row]),
        from: &sweep.running_axis().items[conjecture.preperiod],
        preperiod: conjecture.preperiod,
        period: conjecture.length,
        saltus: conjecture.saltus.as_deref(),
        terms_confirmed: conjecture.terms_confirmed,
    });
    let table = Table {
        version: 1,
        quantity,
        rows: parameter(rows),
        columns: columns.as_ref().map(parameter),
        cells: cells.collect(),
        conjectures: conjectures.collect(),
    };
    let mut bytes = Vec::new();
    table
        .serialize(&mut Serializer::with_formatter(&mut bytes, EscapeControls))
        .expect("strings and numbers can be written to memory");
    String::from_utf8(bytes).expect("JSON is UTF-8")
}

/// Writes every control character as `\u00XX`. JSON allows those from 127 up as they are, but a terminal obeys them.
struct EscapeControls;

impl Formatter for EscapeControls {
    fn write_string_fragment<W: Write + ?Sized>(
        &mut self,
        writer: &mut W,
        fragment: &str,
    ) -> io::Result<()> {
        fragment.chars().try_for_each(|symbol| match symbol.is_control() {
            true => write!(writer, "\\u{:04x}", u32::from(symbol)),
            false => writer.write_all(symbol.encode_utf8(&mut [0; 4]).as_bytes()),
        })
    }

    fn write_char_escape<W: Write + ?Sized>(
        &mut self,
        writer: &mut W,
        escape: CharEscape,
    ) -> io::Result<()> {
        let code = match escape {
            CharEscape::Quote => return writer.write_all(br#"\""#),
            CharEscape::ReverseSolidus => return writer.write_all(br"\\"),
            CharEscape::Solidus => b'/',
            CharEscape::Backspace => 0x08,
            CharEscape::Tab => b'\t',
            CharEscape::LineFeed => b'\n',
            CharEscape::FormFeed => 0x0c,
            CharEscape::CarriageReturn => b'\r',
            CharEscape::AsciiControl(code) => code,
        };
        write!(writer, "\\u{code:04x}")
    }
}
