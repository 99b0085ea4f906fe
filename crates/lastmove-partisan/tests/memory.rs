//! A program that makes and drops values for ever stays the same size. This test has a process to
//! itself, so that it sees only its own memory.

use lastmove_partisan::{Dyadic, Value};

#[test]
fn memory_comes_back_when_values_are_dropped() {
    let churn = |range: std::ops::Range<i64>| {
        for n in range {
            let switch = Value::new([Value::from(n)], [Value::from(-n)]);
            let sum = &switch + Value::star();
            assert_eq!((-sum).mean() + Dyadic::from(n << 40), Dyadic::from(n << 40));
        }
        memory_stats::memory_stats().map_or(0, |stats| stats.physical_mem)
    };
    // The first round fills the caches. Kept for good, the second's values would take over 300 MiB.
    let warm = churn(1..200_000);
    let later = churn(200_000..1_000_000);
    assert!(later < warm + (100 << 20), "{warm} bytes grew to {later}");
}
