//! What the benchmarks share.

use std::{sync::Once, time::Duration};

use criterion::{Criterion, SamplingMode};

/// Times `work`, which checks its own answer and returns how many positions or states it visited.
pub(crate) fn measure(
    criterion: &mut Criterion,
    group: &str,
    name: &str,
    work: impl Fn() -> u64 + Sync,
) {
    let mut group = criterion.benchmark_group(group);
    group
        .sample_size(10)
        .sampling_mode(SamplingMode::Flat)
        .warm_up_time(Duration::from_millis(200));
    let report = Once::new();
    group.bench_function(name, |bencher| {
        bencher.iter(|| {
            // A new thread starts with empty caches, so no run profits from the one before.
            let visited =
                std::thread::scope(|scope| scope.spawn(&work).join().expect("the answer is right"));
            report.call_once(|| println!("{name}: {visited} visited"));
        });
    });
}
