//! Twelve short lessons, from a first game to testing a conjecture, and two pages for game authors.
//!
//! Take lessons 1 and 2 first. After them the two branches are independent, so sums and partisan
//! games can be taught in either order:
//!
//! - **Impartial games:** 3, 4 and 5.
//! - **Partisan games:** 6 and 7. Lesson 8 joins the branches.
//! - **Games that loop:** 9 and 11 need only the first two. Lesson 10, on their values, also needs 7.
//! - **Testing a conjecture:** 12 needs 3, and the `proptest` feature.
//!
//! Each lesson ends with an exercise. `lastmove course DIR` writes them all as a Cargo project, in which
//! `cargo run` says which is next and why it fails. Lessons 1, 6, 9 and 10 end with you playing the game
//! that you have written, which needs the `web` feature.

/// How an exercise lets you play its game. It needs the `web` feature.
///
/// | The program's arguments | What it does |
/// |---|---|
/// | `--play` | Plays [in the terminal](crate::play::Playable::in_terminal) |
/// | `--web` | Serves [a page](crate::play::Playable::in_browser) |
/// | `--site DIR` | [Publishes](crate::play::Playable::publish) that page, by default to `site` |
/// | Anything else | Nothing |
///
/// # Errors
/// As for each of those.
#[cfg(feature = "web")]
pub fn play_if_asked<P>(game: crate::play::Playable<P>) -> Result<(), crate::play::PlayError> {
    let mut arguments = std::env::args_os().skip(1);
    match arguments.next().unwrap_or_default().to_str() {
        // Inside a site, a program has no arguments.
        _ if cfg!(target_family = "wasm") => game.in_browser(),
        Some("--play") => game.in_terminal(),
        Some("--web") => game.in_browser(),
        Some("--site") => game.publish(arguments.next().unwrap_or("site".into())),
        _ => Ok(()),
    }
}

macro_rules! pages {
    ($($(#[$condition:meta])* $name:ident)*) => {
        $(
            $(#[$condition])*
            #[doc = include_str!(concat!("course/", stringify!($name), ".md"))]
            pub mod $name {}
        )*

        /// The name and the text of each page, for the command that writes the exercises. **Not public API.**
        #[doc(hidden)]
        pub const LESSONS: &[(&str, &str)] =
            &[$((stringify!($name), include_str!(concat!("course/", stringify!($name), ".md")))),*];
    };
}

pages! {
    lesson_01_a_first_game
    lesson_02_outcomes
    lesson_03_nim_values
    lesson_04_sums
    lesson_05_misere
    lesson_06_a_partisan_game
    lesson_07_canonical_forms
    lesson_08_nimbers_in_partisan_games
    lesson_09_cycles
    lesson_10_loopy_values
    lesson_11_draw_or_refusal
    #[cfg(feature = "proptest")]
    lesson_12_testing_a_conjecture
    making_your_game_fast
    when_listing_moves_is_hard
}
