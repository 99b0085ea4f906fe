//! The parallel methods, inside a host's own pool.

use std::sync::Mutex;

use lastmove::{partisan::ValueSolver, prelude::*, search::OutcomeSolver};
use lastmove_games::{Domineering, grid::Region};
use rayon::prelude::*;

#[test]
fn a_shared_solver_does_not_deadlock_the_pool_that_calls_it() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(4).build().unwrap();
    let boards: Vec<Region> =
        (0..200).map(|n| format!("{}x{}", 1 + n % 4, 1 + n / 4 % 5).parse().unwrap()).collect();
    let values = Mutex::new(ValueSolver::new(Domineering));
    let search = Mutex::new(OutcomeSolver::new(Domineering));
    pool.install(|| {
        boards.par_iter().for_each(|board| {
            let value = values.lock().unwrap().value_in_parallel(board).unwrap();
            let verdict = search.lock().unwrap().verdict_in_parallel(board, Player::Left).unwrap();
            assert_eq!(value.outcome().verdict(Player::Left), verdict);
        });
    });
}
