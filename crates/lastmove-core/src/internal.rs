//! Machinery shared by the lastmove crates. **Not public API:** it may change in any release.

mod descent;
mod meter;
mod mex;

pub use descent::{Fault, Trail, cycle, deepen};
pub use meter::Meter;
pub use mex::Mex;

/// The hash table of every solver.
pub type Table<K, V> = hashbrown::HashMap<K, V>;
