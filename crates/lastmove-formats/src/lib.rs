//! Games from files: a [`GraphGame`] from a graph file, and a [`GoRecord`] from SGF.
//!
//! A file that is damaged, or could be read in two ways, is refused with the cause and a remedy. No reader guesses.
//!
//! ```
//! use lastmove_formats::GraphGame;
//!
//! let game: GraphGame = "digraph { a -> b -> c }".parse()?;
//! assert_eq!(game.positions().len(), 3);
//! # Ok::<(), lastmove_formats::GraphFileError>(())
//! ```

mod go_record;
mod graph_file;

pub use go_record::{GoReader, GoRecord};
pub use graph_file::{GraphFileError, GraphFormat, GraphGame, GraphPosition, GraphReader};
