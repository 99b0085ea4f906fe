//! The position types that rulesets share, and what it takes to read and print them.

pub(crate) mod as_text;
pub(crate) mod bit_counts;
pub(crate) mod bit_set;
pub(crate) mod graph_edges;
pub mod grid;
pub(crate) mod network;
pub(crate) mod strip;
