//! The readers that only the bundled rulesets use.

use std::{fmt::Display, str::FromStr};

use lastmove_boards::{Network, SetupError, Strip, grid::Board};
use lastmove_core::Numbering;

use super::{network, number};
use crate::{Catalogue, CatalogueError, Result};

/// Puts the place of a fault in front of it.
pub(crate) fn at<T>(place: impl Display, read: Result<T>) -> Result<T> {
    read.map_err(|cause| CatalogueError::other(format!("{place}: {cause}")))
}

/// A list with commas. A fault is placed by the `noun` for an item and its number, counted from `first`.
pub(crate) fn each<T>(
    noun: &str,
    first: usize,
    text: &str,
    item: impl Fn(&str) -> Result<T>,
) -> Result<Vec<T>> {
    let items = text.split(',').filter(|_| !text.trim().is_empty()).zip(first..);
    items.map(|(text, place)| at(format_args!("{noun} {place}"), item(text))).collect()
}

/// One of so many `vertices`.
pub(crate) fn vertex(text: &str, vertices: usize) -> Result<usize> {
    match number(text)? {
        vertex if vertex < vertices => Ok(vertex),
        vertex => Err(CatalogueError::other(format!(
            "there is no vertex {vertex} among {vertices}, numbered from 0"
        ))),
    }
}

/// The position that `text` gives, or the usual start if it is empty.
pub(crate) fn or_usual<P: FromStr<Err = SetupError>>(
    text: &str,
    usual: impl FnOnce() -> P,
) -> Result<P> {
    Ok(if text.trim().is_empty() { usual() } else { text.trim().parse()? })
}

pub(crate) fn choice<T: Copy>(text: &str, choices: &[(&str, T)]) -> Result<T> {
    let found = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(text.trim()));
    let names = || choices.iter().map(|choice| choice.0).collect::<Vec<_>>().join(", ");
    found.map(|choice| choice.1).ok_or_else(|| {
        CatalogueError::other(format!("`{}` is not one of {}", text.trim(), names()))
    })
}

/// A grid, or the start that `usual` gives for `RxC`.
pub(crate) fn board(text: &str, usual: fn(usize, usize) -> Option<Board>) -> Result<Board> {
    let board: Board = text.parse()?;
    if !text.starts_with(|symbol: char| symbol.is_ascii_digit()) {
        return Ok(board);
    }
    usual(board.rows(), board.columns()).ok_or_else(|| {
        CatalogueError::other(format!(
            "there is no usual start on {text}; give the grid, as in `x..|..o`"
        ))
    })
}

/// A stalk such as `LRG`, or edges such as `0L1,1R2,0G2` with vertex 0 as the ground.
pub(crate) fn picture(text: &str) -> Result<Network> {
    if !text.starts_with(|symbol: char| symbol.is_ascii_digit()) {
        let stalk: Strip = text.parse()?;
        let edges = stalk.cells().enumerate().map(|(below, owner)| ([below, below + 1], owner));
        return Ok(Network::new(vec![None; stalk.len() + 1], edges)?);
    }
    if text.contains(';') || text.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(CatalogueError::other(format!(
            "`{text}` is not a list of edges such as `0L1,1R2`"
        )));
    }
    Ok(text.parse()?)
}

/// A graph with the names of its vertices: the one that the word `graph` stands for, or one that is typed.
pub(crate) fn named_network(text: &str, catalogue: &Catalogue) -> Result<(Network, Numbering)> {
    match catalogue.graph_called(text)? {
        Some(graph) => Ok((graph.network()?, graph.numbering())),
        None => Ok((network(text)?, Numbering::default())),
    }
}
