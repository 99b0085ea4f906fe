//! A file that is said to be CSV.

use super::{
    Read,
    builder::Builder,
    fault,
    fields::Field,
    guess::named_columns,
    rows::{Row, exact_rows},
    warning::{Doubt, shown},
};

/// `names` are the headings of the source and the target, if they are not the first two.
pub(super) fn read(text: &str, delimiter: char, names: Option<&[String; 2]>) -> Read<Builder> {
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
    let columns = match names {
        Some(names) => {
            find_columns(&header.fields, names).or_else(|cause| fault(header.line, cause))?
        }
        None => {
            warn_of_headings(&header, &mut graph);
            [0, 1]
        }
    };
    if let Some(heading) = header.fields[1..].iter().find(|heading| heading.text.starts_with(' ')) {
        graph.warnings.add(
            header.line,
            Doubt::SimilarNames,
            format_args!(
                "a space after the delimiter, as in {}, is read as part of the field; take such spaces out, or leave out `--format` and `--delimiter`",
                shown(&heading.text)
            ),
        );
    }
    for row in rows {
        let row = row?;
        if !is_empty(row.fields.get(width..).unwrap_or_default()) {
            return fault(
                row.line,
                "this row has more fields than the header; quote a name that holds the delimiter, or name every column",
            );
        }
        if row.fields.len() <= columns[0].max(columns[1]) && !row.text.trim().is_empty() {
            return fault(
                row.line,
                "this row ends before the columns of the arc; give a lone vertex an empty field, as in `a,`",
            );
        }
        if row.fields.len() > 1 {
            let ends = columns.iter().filter_map(|&column| row.name(column));
            graph
                .add_children(ends.map(|end| &*end.text))
                .or_else(|cause| fault(row.line, cause))?;
        }
    }
    Ok(graph)
}

fn is_empty(fields: &[Field<'_>]) -> bool {
    fields.iter().all(|field| field.text.is_empty())
}

/// The columns that have these headings, whatever spaces are around them. Letter case matters only
/// where it tells two apart.
pub(super) fn find_columns(
    headings: &[Field<'_>],
    names: &[String; 2],
) -> Result<[usize; 2], String> {
    let find = |name: &str| {
        let has_exact = headings.iter().any(|heading| heading.text.trim() == name.trim());
        let mut columns = (0..headings.len()).filter(|&column| {
            let heading = headings[column].text.trim();
            heading == name.trim() || !has_exact && heading.eq_ignore_ascii_case(name.trim())
        });
        match (columns.next(), columns.next()) {
            (Some(column), None) => Ok(column),
            (Some(_), Some(_)) => {
                Err(format!("two columns are called {}; rename one", shown(name)))
            }
            (None, _) => {
                let first = headings.iter().take(8).map(|heading| shown(&heading.text).to_string());
                Err(format!(
                    "no column is called {}; give `--columns` two of the headings, which begin {}",
                    shown(name),
                    Vec::from_iter(first).join(", ")
                ))
            }
        }
    };
    let columns = [find(&names[0])?, find(&names[1])?];
    if columns[0] == columns[1] {
        return Err("both ends of the arc are in one column; give `--columns` two headings".into());
    }
    Ok(columns)
}

/// The first two columns are read whatever they are called, but a header may say that it is a slip.
fn warn_of_headings(header: &Row<'_>, graph: &mut Builder) {
    let are_others_named = named_columns(&header.fields[..2]) != Some([0, 1])
        && named_columns(&header.fields).is_some();
    if are_others_named || header.name(0).is_none() || header.name(1).is_none() {
        let [source, target] = [0, 1].map(|column| shown(&header.fields[column].text));
        graph.warnings.add(
            header.line,
            Doubt::Columns,
            format_args!(
                "arcs are read from the first column, {source}, to the second, {target}, which the header does not bear out; name the two with `--columns FROM,TO`"
            ),
        );
    }
}
