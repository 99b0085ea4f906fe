//! The system's clock.

use std::{
    sync::{LazyLock, OnceLock},
    time::{Duration, Instant},
};

static HOST_CLOCK: OnceLock<fn() -> Duration> = OnceLock::new();

/// Gives a clock to every budget, on a target that has none. Only the first call counts.
pub fn set_host_clock(now: fn() -> Duration) {
    HOST_CLOCK.get_or_init(|| now);
}

/// The time since some fixed moment, or `None` where there is no clock.
pub(crate) fn now() -> Option<Duration> {
    static EPOCH: LazyLock<Instant> = LazyLock::new(Instant::now);
    if super::IS_BARE_WASM { HOST_CLOCK.get().map(|now| now()) } else { Some(EPOCH.elapsed()) }
}
