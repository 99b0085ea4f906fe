//! Games from files: a [`GraphGame`] from a graph file, and a [`GoRecord`] from SGF.
//!
//! Each file is read rightly, or refused with its cause and a remedy.

mod go_record;
mod graph_file;

pub use go_record::{GoReader, GoRecord, GoRecordError};
pub use graph_file::{GraphFileError, GraphFormat, GraphGame, GraphPosition, GraphReader};
