//! Readers for the usual kinds of argument, with messages that say what was wanted.

#[cfg(feature = "bundled")]
mod bundled;

use std::str::FromStr;

use lastmove_boards::Network;

#[cfg(feature = "bundled")]
pub(crate) use self::bundled::{at, board, choice, each, named_network, or_usual, picture, vertex};
use crate::{CatalogueError, Result};

/// A whole number of zero or more.
///
/// # Errors
/// If it is not one, or does not fit the type.
pub fn number<T: FromStr>(text: &str) -> Result<T, CatalogueError> {
    Ok(lastmove_boards::internal::number(text)?)
}

/// Any count of such numbers, with commas between them.
///
/// # Errors
/// As for [`number`].
pub fn numbers<T: FromStr>(text: &str) -> Result<Vec<T>, CatalogueError> {
    if text.trim().is_empty() { Ok(Vec::new()) } else { text.split(',').map(number).collect() }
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

/// A graph, in any of the forms in which a [`Network`] is read, whose edges are nobody's.
///
/// # Errors
/// If the text is no such graph, or the graph is too large.
pub fn network(text: &str) -> Result<Network, CatalogueError> {
    let graph: Network = text.parse()?;
    if graph.edges().iter().any(|edge| edge.owner().is_some()) {
        return Err(CatalogueError::other(
            "edges have no colour in this game; write them as `0-1`",
        ));
    }
    Ok(graph)
}
