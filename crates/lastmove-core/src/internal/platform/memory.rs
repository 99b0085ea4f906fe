//! What the system says about memory.

/// The process's resident size, or `None` where the system gives no figure.
pub(crate) fn resident_bytes() -> Option<u64> {
    memory_stats::memory_stats().map(|stats| stats.physical_mem as u64)
}

/// Whether the system would now give the process `bytes` more. Nothing is touched or kept.
///
/// Rust aborts when a small allocation fails, so the only way to an error is to ask beforehand.
#[cfg(any(unix, windows))]
pub(crate) fn is_available(bytes: u64) -> bool {
    usize::try_from(bytes).is_ok_and(|bytes| memmap2::MmapMut::map_anon(bytes).is_ok())
}

/// Whether the allocator would now give `bytes` more.
#[cfg(not(any(unix, windows)))]
pub(crate) fn is_available(bytes: u64) -> bool {
    usize::try_from(bytes).is_ok_and(|bytes| Vec::<u8>::new().try_reserve_exact(bytes).is_ok())
}
