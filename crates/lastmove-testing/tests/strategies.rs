//! The strategies give what they say, and shrink to the simplest case.

use std::fmt::Debug;

use lastmove_boards::grid::Cell;
use lastmove_graph::{PlayLength, explore};
use lastmove_partisan::Dyadic;
use lastmove_testing::{strategies::*, *};
use proptest::{
    prelude::*,
    test_runner::{Config, TestError, TestRunner},
};

/// The case to which the first that `fails` shrinks.
fn shrunk<T: Debug>(strategy: impl Strategy<Value = T>, fails: impl Fn(&T) -> bool) -> T {
    let mut runner = TestRunner::new(Config { failure_persistence: None, ..Config::default() });
    let result = runner.run(&strategy, |case| {
        if fails(&case) { Err(TestCaseError::fail("wanted")) } else { Ok(()) }
    });
    let Err(TestError::Fail(_, case)) = result else { panic!("no case failed") };
    case
}

proptest! {
    #[test]
    fn each_kind_is_what_it_says(born in values_born_by(4), small in all_small_values(4), switch in switches(), uptimal in uptimals(), game in acyclic_graphs(9)) {
        prop_assert!(born.birthday()? <= Dyadic::from(4) && small.is_all_small() && switch.is_switch() && uptimal.is_numberish());
        prop_assert!(matches!(explore(&game, &game.start())?.play_length(), PlayLength::Bounded(_)));
    }
}

#[test]
fn failures_shrink() {
    assert_eq!(shrunk(nimbers(), |nimber| nimber.get() > 4).get(), 5);
    assert_eq!(
        shrunk(numbers(), |number| !number.is_integer()).abs(),
        Dyadic::over_power_of_two(1, 1)
    );
    assert_eq!(
        shrunk(values_born_by(3), |value| value.outcome() == Outcome::Next).to_string(),
        "*"
    );
    let (owners, cells) = ([None, Some(Player::Left)], [Cell::Empty, Cell::Piece(Player::Left)]);
    assert_eq!(
        shrunk(boards(1..=4, 1..=4, &cells), |board| board.to_string().starts_with('x'))
            .to_string(),
        "x"
    );
    assert_eq!(
        shrunk(strips(0..=9, &owners), |strip| strip.to_string().contains('x')).to_string(),
        "x"
    );
    assert_eq!(shrunk(regions(2..=4, 2..=4), |_| true).to_string(), "..|..");
    assert_eq!(
        shrunk(networks(0..=9, &owners), |graph| !graph.edges().is_empty()).to_string(),
        "..;0-1"
    );
    let has_loop = |game: &ListedGame| {
        matches!(explore(game, &game.start()).unwrap().play_length(), PlayLength::Unbounded(_))
    };
    assert!(shrunk(graphs(9), has_loop).positions().len() <= 2);

    let heap = from_fn(|&heap: &u32| (0..heap).rev().take(3));
    assert_eq!(shrunk(positions(heap, 50, 0..=9), |&heap| heap < 50), 49);
    assert_eq!(shrunk(partisan_positions(AsPartisan(heap), 50, 2..=9), |_| true), 48);
}
