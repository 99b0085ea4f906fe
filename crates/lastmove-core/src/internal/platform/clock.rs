//! The system's clock.

use std::{
    sync::LazyLock,
    time::{Duration, Instant},
};

/// The time since some fixed moment, or `None` where there is no clock.
pub(crate) fn now() -> Option<Duration> {
    static EPOCH: LazyLock<Instant> = LazyLock::new(Instant::now);
    (!super::IS_BARE_WASM).then(|| EPOCH.elapsed())
}
