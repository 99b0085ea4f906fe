//! Boards that are searched whole, and positions that pack into a number.

use lastmove_core::{
    AnyGame, AnyPartisan, AnyPartisanPosition, AnyPosition, Budget, Game, Outcome, Player, Verdict,
};
use lastmove_games::{
    Clobber, ConnectFour, Domineering,
    grid::{Board, Region},
};
use lastmove_search::{OutcomeSolver, VerdictSolver, outcome, verdict};
use lastmove_testing::{Bare, check_game, check_partisan};

/// From Nathan Bullock's chart. Each letter is the outcome for one more column, from 4.
#[test]
fn domineering_rectangles() {
    for (rows, outcomes) in
        [(3, "RRRRRRRRRR"), (4, "NLNLRLRLR"), (5, "RPRRRRRRRR"), (6, "NLNLRL"), (7, "RLRNR")]
    {
        for (columns, expected) in (4..).zip(outcomes.chars()) {
            let found = outcome(&Domineering, &Region::rectangle(rows, columns).unwrap()).unwrap();
            assert_eq!(found.to_string(), expected.to_string(), "{rows}x{columns}");
        }
    }
}

/// A box hides the hook, so it is solved by the search of sums.
#[test]
fn both_searches_find_the_same_moves() {
    let region: Region = "......|..#...|......|......|....#.|......".parse().unwrap();
    let boxed = AnyPartisanPosition::new(Domineering, region.clone());
    let mut whole = OutcomeSolver::new(Domineering);
    let mut sums = OutcomeSolver::new(AnyPartisan);
    for mover in Player::BOTH {
        let expected = sums.winning_moves(&boxed, mover).unwrap();
        let expected =
            Vec::from_iter(expected.iter().filter_map(|it| it.downcast_ref::<Region>().cloned()));
        let one = whole.winning_move(&region, mover).unwrap();
        assert!(one.map_or(expected.is_empty(), |one| expected.contains(&one)));
        assert_eq!(whole.winning_moves(&region, mover).unwrap(), expected);
    }

    // A table may forget an entry now and then, as a bucket fills.
    let mut taught = OutcomeSolver::new(Domineering);
    whole.known().for_each(|(sum, winner)| taught.learn(sum, winner).unwrap());
    let mut taught = taught.with_budget(Budget::default().with_positions(50));
    assert_eq!(taught.outcome(&region).unwrap(), sums.outcome(&boxed).unwrap());
}

#[test]
fn domineering_alone_agrees_with_its_values() {
    let starts = ["4x4", "3x6", "..#..|.....|#....|...#.", "2x9", "7x2"];
    let starts = starts.map(|text| text.parse::<Region>().unwrap());
    assert!(check_partisan(&Domineering, starts).unwrap() > 1000);
}

#[test]
fn clobber_alone_agrees_with_its_values() {
    let starts = ["xoxo|oxox", "xo.xo|.....|xo.ox", "x.x|o.o|...|xoo", "xox|oxo|xxo"];
    let starts = starts.map(|text| text.parse::<Board>().unwrap());
    assert!(check_partisan(&Clobber, starts).unwrap() > 1000);
    assert_eq!(outcome(&Clobber, &Board::chequered(4, 4).unwrap()), Ok(Outcome::Next));
}

#[test]
fn connect_four_obeys_its_laws_on_boards_of_either_parity() {
    let mut random = fastrand::Rng::with_seed(4);
    for (rows, columns) in [(1, 7), (4, 4), (5, 4), (4, 5), (6, 7), (5, 6), (7, 8), (15, 4)] {
        let game = ConnectFour::new(rows, columns).unwrap();
        let late = |_| {
            let mut position = game.start();
            for _ in 0..(rows * columns).saturating_sub(9) {
                let goes_on = |child: &_| game.children(child).next().is_some();
                position =
                    random.choice(Vec::from_iter(game.children(&position).filter(goes_on)))?;
            }
            Some(position)
        };
        let starts = Vec::from_iter((0..400).filter_map(late).take(6));
        check_game(&game, starts.iter().copied()).unwrap();
        let mut solver = VerdictSolver::new(game).with_table_size(1 << 12);
        for start in starts {
            let plain = verdict(&Bare(AnyGame), &AnyPosition::new(game, start)).unwrap();
            assert_eq!(solver.verdict(&start), Ok(plain), "{start:?}");
        }
    }
}

/// From Tromp's table of small boards, and Pons's solver.
#[test]
fn connect_four_results() {
    for (rows, columns, played, expected) in [
        (4, 5, "", Verdict::Draw),
        (4, 6, "", Verdict::Loss),
        (6, 7, "33713111655254", Verdict::Win),
    ] {
        let game = ConnectFour::new(rows, columns).unwrap();
        let start = game.after(played.bytes().map(|digit| usize::from(digit - b'0'))).unwrap();
        let mut solver = VerdictSolver::new(game);
        assert_eq!(solver.verdict(&start), Ok(expected), "{rows}x{columns}");
        assert!(
            solver.known().any(
                |(position, known)| position == game.representative(start) && known == expected
            )
        );
    }
    let game = ConnectFour::new(2, 2).unwrap();
    assert!(game.after([1, 1, 1]).unwrap_err().to_string().starts_with("move 3 is in column 1"));
    assert!(game.after([0]).is_err() && ConnectFour::new(8, 8).is_err());
}
