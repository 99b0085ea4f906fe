//! Games that keep their laws, however awkward, get their answers, and at a bounded cost.

use std::cell::Cell;

use lastmove::{
    Budget, Game, Nimber, SolveError, Verdict,
    impartial::{GrundySolver, grundy},
    search::{VerdictSolver, verdict},
};

/// A Nim heap, with its formula.
struct Heap;

impl Game for Heap {
    type Position = u64;

    fn children(&self, &heap: &u64) -> impl Iterator<Item = u64> {
        0..heap
    }

    fn known_nimber(&self, &heap: &u64) -> Option<Nimber> {
        Some(Nimber::new(heap))
    }

    fn children_differing_by(&self, &heap: &u64, by: Nimber) -> impl Iterator<Item = u64> {
        Some(heap ^ by.get()).filter(|&child| child < heap).into_iter()
    }
}

#[test]
fn a_check_takes_nothing_from_the_budget() {
    let nothing = Budget::default().with_positions(0).with_steps(0);
    for heap in [5, 1_000_000_000_000] {
        assert_eq!(
            GrundySolver::new(Heap).with_budget(nothing.clone()).grundy(&heap),
            Ok(Nimber::new(heap))
        );
        assert_eq!(GrundySolver::new(Heap).winning_move(&heap), Ok(Some(0)));
    }
}

#[test]
fn cycles_and_endless_play_raise_no_alarm() {
    /// The mover may go on to the next place, or win at once.
    struct Track {
        length: u64,
    }

    impl Game for Track {
        type Position = Option<u64>;

        fn children(&self, place: &Option<u64>) -> impl Iterator<Item = Option<u64>> {
            place.iter().flat_map(|place| [Some((place + 1) % self.length), None])
        }

        fn representative(&self, place: Option<u64>) -> Option<u64> {
            place.map(|place| place % 2)
        }

        fn known_verdict(&self, place: &Option<u64>) -> Option<Verdict> {
            place.map(|_| Verdict::Win)
        }

        fn candidates(&self, place: &Option<u64>) -> impl Iterator<Item = Option<u64>> {
            place.map(|_| None).into_iter()
        }
    }

    for length in [2, 7, 3000, u64::MAX] {
        assert_eq!(verdict(&Track { length }, &Some(1)), Ok(Verdict::Win));
        assert!(matches!(grundy(&Track { length }, &Some(1)), Err(SolveError::Cycle(_))));
    }
}

/// Take up to three counters from one of three heaps. It counts the children that it gives.
#[derive(Default)]
struct Counted {
    is_tested: bool,
    children: Cell<u64>,
}

impl Game for Counted {
    type Position = [u8; 3];

    fn children(&self, &heaps: &[u8; 3]) -> impl Iterator<Item = [u8; 3]> {
        let moves = (0..3).flat_map(move |at| (1..=heaps[at].min(3)).map(move |taken| (at, taken)));
        moves.map(move |(at, taken)| {
            self.children.set(self.children.get() + 1);
            let mut child = heaps;
            child[at] -= taken;
            child
        })
    }

    fn representative(&self, mut heaps: [u8; 3]) -> [u8; 3] {
        heaps.sort_unstable();
        heaps
    }

    fn has_tested_hooks(&self, _: &[u8; 3]) -> bool {
        self.is_tested
    }
}

#[test]
fn the_work_of_a_check_is_a_small_share_and_the_same_each_time() {
    let children = |is_tested| {
        let game = Counted { is_tested, ..Counted::default() };
        assert_eq!(grundy(&game, &[100, 101, 103]), Ok(Nimber::new(2)));
        game.children.get()
    };
    let (unchecked, checked) = (children(true), children(false));
    assert!(
        (unchecked / 200..unchecked / 25).contains(&(checked - unchecked)),
        "{checked} {unchecked}"
    );
    assert_eq!(children(false), checked);
}

#[test]
fn a_small_game_is_checked_once() {
    let mut solver = VerdictSolver::new(Counted::default());
    assert_eq!(solver.verdict(&[1, 2, 3]), Ok(Verdict::Loss));
    let children = solver.game().children.get();
    assert_eq!(solver.verdict(&[1, 2, 3]), Ok(Verdict::Loss));
    assert_eq!(solver.game().children.get(), children);
}

#[test]
fn an_error_that_leaves_main_prints_its_sentence() {
    let budget = Budget::default().with_steps(9);
    let error =
        GrundySolver::new(Counted::default()).with_budget(budget).grundy(&[9; 3]).unwrap_err();
    assert!(format!("{error:?}").starts_with("the budget of 9 steps is spent, after "));
    let error = "{1|".parse::<lastmove::partisan::Value>().unwrap_err();
    assert_eq!(format!("{error:?}"), error.to_string());
}

#[test]
fn a_search_needs_no_unpacked_but_still_notices_a_shared_number() {
    struct Heaps {
        shift: u32,
    }

    impl Game for Heaps {
        type Position = [u8; 2];

        fn children(&self, &[a, b]: &[u8; 2]) -> impl Iterator<Item = [u8; 2]> {
            (0..a).map(move |a| [a, b]).chain((0..b).map(move |b| [a, b]))
        }

        fn packed(&self, &[a, b]: &[u8; 2]) -> Option<u128> {
            Some(u128::from(a) << self.shift | u128::from(b))
        }
    }

    assert_eq!(verdict(&Heaps { shift: 3 }, &[7, 7]), Ok(Verdict::Loss));
    assert!(matches!(verdict(&Heaps { shift: 2 }, &[7, 7]), Err(SolveError::Broken(_))));
}
