//! Solves a game on every member of a [family](lastmove_boards::family), to learn which values occur, which position is the smallest
//! with some property, or which is the best by a score.
//!
//! ```
//! use lastmove_boards::{Network, family::Graphs};
//! use lastmove_hunt::{Game, Hunt, Nimber};
//!
//! /// Graph Chomp: remove an edge, or a vertex with its edges.
//! struct GraphChomp;
//!
//! impl Game for GraphChomp {
//!     type Position = Network;
//!
//!     fn children(&self, graph: &Network) -> impl Iterator<Item = Network> {
//!         let vertices = (0..graph.owners().len()).map(|vertex| graph.without_vertex(vertex));
//!         vertices.chain((0..graph.edges().len()).map(|edge| graph.without_edge(edge)))
//!     }
//!
//!     fn representative(&self, graph: Network) -> Network {
//!         graph.relabelled()
//!     }
//! }
//!
//! let hunt = Hunt::nimbers(&GraphChomp, Graphs::Connected, 1..=6);
//! let report = hunt.smallest(|_, &nimber| nimber > Nimber::new(3))?;
//! assert_eq!(report.finds()[0].member().to_string(), "....;0-1,0-2,1-2,2-3");
//!
//! // A tree is * if it has an odd number of vertices, and otherwise *2.
//! let tally = Hunt::nimbers(&GraphChomp, Graphs::Trees, 1..=7).tally()?;
//! assert!(tally.finds().iter().map(|find| (find.answer().get(), find.count())).eq([(1, 16), (2, 9)]));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To find | Call |
//! |---|---|
//! | The first member with a property, which is a smallest | [`smallest`](Hunt::smallest) |
//! | Every member with a property | [`all`](Hunt::all) |
//! | The best by a score, such as temperature | [`best`](Hunt::best) |
//! | Each answer, with how many members have it and a smallest one | [`tally`](Hunt::tally) |
//! | A good member by a score, where there are too many to list | [`anneal`](Hunt::anneal) |
//!
//! With the `rayon` feature a hunt uses every core, and finds the same members as it would on one. It keeps within the memory of its
//! budget by forgetting its largest positions. It can be split into [shards](Hunt::with_shard), and can
//! [resume](Hunt::with_checkpoint).

mod annealing;
mod checkpoint;
mod error;
mod evaluator;
mod hunt;
mod keeper;
mod report;
mod run;
mod shared;

pub use annealing::Annealing;
pub use error::HuntError;
pub use hunt::Hunt;
#[doc(no_inline)]
pub use lastmove_core::{Shard, vocabulary::*};
pub use report::{Find, Report};

/// For the other lastmove crates. **Not public API:** it may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::evaluator::{Evaluator, Nimbers, Values, Worker};
}
