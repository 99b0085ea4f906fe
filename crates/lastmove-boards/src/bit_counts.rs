//! Counting bits in one instruction, which a portable build may not assume.

/// Runs `work` with the processor's own instructions for counting bits, where it has them. Only what is inlined
/// into `work` gains.
#[inline(always)]
pub fn with_bit_counts<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if let Some(level) = pulp::x86::V3::try_new() {
        return level.vectorize(work);
    }
    work()
}
