//! Games that are played whole and in strict turns, of which one asks only who wins.

mod arithmetic;
pub(crate) mod atropos;
pub(crate) mod breakthrough;
pub(crate) mod connect_four;
pub mod constraint_logic;
pub(crate) mod equations;
pub mod geography;
pub(crate) mod hex;
pub(crate) mod in_a_row;
pub(crate) mod krypto;
pub mod tsuro;
