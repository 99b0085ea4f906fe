//! The memory that a benchmark has taken.

/// The whole process's peak, from Linux's `/proc`. Elsewhere it is not a number.
pub(crate) fn peak_bytes() -> f64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let kibibytes = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next()?.parse().ok());
    kibibytes.unwrap_or(f64::NAN) * 1024.0
}
