//! Tests for your own games: checks of the laws of their hooks, and [`strategies`] for proptest.
//!
//! Most checks work out every answer from the bare moves, at each position that the starts can reach,
//! and name a smallest position at which a hook disagrees. Give them small starts: they store them all.
//! Solvers check a sample of positions by the same laws; see [`Game::HAS_TESTED_HOOKS`].
//!
//! ```
//! use lastmove_testing::{Game, check_game};
//!
//! /// Kayles, with a position that lists the rows of pins.
//! struct Kayles;
//!
//! impl Game for Kayles {
//!     type Position = Vec<u32>;
//!
//!     fn children(&self, rows: &Vec<u32>) -> impl Iterator<Item = Vec<u32>> {
//!         let mut children = Vec::new();
//!         for (index, &row) in rows.iter().enumerate() {
//!             for left in [1, 2].into_iter().filter_map(|hit| row.checked_sub(hit)) {
//!                 for first in 0..=left / 2 {
//!                     let mut child = [&rows[..index], &[first, left - first], &rows[index + 1..]].concat();
//!                     child.retain(|&row| row > 0);
//!                     children.push(child);
//!                 }
//!             }
//!         }
//!         children.into_iter()
//!     }
//!
//!     // Wrong: pins in one row are not independent.
//!     fn parts(&self, rows: Vec<u32>) -> impl Iterator<Item = Vec<u32>> {
//!         (0..rows.iter().sum()).map(|_| vec![1])
//!     }
//! }
//!
//! let error = check_game(&Kayles, [vec![6]]).unwrap_err();
//! assert_eq!(error.to_string(), "`parts` is wrong at `[2]`: *2 against 0 from the parts [[1], [1]]");
//! ```
//!
//! | To check | Call |
//! |---|---|
//! | The hooks of a [`Game`] | [`check_game`] |
//! | The hooks of a [`Partisan`] game | [`check_partisan`] |
//! | The hooks of a [`ScoringGame`](lastmove_core::ScoringGame) | [`check_scoring`] |
//! | All the hooks at once, from starts of any size | [`check_certificates`], [`check_partisan_certificates`], [`check_scoring_certificates`] |
//! | The numbering and parents of an [`Indexed`] game | [`check_indexed`] |
//! | That two games have the same rules, as when grading | [`check_same_moves`], [`check_same_options`] |
//! | That two games have the same nimbers, or values | [`check_same_nimbers`], [`check_same_values`] |
//! | A conjecture, on every graph or board up to a size | [`check_conjecture`] |
//! | That a reduction preserves the winner | [`check_reduction`] |
//!
//! [`Checker`] does the same within another budget.

mod agreement;
mod bare;
mod certificates;
mod checker;
mod conjecture;
mod error;
mod hooks;
mod indexed;
mod names;
mod same_moves;
pub mod strategies;
mod survey;

pub use bare::Bare;
pub use checker::{
    Checker, check_certificates, check_conjecture, check_game, check_indexed, check_partisan,
    check_partisan_certificates, check_reduction, check_same_moves, check_same_nimbers,
    check_same_options, check_same_values, check_scoring, check_scoring_certificates,
};
pub use error::CheckError;
#[doc(no_inline)]
pub use lastmove_core::vocabulary::*;
pub use proptest;
