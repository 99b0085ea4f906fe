//! The progress bar, and the deadline of a whole command.

use std::{
    fmt::Display,
    io::{self, Write},
    sync::{
        LazyLock, Mutex, OnceLock, PoisonError,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
    thread,
    time::{Duration, Instant},
};

use indicatif::{HumanCount, ProgressBar, ProgressStyle};
use lastmove::{Budget, CancelToken, Progress, graph::PackedStage};

/// Quicker work shows no bar.
const PATIENCE: Duration = Duration::from_millis(400);
/// A solver reports far more often than this, so after a longer silence none is at work.
const SILENCE: Duration = Duration::from_secs(1);

static STARTED: LazyLock<Instant> = LazyLock::new(Instant::now);
/// The bar, and when a solver last reported. It draws only if standard error is a terminal.
static SHOWN: Mutex<Option<(ProgressBar, Instant)>> = Mutex::new(None);
/// The positions that the work will store, or zero if that is not known.
static TOTAL: AtomicU64 = AtomicU64::new(0);
/// What a labelling last said of itself. The bar shows it in place of the steps.
static STAGE: Mutex<Option<PackedStage>> = Mutex::new(None);
/// The seconds from the start at which the next line of a log is due, or zero if no log has begun.
static NEXT_LINE: AtomicU64 = AtomicU64::new(0);
const SECONDS_BETWEEN_LINES: u64 = 10;

/// The time allowed, once it is up.
static OVERRUN: OnceLock<Duration> = OnceLock::new();

/// A solver's own clock gets so long to notice first, since its error says how far it came.
const GRACE: Duration = Duration::from_millis(200);

/// The same budget, with its progress shown.
pub(crate) fn with_progress_bar(budget: Budget) -> Budget {
    LazyLock::force(&STARTED);
    budget.with_progress(show)
}

/// Each call of a solver has the budget afresh, so this is what stops a command that makes many.
pub(crate) fn cancel_after(time: Duration, token: CancelToken) {
    // If the system refuses a thread, each call still has its own limit.
    let _ = thread::Builder::new().spawn(move || {
        thread::sleep(time.saturating_add(GRACE));
        OVERRUN.get_or_init(|| time);
        token.cancel();
    });
}

/// Whether a solver is at work, and so will notice if it is cancelled.
pub(crate) fn is_solving() -> bool {
    shown().as_ref().is_some_and(|(_, reported)| reported.elapsed() < SILENCE)
}

pub(crate) fn deadline_passed() -> Option<Duration> {
    OVERRUN.get().copied()
}

pub(crate) fn expect_positions(total: u64) {
    TOTAL.store(total, Relaxed);
}

/// Whether stages go to standard error as lines, even if that is not a terminal.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum StageLines {
    Written,
    Omitted,
}

pub(crate) fn show_stage(stage: PackedStage, lines: StageLines) {
    *STAGE.lock().unwrap_or_else(PoisonError::into_inner) = Some(stage);
    if lines == StageLines::Written {
        log(stage);
    }
}

/// Writes a line to standard error, if one is due. From then on each solver's progress is written too.
pub(crate) fn log(stage: impl Display) {
    let seconds = STARTED.elapsed().as_secs();
    if seconds >= NEXT_LINE.load(Relaxed) {
        NEXT_LINE.store(seconds + SECONDS_BETWEEN_LINES, Relaxed);
        clear();
        let _ = writeln!(io::stderr(), "{seconds} s: {stage}");
    }
}

/// Takes the bar away, so that something else can be written.
pub(crate) fn clear() {
    if let Some((bar, _)) = shown().take() {
        bar.finish_and_clear();
    }
}

fn shown() -> std::sync::MutexGuard<'static, Option<(ProgressBar, Instant)>> {
    SHOWN.lock().unwrap_or_else(PoisonError::into_inner)
}

fn show(progress: Progress) {
    let (positions, steps) = (HumanCount(progress.positions()), HumanCount(progress.steps()));
    let message = match *STAGE.lock().unwrap_or_else(PoisonError::into_inner) {
        Some(stage) => stage.to_string(),
        None => format!("{positions} positions, {steps} steps"),
    };
    if NEXT_LINE.load(Relaxed) != 0 {
        log(&message);
    }
    let mut shown = shown();
    let (bar, reported) = shown.get_or_insert_with(|| (new_bar(), Instant::now()));
    *reported = Instant::now();
    if STARTED.elapsed() > PATIENCE {
        bar.set_position(progress.positions());
        bar.set_message(message);
    }
}

fn new_bar() -> ProgressBar {
    let (bar, template) = match TOTAL.load(Relaxed) {
        0 => (ProgressBar::new_spinner(), "{spinner} {elapsed:>4}  {msg}"),
        total => (ProgressBar::new(total), "{bar:24} {elapsed:>4}  {msg}"),
    };
    bar.with_style(
        ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_spinner()),
    )
}
