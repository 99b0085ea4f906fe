//! Bundled rulesets, and the board types that they share with your own games.
//!
//! A bundled game is fast only through the hooks of [`Game`](lastmove_core::Game) and
//! [`Partisan`](lastmove_core::Partisan), which any game can use.
//!
//! ```
//! use lastmove_games::{Domineering, grid::Region};
//! use lastmove_partisan::value;
//!
//! let corner: Region = "..|.#".parse()?;
//! assert_eq!(value(&Domineering, &corner)?.to_string(), "*");
//! assert_eq!(value(&Domineering, &Region::rectangle(2, 3)?)?.to_string(), "{2|-1/2}");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod as_text;
mod domineering;
mod error;
mod formula;
mod geography;
mod go;
mod graph_game;
pub mod grid;
mod mu_torere;
mod nim;

pub use domineering::Domineering;
pub use error::PositionError;
pub use formula::QuantifiedFormula;
pub use geography::{Geography, Token};
pub use go::{Disagreement, Go, GoPosition, KoRule};
pub use graph_game::{GraphFileError, GraphGame};
pub use mu_torere::{MuTorere, MuTorerePosition};
pub use nim::Nim;
pub use petgraph;
