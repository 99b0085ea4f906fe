//! The memory that a budget counts, against what the allocator really gives out. This test has a process
//! to itself, so that it sees only its own.

use std::fmt::Debug;

use lastmove::{
    Error, Spent,
    graph::Explorer,
    impartial::{GrundyMethod, GrundySolver, misere::MisereSolver},
    partisan::{GameTree, ThermographSolver, ValueSolver},
    prelude::*,
    repeat::{RepeatSolver, Repeating},
    search::{OutcomeSolver, VerdictSolver},
};
use lastmove_games::{Amazons, Domineering, ToadsAndFrogs};
use peak_alloc::PeakAlloc;

#[global_allocator]
static ALLOCATOR: PeakAlloc = PeakAlloc;

const LIMIT: u64 = 8 << 20;

/// The heap must not pass the limit by much. Nor may it fall far short, though the stack takes a share.
#[track_caller]
fn check<T, E: Into<Error>>(work: impl FnOnce(Budget) -> Result<T, E>) {
    let before = ALLOCATOR.current_usage();
    ALLOCATOR.reset_peak_usage();
    let error = work(Budget::default().with_memory(LIMIT)).err().expect("it has no end").into();
    assert_eq!(error.as_budget().map(|error| error.spent()), Some(Spent::Memory(LIMIT)));
    let ratio = (ALLOCATOR.peak_usage() - before) as f64 / LIMIT as f64;
    println!("{}: {ratio:.2}", std::panic::Location::caller());
    assert!((0.25..1.6).contains(&ratio), "the peak was {ratio:.2} times the limit");
}

fn every_table<G: Game<Position: Debug> + Copy>(game: G, start: &G::Position) {
    check(|budget| GrundySolver::new(game).with_budget(budget).grundy(start));
    check(|budget| MisereSolver::new(game).with_budget(budget).misere_value(start));
    check(|budget| ValueSolver::new(AsPartisan(game)).with_budget(budget).value(start));
    check(|budget| ThermographSolver::new(AsPartisan(game)).with_budget(budget).thermograph(start));
    check(|budget| GameTree::of_position(&AsPartisan(game), start, &budget));
    check(|budget| Explorer::new(game).with_budget(budget).explore([start.clone()]));
}

#[test]
fn the_count_is_close_to_the_real_peak() {
    let children = |n: u64| n.checked_mul(2).into_iter().flat_map(|twice| [twice, twice + 1]);
    every_table(from_fn(|&n: &u64| children(n)), &1);
    let rows = from_fn(|(n, rows): &(u64, Vec<String>)| {
        Vec::from_iter(children(*n).map(|child| (child, rows.clone())))
    });
    every_table(rows, &(1, vec!["........".to_string(); 8]));

    // An endless line, along which each position lists twenty large children in advance.
    let wide = from_fn(|(n, ballast): &(u64, Vec<u8>)| vec![(n + 1, ballast.clone()); 20]);
    let start = &(0, vec![0; 10_000]);
    every_table(wide, start);
    check(|budget| {
        GrundySolver::new(wide).with_method(GrundyMethod::Proof).with_budget(budget).grundy(start)
    });
    check(|budget| VerdictSolver::new(wide).with_budget(budget).verdict(start));
    check(|budget| OutcomeSolver::new(AsPartisan(wide)).with_budget(budget).outcome(start));

    check(|budget| {
        ValueSolver::new(Domineering).with_budget(budget).value(&"7x7".parse().unwrap())
    });
    check(|budget| {
        ValueSolver::new(Amazons).with_budget(budget).value(&"x....|.....|....o".parse().unwrap())
    });
    check(|budget| {
        ValueSolver::new(ToadsAndFrogs)
            .with_budget(budget)
            .value(&"TTTTTT.......FFFFFF".parse().unwrap())
    });

    let tangle = from_fn(|&n: &u32| [(n * 7 + 1) % 301, (n * 11 + 5) % 301, (n * n + 2) % 301]);
    let refusal = || RepeatRule::refusal(Limit::TWO);
    check(|budget| RepeatSolver::new(tangle, refusal()).with_budget(budget).verdict(&0));
    let plays = Repeating::new(tangle, refusal());
    check(|budget| Explorer::new(&plays).with_budget(budget).explore([plays.start(0)]));
}
