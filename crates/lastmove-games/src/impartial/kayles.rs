//! The named octal games.

use std::sync::LazyLock;

use lastmove_core::{Game, forward_hooks, internal::uncounted};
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

            forward_hooks!(Game, self => Self::solved().game);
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
