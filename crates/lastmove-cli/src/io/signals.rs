//! Receives Ctrl-C, SIGTERM and SIGHUP on a dedicated thread.
//!
//! On Unix it uses `sigwait`. A handler, as signal-hook or ctrlc would install, replaces an inherited `SIG_IGN`, and
//! so would defeat `nohup` on a system that cannot be asked which signals are ignored.

/// A request from outside that the command stop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Signal {
    /// Ctrl-C.
    Interrupt,
    /// SIGTERM, by which a batch system ends a job.
    #[cfg_attr(not(unix), expect(dead_code, reason = "only Unix sends it"))]
    Terminate,
    /// SIGHUP, which comes when the terminal is closed.
    #[cfg_attr(not(unix), expect(dead_code, reason = "only Unix sends it"))]
    Hangup,
}

impl Signal {
    /// What a shell reports for a process that this signal has ended: 128 and its number.
    pub(crate) fn exit_status(self) -> u8 {
        match self {
            Self::Interrupt => 130,
            Self::Terminate => 143,
            Self::Hangup => 129,
        }
    }
}

/// Calls `react` for each signal. If that cannot be arranged, a signal still ends the process.
///
/// **Call this before any other thread starts.** The signals are blocked, so that they wait for the
/// one thread that asks for them, and only threads that start later inherit the block.
#[cfg(unix)]
pub(crate) fn listen(react: impl Fn(Signal) + Send + 'static) {
    use nix::sys::signal::{SIGHUP, SIGINT, SIGTERM, SigSet};

    let ignored = inherited_as_ignored();
    let is_ignored = |number: i32| ignored >> (number - 1) & 1 == 1;
    let wanted: SigSet = [SIGINT, SIGTERM, SIGHUP]
        .into_iter()
        .filter(|&signal| !is_ignored(signal as i32))
        .collect();
    if wanted.thread_block().is_err() {
        return;
    }
    let listener = std::thread::Builder::new().spawn(move || {
        while let Ok(signal) = wanted.wait() {
            react(match signal {
                SIGINT => Signal::Interrupt,
                SIGHUP => Signal::Hangup,
                _ => Signal::Terminate,
            });
        }
    });
    if listener.is_err() {
        let _ = wanted.thread_unblock();
    }
}

/// The signals that the parent wants ignored, as a shell does Ctrl-C for a job in the background.
/// Bit n - 1 stands for signal n.
///
/// Linux delivers a blocked signal even if it is ignored, and tells which those are in this file.
/// A system without the file is left to discard them itself.
#[cfg(unix)]
fn inherited_as_ignored() -> u128 {
    let status = std::fs::read("/proc/self/status").unwrap_or_default();
    String::from_utf8_lossy(&status)
        .lines()
        .find_map(|line| u128::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok())
        .unwrap_or(0)
}

/// Calls `react` for each Ctrl-C. If that cannot be arranged, Ctrl-C still ends the process.
#[cfg(windows)]
pub(crate) fn listen(react: impl Fn(Signal) + Send + 'static) {
    let _ = ctrlc::set_handler(move || react(Signal::Interrupt));
}
