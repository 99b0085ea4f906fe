//! A segmented stack, which grows on demand and reports its depth to the memory budget.
//!
//! When the system refuses a segment, the work goes on in the reserve of the old one, and the refusal
//! is noted. A [`Meter`](crate::solver::Meter) reports it at the next step, long before the reserve
//! runs out.

use std::cell::Cell;

use super::{memory, timer};

/// The reserve for the library's own code between two checks of the stack.
pub(crate) const LIBRARY_RESERVE: usize = 128 << 10;
/// The reserve where a game's own code will run, which is promised 1 MiB.
pub(crate) const GAME_RESERVE: usize = (1 << 20) + 2 * LIBRARY_RESERVE;

/// A new segment has so much room above its reserve.
const SEGMENT_BYTES: usize = 8 << 20;
/// What the system must have to spare beyond a new segment, for the heap and for unwinding.
const HEADROOM_BYTES: u64 = 32 << 20;

thread_local! {
    /// The depth of a frame is this minus its address. It changes with each segment.
    static TOP: Cell<i64> = const { Cell::new(0) };
    static REFUSALS: Cell<u32> = const { Cell::new(0) };
}

/// The bytes of this thread's stack in use, over all segments, plus some constant.
#[inline]
pub(crate) fn depth() -> i64 {
    let marker = 0u8;
    TOP.get().wrapping_sub((&raw const marker).addr() as i64)
}

/// How often the system has refused this thread more stack.
#[inline]
pub(crate) fn refusals() -> u32 {
    REFUSALS.get()
}

/// Whether the stack grows on demand, so that only memory limits the depth of a search.
pub const STACK_CAN_GROW: bool = !cfg!(target_family = "wasm");

/// Whether a search has had its share of a stack that cannot grow. The rest is for nested searches, and for arithmetic on values.
#[inline]
pub(crate) fn has_had_its_share() -> bool {
    #[cfg(target_family = "wasm")]
    return levels::have_had_their_share();
    #[cfg(not(target_family = "wasm"))]
    false
}

/// Runs `work` with at least `reserve` bytes of stack free.
#[inline]
pub(crate) fn with_reserve<T>(reserve: usize, work: impl FnOnce() -> T) -> T {
    #[cfg(target_family = "wasm")]
    let _level = levels::Level::enter();
    if stacker::remaining_stack().is_some_and(|free| free >= reserve) {
        return work();
    }
    // Passed as `dyn`, so that the rare path is compiled once and not for every caller.
    let mut work = Some(work);
    let mut result = None;
    on_new_segment(reserve, &mut || result = work.take().map(|work| work()));
    result.expect("the work has run")
}

#[cold]
fn on_new_segment(reserve: usize, work: &mut dyn FnMut()) {
    // A reserve can be large, since it has room for several positions.
    let size = SEGMENT_BYTES.max(reserve) + reserve;
    // Every meter looks at its memory, in which the stack counts.
    timer::tick();
    if !memory::is_available(size as u64 + HEADROOM_BYTES) {
        note_refusal();
        // Work with no meter, such as dropping a value, cannot stop. In the end it takes the headroom.
        if stacker::remaining_stack().is_some_and(|free| free >= LIBRARY_RESERVE / 2) {
            return work();
        }
    }
    let _restore = RestoreTop(TOP.get());
    let depth_here = depth();
    stacker::grow(size, || {
        TOP.set(TOP.get().wrapping_add(depth_here.wrapping_sub(depth())));
        work();
    });
}

fn note_refusal() {
    REFUSALS.set(REFUSALS.get().wrapping_add(1));
    timer::tick();
}

struct RestoreTop(i64);

impl Drop for RestoreTop {
    fn drop(&mut self) {
        TOP.set(self.0);
    }
}

/// A WebAssembly engine keeps return addresses on a stack of its own, which a program can neither
/// measure nor grow. So there the levels of recursion are counted.
#[cfg(target_family = "wasm")]
mod levels {
    use std::cell::Cell;

    /// Every solver fits so many levels in the 1 MB that Node and the browsers allow. Without
    /// optimisation a level takes up to 6 KB, and debug assertions are the only sign of such a build.
    const MOST_LEVELS: u32 = if cfg!(debug_assertions) { 120 } else { 1200 };

    thread_local!(static LEVELS: Cell<u32> = const { Cell::new(0) });

    /// A worker has only half the stack of a page, and a level of a search can be as large as several others.
    pub(super) fn have_had_their_share() -> bool {
        LEVELS.get() >= MOST_LEVELS / 6
    }

    pub(super) struct Level(());

    impl Level {
        #[inline]
        pub(super) fn enter() -> Self {
            LEVELS.set(LEVELS.get() + 1);
            if LEVELS.get() > MOST_LEVELS {
                super::note_refusal();
            }
            Self(())
        }
    }

    impl Drop for Level {
        #[inline]
        fn drop(&mut self) {
            LEVELS.set(LEVELS.get() - 1);
        }
    }
}
