//! A false conjecture gives its first counterexample, as a board.

use lastmove_boards::{
    family::{Heaps, Polyominoes},
    grid::{Region, Symmetry},
};
use lastmove_testing::{Budget, CheckError, Checker, check_conjecture};

#[test]
fn a_counterexample_is_drawn() {
    let is_no_ring = |region: &Region| {
        Ok(region.rows() != 3 || !region.to_string().contains("|.#.|") || region.area() < 8)
    };
    let error = check_conjecture(Polyominoes::up_to(Symmetry::MirrorsAndTurns), 1..=30, is_no_ring)
        .unwrap_err();
    let CheckError::Counterexample { member, size, picture, .. } = &error else {
        panic!("{error}")
    };
    assert_eq!((&member.to_string()[..], *size), ("...|.#.|...", 8));
    assert!(
        error.to_string().ends_with(picture.as_ref().unwrap())
            && error.to_string().lines().count() > 3
    );
}

#[test]
fn a_check_that_could_not_be_made_does_not_pass() {
    let cause = |result: Result<usize, CheckError<Vec<u64>>>| result.unwrap_err().to_string();
    assert!(
        cause(check_conjecture(Heaps, 2..=5, |_| Err("no solver".into()))).ends_with("no solver")
    );
    assert!(
        cause(check_conjecture(Heaps, 1..=usize::MAX, |_| Ok(true)))
            .contains("can be listed up to")
    );
    let none = lastmove_boards::family::from_fn(|_| None);
    assert!(cause(check_conjecture(none, 1..=5, |_| Ok(true))).contains("no member"));
    let checker = Checker::new().with_budget(Budget::default().with_positions(100));
    assert!(matches!(
        checker.check_conjecture(Heaps, 1..=50, |_| Ok(true)),
        Err(CheckError::Budget(_))
    ));
}
