//! A long run keeps within its memory. This test has a process to itself, so that it sees only its own.

use lastmove_boards::family::{Family, Graphs};
use lastmove_games::Snort;
use lastmove_hunt::{Budget, Hunt};
use lastmove_partisan::ValueSolver;
use peak_alloc::PeakAlloc;

#[global_allocator]
static ALLOCATOR: PeakAlloc = PeakAlloc;

const LIMIT: u64 = 4 << 20;

/// The peak of the heap as a multiple of the limit, and the result.
fn peak_of<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let before = ALLOCATOR.current_usage();
    ALLOCATOR.reset_peak_usage();
    let result = work();
    ((ALLOCATOR.peak_usage() - before) as f64 / LIMIT as f64, result)
}

#[test]
fn the_largest_positions_are_forgotten() {
    let budget = Budget::default().with_memory(LIMIT);
    let hunt = |budget: &Budget, threads| {
        let hunt = || {
            Hunt::values(&Snort, Graphs::Trees, 1..=12)
                .with_budget(budget.clone())
                .best(|_, value| value.temperature())
        };
        peak_of(|| {
            rayon::ThreadPoolBuilder::new()
                .num_threads(threads)
                .build()
                .unwrap()
                .install(hunt)
                .unwrap()
        })
    };
    let (unbounded, expected) = hunt(&Budget::default(), 1);
    assert!(unbounded > 2.5, "{unbounded}");
    for threads in [1, 2] {
        let (peak, report) = hunt(&budget, threads);
        assert!(peak < 1.5 && report == expected, "{peak} on {threads} threads");
    }
    // A lone solver has the limit for each call, beside what it has kept.
    let mut solver = ValueSolver::new(Snort).with_budget(budget);
    let (peak, ()) = peak_of(|| {
        Graphs::Trees.members(1..=12).unwrap().for_each(|tree| _ = solver.value(&tree).unwrap())
    });
    assert!(peak < 2.5, "{peak}");
}
