//! Games from files: a [`GraphGame`] from a graph file.
//!
//! Each file is read rightly, or refused with its cause and a remedy.

mod graph_file;

pub use graph_file::{GraphFileError, GraphFormat, GraphGame, GraphPosition, GraphReader};
