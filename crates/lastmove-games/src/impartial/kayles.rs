//! The named octal games.

use std::sync::LazyLock;

use lastmove_core::{
    Game, MisereNimber, NamedMove, Nimber, Numbering, Verdict, internal::uncounted,
};
use lastmove_impartial::heap::{HeapGame, HeapRule, HeapSolver, Remainder, TakeAndBreak};

struct Solved {
    code: TakeAndBreak,
    game: HeapGame<TakeAndBreak>,
}

impl Solved {
    fn new(code: &str) -> Self {
        let code: TakeAndBreak = code.parse().expect("the codes below are well formed");
        let mut solver = HeapSolver::new(code.clone());
        solver.period(u64::MAX).expect("the codes below have short periods");
        Self { code, game: solver.into_game() }
    }
}

macro_rules! octal_game {
    ($(#[$documentation:meta])* $name:ident, $code:literal) => {
        $(#[$documentation])*
        ///
        #[doc = concat!("It is the octal game ", $code, ". A position lists the rows, and the nimber of")]
        /// a row of any length comes from the proved period.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        pub struct $name;

        impl $name {
            fn solved() -> &'static Solved {
                static SOLVED: LazyLock<Solved> = LazyLock::new(|| uncounted(|| Solved::new($code)));
                &SOLVED
            }
        }

        #[deny(clippy::missing_trait_methods)]
        impl HeapRule for $name {
            fn moves(&self, heap: u64) -> impl Iterator<Item = Remainder> {
                Self::solved().code.moves(heap)
            }

            fn code(&self) -> Option<&TakeAndBreak> {
                Some(&Self::solved().code)
            }
        }

        #[deny(clippy::missing_trait_methods)]
        impl Game for $name {
            type Position = Vec<u64>;

            fn children(&self, rows: &Vec<u64>) -> impl Iterator<Item = Vec<u64>> {
                Self::solved().game.children(rows)
            }

            fn parts(&self, rows: Vec<u64>) -> impl Iterator<Item = Vec<u64>> {
                Self::solved().game.parts(rows)
            }

            fn representative(&self, rows: Vec<u64>) -> Vec<u64> {
                Self::solved().game.representative(rows)
            }

            fn known_nimber(&self, rows: &Vec<u64>) -> Option<Nimber> {
                Self::solved().game.known_nimber(rows)
            }

            fn ending(&self, rows: &Vec<u64>) -> Verdict {
                Self::solved().game.ending(rows)
            }

            fn children_differing_by(
                &self,
                rows: &Vec<u64>,
                difference: Nimber,
            ) -> impl Iterator<Item = Vec<u64>> {
                Self::solved().game.children_differing_by(rows, difference)
            }

            fn known_misere_nimber(&self, rows: &Vec<u64>) -> Option<MisereNimber> {
                Self::solved().game.known_misere_nimber(rows)
            }

            fn known_verdict(&self, rows: &Vec<u64>) -> Option<Verdict> {
                Self::solved().game.known_verdict(rows)
            }

            fn candidates(&self, rows: &Vec<u64>) -> impl Iterator<Item = Vec<u64>> {
                Self::solved().game.candidates(rows)
            }

            fn size(&self, rows: &Vec<u64>) -> Option<u32> {
                Self::solved().game.size(rows)
            }

            fn move_name(&self, rows: &Vec<u64>, child: &Vec<u64>) -> Option<String> {
                Self::solved().game.move_name(rows, child)
            }

            fn moves_to(&self, rows: &Vec<u64>, numbering: &Numbering, child: &Vec<u64>) -> Vec<NamedMove> {
                Self::solved().game.moves_to(rows, numbering, child)
            }

            fn owned_bytes(&self, rows: &Vec<u64>) -> Option<usize> {
                Self::solved().game.owned_bytes(rows)
            }

    // There may be any number of rows.
    fn packed(&self, _: &Self::Position) -> Option<u128> {
        None
    }

    fn unpacked(&self, _: u128) -> Option<Self::Position> {
        None
    }

    /// Only a game that packs its positions is asked for these.
    fn possible_parents(&self, _: &Self::Position) -> Option<impl Iterator<Item = Self::Position>> {
        None::<std::iter::Empty<_>>
    }

            fn has_tested_hooks(&self, _: &Self::Position) -> bool {
                true
            }

            fn is_relative_to_mover(&self, _: &Self::Position) -> bool {
                false
            }
        }
    };
}

octal_game!(
    /// Kayles: knock down one pin of a row, or two side by side.
    ///
    /// ```
    /// use lastmove_games::Kayles;
    /// use lastmove_impartial::{Nimber, grundy};
    ///
    /// assert_eq!(grundy(&Kayles, &vec![5])?, Nimber::new(4));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    Kayles,
    "0.77"
);

octal_game!(
    /// Dawson's Kayles: knock down two pins side by side.
    ///
    /// ```
    /// use lastmove_games::DawsonsKayles;
    /// use lastmove_impartial::{Nimber, grundy};
    ///
    /// assert_eq!(grundy(&DawsonsKayles, &vec![4])?, Nimber::new(2));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    DawsonsKayles,
    "0.07"
);

octal_game!(
    /// Dawson's Chess: knock down a pin together with the pins beside it.
    ///
    /// ```
    /// use lastmove_games::DawsonsChess;
    /// use lastmove_impartial::{Nimber, grundy};
    ///
    /// assert_eq!(grundy(&DawsonsChess, &vec![3])?, Nimber::new(2));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    DawsonsChess,
    "0.137"
);
