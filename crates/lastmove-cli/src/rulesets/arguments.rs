//! The kinds of argument that rulesets take.

use std::str::FromStr;

use lastmove::{
    Player,
    games::{Network, SetupError, Strip, grid::Board, hackenbush::Picture},
};

use crate::failure::{Answer, Failure};

pub(super) fn number<T: FromStr>(text: &str) -> Answer<T> {
    let text = text.trim();
    let is_whole = !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let fault = if is_whole { "too large" } else { "not a whole number of zero or more" };
    text.parse().map_err(|_| Failure::bad_input(format!("`{text}` is {fault}")))
}

fn list<T>(text: &str, item: impl Fn(&str) -> Answer<T>) -> Answer<Vec<T>> {
    if text.trim().is_empty() { Ok(Vec::new()) } else { text.split(',').map(item).collect() }
}

pub(super) fn numbers<T: FromStr>(text: &str) -> Answer<Vec<T>> {
    list(text, number)
}

/// The text between separators, which must be as `wanted` says.
pub(super) fn fields<'a, const N: usize>(
    text: &'a str,
    separator: char,
    wanted: &str,
) -> Answer<[&'a str; N]> {
    let fields: Vec<_> = text.splitn(N + 1, separator).map(str::trim).collect();
    fields.try_into().map_err(|_| Failure::bad_input(format!("give {wanted}")))
}

/// The position that `text` gives, or the usual start if it is empty.
pub(super) fn or_usual<P: FromStr<Err = SetupError>>(
    text: &str,
    usual: impl FnOnce() -> P,
) -> Answer<P> {
    Ok(if text.trim().is_empty() { usual() } else { text.trim().parse()? })
}

pub(super) fn choice<T: Copy>(text: &str, choices: &[(&str, T)]) -> Answer<T> {
    let found = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(text.trim()));
    let names = || choices.iter().map(|choice| choice.0).collect::<Vec<_>>().join(", ");
    found
        .map(|choice| choice.1)
        .ok_or_else(|| Failure::bad_input(format!("`{}` is not one of {}", text.trim(), names())))
}

/// The rows and the columns of `RxC`.
pub(super) fn size(text: &str) -> Answer<[usize; 2]> {
    let fault = || Failure::bad_input(format!("`{text}` is not a size such as `3x4`"));
    let (rows, columns) = text.split_once(['x', 'X', '×']).ok_or_else(fault)?;
    Ok([number(rows)?, number(columns)?])
}

/// A grid, or the start that `usual` gives for `RxC`.
pub(super) fn board(text: &str, usual: fn(usize, usize) -> Option<Board>) -> Answer<Board> {
    let board: Board = text.parse()?;
    if !text.starts_with(|symbol: char| symbol.is_ascii_digit()) {
        return Ok(board);
    }
    usual(board.rows(), board.columns()).ok_or_else(|| {
        Failure::bad_input(format!(
            "there is no usual start on {text}; give the grid, as in `x..|..o`"
        ))
    })
}

/// `0-1` is nobody's edge, and `0L1` or `0R1` a player's.
fn edge(text: &str) -> Answer<([usize; 2], Option<Player>)> {
    let fault = || Failure::bad_input(format!("`{}` is not an edge such as `0-1`", text.trim()));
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
fn family(text: &str) -> Answer<Option<Network>> {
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

/// A family; or the stones on the vertices, or just their number, and then the edges: `.R.;0-1,1-2`.
pub(super) fn network(text: &str) -> Answer<Network> {
    if let Some(graph) = family(text)? {
        return Ok(graph);
    }
    let (vertices, edges) = text.split_once(';').unwrap_or((text, ""));
    let edges = list(edges, edge)?;
    if edges.iter().any(|(_, owner)| owner.is_some()) {
        return Err(Failure::bad_input("edges have no colour in this game; write them as `0-1`"));
    }
    Ok(if vertices.trim().starts_with(|symbol: char| symbol.is_ascii_digit()) {
        Network::new(std::iter::repeat_n(None, number(vertices)?), edges)?
    } else {
        Network::new(vertices.parse::<Strip>()?.cells(), edges)?
    })
}

/// A stalk such as `LRG`, or edges such as `0L1,1R2,0G2` with vertex 0 as the ground.
pub(super) fn picture(text: &str) -> Answer<Picture> {
    if !text.starts_with(|symbol: char| symbol.is_ascii_digit()) {
        return Ok(Picture::stalk(&text.parse::<Strip>()?)?);
    }
    let edges = list(text, edge)?;
    let last = edges.iter().flat_map(|(ends, _)| *ends).max().unwrap_or(0);
    Ok(Picture::new(&Network::new((0..=last).map(|_| None), edges)?, &[0])?)
}
