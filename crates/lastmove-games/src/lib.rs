//! Bundled rulesets, and the board types that they share with your own games.
//!
//! A bundled game is fast only through the hooks of [`Game`](lastmove_core::Game) and
//! [`Partisan`](lastmove_core::Partisan), which any game can use. Your game can use the same
//! position types: the [`grid`]s, [`Strip`] and [`Network`].
//!
//! A ruleset with a usual opening has a `start` method, and one with few enough positions to list has
//! `positions`. Its options and other companions are in a module of its name.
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
mod chase;
mod chomp;
mod clobber;
pub mod constraint_logic;
mod cookie_cutter;
mod cram;
pub mod domineering;
mod error;
mod formula;
pub mod geography;
pub mod go;
mod graph_edges;
mod graph_game;
pub mod grid;
pub mod hackenbush;
mod hex;
mod in_a_row;
mod kayles;
mod kayles_on_graphs;
mod konane;
mod l_game;
mod morris;
pub mod mu_torere;
mod network;
mod nim;
mod nimania;
mod nogo;
pub mod oshi;
mod painting;
mod partisan_subtraction;
mod pong_hau_ki;
mod quixo;
mod strip;
mod toads_and_frogs;
mod toppling_dominoes;
pub mod tsuro;
mod two_square_rule;
mod wythoff;

pub use amazons::Amazons;
pub use atropos::{Atropos, AtroposPosition};
pub use chase::Chase;
pub use chomp::Chomp;
pub use clobber::Clobber;
pub use constraint_logic::ConstraintLogic;
pub use cookie_cutter::CookieCutter;
pub use cram::Cram;
pub use domineering::Domineering;
pub use error::SetupError;
pub use formula::QuantifiedFormula;
pub use geography::Geography;
pub use go::{Go, GoPosition};
pub use graph_game::{GraphFileError, GraphGame, GraphPosition};
pub use hackenbush::Hackenbush;
pub use hex::{AdjacentHex, Hex, HexPosition, Rex};
pub use in_a_row::InARow;
pub use kayles::{DawsonsChess, DawsonsKayles, Kayles};
pub use kayles_on_graphs::{ArcKayles, NodeKayles};
pub use konane::Konane;
pub use l_game::LGame;
pub use morris::{MorrisPosition, ThreeMensMorris};
pub use mu_torere::{MuTorere, MuTorerePosition};
pub use network::{Edge, Network};
pub use nim::Nim;
pub use nimania::{Nimania, NimaniaPosition};
pub use nogo::{GraphNoGo, NoGo};
pub use oshi::{Oshi, OshiPosition};
pub use painting::{Col, Snort};
pub use partisan_subtraction::PartisanSubtraction;
pub use petgraph;
pub use pong_hau_ki::{PongHauKi, PongHauKiPosition};
pub use quixo::{Quixo, QuixoPosition};
pub use strip::Strip;
pub use toads_and_frogs::ToadsAndFrogs;
pub use toppling_dominoes::TopplingDominoes;
pub use tsuro::{Tsuro, TsuroPosition};
pub use two_square_rule::{MovesPieces, TwoSquarePosition, TwoSquareRule};
pub use wythoff::Wythoff;
