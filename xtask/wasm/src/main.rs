//! What a user's program can rely on under `wasm32-unknown-unknown`. A failed assertion is a trap.

use std::{
    sync::atomic::{AtomicU64, Ordering::Relaxed},
    time::Duration,
};

use lastmove::{
    Error, Score, ScoringGame, ScoringMove, SolveError, Spent,
    games::{Domineering, Kayles},
    graph::PackedSolver,
    impartial::{GrundyMethod, GrundySolver, misere::misere_value},
    partisan::{ValueSolver, thermograph},
    prelude::*,
    search::{OutcomeSolver, VerdictSolver, margin},
};

/// Take one, three or four counters from a heap.
#[derive(Clone, Copy)]
struct TakeAway;

impl Game for TakeAway {
    type Position = u32;

    fn children(&self, &heap: &u32) -> impl Iterator<Item = u32> {
        [1, 3, 4].into_iter().filter_map(move |taken| heap.checked_sub(taken))
    }

    fn packed(&self, &heap: &u32) -> Option<u128> {
        Some(heap.into())
    }

    fn unpacked(&self, number: u128) -> Option<u32> {
        number.try_into().ok()
    }
}

fn spent<T>(result: Result<T, impl Into<Error>>) -> Option<Spent> {
    Some(result.err()?.into().as_budget()?.spent())
}

fn each_theory_answers() -> Result<(), Error> {
    assert_eq!(grundy(&TakeAway, &20)?, Nimber::new(2));
    assert_eq!(grundy(&Kayles, &vec![1000])?, Nimber::new(1));
    assert_eq!(value(&Domineering, &"2x3".parse()?)?.to_string(), "{2|-1/2}");
    assert_eq!(outcome(&Domineering, &"6x6".parse()?)?, Outcome::Next);
    let ring = from_fn(|&place: &u8| [(place + 1) % 4]);
    assert_eq!(label(&ring, &0)?.verdict(&0), Some(Verdict::Draw));
    assert_eq!(verdict_under(&ring, &0, &RepeatRule::refusal(Limit::THREE))?, Verdict::Win);
    Ok(())
}

/// The tests are built with `rayon`, and this program without.
fn parallel_calls_need_no_threads() -> Result<(), Error> {
    assert_eq!(ValueSolver::new(Domineering).value_in_parallel(&"5x5".parse()?)?, Value::ZERO);
    let mut outcomes = OutcomeSolver::new(Domineering);
    assert_eq!(outcomes.verdict_in_parallel(&"5x5".parse()?, Player::Left)?, Verdict::Loss);
    assert_eq!(VerdictSolver::new(TakeAway).winning_moves_in_parallel(&104)?, [100]);
    // The heaps that are lost leave 0 or 2 when they are divided by 7.
    assert_eq!(PackedSolver::new(TakeAway).label(&699)?.count(Verdict::Loss), 200);
    Ok(())
}

fn budgets_hold() {
    let tree =
        from_fn(|&n: &u64| n.checked_mul(2).into_iter().flat_map(|twice| [twice, twice + 1]));
    let limit = |budget| spent(GrundySolver::new(tree).with_budget(budget).grundy(&1));
    assert_eq!(limit(Budget::default().with_memory(4 << 20)), Some(Spent::Memory(4 << 20)));

    // With no clock, no time passes.
    let time = Duration::from_nanos(1);
    assert_eq!(limit(Budget::default().with_time(time).with_steps(9999)), Some(Spent::Steps(9999)));
    let readings = AtomicU64::new(0);
    let clock = move || Duration::from_secs(readings.fetch_add(1, Relaxed));
    assert_eq!(limit(Budget::default().with_time(time).with_clock(clock)), Some(Spent::Time(time)));
}

/// Take one counter or two, and gain a point for each. Taking two is always best.
struct Greedy;

impl ScoringGame for Greedy {
    type Position = u32;

    fn scoring_moves(&self, &heap: &u32) -> impl Iterator<Item = ScoringMove<u32>> {
        (1..=heap.min(2)).map(move |taken| ScoringMove::new(heap - taken, taken as i32))
    }
}

/// Each counter is a level of the search. Take-away repeats itself every seven counters.
fn searches_go_to_any_depth() -> Result<(), Error> {
    let both = &AsPartisan(TakeAway);
    for (heap, nimber) in (21_000..).zip([0, 1, 0, 1, 2, 3, 2].map(Nimber::new)) {
        let (result, winner) = match nimber {
            Nimber::ZERO => (Verdict::Loss, Outcome::Previous),
            _ => (Verdict::Win, Outcome::Next),
        };
        assert_eq!(grundy(&TakeAway, &heap)?, nimber);
        assert_eq!(
            GrundySolver::new(TakeAway).with_method(GrundyMethod::Proof).grundy(&heap)?,
            nimber
        );
        assert_eq!(value(both, &heap)?, Value::from(nimber));
        assert_eq!(verdict(&TakeAway, &heap)?, result);
        assert_eq!(outcome(both, &heap)?, winner);
        assert_eq!(thermograph(both, &heap)?, Value::from(nimber).thermograph()?);
    }
    let one_by_one = from_fn(|&heap: &u32| heap.checked_sub(1));
    assert_eq!(misere_value(&one_by_one, &20_001)?, misere_value(&one_by_one, &1)?);
    for (heap, points) in (20_000..).zip([0, 1, 2, 1]) {
        assert_eq!(margin(&Greedy, &heap)?, Score::points(points));
    }
    let long_ring = from_fn(|&place: &u32| [(place + 1) % 9999]);
    for error in [grundy(&long_ring, &0).err(), verdict(&long_ring, &0).err()] {
        let Some(SolveError::Cycle(cycle)) = error else { panic!("it is a cycle") };
        assert_eq!(cycle.positions().len(), 9999);
        assert!(cycle.positions().windows(2).all(|pair| pair[1] == (pair[0] + 1) % 9999));
    }
    let endless = GrundySolver::new(from_fn(|&heap: &u64| [heap + 1]));
    let mut endless = endless.with_budget(Budget::default().with_memory(4 << 20));
    assert_eq!(spent(endless.grundy(&0)), Some(Spent::Memory(4 << 20)));
    Ok(())
}

fn what_cannot_unwind_is_an_error() {
    let long_ring = from_fn(|&place: &u32| [(place + 1) % 9999]);
    let limits = [
        spent(verdict_under(&long_ring, &0, &RepeatRule::refusal(Limit::TWO))),
        spent(("{".repeat(9999) + &"|}".repeat(9999)).parse::<Value>()),
    ];
    assert_eq!(limits, [Some(Spent::Capacity); 2]);
}

fn main() {
    each_theory_answers().expect("these are small");
    parallel_calls_need_no_threads().expect("these are small");
    searches_go_to_any_depth().expect("these are narrow");
    if cfg!(target_family = "wasm") {
        budgets_hold();
        what_cannot_unwind_is_an_error();
    }
}
