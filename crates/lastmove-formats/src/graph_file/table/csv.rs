//! A file that is said to be CSV.

use super::{Options, fields::Field, header::Header, rows::exact_rows};
use crate::graph_file::{Result, builder::Builder, fault, shown};

pub(super) fn read(text: &str, options: Options<'_>) -> Result<Builder> {
    let delimiter = options.delimiter.unwrap_or(',');
    let mut graph = Builder::default();
    // Excel's hint may come before the header.
    let hint = format!("sep={delimiter}");
    let mut rows = exact_rows(text, delimiter)
        .skip_while(|row| row.as_ref().is_ok_and(|row| row.text == hint || is_empty(&row.fields)));
    let Some(header) = rows.next().transpose()? else { return Ok(graph) };
    let width = header.fields.len();
    if width < 2 {
        return fault(
            header.line,
            "the header has only one column; give the file's `--delimiter`, and delete any title",
        );
    }
    if let Some(heading) =
        header.fields[1..].iter().find(|it| !it.is_quoted && it.text.starts_with(' '))
    {
        let cause = format!(
            "in CSV a space after the delimiter, as in {}, is part of the field; take such spaces out, or leave out `--format` and `--delimiter`",
            shown(&heading.text)
        );
        return fault(header.line, cause);
    }
    let header = Header::read(&header, options.columns)?;
    for row in rows {
        let row = row?;
        if !is_empty(row.fields.get(width..).unwrap_or_default()) {
            return fault(
                row.line,
                "this row has more fields than the header; quote a name that holds the delimiter, or name every column",
            );
        }
        if row.fields.len() <= header.ends[0].max(header.ends[1]) && !row.text.trim().is_empty() {
            return fault(
                row.line,
                "this row ends before the columns of the arc; give a lone vertex an empty field, as in `a,`",
            );
        }
        if row.fields.len() > 1 {
            header.add(&row, options.direction, &mut graph)?;
        }
    }
    Ok(graph)
}

fn is_empty(fields: &[Field<'_>]) -> bool {
    fields.iter().all(|field| field.text.is_empty())
}
