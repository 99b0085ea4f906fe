//! Machinery shared by the lastmove crates. **Not public API:** it may change in any release.

// MERGE: use lastmove_boards::internal::{Illustrator, illustrator}
pub use lastmove_boards::internal::{Illustrator, illustrator};

pub use crate::in_turns::geography::marked::{MarkedGeography, Marks};
