//! Games played on heaps of counters, in which a move replaces one heap by smaller ones.
//!
//! A [`HeapSolver`] lists the nimbers of single heaps, far faster than a general search could, and
//! proves their [`Period`] where it can. The rule is a [`TakeAndBreak`] code, [`GrundysGame`], or
//! your own [`HeapRule`]. A [`HeapGame`] makes any of them a [`Game`](crate::Game).
//!
//! ```
//! use lastmove_impartial::{Nimber, heap::{HeapSolver, TakeAndBreak}};
//!
//! let mut kayles = HeapSolver::new("0.77".parse::<TakeAndBreak>()?);
//! let period = kayles.period(1000)?.expect("168 values prove it");
//! assert_eq!((period.preperiod(), period.length()), (71, 12));
//!
//! let row = 1_000_000_000_000_000_000;
//! assert_eq!(kayles.grundy(row)?, Nimber::STAR);
//! let rows = kayles.winning_move(&[row])?.expect("the nimber is not zero");
//! assert_eq!(kayles.grundy_of_sum(&rows)?, Nimber::ZERO);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod arithmetic;
mod checkpoint;
mod code;
mod error;
mod game;
mod moves;
mod period;
mod rule;
mod sequence;
mod solver;

pub use code::TakeAndBreak;
pub use error::HeapError;
pub use game::HeapGame;
pub use period::Period;
pub use rule::{GrundysGame, HeapRule, Remainder};
pub use solver::{HeapSolver, period};
