//! The shortcuts that rulesets take to their values, against plain search on whole boards.

use std::{collections::BTreeSet, fmt::Debug, ops::RangeInclusive};

use lastmove_core::{Partisan, Player};
use lastmove_games::{
    Amazons, Domineering, Strip, ToadsAndFrogs,
    grid::{Board, Cell, Region, Square, Symmetry},
};
use lastmove_partisan::{Value, ValueSolver, value};
use lastmove_testing::strategies::boards;
use proptest::{prelude::*, sample::select};

use crate::Bare;

fn sparse_boards(
    rows: RangeInclusive<usize>,
    columns: RangeInclusive<usize>,
) -> impl Strategy<Value = Board> {
    let others = [Cell::Blocked, Cell::Piece(Player::Left), Cell::Piece(Player::Right)];
    boards(rows, columns, &[&[Cell::Empty; 8][..], &others].concat())
}

fn assert_hooks_keep_values<G: Partisan<Position: Debug>>(
    game: G,
    positions: impl IntoIterator<Item = G::Position>,
) {
    let mut fast = ValueSolver::new(&game);
    let mut plain = ValueSolver::new(Bare(&game));
    for position in positions {
        assert_eq!(fast.value(&position).unwrap(), plain.value(&position).unwrap(), "{position:?}");
    }
}

#[test]
fn every_small_domineering_region() {
    for (rows, columns) in [(4, 4), (5, 3), (2, 7), (1, 9), (9, 1)] {
        let region = |free: u32| {
            let is_free =
                |square: Square| free >> (square.row() * columns + square.column()) & 1 == 1;
            Region::from_fn(rows, columns, is_free).unwrap()
        };
        assert_hooks_keep_values(Domineering, (0..1 << (rows * columns)).map(region));
    }
}

#[test]
fn domineering_is_cut_only_between_a_dead_end_and_a_private_square() {
    let areas = |text: &str| {
        let parts = Domineering.parts(text.parse().unwrap());
        Vec::from_iter(parts.map(|part| part.least_image(Symmetry::Mirrors).area()))
    };
    assert_eq!(areas(".#|..|.#|.."), [3, 3]);
    assert_eq!(areas("....|.#.#"), [3, 3]);
    // Of two dead ends at one square, one stays.
    assert_eq!(areas(".#|..|.#"), [3]);
    // Right can cover the third square, or the first is no dead end.
    assert_eq!(areas(".#|.#|.."), [4]);
    assert_eq!(areas("..|.#|.#|.."), [6]);
}

#[test]
fn every_short_strip_of_toads_and_frogs() {
    const CELLS: [Option<Player>; 3] = [None, Some(Player::Left), Some(Player::Right)];
    let strips = (0..=9).flat_map(|length| {
        let strip = move |code: usize| {
            (0..length).map(|place| CELLS[code / 3usize.pow(place) % 3]).collect()
        };
        (0..3usize.pow(length)).map(strip)
    });
    assert_hooks_keep_values(ToadsAndFrogs, strips);
}

#[test]
fn spare_moves_of_toads_and_frogs_may_outnumber_a_word() {
    for gaps in [15, 16, 30, 31, 32, 33, 62, 63, 1000] {
        let room = ".".repeat(gaps);
        let gaps = gaps as i64;
        let value_of = |text: String| value(&ToadsAndFrogs, &text.parse().unwrap()).unwrap();
        assert_eq!(value_of(format!("T{room}")), Value::from(gaps));
        assert_eq!(value_of(format!("{room}FF")), Value::from(-2 * gaps));
        assert_eq!(value_of(format!(".FT{room}")), Value::from(gaps - 1));
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(100))]

    /// Boards up to the 64 squares of a bitboard, with few enough free for plain search.
    #[test]
    fn domineering_with_holes(
        (rows, columns) in select(&[(5, 5), (4, 7), (7, 4), (8, 8), (2, 32), (32, 2), (1, 64), (64, 1)][..]),
        free in prop::collection::vec(prop::bool::weighted(0.7), 28),
    ) {
        // The free squares are among the last, where a shift would overflow.
        let is_free = |square: Square| free.get(rows * columns - 1 - square.row() * columns - square.column()) == Some(&true);
        assert_hooks_keep_values(Domineering, [Region::from_fn(rows, columns, is_free)?]);
    }

    /// Strips on both sides of one word's 32 cells, with few enough gaps for plain search.
    #[test]
    fn long_strips_of_toads_and_frogs(
        mut cells in prop::collection::vec(select(&Player::BOTH[..]).prop_map(Some), 30..36),
        gaps in prop::collection::vec(prop_oneof![0..4usize, 0..36usize, 28..36usize], 0..3),
    ) {
        gaps.into_iter().for_each(|gap| cells.iter_mut().skip(gap).take(1).for_each(|cell| *cell = None));
        assert_hooks_keep_values(ToadsAndFrogs, [Strip::from_iter(cells)]);
    }

    #[test]
    fn amazons_move_alike_on_bitboards_and_on_large_boards(
        small in prop_oneof![sparse_boards(1..=8, 1..=8), sparse_boards(1..=1, 60..=64), sparse_boards(60..=64, 1..=1)],
    ) {
        let resized = |board: &Board, rows, columns| Board::from_fn(rows, columns, |square| board.cell(square)).unwrap();
        let large = resized(&small, small.rows() + 8, small.columns() + 8);
        for player in Player::BOTH {
            let by_squares = Amazons.options(&large, player).map(|option| resized(&option, small.rows(), small.columns()));
            prop_assert_eq!(BTreeSet::from_iter(Amazons.options(&small, player)), BTreeSet::from_iter(by_squares));
        }
    }
}
