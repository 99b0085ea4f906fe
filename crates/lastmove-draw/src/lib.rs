//! Pictures of games. Each function returns the text of a whole file: SVG, or DOT for Graphviz.
//!
//! ```
//! use lastmove_partisan::Value;
//!
//! let picture = lastmove_draw::thermograph(&"{3||2|-1}".parse::<Value>()?.thermograph()?);
//! assert!(picture.starts_with("<svg"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! What a picture shows is stable, but its exact text may change from one release to the next.

mod canvas;
mod diagram;
mod dot;
mod loopy;
mod sequence;
mod thermograph;
mod tree;

pub use diagram::{diagram, region};
pub use dot::position_graph;
pub use loopy::loopy_graph;
pub use sequence::nim_sequence;
pub use thermograph::thermograph;
pub use tree::game_tree;
