//! Coin-turning games (*Winning Ways*, chapter 14).
//!
//! A move turns over some coins, and the last of them must go from heads to tails. A [`CoinRule`] says which
//! others may go with it. A position is then worth the nim sum of its heads, each taken alone, so a
//! [`GrundySolver`](crate::GrundySolver) solves a [`CoinGame`] one coin at a time.
//!
//! ```
//! use lastmove_impartial::{Nimber, coins::{CoinGame, Turning}, grundy, winning_moves};
//!
//! // Mock Turtles: turn one, two or three coins. The row is HTHHTTH.
//! let mock_turtles = CoinGame(Turning::any(1..=3));
//! let heads = [0, 2, 3, 6].into();
//! assert_eq!(grundy(&mock_turtles, &heads)?, Nimber::new(15));
//! assert!(winning_moves(&mock_turtles, &heads)?.contains(&[0, 1, 2, 3].into()));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The [`Product`] of two rules is played on a grid of coins, and is solved by nim multiplication.

mod game;
mod product;
mod rule;
mod turning;

pub use game::CoinGame;
pub use product::Product;
pub use rule::{CoinRule, Tabulated};
pub use turning::Turning;
