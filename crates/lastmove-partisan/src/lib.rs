//! Exact values of short partisan games under normal play.
//!
//! A [`Value`] is a canonical form. Read one from text, build one from its options, or get the
//! [`value`](fn@value) of a position of any [`Partisan`] game.
//!
//! ```
//! use lastmove_partisan::{Outcome, Partisan, Player, Value, value};
//!
//! /// Left takes one or three counters, and Right takes two or three.
//! struct Lopsided;
//!
//! impl Partisan for Lopsided {
//!     type Position = u32;
//!
//!     fn options(&self, &heap: &u32, player: Player) -> impl Iterator<Item = u32> {
//!         let takes = if player == Player::Left { [1, 3] } else { [2, 3] };
//!         takes.into_iter().filter_map(move |taken| heap.checked_sub(taken))
//!     }
//! }
//!
//! let two = value(&Lopsided, &2)?;
//! assert_eq!(two.to_string(), "{1|0}");
//! assert_eq!(two.outcome(), Outcome::Next);
//! assert_eq!(two.temperature().to_string(), "1/2");
//! assert_eq!(&two + &two, "1".parse::<Value>()?);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`misere`] has the values for play in which the last mover loses, and [`compound`] other ways to combine games.

#[cfg(feature = "serde")]
pub mod as_text;
pub mod compound;
mod dyadic;
mod error;
mod form;
#[doc(hidden)]
pub mod internal;
mod laws;
pub mod misere;
mod notation;
mod ranking;
mod solver;
#[cfg(feature = "serde")]
mod stored;
mod theory;
mod thermography;
mod tree;
mod value_list;
mod values_as_game;

pub use dyadic::Dyadic;
pub use error::{ParseError, ValueError};
pub use form::{value::Value, within::Within};
#[doc(no_inline)]
pub use lastmove_core::vocabulary::*;
pub use notation::{Expression, Notation, PositionTerm};
pub use ranking::{RankedMove, rank_moves};
pub use solver::{ValueSolver, value};
pub use theory::Uptimal;
pub use thermography::{Thermograph, ThermographSolver, thermograph};
pub use tree::{Change, GameTree, Step};
pub use values_as_game::Values;
