//! Ways to play several impartial games at once, other than their sum (*Winning Ways*, chapters 9 and 10).
//!
//! | [`Compound`] | A move is made in | The mover loses if |
//! |---|---|---|
//! | [`conjunctive`](Compound::conjunctive) | every component, so play ends when any does | the least [`remoteness`] is even |
//! | [`continued_conjunctive`](Compound::continued_conjunctive) | every component that has a move | the greatest [`suspense`] is even |
//! | [`selective`](Compound::selective) | one component or more | every component is lost |
//!
//! A [`CompoundSolver`] uses the last column, so it searches each component alone.
//!
//! ```
//! use lastmove_impartial::{Verdict, compound::{Compound, CompoundSolver}, from_fn};
//!
//! // Take two, four or seven counters.
//! let game = from_fn(|&heap: &u32| [2, 4, 7].into_iter().filter_map(move |taken| heap.checked_sub(taken)));
//! let mut solver = CompoundSolver::new(Compound::conjunctive(game));
//! assert_eq!(solver.verdict(&[6, 9, 12])?, Verdict::Loss);
//! assert_eq!(solver.winning_move(&[5, 9, 14])?, Some(vec![1, 7, 12]));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod game;
mod solver;

pub use game::Compound;
pub use solver::{CompoundSolver, remoteness, suspense};
