//! The named octal games.

use std::sync::LazyLock;

use lastmove_core::{Game, Nimber, internal::uncounted};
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

        impl HeapRule for $name {
            fn moves(&self, heap: u64) -> impl Iterator<Item = Remainder> {
                Self::solved().code.moves(heap)
            }

            fn code(&self) -> Option<&TakeAndBreak> {
                Some(&Self::solved().code)
            }
        }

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
        }
    };
}

octal_game!(
    /// Kayles: knock down one pin of a row, or two side by side.
    Kayles,
    "0.77"
);

octal_game!(
    /// Dawson's Kayles: knock down two pins side by side.
    DawsonsKayles,
    "0.07"
);

octal_game!(
    /// Dawson's Chess: knock down a pin together with the pins beside it.
    DawsonsChess,
    "0.137"
);
