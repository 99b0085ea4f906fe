//! Lastmove with what a host program brings: its graphs, its serde format and its files.

mod files;
#[cfg(feature = "serde")]
mod formats;
mod graphs;
#[cfg(feature = "sweep")]
mod patterns;
mod printing;
#[cfg(feature = "serde")]
mod tables;
