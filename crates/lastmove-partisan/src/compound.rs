//! Other ways to combine partisan games, and variants of one game.
//!
//! | To get | Use |
//! |---|---|
//! | A move in both of two games | [`ConjunctiveSum`] |
//! | A move in either or both | [`SelectiveSum`] |
//! | Conway's product, or the ordinal product | [`conway_product`], [`ordinal_product`] |
//! | Every move for either player | [`ImpartialVariant`] |
//! | Play that stops once either player is stuck | [`DicoticVariant`] |
//!
//! **Each of these depends on the forms of its games, and not only on their values**, unlike the ordinary sum.
//! So they take positions, or a [`GameTree`](crate::GameTree). To use canonical forms, play in
//! [`Values`](crate::Values), or convert a value to a tree. The one exception is Conway's product of numbers.
//!
//! ```
//! use lastmove_partisan::{Values, compound::{ConjunctiveSum, SelectiveSum}, value};
//!
//! let pair = ("3/4".parse()?, "^".parse()?);
//! assert_eq!(value(&ConjunctiveSum(Values, Values), &pair)?.to_string(), "1/2");
//! assert_eq!(value(&SelectiveSum(Values, Values), &pair)?.to_string(), "3/4^");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod products;
mod sums;
mod variants;

use lastmove_core::Verdict;
pub use products::{conway_product, ordinal_product};
pub use sums::{ConjunctiveSum, SelectiveSum};
pub use variants::{DicoticVariant, ImpartialVariant};

/// One ending for several: the first that is not a loss. A solver for normal play then refuses a game with a
/// misère or drawing component, where ignoring that ending would give a wrong answer.
fn joint_ending(endings: impl IntoIterator<Item = Verdict>) -> Verdict {
    endings.into_iter().find(|&ending| ending != Verdict::Loss).unwrap_or(Verdict::Loss)
}
