//! [proptest] strategies. Each shrinks towards the simplest case: zero, no options, no moves.
//!
//! ```
//! use lastmove_testing::{proptest::prelude::*, strategies::values_born_by};
//!
//! proptest!(|(g in values_born_by(3), h in values_born_by(3))| {
//!     prop_assert_eq!((&g + &h).mean(), g.mean() + h.mean());
//! });
//! ```

mod boards;
mod loopy;
mod positions;
mod values;

pub use boards::{boards, networks, regions, strips};
pub use loopy::{loopy_forms, loopy_values};
pub use positions::{ListedGame, acyclic_graphs, graphs, partisan_positions, positions};
pub use values::{
    all_small_values, game_trees, nimbers, numbers, switches, uptimals, values_born_by,
};
