//! What the memory budget counts, and what it does not.

use std::{
    hash::{Hash, Hasher},
    hint::black_box,
    sync::Mutex,
    thread,
};

use lastmove::{
    AnyGame, AnyPosition, Error, Spent,
    impartial::{GrundySolver, misere::MisereSolver},
    partisan::{ThermographSolver, ValueSolver},
    prelude::*,
};

use crate::{MIB, spent};

fn mebibytes(count: u64) -> Budget {
    Budget::default().with_memory(count * MIB)
}

/// A chain in whose middle another thread takes 64 MiB, and keeps it.
fn chain_beside_a_busy_host(kept: &Mutex<Vec<u8>>) -> impl Game<Position = u32> {
    from_fn(move |&n: &u32| {
        if n == 20_000 {
            thread::scope(|scope| {
                scope.spawn(|| *kept.lock().unwrap() = black_box(vec![1; 64 * MIB as usize]));
            });
        }
        n.checked_sub(1)
    })
}

#[test]
fn another_threads_memory_does_not_count() {
    let kept = Mutex::default();
    let mut solver = GrundySolver::new(chain_beside_a_busy_host(&kept)).with_budget(mebibytes(32));
    assert_eq!(solver.grundy(&40_000), Ok(Nimber::ZERO));
    assert!(!kept.lock().unwrap().is_empty());
}

#[test]
fn another_threads_values_do_not_count() {
    let kept = Mutex::new(Vec::new());
    let chain = from_fn(|&n: &u32| {
        if n == 200 {
            let switches = || (1..50_000).map(|n| Value::new([n.into()], [(-n).into()])).collect();
            thread::scope(|scope| _ = scope.spawn(|| *kept.lock().unwrap() = switches()));
        }
        n.checked_sub(1)
    });
    assert_eq!(GrundySolver::new(chain).with_budget(mebibytes(1)).grundy(&400), Ok(Nimber::ZERO));
}

#[test]
fn a_small_sum_does_not_pay_for_the_caches_that_others_filled() {
    let budget = mebibytes(4);
    let switch = |n: i64| Value::new([n.into()], [(-n).into()]);
    for n in 2..=100_000 {
        let sum = switch(n).within(&budget).plus(&switch(1)).unwrap();
        assert_eq!(sum.left_stop(), (n - 1).into());
    }
}

/// From 1 up, n leads to 2n and 2n + 1 for as long as they fit. Below zero is a chain.
fn tree_and_chain() -> impl Game<Position = i64> + Copy {
    from_fn(|&n: &i64| {
        let children = match n {
            ..0 => [Some(n + 1), None],
            0 => [None, None],
            _ => [n.checked_mul(2), n.checked_mul(2).map(|twice| twice + 1)],
        };
        children.into_iter().flatten()
    })
}

/// `ask` says whether the mover wins the normal game, or under misère play whether they lose.
fn outlives_its_failures(mut ask: impl FnMut(i64) -> Result<bool, Error>) {
    for round in 1..=5 {
        assert_eq!(spent(ask(1)), Spent::Memory(4 * MIB));
        assert_eq!(ask(-3 * round).unwrap(), round % 2 == 1);
    }
}

#[test]
fn a_solver_that_has_spent_its_memory_still_solves_a_small_game() {
    let (game, budget) = (tree_and_chain(), mebibytes(4));
    let mut solver = GrundySolver::new(game).with_budget(budget.clone());
    outlives_its_failures(|n| Ok(solver.grundy(&n)? == Nimber::STAR));
    let mut solver = MisereSolver::new(game).with_budget(budget.clone());
    outlives_its_failures(|n| Ok(solver.verdict(&n)? == Verdict::Loss));
    let mut solver = ValueSolver::new(AsPartisan(game)).with_budget(budget.clone());
    outlives_its_failures(|n| Ok(solver.value(&n)? == Value::star()));
    let mut solver = ThermographSolver::new(AsPartisan(game)).with_budget(budget);
    outlives_its_failures(|n| Ok(solver.thermograph(&n)? == Value::star().thermograph()?));
}

#[test]
fn a_small_call_does_not_pay_for_a_table_far_larger_than_its_budget() {
    let mut solver =
        GrundySolver::new(tree_and_chain()).with_budget(mebibytes(8)).with_table_size(u64::MAX);
    assert_eq!(spent(solver.grundy(&1)), Spent::Memory(8 * MIB));
    let before = solver.positions_stored();
    solver.set_budget(Budget::default().with_memory(4 << 10));
    // So many single entries make every shard of the table double.
    for n in 1..=before as i64 {
        assert_eq!(solver.grundy(&-n), Ok(Nimber::new(n as u64 % 2)));
    }
}

#[test]
fn a_small_call_does_not_make_a_solver_forget() {
    let small = Budget::default().with_memory(4 << 10);
    let mut nimbers = GrundySolver::new(tree_and_chain());
    let mut values = ValueSolver::new(AsPartisan(tree_and_chain()));
    assert!(nimbers.grundy(&-5000).is_ok() && values.value(&-5000).is_ok());
    nimbers.set_budget(small.clone());
    values.set_budget(small);
    assert_eq!(
        (nimbers.grundy(&-5001), values.value(&-5001)),
        (Ok(Nimber::STAR), Ok(Value::star()))
    );
}

/// A position whose hash is only a digest.
#[derive(Clone, PartialEq, Eq, Debug)]
struct Digested(u32, Vec<u8>);

impl Hash for Digested {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.hash(hasher);
    }
}

struct Heavy;

impl Game for Heavy {
    type Position = Digested;

    fn children(&self, position: &Digested) -> impl Iterator<Item = Digested> {
        position.0.checked_sub(1).map(|next| Digested(next, position.1.clone())).into_iter()
    }

    fn owned_bytes(&self, position: &Digested) -> Option<usize> {
        Some(position.1.len())
    }
}

#[test]
fn the_hook_tells_what_a_digest_hides_through_every_adapter() {
    fn limit<G: Game<Position: std::fmt::Debug>>(game: G, start: G::Position) -> Spent {
        spent(lastmove::graph::Explorer::new(game).with_budget(mebibytes(1)).explore([start]))
    }
    let start = || Digested(300, vec![0; 10_000]);
    let limits = [
        limit(Heavy, start()),
        limit(&Heavy, start()),
        limit(Misere(Heavy), start()),
        limit(SumOf(Heavy), vec![start()]),
        limit(Sum(Heavy, Heavy), Pair::First(start())),
        limit(Turns(lastmove::Negated(AsPartisan(Heavy))), (start(), Player::Left)),
        limit(AnyGame, AnyPosition::new(Heavy, start())),
    ];
    assert_eq!(limits, [Spent::Memory(MIB); 7]);
}

#[test]
fn the_stack_counts() {
    // Nothing is stored on the way down.
    let mut solver = GrundySolver::new(from_fn(|&n: &u64| [n + 1])).with_budget(mebibytes(20));
    assert_eq!(spent(solver.grundy(&0)), Spent::Memory(20 * MIB));
    assert_eq!(solver.positions_stored(), 0);
}

#[test]
fn the_values_that_a_call_makes_count() {
    let sum = "*3000 + {*|*2,v}".parse::<lastmove::partisan::Expression>().unwrap();
    assert_eq!(spent(sum.evaluate(&mebibytes(8))), Spent::Memory(8 * MIB));
}
