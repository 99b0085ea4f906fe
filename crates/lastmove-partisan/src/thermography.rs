//! Thermographs, means and temperatures.
//!
//! Charge a tax `t` for every move. The *walls* of a game are its two stops as functions of `t`.
//! They come from the walls of its options by way of two *scaffolds*:
//!
//! ```text
//! left scaffold(t)  = max over G^L of (right wall of G^L at t) - t
//! right scaffold(t) = min over G^R of (left wall of G^R at t) + t
//! ```
//!
//! The least `t` at which the scaffolds meet is the game's *temperature*, and the number at which
//! they meet is its *mean*. Below that tax the walls are the scaffolds. Above it both are the *mast*,
//! an upright line at the mean. The thermograph of an integer is a mast alone.

mod solver;
mod temperature;
mod thermograph;
pub(crate) mod wall;

pub use solver::{ThermographSolver, thermograph};
pub use thermograph::Thermograph;
