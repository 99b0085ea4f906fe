//! Machinery shared by the lastmove crates. **Not public API:** it may change in any release.

#![allow(clippy::missing_errors_doc, reason = "every error here is a spent budget or a fault")]

pub mod archive;
mod atomic_file;
mod bits;
mod descent;
#[cfg(feature = "serde")]
mod format;
mod meter;
mod mex;

pub use atomic_file::write_file;
pub use bits::set_bits;
pub use descent::{Fault, Trail, cycle, deepen};
#[cfg(feature = "serde")]
pub use format::{FormatVersion, VersionUpTo, Versioned, checksum, next_field};
pub use meter::Meter;
pub use mex::Mex;

/// The hash table of every solver.
pub type Table<K, V> = hashbrown::HashMap<K, V>;
