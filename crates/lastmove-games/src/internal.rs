//! Machinery shared by the lastmove crates. **Not public API:** it may change in any release.

// MERGE: use lastmove_boards::internal::{Illustrator, illustrator}
pub use lastmove_boards::internal::{Illustrator, illustrator};

// MERGE: use Geography and geography::Marks
pub use crate::geography::Marks;
// MERGE: use Geography
#[allow(non_snake_case, missing_docs)]
pub fn MarkedGeography(game: crate::Geography) -> crate::Geography {
    game
}
