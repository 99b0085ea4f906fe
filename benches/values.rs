//! Nim values and partisan values.

mod measure;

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
    criterion.final_summary();
}
