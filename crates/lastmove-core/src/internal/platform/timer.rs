//! A coarse clock for meters: an atomic counter that a background thread raises every 10 ms, while any call needs it.
//!
//! Reading the clock at every step would cost more than most steps do, and reading it rarely would
//! miss steps that turn slow. Loading this counter costs next to nothing, and tells a meter that time
//! has passed. A sleeping thread raises it, and ends when one period goes by with no request.

use std::{
    sync::atomic::{
        AtomicI64, AtomicU8,
        Ordering::{Relaxed, SeqCst},
    },
    thread,
    time::Duration,
};

const PERIOD: Duration = Duration::from_millis(10);
/// How far one tick raises the counter.
pub(crate) const TICK: i64 = 1 << 16;

static COUNTER: AtomicI64 = AtomicI64::new(0);

const STOPPED: u8 = 0;
/// The thread is running, and has had no request in this period.
const IDLE: u8 = 1;
const REQUESTED: u8 = 2;
/// The system has no thread for us.
const UNAVAILABLE: u8 = 3;

static STATE: AtomicU8 = AtomicU8::new(if super::IS_BARE_WASM { UNAVAILABLE } else { STOPPED });

#[inline]
pub(crate) fn counter() -> i64 {
    COUNTER.load(Relaxed)
}

/// Makes every meter check its budget at its next step.
pub fn tick() {
    COUNTER.fetch_add(TICK, SeqCst);
}

/// Asks for one more tick, and says whether it will come.
#[inline]
pub(crate) fn request() -> bool {
    STATE.load(SeqCst) == REQUESTED || renew()
}

#[cold]
fn renew() -> bool {
    match STATE.fetch_update(SeqCst, SeqCst, |state| (state != UNAVAILABLE).then_some(REQUESTED)) {
        Ok(STOPPED) => {
            let builder = thread::Builder::new().name("lastmove timer".into()).stack_size(64 << 10);
            builder.spawn(run).inspect_err(|_| STATE.store(UNAVAILABLE, SeqCst)).is_ok()
        }
        state => state.is_ok(),
    }
}

fn run() {
    loop {
        thread::sleep(PERIOD);
        if STATE.compare_exchange(IDLE, STOPPED, SeqCst, SeqCst).is_ok() {
            return;
        }
        // In this order, so that a tick follows every request.
        STATE.store(IDLE, SeqCst);
        tick();
    }
}

#[test]
fn a_tick_follows_every_request() {
    for _ in 0..3 {
        let before = counter();
        assert!(request());
        while counter() == before {
            thread::sleep(PERIOD);
        }
    }
}
