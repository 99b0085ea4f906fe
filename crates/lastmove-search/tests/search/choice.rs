//! The one-call `verdict` takes nimbers where they help, and has alpha-beta's answers everywhere.

use std::cell::Cell;

use lastmove_search::*;
use proptest::{collection::vec, prelude::*, sample::select};

use super::listed;

/// Kayles: knock down one pin or two neighbours. It keeps its `parts` whatever its ending, and they leave out empty rows.
struct Kayles {
    ending: Verdict,
    has_tested_hooks: bool,
    /// How often its children have been listed.
    expanded: Cell<u64>,
}

fn kayles(ending: Verdict, has_tested_hooks: bool) -> Kayles {
    Kayles { ending, has_tested_hooks, expanded: Cell::new(0) }
}

impl Game for Kayles {
    /// A bit for each pin.
    type Position = u64;

    fn children(&self, &pins: &u64) -> impl Iterator<Item = u64> {
        self.expanded.set(self.expanded.get() + 1);
        let hits =
            (0..pins.checked_ilog2().map_or(0, |last| last + 1)).flat_map(|at| [1 << at, 3 << at]);
        hits.filter(move |hit| pins & hit == *hit).map(move |hit| pins ^ hit)
    }

    fn ending(&self, _: &u64) -> Verdict {
        self.ending
    }

    fn parts(&self, mut pins: u64) -> impl Iterator<Item = u64> {
        std::iter::from_fn(move || {
            pins = pins.checked_shr(pins.trailing_zeros())?;
            let row = (1 << pins.trailing_ones()) - 1;
            pins ^= row;
            Some(row)
        })
    }

    fn has_tested_hooks(&self, _: &u64) -> bool {
        self.has_tested_hooks
    }
}

fn assert_same_as_search<G: Game<Position: std::fmt::Debug>>(game: &G, position: &G::Position) {
    assert_eq!(verdict(game, position), VerdictSolver::new(game).verdict(position));
}

#[test]
fn a_game_that_splits_takes_a_small_share_of_the_work() {
    let game = kayles(Verdict::Loss, false);
    let two_rows = 0x3ff << 11 | 0x3ff;
    assert_eq!(VerdictSolver::new(&game).verdict(&two_rows), Ok(Verdict::Loss));
    let by_search = game.expanded.take();
    assert_eq!(verdict(&game, &two_rows), Ok(Verdict::Loss));
    let by_choice = game.expanded.take();
    assert!(20 * by_choice < by_search, "{by_choice} against {by_search}");

    // One row, which splits only after a move, and is far beyond a search.
    assert_eq!(verdict(&game, &((1 << 60) - 1)), Ok(Verdict::Win));
    assert!(game.expanded.get() < 20_000, "{}", game.expanded.get());
}

#[test]
fn a_game_that_does_not_split_takes_little_more_than_a_search() {
    let game = kayles(Verdict::Loss, false);
    let whole = from_fn(|pins: &u64| Vec::from_iter(game.children(pins)));
    let two_rows = 0x3ff << 11 | 0x3ff;
    assert_eq!(VerdictSolver::new(whole).verdict(&two_rows), Ok(Verdict::Loss));
    let by_search = game.expanded.take();
    assert_eq!(verdict(&whole, &two_rows), Ok(Verdict::Loss));
    assert!(game.expanded.get() < by_search + by_search / 10);
}

#[test]
fn endings_that_the_parts_hide_still_count() {
    for ending in [Verdict::Win, Verdict::Draw] {
        for has_tested_hooks in [false, true] {
            // The first is a row of 20, which is won under normal play and lost under misère play.
            for pins in [(1 << 20) - 1, 0x1ff << 10 | 0x1ff] {
                assert_same_as_search(&kayles(ending, has_tested_hooks), &pins);
            }
        }
    }
}

#[test]
fn a_search_still_wins_where_nimbers_are_out_of_reach() {
    // From the start, the mover wins by a long chain, but could also enter an endless one or a cycle.
    for trap in [|n: u64| n + 1, |n: u64| n ^ 1] {
        const START: u64 = 1 << 20;
        let game = SumOf(from_fn(move |&n: &u64| match n {
            0 => vec![],
            START => vec![50_000, 2 * START],
            1..START => vec![n - 1],
            _ => vec![trap(n)],
        }));
        assert_eq!(verdict(&game, &vec![START, 0]), Ok(Verdict::Win));
    }
}

#[test]
fn a_cycle_that_decides_the_game_is_reported() {
    let game = SumOf(from_fn(|&n: &u32| [if n == 0 { 2 } else { n - 1 }]));
    assert!(matches!(verdict(&game, &vec![50_000, 50_000]), Err(SolveError::Cycle(_))));
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(48))]

    /// The Kayles makes each sum too large for the first turn of alpha-beta. With a size, nimbers are proved, and
    /// not every ending is seen.
    #[test]
    fn sums_with_any_endings_have_the_verdicts_of_a_search(
        mut game in listed(12),
        picks in vec(0..12usize, 1..3),
        rare in select(&[1, 4, 100][..]),
        pins in select(&[0x7f << 8 | 0x7f, 0xff << 8 | 0x7f][..]),
    ) {
        game.endings.iter_mut().enumerate().filter(|(at, _)| (at + 1) % rare > 0).for_each(|(_, ending)| *ending = Verdict::Loss);
        let others = Vec::from_iter(picks.iter().map(|pick| pick % game.endings.len()));
        assert_same_as_search(&Sum(kayles(Verdict::Loss, true), SumOf(&game)), &Pair::Both(pins, others));
    }
}
