//! Running totals of what lastmove has done, and holds, on each thread.
//!
//! A call has spent the difference between the totals now and at its start. That takes in everything
//! that it has started, however deeply nested, and nothing of the host's or of another thread's.

use std::{cell::Cell, ops};

use crate::internal::platform::stack;

thread_local! {
    static STEPS: Cell<i64> = const { Cell::new(0) };
    static POSITIONS: Cell<i64> = const { Cell::new(0) };
    /// It falls below zero on a thread that frees what another has made.
    static HEAP_BYTES: Cell<i64> = const { Cell::new(0) };
}

/// A reading of the totals, or the difference of two.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Totals {
    pub(super) steps: i64,
    pub(super) positions: i64,
    pub(super) heap_bytes: i64,
    pub(super) stack_bytes: i64,
}

impl Totals {
    #[inline]
    pub(super) fn now() -> Self {
        Self {
            steps: STEPS.get(),
            positions: POSITIONS.get(),
            heap_bytes: HEAP_BYTES.get(),
            stack_bytes: stack::depth(),
        }
    }

    pub(super) fn bytes(self) -> u64 {
        self.heap_bytes.saturating_add(self.stack_bytes).max(0) as u64
    }

    /// Enters work that was done elsewhere in this thread's totals. Its stack is gone by now.
    pub(super) fn enter(self) {
        add_steps(self.steps);
        POSITIONS.set(POSITIONS.get().wrapping_add(self.positions));
        add_bytes(self.heap_bytes);
    }

    #[inline]
    fn zip(self, other: Self, combine: impl Fn(i64, i64) -> i64) -> Self {
        Self {
            steps: combine(self.steps, other.steps),
            positions: combine(self.positions, other.positions),
            heap_bytes: combine(self.heap_bytes, other.heap_bytes),
            stack_bytes: combine(self.stack_bytes, other.stack_bytes),
        }
    }
}

impl ops::Add for Totals {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        self.zip(other, i64::wrapping_add)
    }
}

impl ops::Sub for Totals {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        self.zip(other, i64::wrapping_sub)
    }
}

#[inline]
pub(super) fn add_steps(steps: i64) {
    STEPS.set(STEPS.get().wrapping_add(steps));
}

#[inline]
pub(super) fn positions() -> i64 {
    POSITIONS.get()
}

#[inline]
pub(super) fn add_position() {
    POSITIONS.set(POSITIONS.get().wrapping_add(1));
}

#[inline]
pub(super) fn heap_bytes() -> i64 {
    HEAP_BYTES.get()
}

#[inline]
fn add_bytes(bytes: i64) {
    HEAP_BYTES.set(HEAP_BYTES.get().wrapping_add(bytes));
}

/// Counts memory until it is [`released`](release). [`Held`] pairs the two for its owner.
#[inline]
pub fn charge(bytes: usize) {
    add_bytes(bytes as i64);
}

/// Stops counting memory that was [charged](charge).
#[inline]
pub fn release(bytes: usize) {
    add_bytes(-(bytes as i64));
}

/// Runs `work` without charging any call for it. It is for small tables of fixed size, made once in a process,
/// whose cost would otherwise fall on whichever call came first.
pub fn uncounted<T>(work: impl FnOnce() -> T) -> T {
    let before = Totals::now();
    let result = work();
    (before - Totals::now()).enter();
    result
}

/// The result of `work`, and the bytes by which it raised this thread's memory.
#[inline]
pub fn with_growth<T>(work: impl FnOnce() -> T) -> (T, u64) {
    let before = heap_bytes();
    let result = work();
    (result, heap_bytes().wrapping_sub(before).max(0) as u64)
}

/// A guard that counts some bytes against the running call until it is dropped. Keep it beside the memory that it
/// stands for.
///
/// [`Meter::hold`](super::Meter::hold) makes one, once it has checked that the bytes fit.
#[derive(Debug, Default)]
#[must_use]
pub struct Held(usize);

impl Held {
    /// A guard of no bytes.
    pub const NOTHING: Self = Self(0);

    /// Counts `bytes` without checking them. A meter sees them at its next checkpoint.
    #[doc(hidden)]
    #[inline]
    pub fn new(bytes: usize) -> Self {
        charge(bytes);
        Self(bytes)
    }

    /// How many bytes it counts.
    #[inline]
    pub fn bytes(&self) -> usize {
        self.0
    }

    /// Takes over the memory of `other`.
    #[inline]
    pub fn absorb(&mut self, mut other: Self) {
        self.0 += std::mem::take(&mut other.0);
    }

    /// Gives back up to `bytes`.
    #[inline]
    pub fn reduce(&mut self, bytes: usize) {
        let bytes = bytes.min(self.0);
        release(bytes);
        self.0 -= bytes;
    }
}

impl Clone for Held {
    fn clone(&self) -> Self {
        Self::new(self.0)
    }
}

impl Drop for Held {
    #[inline]
    fn drop(&mut self) {
        if self.0 != 0 {
            release(self.0);
        }
    }
}
