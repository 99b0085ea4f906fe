//! Readers for the usual kinds of argument, with messages that say what was wanted.

#[cfg(feature = "bundled")]
mod bundled;

use std::str::FromStr;

use lastmove_boards::{Network, Strip};
use lastmove_core::Player;

#[cfg(feature = "bundled")]
pub(crate) use self::bundled::{at, board, choice, each, or_usual, picture, vertex};
use crate::{CatalogueError, Result};

/// A whole number of zero or more.
///
/// # Errors
/// If it is not one, or does not fit the type.
pub fn number<T: FromStr>(text: &str) -> Result<T, CatalogueError> {
    let text = text.trim();
    let is_whole = !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let fault = if is_whole { "too large" } else { "not a whole number of zero or more" };
    text.parse().map_err(|_| CatalogueError::other(format!("`{text}` is {fault}")))
}

fn list<T>(text: &str, item: impl Fn(&str) -> Result<T>) -> Result<Vec<T>> {
    if text.trim().is_empty() { Ok(Vec::new()) } else { text.split(',').map(item).collect() }
}

/// Any count of such numbers, with commas between them.
///
/// # Errors
/// As for [`number`].
pub fn numbers<T: FromStr>(text: &str) -> Result<Vec<T>, CatalogueError> {
    list(text, number)
}

/// The `N` pieces of text between separators.
///
/// ```
/// use lastmove_catalogue::arguments::{fields, numbers, size};
///
/// let [board, heaps] = fields("3x4; 1,2", ';', "a size and the heaps, as in `3x4;1,2`")?;
/// assert_eq!(size(board)?, [3, 4]);
/// assert_eq!(numbers::<u8>(heaps)?, [1, 2]);
/// # Ok::<(), lastmove_catalogue::CatalogueError>(())
/// ```
///
/// # Errors
/// If there are more or fewer. The message is "give", and then `wanted`.
pub fn fields<'a, const N: usize>(
    text: &'a str,
    separator: char,
    wanted: &str,
) -> Result<[&'a str; N], CatalogueError> {
    let fields: Vec<_> = text.splitn(N + 1, separator).map(str::trim).collect();
    fields.try_into().map_err(|_| CatalogueError::other(format!("give {wanted}")))
}

/// The rows and the columns of `RxC`.
///
/// # Errors
/// If the text is not such a size.
pub fn size(text: &str) -> Result<[usize; 2], CatalogueError> {
    let fault = || CatalogueError::other(format!("`{text}` is not a size such as `3x4`"));
    let (rows, columns) = text.split_once(['x', 'X', '×']).ok_or_else(fault)?;
    Ok([number(rows)?, number(columns)?])
}

/// `0-1` is nobody's edge, and `0L1` or `0R1` a player's.
fn edge(text: &str) -> Result<([usize; 2], Option<Player>)> {
    let fault = || CatalogueError::other(format!("`{}` is not an edge such as `0-1`", text.trim()));
    let (index, link) = text
        .char_indices()
        .find(|(_, symbol)| *symbol == '-' || symbol.is_ascii_alphabetic())
        .ok_or_else(fault)?;
    let owner = if link == '-' {
        None
    } else {
        link.to_string().parse::<Strip>().map_err(|_| fault())?.cells().next().flatten()
    };
    Ok(([number(&text[..index])?, number(&text[index + 1..])?], owner))
}

/// A graph of a named family, such as `grid 3x4`, if `text` names one.
pub(crate) fn family(text: &str) -> Result<Option<Network>> {
    let (name, rest) =
        text.split_at(text.find(|symbol: char| !symbol.is_ascii_alphabetic()).unwrap_or(0));
    let rest = rest.trim_start_matches([' ', ':']);
    Ok(Some(match &name.to_ascii_lowercase()[..] {
        "path" => Network::path(number(rest)?)?,
        "cycle" => Network::cycle(number(rest)?)?,
        "star" => Network::star(numbers(rest)?)?,
        "grid" => size(rest).map(|[rows, columns]| Network::grid(rows, columns))??,
        "queens" => size(rest).map(|[rows, columns]| Network::queens(rows, columns))??,
        "petersen" => {
            let [points, skip] =
                fields(rest, ',', "the points and the skip, as in `petersen 5,2`")?;
            Network::petersen(number(points)?, number(skip)?)?
        }
        _ => return Ok(None),
    }))
}

/// A graph: a family such as `path 5`, `cycle 5`, `star 1,2,2`, `grid 3x4`, `queens 4x4` or `petersen 5,2`;
/// or the stones on the vertices, or just their number, and then the edges: `.R.;0-1,1-2`.
///
/// # Errors
/// If the text is none of those, or the graph is too large.
pub fn network(text: &str) -> Result<Network, CatalogueError> {
    if let Some(graph) = family(text)? {
        return Ok(graph);
    }
    let (vertices, edges) = text.split_once(';').unwrap_or((text, ""));
    let edges = list(edges, edge)?;
    if edges.iter().any(|(_, owner)| owner.is_some()) {
        return Err(CatalogueError::other(
            "edges have no colour in this game; write them as `0-1`",
        ));
    }
    Ok(if vertices.trim().starts_with(|symbol: char| symbol.is_ascii_digit()) {
        Network::new(std::iter::repeat_n(None, number(vertices)?), edges)?
    } else {
        Network::new(vertices.parse::<Strip>()?.cells(), edges)?
    })
}
