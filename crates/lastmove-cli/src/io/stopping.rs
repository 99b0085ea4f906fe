//! What a signal does: it cancels the solver, lets work be saved, and then ends the process.

use std::{
    path::Path,
    process,
    sync::{Mutex, MutexGuard, OnceLock, PoisonError},
    thread,
    time::{Duration, Instant},
};

use lastmove::CancelToken;

use super::{
    monitor,
    signals::{self, Signal},
};

/// The grace period in which a cancelled command can print how far it came.
const GRACE: Duration = Duration::from_secs(1);
/// A signal repeated within this time is a duplicate. `timeout`, for one, sends each twice.
const DEBOUNCE: Duration = Duration::from_millis(500);

/// The first signal, and when it came.
static RECEIVED: OnceLock<(Signal, Instant)> = OnceLock::new();
/// Locked while there is work on its way to a file.
static UNSAVED: Mutex<()> = Mutex::new(());

/// From now on a signal cancels `token`. This must come before any other thread starts.
pub(crate) fn on_signal_cancel(token: CancelToken) {
    signals::listen(move |signal| match RECEIVED.get() {
        None => {
            RECEIVED.get_or_init(|| (signal, Instant::now()));
            token.cancel();
            // Another thread does the waiting, so that this one can hear a second Ctrl-C.
            if thread::Builder::new().spawn(move || wind_up(signal)).is_err() {
                wind_up(signal);
            }
        }
        Some((_, first)) if signal == Signal::Interrupt && first.elapsed() > DEBOUNCE => {
            exit(signal)
        }
        Some(_) => {}
    });
}

pub(crate) fn signal_received() -> Option<Signal> {
    RECEIVED.get().map(|&(signal, _)| signal)
}

/// Runs `work`, which saves to `path`. Only a second Ctrl-C ends the process before it returns.
pub(crate) fn saving_to<T>(path: &Path, work: impl FnOnce() -> T) -> T {
    // Writing to a pipe or a device can block for ever, so a signal does not wait for that.
    let may_block = path.metadata().is_ok_and(|found| !found.is_file());
    let _held = (!may_block).then(lock_unsaved);
    work()
}

/// Runs `work`, which has something to print even if it is cancelled. A signal waits for it to return.
pub(crate) fn with_last_words<T>(work: impl FnOnce() -> T) -> T {
    let _held = lock_unsaved();
    work()
}

fn lock_unsaved() -> MutexGuard<'static, ()> {
    UNSAVED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A cancelled solver usually ends the command first. This ends one that is doing anything else,
/// such as waiting for input.
fn wind_up(signal: Signal) -> ! {
    let is_saving = UNSAVED.try_lock().is_err();
    if is_saving || monitor::is_solving() {
        drop(lock_unsaved());
        thread::sleep(GRACE);
    }
    let _no_new_save = lock_unsaved();
    exit(signal)
}

fn exit(signal: Signal) -> ! {
    monitor::clear();
    process::exit(signal.exit_status().into())
}
