//! Nim values and partisan values.

mod measure;

use std::sync::LazyLock;

use criterion::Criterion;
use lastmove::{
    from_fn, games::Domineering, impartial::GrundySolver, partisan::ValueSolver, prelude::*,
};
use measure::measure;

fn main() {
    let criterion = &mut Criterion::default().configure_from_args();
    measure(criterion, "grundy", "chain of a million", || {
        let mut solver = GrundySolver::new(from_fn(|&n: &u32| n.checked_sub(1)));
        assert_eq!(solver.grundy(&1_000_000), Ok(Nimber::ZERO));
        solver.positions_stored() as u64
    });
    for (board, outcome) in [
        ("4x6", Outcome::Next),
        ("5x5", Outcome::Previous),
        ("2x16", Outcome::Right),
        ("2x20", Outcome::Right),
        ("5x6", Outcome::Right),
    ] {
        measure(criterion, "domineering", board, || {
            let mut solver = ValueSolver::new(Domineering);
            assert_eq!(solver.value(&board.parse().unwrap()).unwrap().outcome(), outcome);
            solver.positions_stored() as u64
        });
    }
    // To be set beside "domineering/5x6". The table is made only if this benchmark is chosen.
    let saved = LazyLock::new(|| {
        let file = tempfile::NamedTempFile::new().unwrap();
        // On a thread of its own, whose caches then keep none of the values alive.
        let solve_and_save = || {
            let mut solver = ValueSolver::new(Domineering);
            solver.value(&"5x6".parse().unwrap()).unwrap();
            solver.save(&file, "domineering").unwrap();
        };
        std::thread::scope(|scope| scope.spawn(solve_and_save).join().unwrap());
        file
    });
    measure(criterion, "domineering", "5x6 from a saved table", || {
        let mut solver = ValueSolver::new(Domineering);
        solver.load(&*saved, "domineering").unwrap();
        let mut solver = solver.with_budget(Budget::default().with_positions(0));
        assert_eq!(solver.value(&"5x6".parse().unwrap()).unwrap().outcome(), Outcome::Right);
        solver.positions_stored() as u64
    });
    criterion.final_summary();
}
