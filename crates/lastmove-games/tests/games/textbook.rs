//! The games of *Winning Ways* and *Lessons in Play*, against the books' values and against plain search.

use lastmove_core::{
    AnyGame, AnyPartisan, AnyPartisanPosition, AnyPosition, Bounds, Game, Nimber, Partisan,
    Verdict, internal::Boxed,
};
use lastmove_games::*;
use lastmove_impartial::grundy;
use lastmove_partisan::value;

use crate::{
    Bare,
    boxable::{BoxableGame, BoxablePartisan},
};

fn assert_values<G: BoxablePartisan + Copy>(game: G, cases: &[(&str, &str)])
where
    G::Position: std::str::FromStr<Err = SetupError>,
{
    for (position, expected) in cases {
        let boxed = AnyPartisanPosition::new(game, position.parse().unwrap());
        assert_eq!(value(&AnyPartisan, &boxed).unwrap().to_string(), *expected, "{position}");
    }
}

fn plain_nimber<G: BoxableGame>(game: G, position: G::Position) -> u64 {
    grundy(&Bare(AnyGame), &AnyPosition::new(game, position)).unwrap().get()
}

/// The `bounds` hook is the book's rule, and the value solver does not use it.
fn assert_rule_holds<G: BoxablePartisan<Position = Cakes>>(game: G, longest: u16) {
    let first = AnyPartisanPosition::new(game, "1x1".parse().unwrap());
    let mut solver = lastmove_partisan::ValueSolver::new(AnyPartisan);
    for (rows, columns) in (1..=longest).flat_map(|rows| (rows..=longest).map(move |it| (rows, it)))
    {
        let cake = first
            .with_inner(Box::new(format!("{rows}x{columns}").parse::<Cakes>().unwrap()))
            .unwrap();
        let searched: f64 = solver.value(&cake).unwrap().to_string().parse().unwrap();
        assert_eq!(
            AnyPartisan.bounds(&cake),
            Bounds::at_least(searched).and(Bounds::at_most(searched)),
            "{cake:?}"
        );
    }
}

#[test]
fn cakes() {
    assert_values(
        Cutcake,
        &[("1x9", "8"), ("2x9", "3"), ("4x2", "-1"), ("5x8", "1"), ("2x6,4x2", "1"), ("", "0")],
    );
    assert_values(MaundyCake, &[("1x12", "10"), ("6x2", "-1"), ("6x9", "0"), ("999x1000", "6")]);
    assert_rule_holds(Cutcake, 20);
    assert_rule_holds(MaundyCake, 48);
}

#[test]
fn boards_and_strips() {
    assert_values(
        Fission,
        &[
            (".|x|.", "1"),
            (".x.", "-1"),
            (".....|.x...|..x..|...#.", "*"),
            ("...|.x.|x..|...|...", "3*"),
        ],
    );
    assert_values(
        ElephantsAndRhinos,
        &[("T..F", "0"), ("T.F", "*"), ("TF.", "0"), ("..F.T.", "-1"), ("TT..", "4")],
    );
    assert_values(
        SkiJumps,
        &[
            ("L..|..R|...", "1/2"),
            (".L..|.R..|....", "3/2"),
            ("L...|..r.|....", "1"),
            ("l..|..r|...", "0"),
        ],
    );
}

#[test]
fn fibonacci_nim() {
    let nimber = |heap, last| plain_nimber(FibonacciNim, FibonacciNimPosition::after(heap, last));
    assert_eq!([nimber(7, 7), nimber(11, 11), nimber(13, 5), nimber(13, 7)], [4, 5, 0, 6]);
    let lost =
        (1..60).filter(|&heap| plain_nimber(FibonacciNim, FibonacciNimPosition::new(heap)) == 0);
    assert!(lost.eq([1, 2, 3, 5, 8, 13, 21, 34, 55]));

    let verdict = |heap| FibonacciNim.known_verdict(&FibonacciNimPosition::new(heap));
    let largest_fibonacci_number = 12_200_160_415_121_876_738;
    assert_eq!(
        [verdict(largest_fibonacci_number), verdict(u64::MAX)],
        [Some(Verdict::Loss), Some(Verdict::Win)]
    );
}

fn assert_lone_heads<G: BoxableGame<Position = Coins> + Copy>(game: G, nimbers: [u64; 9]) {
    for (tails, expected) in nimbers.into_iter().enumerate() {
        let row: Coins = ("T".repeat(tails) + "H").parse().unwrap();
        assert_eq!(game.known_nimber(&row), Some(Nimber::new(expected)));
        assert_eq!(plain_nimber(game, row), expected);
    }
}

#[test]
fn coins() {
    assert_lone_heads(TurningTurtles, [1, 2, 3, 4, 5, 6, 7, 8, 9]);
    assert_lone_heads(MockTurtles, [1, 2, 4, 7, 8, 11, 13, 14, 16]);
    assert_lone_heads(Ruler, [1, 2, 1, 4, 1, 2, 1, 8, 1]);
}
