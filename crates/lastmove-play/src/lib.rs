//! Play and explore any game, in a terminal or a browser.
//!
//! ```no_run
//! use lastmove_core::from_fn;
//! use lastmove_play::Playable;
//!
//! let take_away = from_fn(|&heap: &u32| [1, 3, 4].into_iter().filter_map(move |taken| heap.checked_sub(taken)));
//! Playable::impartial(take_away, 10).in_terminal()?;
//! # Ok::<(), lastmove_play::PlayError>(())
//! ```
//!
//! | Your game | Begin with |
//! |---|---|
//! | Both players have the same moves | [`Playable::impartial`] |
//! | Left and Right have different moves | [`Playable::partisan`] |
//! | The position says whose turn it is, or there are draws | [`Playable::in_turns`] |
//! | Play can go on for ever | [`Playable::loopy`], [`Playable::loopy_partisan`] |
//! | Moves gain points or extra turns | [`Playable::scoring`] |
//! | A sum | [`Playable::plus`], and [`Playable::value`] for a term such as `{2|-1}` |
//!
//! With the `web` feature, `in_browser` serves a page in place of [`in_terminal`](Playable::in_terminal), and `publish`
//! writes that page as files for any web host.
//!
//! A position is shown by its `Debug` text, and a move is named by where it leads. For better, give the game
//! [names for its moves](lastmove_core::Game::move_name), and [a board to click on](Playable::with_diagram).

mod analysis;
mod diagnosis;
mod engine;
mod error;
mod lecture;
mod line;
mod playable;
mod setup;
mod state;
mod terminal;
#[cfg(test)]
mod tests;
#[cfg(feature = "web")]
mod web;

pub use error::PlayError;
#[doc(no_inline)]
pub use lastmove_search::Level;
pub use playable::{Mixed, Playable};
pub use setup::Repetition;
#[cfg(all(feature = "web", not(target_family = "wasm")))]
pub use web::server::Page;

type Result<T, E = PlayError> = std::result::Result<T, E>;
