//! Values of partisan games in which play need not end.
//!
//! A player with no move loses, and endless play is a draw. [`loopy_value`] gives the [`LoopyValue`] of
//! a position of any [`Partisan`] game that can reach finitely many positions.
//!
//! ```
//! use lastmove_loopy::{LoopyValue, Player, Verdict, loopy_value, partisan_from_fn};
//!
//! // Left may end the game. Right may only pass.
//! let game = partisan_from_fn(|&is_on: &bool, player| is_on.then_some(player == Player::Right));
//! let over = loopy_value(&game, &true)?;
//! assert_eq!(over.to_string(), "over");
//! assert!(over > "^^^".parse()? && over < "1/1024".parse::<LoopyValue>()?);
//!
//! // A loopy game need not cancel its negative.
//! let difference = &over - &over;
//! assert_eq!(difference.to_string(), "over & under");
//! assert_eq!(difference.outcome().verdict(Player::Left), Verdict::Draw);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | Term | Meaning |
//! |---|---|
//! | Stopper | A game in which no follower allows endless *alternating* play |
//! | Plumtree | A game whose only cycles are passes |
//! | Onside, offside | The game with endless play awarded to Left, or to Right |
//! | `S & T` | The value with onside `S` and offside `T` |

mod engine;
mod form;
mod graph;
mod notation;
mod solver;
#[cfg(feature = "serde")]
mod stored;
mod theory;
mod value;

pub use form::{LoopyForm, LoopyForms};
#[doc(no_inline)]
pub use lastmove_core::vocabulary::*;
#[doc(no_inline)]
pub use lastmove_graph::LoopyOutcome;
#[doc(no_inline)]
pub use lastmove_partisan::{Notation, PositionTerm, Value, ValueError};
pub use notation::LoopyExpression;
pub use solver::{LoopySolver, loopy_value};
pub use value::{LoopyValue, Side};
