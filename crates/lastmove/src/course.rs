//! Twelve short lessons, from a first game to testing a conjecture, and two pages for game authors.
//!
//! Take lessons 1 and 2 first. After them the two branches are independent, so sums and partisan
//! games can be taught in either order:
//!
//! - **Impartial games:** 3, 4 and 5.
//! - **Partisan games:** 6 and 7. Lesson 8 joins the branches.
//! - **Games that loop:** 9 and 10 need only the first two. Lesson 9b, on their values, also needs 7.
//! - **Testing a conjecture:** 11 needs 3, and the `proptest` feature.
//!
//! Each lesson ends with an exercise. `lastmove course DIR` writes them all as a Cargo project, in which
//! `cargo run` says which is next and why it fails. Lessons 1, 6, 9 and 9b end with you playing the game
//! that you have written, which needs the `web` feature.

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
    lesson_09b_loopy_values
    lesson_10_draw_or_refusal
    #[cfg(feature = "proptest")]
    lesson_11_testing_a_conjecture
    making_your_game_fast
    when_listing_moves_is_hard
}
