//! These are inside the crate so that they can hold the engine to plain minimax.

mod boards;
mod bundled;
mod perfect_play;
#[cfg(feature = "web")]
mod server;
mod terminal;
