//! Bundled rulesets, and the board types that they share with your own games.
//!
//! A bundled game is fast only through the hooks of [`Game`](lastmove_core::Game) and
//! [`Partisan`](lastmove_core::Partisan), which any game can use. Your game can use the same
//! position types: the [`grid`]s, [`Strip`] and [`Network`].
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

mod amazons;
mod as_text;
mod atropos;
mod chomp;
mod clobber;
mod cookie_cutter;
mod cram;
mod domineering;
mod error;
mod formula;
mod geography;
mod go;
mod graph_game;
pub mod grid;
mod hackenbush;
mod hex;
mod in_a_row;
mod kayles;
mod kayles_on_graphs;
mod konane;
mod mu_torere;
mod network;
mod nim;
mod nimania;
mod nogo;
mod painting;
mod partisan_subtraction;
mod strip;
mod toads_and_frogs;
mod toppling_dominoes;
mod tsuro;
mod wythoff;

pub use amazons::Amazons;
pub use atropos::{Atropos, AtroposPosition};
pub use chomp::Chomp;
pub use hex::{AdjacentHex, Hex, HexPosition, Rex};
pub use in_a_row::InARow;
pub use nogo::{GraphNoGo, NoGo};
pub use tsuro::{Supply, Tile, Tsuro, TsuroPosition};
pub use clobber::Clobber;
pub use cookie_cutter::CookieCutter;
pub use cram::Cram;
pub use kayles::{DawsonsChess, DawsonsKayles, Kayles};
pub use kayles_on_graphs::{ArcKayles, NodeKayles};
pub use nimania::{Nimania, NimaniaPosition};
pub use wythoff::Wythoff;
pub use domineering::{Domineering, Find, HuntReport, RegionHunt, Wanted};
pub use error::PositionError;
pub use formula::QuantifiedFormula;
pub use geography::{Geography, Token};
pub use go::{Disagreement, Go, GoPosition, KoRule};
pub use graph_game::{GraphFileError, GraphGame};
pub use hackenbush::{Hackenbush, Picture};
pub use konane::Konane;
pub use mu_torere::{MuTorere, MuTorerePosition};
pub use network::{Edge, Network};
pub use nim::Nim;
pub use painting::{Col, Snort};
pub use partisan_subtraction::PartisanSubtraction;
pub use petgraph;
pub use strip::Strip;
pub use toads_and_frogs::ToadsAndFrogs;
pub use toppling_dominoes::TopplingDominoes;
