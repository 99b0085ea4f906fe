//! Games that are played whole and in strict turns, of which one asks only who wins.

pub(crate) mod atropos;
pub(crate) mod connect_four;
pub mod constraint_logic;
pub mod geography;
pub(crate) mod hex;
pub(crate) mod in_a_row;
pub mod tsuro;
