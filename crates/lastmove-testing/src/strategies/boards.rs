//! Strategies for boards and graphs.

use std::ops::RangeInclusive;

use lastmove_boards::{
    Network, Strip,
    grid::{Board, Cell, Region, Square},
};
use lastmove_core::Player;
use proptest::{
    collection::vec,
    prelude::*,
    sample::{Index, select},
};

/// Boards on which each square is one of `cells`, so repeat a cell to make it likelier. They shrink towards fewer rows and columns,
/// and the first cell.
///
/// ```
/// use lastmove_boards::grid::Cell;
/// use lastmove_testing::{Player, proptest::prelude::*, strategies::boards};
///
/// proptest!(|(board in boards(1..=3, 2..=4, &[Cell::Empty, Cell::Piece(Player::Left)]))| {
///     prop_assert_eq!(board.to_string().parse(), Ok(board));
/// });
/// ```
///
/// # Panics
/// If there are no cells, a range is empty, or a board may be too large for a [`Board`].
pub fn boards(
    rows: RangeInclusive<usize>,
    columns: RangeInclusive<usize>,
    cells: &[Cell],
) -> impl Strategy<Value = Board> + Clone + use<> {
    let row = vec(select(cells.to_vec()), *columns.end());
    (vec(row, rows), columns).prop_map(|(rows, columns)| {
        let cell = |square: Square| rows[square.row()][square.column()];
        Board::from_fn(rows.len(), columns, cell)
            .expect("the ranges must allow no board that is too large")
    })
}

/// What is left of a rectangle when about a quarter of its squares are taken out. They shrink towards a small, whole rectangle.
///
/// # Panics
/// As for [`boards`].
pub fn regions(
    rows: RangeInclusive<usize>,
    columns: RangeInclusive<usize>,
) -> impl Strategy<Value = Region> + Clone {
    boards(rows, columns, &[Cell::Empty, Cell::Empty, Cell::Empty, Cell::Blocked]).prop_map(
        |board| {
            let is_free = |square| board.cell(square) == Cell::Empty;
            Region::from_fn(board.rows(), board.columns(), is_free)
                .expect("it is as large as a board")
        },
    )
}

/// Strips in which each cell has one of `owners`. They shrink towards a short strip of the first owner.
///
/// # Panics
/// If there are no owners, or the range is empty.
pub fn strips(
    length: RangeInclusive<usize>,
    owners: &[Option<Player>],
) -> impl Strategy<Value = Strip> + Clone + use<> {
    vec(select(owners.to_vec()), length).prop_map(Strip::from_iter)
}

/// Simple graphs in which each vertex has one of `owners`, such as `&[None]`. Each vertex is joined to at most eight earlier ones. They
/// shrink towards fewer vertices and edges.
///
/// # Panics
/// If there are no owners, the range is empty, or a graph may be too large for a [`Network`].
pub fn networks(
    vertices: RangeInclusive<usize>,
    owners: &[Option<Player>],
) -> impl Strategy<Value = Network> + Clone + use<> {
    let links = vec(any::<Index>(), 0..=(vertices.end() / 2 + 1).min(8));
    vec((select(owners.to_vec()), links), vertices).prop_map(|vertices| {
        let later = vertices.iter().enumerate().skip(1);
        let mut edges = Vec::from_iter(
            later.flat_map(|(to, (_, links))| links.iter().map(move |from| [from.index(to), to])),
        );
        edges.sort_unstable();
        edges.dedup();
        Network::new(
            vertices.iter().map(|vertex| vertex.0),
            edges.into_iter().map(|ends| (ends, None)),
        )
        .expect("the range must allow no graph that is too large")
    })
}
