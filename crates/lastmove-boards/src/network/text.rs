//! A [`Network`] as text, and in graph6.

use std::{fmt, iter, str::FromStr};

use lastmove_core::{Player, internal::pad};

use super::{MOST_VERTICES, Network, too_many_vertices};
use crate::{
    SetupError, Strip,
    graph6::{self, Damage, Graph6},
    strip::symbol,
};

/// The owners of the vertices as a [`Strip`] prints, then the edges: `x..;0-1,1o2`.
impl fmt::Display for Network {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let edges = self.edges.iter().map(|edge| {
            let [a, b] = edge.ends();
            format!("{a}{}{b}", edge.owner().map_or('-', |player| symbol(Some(player))))
        });
        let vertices = String::from_iter(self.owners.iter().copied().map(symbol));
        pad(f, format!("{vertices};{}", Vec::from_iter(edges).join(",")))
    }
}

lastmove_core::debug_as_display!(Network);

/// | Form | Examples |
/// |---|---|
/// | Edges. A letter in place of `-` gives one to a player | `0-1,1-2`, `0L1,1R2` |
/// | The number of vertices, or their owners as a [`Strip`], and then the edges | `4;0-1,1-2`, `x..;0-1` |
/// | [graph6](Self::from_graph6) | `g6 DQc` |
/// | A named graph | `path 5`, `cycle 5`, `star 1,2,2`, `grid 3x4`, `queens 4x4`, `petersen 5,2` |
///
/// ```
/// use lastmove_boards::Network;
///
/// let path: Network = "0-1,1-2".parse()?;
/// assert_eq!(path.to_string(), "...;0-1,1-2");
/// assert_eq!("path 3".parse(), Ok(path.clone()));
/// assert_eq!("g6 Bg".parse(), Ok(path));
/// # Ok::<(), lastmove_boards::SetupError>(())
/// ```
impl FromStr for Network {
    type Err = SetupError;

    fn from_str(text: &str) -> Result<Self, SetupError> {
        let text = text.trim();
        if let Some(graph) = Self::named(text)? {
            return Ok(graph);
        }
        let is_numeric = text.starts_with(|symbol: char| symbol.is_ascii_digit());
        let (vertices, edges) = match text.split_once(';') {
            Some((vertices, edges)) => (Some(vertices), edges),
            None if is_numeric && !text.bytes().all(|byte| byte.is_ascii_digit()) => (None, text),
            None => (Some(text), ""),
        };
        let edges = list(edges, edge)?;
        let count = match vertices {
            Some(owners) if !is_numeric => {
                return Self::new(owners.parse::<Strip>()?.cells(), edges);
            }
            Some(count) => number(count)?,
            None => {
                edges.iter().flat_map(|edge| edge.0).max().map_or(0, |last| last.saturating_add(1))
            }
        };
        Self::new(iter::repeat_n(None, count), edges)
    }
}

impl Network {
    /// The graph of a code in graph6 or sparse6, such as nauty writes. Letter case matters.
    ///
    /// # Errors
    /// If the code is damaged or is of a directed graph, or there are too many vertices.
    pub fn from_graph6(code: &str) -> Result<Self, SetupError> {
        let damaged = |Damage(cause)| SetupError::new(format!("this is not graph6: {cause}"));
        let code = Graph6::new(graph6::without_header(code.trim())).map_err(damaged)?;
        let order = code.order();
        if code.is_directed() {
            return Err(SetupError::new("this is digraph6, and the graph must be undirected"));
        }
        if order > MOST_VERTICES {
            return Err(too_many_vertices());
        }
        let mut edges = Vec::new();
        code.try_for_each_edge(damaged, |ends| {
            edges.push((ends, None));
            Ok(())
        })?;
        Self::new(iter::repeat_n(None, order), edges)
    }

    /// Its code in graph6, unless it has what that cannot say: an owner, a loop or parallel edges.
    ///
    /// ```
    /// use lastmove_boards::Network;
    ///
    /// assert_eq!(Network::cycle(5)?.to_graph6().as_deref(), Some("Dhc"));
    /// assert_eq!("x.;0-1".parse::<Network>()?.to_graph6(), None);
    /// # Ok::<(), lastmove_boards::SetupError>(())
    /// ```
    pub fn to_graph6(&self) -> Option<String> {
        (self.has_plain_edges() && self.owners.iter().all(Option::is_none))
            .then(|| graph6::encode(self.owners.len(), self.edges.iter().map(|edge| edge.ends())))
    }

    /// The graph, if `text` begins with a name such as `grid` or `g6`.
    #[doc(hidden)]
    pub fn named(text: &str) -> Result<Option<Self>, SetupError> {
        let is_graph6 = text.get(..2).is_some_and(|start| start.eq_ignore_ascii_case("g6"));
        if is_graph6 {
            return Self::from_graph6(&text[2..]).map(Some);
        }
        let (name, rest) =
            text.split_at(text.find(|symbol: char| !symbol.is_ascii_alphabetic()).unwrap_or(0));
        let rest = rest.trim_start_matches([' ', ':']);
        let pair = |separators: &[char], wanted: &str| {
            let fault = || SetupError::new(format!("`{rest}` is not {wanted}"));
            let (first, second) = rest.split_once(separators).ok_or_else(fault)?;
            Ok((number(first)?, number(second)?))
        };
        let size = || pair(&['x', 'X', '×'], "a size such as `3x4`");
        match &name.to_ascii_lowercase()[..] {
            "path" => Self::path(number(rest)?),
            "cycle" => Self::cycle(number(rest)?),
            "star" => Self::star(list(rest, number)?),
            "grid" => size().and_then(|(rows, columns)| Self::grid(rows, columns)),
            "queens" => size().and_then(|(rows, columns)| Self::queens(rows, columns)),
            "petersen" => pair(&[','], "the points and the skip, as in `petersen 5,2`")
                .and_then(|(points, skip)| Self::petersen(points, skip)),
            _ => return Ok(None),
        }
        .map(Some)
    }
}

/// A whole number of zero or more.
///
/// # Errors
/// If it is not one, or does not fit the type.
pub fn number<T: FromStr>(text: &str) -> Result<T, SetupError> {
    let text = text.trim();
    let is_whole = !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let fault = if is_whole { "too large" } else { "not a whole number of zero or more" };
    text.parse().map_err(|_| SetupError::new(format!("`{text}` is {fault}")))
}

fn list<T>(text: &str, item: fn(&str) -> Result<T, SetupError>) -> Result<Vec<T>, SetupError> {
    if text.trim().is_empty() { Ok(Vec::new()) } else { text.split(',').map(item).collect() }
}

/// `0-1` is nobody's edge, and `0L1` or `0R1` a player's.
fn edge(text: &str) -> Result<([usize; 2], Option<Player>), SetupError> {
    let fault = || SetupError::new(format!("`{}` is not an edge such as `0-1`", text.trim()));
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
