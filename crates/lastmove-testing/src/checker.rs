//! The checks, with the default budget or another.

use std::fmt::Debug;

use lastmove_core::{Budget, Game, Indexed, Partisan, internal::Meter};

use crate::{CheckError, agreement, game_laws, indexed_laws, partisan_laws};

/// Runs the checks of this crate within a budget, which covers all that one check solves.
#[derive(Clone, Debug, Default)]
pub struct Checker {
    budget: Budget,
}

impl Checker {
    /// A checker with the default budget.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets what each later check may spend.
    #[must_use]
    pub fn with_budget(self, budget: Budget) -> Self {
        Self { budget }
    }
}

/// Makes each check a function with the default budget, and a method of [`Checker`].
macro_rules! checks {
    ($(
        $(#[$documentation:meta])*
        fn $name:ident[$($generics:tt)*]($($argument:ident: $type:ty),*) -> $position:ty = $work:path;
    )*) => {
        $(
            $(#[$documentation])*
            ///
            /// It returns the number of positions checked.
            ///
            /// # Errors
            /// With a smallest position that fails; or if the default budget runs out, or there is
            /// no answer to compare with.
            pub fn $name<$($generics)*>($($argument: $type),*) -> Result<usize, CheckError<$position>> {
                Checker::new().$name($($argument),*)
            }
        )*

        impl Checker {$(
            #[doc = concat!("[`", stringify!($name), "`], within this budget.")]
            ///
            /// # Errors
            /// As for that function.
            pub fn $name<$($generics)*>(&self, $($argument: $type),*) -> Result<usize, CheckError<$position>> {
                let mut meter = Meter::new(&self.budget);
                $work($($argument,)* &meter.lend())
            }
        )*}
    };
}

checks! {
    /// Checks every hook of a [`Game`], at all that the starts can reach by moves, parts and
    /// representatives. The game may loop.
    fn check_game[G: Game<Position: Debug>](game: &G, starts: impl IntoIterator<Item = G::Position>) -> G::Position = game_laws::check;

    /// Checks every hook of a [`Partisan`] game, at all that the starts can reach by moves, parts,
    /// representatives and negatives. The game may loop if it uses no hook about values.
    fn check_partisan[G: Partisan<Position: Debug>](game: &G, starts: impl IntoIterator<Item = G::Position>) -> G::Position = partisan_laws::check;

    /// Checks the numbering and the parents of an [`Indexed`] game, at every index.
    fn check_indexed[G: Indexed<Position: Debug>](game: &G) -> G::Position = indexed_laws::check;

    /// Checks that each position which the starts can reach in `game` has the nimber that its
    /// translation has in `other`. Neither game's hooks are used.
    fn check_same_nimbers[G: Game<Position: Debug>, H: Game<Position: Debug>](
        game: &G, starts: impl IntoIterator<Item = G::Position>, other: &H, translate: impl Fn(&G::Position) -> H::Position
    ) -> G::Position = agreement::same_nimbers;

    /// Checks that each position which the starts can reach in `game` has the value that its
    /// translation has in `other`. Neither game's hooks are used.
    fn check_same_values[G: Partisan<Position: Debug>, H: Partisan<Position: Debug>](
        game: &G, starts: impl IntoIterator<Item = G::Position>, other: &H, translate: impl Fn(&G::Position) -> H::Position
    ) -> G::Position = agreement::same_values;

    /// Checks that each position which the starts can reach in `game` has the result for the mover
    /// that its reduction has in `other`. Either game may loop, and neither's hooks are used.
    fn check_reduction[G: Game<Position: Debug>, H: Game<Position: Debug>](
        game: &G, starts: impl IntoIterator<Item = G::Position>, other: &H, reduce: impl Fn(&G::Position) -> H::Position
    ) -> G::Position = agreement::same_verdicts;
}
