//! Nim values of impartial games, by the Sprague–Grundy theorem.
//!
//! ```
//! use lastmove_impartial::{Game, Nimber, grundy, winning_moves};
//!
//! /// Take a square number of counters from a heap.
//! struct Squares;
//!
//! impl Game for Squares {
//!     type Position = u32;
//!
//!     fn children(&self, &heap: &u32) -> impl Iterator<Item = u32> {
//!         (1..=heap.isqrt()).map(move |root| heap - root * root)
//!     }
//! }
//!
//! assert_eq!(grundy(&Squares, &19)?, Nimber::new(2));
//! assert_eq!(winning_moves(&Squares, &19)?, [15, 10]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | Question | One call | With a budget |
//! |---|---|---|
//! | The nim value of any finite game | [`grundy`](fn@grundy), [`winning_moves`] | [`GrundySolver`] |
//! | The values of a heap game, and their period | [`heap::period`] | [`heap::HeapSolver`] |
//! | Play in which the last mover loses | [`misere::misere_grundy`], [`misere::misere_value`] | [`misere::MisereSolver`] |
//! | Misère sums, by their quotient | [`misere::heap_quotient`], [`misere::misere_quotient`] | [`misere::HeapQuotientSolver`], [`misere::QuotientSolver`] |
//! | Play in several games at once | [`compound::remoteness`], [`compound::suspense`] | [`compound::CompoundSolver`] |
//! | Turning [`coins`] | [`grundy`](fn@grundy) of a [`coins::CoinGame`] | [`GrundySolver`], [`coins::Tabulated`] |

pub mod coins;
pub mod compound;
mod fold;
mod grundy;
pub mod heap;
pub mod misere;

pub use grundy::{GrundyMethod, GrundySolver, MexExplanation, grundy, winning_moves};
#[doc(no_inline)]
pub use lastmove_core::vocabulary::*;
