use std::collections::HashSet;

use lastmove_core::{
    AnyGame, AnyPartisan, AnyPartisanPosition, AnyPosition, Game, Outcome, Partisan, Player,
    Verdict,
};
use lastmove_games::{
    grid::{Board, Cell, Region},
    tsuro::Supply,
    tsuro::Tile,
    *,
};
use lastmove_graph::label;
use lastmove_partisan::value;
use lastmove_search::{VerdictSolver, outcome, verdict};
use proptest::{collection::vec, prelude::*, sample::select};

use crate::{
    Bare,
    boxable::{BoxableGame, BoxablePartisan},
};

fn after_play<G: Game>(game: &G, start: G::Position, choices: &[usize]) -> G::Position {
    choices.iter().fold(start, |position, choice| {
        let children: Vec<_> = game.children(&position).collect();
        choice.checked_rem(children.len()).map_or(position, |index| children[index].clone())
    })
}

/// Labelling uses no hook, and no pruning.
fn search_agrees_with_labels<G: BoxableGame>(game: G, start: G::Position, choices: &[usize]) {
    let position = after_play(&AnyGame, AnyPosition::new(game, start), choices);
    let labels = label(&AnyGame, &position).unwrap();
    let mut solver = VerdictSolver::new(AnyGame);
    for position in AnyGame.children(&position).chain([position.clone()]) {
        assert_eq!(solver.verdict(&position).ok(), labels.verdict(&position), "{position:?}");
    }
}

fn search_agrees_with_value<G: BoxablePartisan>(game: G, position: G::Position) {
    let position = AnyPartisanPosition::new(game, position);
    let plain = value(&Bare(AnyPartisan), &position).unwrap();
    assert_eq!(value(&AnyPartisan, &position).unwrap(), plain);
    assert_eq!(outcome(&AnyPartisan, &position).unwrap(), plain.outcome());
}

fn winning_moves<G: BoxableGame>(game: G, position: G::Position) -> String {
    let position = AnyPosition::new(game, position);
    let children = VerdictSolver::new(AnyGame).winning_moves(&position).unwrap();
    children
        .iter()
        .map(|child| AnyGame.move_name(&position, child).unwrap())
        .collect::<Vec<_>>()
        .join(" ")
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(64))]

    #[test]
    fn the_hex_family(size in select(&[(4, 4), (3, 5), (5, 3), (1, 6), (6, 1), (2, 8)][..]), choices in vec(0..99usize, 6..9)) {
        let start = HexPosition::empty(size.0, size.1)?;
        search_agrees_with_labels(Hex, start.clone(), &choices);
        search_agrees_with_labels(Rex, start.clone(), &choices);
        search_agrees_with_labels(AdjacentHex, start.clone(), &choices[3..]);
        let position = after_play(&AdjacentHex, start, &choices);
        prop_assert_eq!(position.to_string().parse(), Ok(position));
    }

    #[test]
    fn other_games_in_turns(choices in vec(0..999usize, 3..7), length in 2..5usize, port in 1..16usize) {
        search_agrees_with_labels(Atropos, AtroposPosition::empty(4)?, &choices[3..]);
        search_agrees_with_labels(InARow::new(length)?, Board::empty(3, 4)?, &choices);
        let mut pile: Vec<_> = Tile::set().collect();
        pile.rotate_left(choices[0] % 35);
        let tsuro = Tsuro::new(2, 2, Supply::OpenHands { hand: 2, pile })?;
        search_agrees_with_labels(tsuro.clone(), tsuro.start([0, port])?, &[]);
        search_agrees_with_labels(tsuro.clone().without_ties(), tsuro.start([0, port])?, &[]);
    }
}

proptest! {
    #[test]
    fn nogo(rows in 1..4usize, squares in vec(select(&['.', '.', '.', '.', '#', 'x', 'o'][..]), 11)) {
        let lines: Vec<String> = squares.chunks_exact(11 / rows).map(String::from_iter).collect();
        let board: Board = lines.join("|").parse()?;
        search_agrees_with_value(NoGo, board.clone());
        // Above 64 squares the plain rule on graphs takes over.
        let large = Board::from_fn(9, 11, |square| board.cell(square))?;
        for player in Player::BOTH {
            let names = |board: &Board| Vec::from_iter(NoGo.options(board, player).map(|option| NoGo.move_name(board, player, &option)));
            prop_assert_eq!(names(&large), names(&board));
        }
    }

    #[test]
    fn nogo_on_graphs(stones in vec(prop::option::weighted(0.3, select(&Player::BOTH[..])), 7), edges in vec([0..7usize, 0..7usize], 4..12)) {
        search_agrees_with_value(GraphNoGo, Network::new(stones, edges.into_iter().map(|ends| (ends, None)))?);
    }

    #[test]
    fn domineering_stays_within_its_bounds(rows in 2..6usize, free in vec(prop::bool::weighted(0.8), 24)) {
        let region = Region::from_fn(rows, 24 / rows, |square| free[square.row() * (24 / rows) + square.column()])?;
        let exact = value(&Domineering, &region)?;
        prop_assert_eq!(outcome(&Domineering, &region)?, exact.outcome());
        let bounds = Domineering.bounds(&region);
        if let Some((floor, ceiling)) = bounds.limit(Player::Left).zip(bounds.limit(Player::Right)) {
            prop_assert!((floor..=ceiling).contains(&exact.mean().to_f64()) && exact.right_stop().to_f64() >= floor - bounds.tax(Player::Left));
        }
    }
}

#[test]
fn winning_openings() {
    let board = |side| HexPosition::empty(side, side).unwrap();
    assert_eq!(winning_moves(Hex, board(4)), "d1 c2 b3 a4");
    assert_eq!(winning_moves(Rex, board(3)), "");
    assert_eq!(winning_moves(Rex, board(4)), "a1 b1 c1 d1 a2 b2 d2 a3 c3 d3 a4 b4 c4 d4");
    assert_eq!(winning_moves(AdjacentHex, board(4)), "b1 d1 a2 c2 b3 d3 a4 c4");
    // The player whose sides are nearer wins, even moving second.
    assert_eq!(verdict(&Hex, &HexPosition::empty(4, 3).unwrap()), Ok(Verdict::Loss));
    assert_eq!(verdict(&Hex, &HexPosition::empty(1, 128).unwrap()), Ok(Verdict::Win));
}

#[test]
fn small_atropos_follows_burkes_conjecture() {
    let verdicts =
        (1..=5).map(|size| verdict(&Atropos, &AtroposPosition::empty(size).unwrap()).unwrap());
    assert!(verdicts.eq([Verdict::Loss, Verdict::Loss, Verdict::Win, Verdict::Win, Verdict::Loss]));
    assert_eq!(format!("{:?}", AtroposPosition::empty(3).unwrap()), "BR|R*Y|B**R|R***Y|BYBY");
}

/// Bullock's chart for Domineering, and the results of Müller's group for NoGo and Clobber.
#[test]
fn published_outcomes() {
    let row = |count: usize, solve: &dyn Fn(usize) -> Outcome| {
        String::from_iter((1..=count).map(|size| solve(size).to_string()))
    };
    assert_eq!(
        row(8, &|n| outcome(&Domineering, &Region::rectangle(5, n).unwrap()).unwrap()),
        "LRLRPRRR"
    );
    assert_eq!(
        row(7, &|n| outcome(&Domineering, &Region::rectangle(6, n).unwrap()).unwrap()),
        "LNLNLNL"
    );
    assert_eq!(
        row(16, &|n| outcome(&NoGo, &Board::empty(1, n).unwrap()).unwrap()),
        "PNNPNNNNNNNNNNNN"
    );
    assert_eq!(row(7, &|n| outcome(&NoGo, &Board::empty(2, n).unwrap()).unwrap()), "NNPPNNN");
    assert_eq!(
        row(9, &|n| outcome(&Clobber, &Board::chequered(2, n).unwrap()).unwrap()),
        "NNPNNPNNP"
    );
    assert_eq!(outcome(&GraphNoGo, &Network::grid(2, 4).unwrap()), Ok(Outcome::Previous));
}

#[test]
fn the_counts_of_tic_tac_toe() {
    fn games(board: &Board) -> [u32; 3] {
        let game = InARow::TIC_TAC_TOE;
        let totals = game
            .children(board)
            .map(|child| games(&child))
            .reduce(|a, b| [0, 1, 2].map(|result| a[result] + b[result]));
        let result =
            if game.ending(board) == Verdict::Draw { 2 } else { board.count(Cell::Empty) % 2 };
        totals.unwrap_or([0, 1, 2].map(|index| u32::from(index == result)))
    }
    let start = Board::empty(3, 3).unwrap();
    let labels = label(&InARow::TIC_TAC_TOE, &start).unwrap();
    let classes: HashSet<_> =
        labels.iter().map(|(board, _)| InARow::TIC_TAC_TOE.representative(board.clone())).collect();
    assert_eq!((labels.graph().position_count(), classes.len()), (5478, 765));
    assert_eq!(games(&start), [131_184, 77_904, 46_080]);
}

#[test]
fn tsuro() {
    let with_rotations = |count| Tile::set().filter(|tile| tile.rotations().len() == count).count();
    assert_eq!([1, 2, 4].map(with_rotations), [5, 10, 20]);

    // On one square every tile puts both markers out.
    let tiny = Tsuro::new(1, 1, Supply::Unlimited).unwrap();
    let start = tiny.start([0, 4]).unwrap();
    assert_eq!((tiny.children(&start).count(), verdict(&tiny, &start)), (105, Ok(Verdict::Draw)));
    assert_eq!(verdict(&tiny.without_ties(), &start), Ok(Verdict::Loss));

    // Left survives only by leaving through the right side, and 15 of the 105 tiles use each port.
    let pair = Tsuro::new(1, 2, Supply::Pool).unwrap();
    let children: Vec<_> = pair.children(&pair.start([0, 4]).unwrap()).collect();
    assert_eq!(children.len(), 30);
    assert!(children.iter().all(|child| matches!(child.marker(Player::Left), Some((_, 6 | 7)))));
    assert!(pair.start([3, 3]).is_err() && pair.start([0, 12]).is_err());
}
