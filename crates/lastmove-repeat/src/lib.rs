//! Exact results under repeat rules: a draw, or a refused move, at the L-th arrival.
//!
//! ```
//! use lastmove_repeat::{Limit, RepeatRule, Verdict, from_fn, verdict_under};
//!
//! // Three positions in a ring. Left alone, play goes round for ever.
//! let ring = from_fn(|&n: &u8| [(n + 1) % 3]);
//!
//! assert_eq!(verdict_under(&ring, &0, &RepeatRule::draw(Limit::THREE))?, Verdict::Draw);
//! // If no position may recur, play lasts two moves. If each may occur twice, it lasts five.
//! assert_eq!(verdict_under(&ring, &0, &RepeatRule::refusal(Limit::TWO))?, Verdict::Loss);
//! assert_eq!(verdict_under(&ring, &0, &RepeatRule::refusal(Limit::THREE))?, Verdict::Win);
//! # Ok::<(), lastmove_repeat::BudgetError>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | Describe a rule | [`RepeatRule`] |
//! | Play under it | [`Repeating`] |
//! | Get the winner, a score, a move or a [`RepeatStrategy`] | [`RepeatSolver`] |
//! | Check a result without the solver | [`Certificate`] |
//! | Count results over all small graphs | [`Census`] |

mod census;
mod certificate;
mod duel;
mod error;
mod matching;
mod movers;
mod pairing;
mod problem;
mod reach;
mod repeating;
mod rule;
mod search;
mod solution;
mod solver;
mod strategy;

pub use census::{Census, CensusCounts, CensusPart};
pub use certificate::Certificate;
pub use error::{RepeatError, StrategyError};
#[doc(no_inline)]
pub use lastmove_core::{Score, Scored, Shard, vocabulary::*};
pub use repeating::{Play, Repeating};
pub use rule::{Limit, RepeatRule};
pub use solution::{RepeatMethod, RepeatSolution};
pub use solver::{RepeatSolver, verdict_under};
pub use strategy::{RepeatStrategy, Seat};
