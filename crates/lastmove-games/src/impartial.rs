//! Finite games in which both players have the same moves, so that each position has a nimber.

pub(crate) mod chomp;
pub(crate) mod coins;
pub(crate) mod cookie_cutter;
pub(crate) mod cram;
pub(crate) mod elkies_pawns;
pub(crate) mod fibonacci_nim;
pub(crate) mod kayles;
pub(crate) mod kayles_on_graphs;
pub(crate) mod nim;
pub(crate) mod nimania;
pub(crate) mod wythoff;
