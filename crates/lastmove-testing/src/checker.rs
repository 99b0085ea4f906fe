//! The checks, with the default budget or another.

use std::{error::Error, fmt::Debug, ops::RangeInclusive};

use lastmove_boards::family::Family;
use lastmove_core::{Budget, Game, Indexed, Partisan, ScoringGame, solver::Meter};

use crate::{CheckError, agreement, certificates, conjecture, hooks, indexed, same_moves};

/// Runs the checks of this crate within a budget, which covers all that one check solves.
///
/// ```
/// use lastmove_testing::{Budget, CheckError, Checker, from_fn};
///
/// let nim_heap = from_fn(|&heap: &u32| 0..heap);
/// let checker = Checker::new().with_budget(Budget::default().with_positions(100));
/// assert!(matches!(checker.check_game(&nim_heap, [1000]), Err(CheckError::Budget(_))));
/// ```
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
            /// With a position that fails; or if the default budget runs out, or there is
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
    /// Checks that a conjecture `holds` of every member of a [family](lastmove_boards::family) with one of these sizes. They are
    /// taken in order, so a [counterexample](CheckError::Counterexample) is a smallest one.
    ///
    /// ```
    /// use lastmove_boards::family::Graphs;
    /// use lastmove_testing::check_conjecture;
    ///
    /// let has_a_leaf = |graph: &lastmove_boards::Network| Ok(graph.degrees().any(|degree| degree == 1));
    /// assert_eq!(check_conjecture(Graphs::Trees, 2..=9, has_a_leaf), Ok(94));
    /// let error = check_conjecture(Graphs::Connected, 2..=9, has_a_leaf).unwrap_err();
    /// assert!(error.to_string().starts_with("a smallest counterexample has size 3: `...;0-1,0-2,1-2`"));
    /// ```
    fn check_conjecture[M: Debug](
        family: impl Family<Member = M>,
        sizes: RangeInclusive<usize>,
        holds: impl FnMut(&M) -> Result<bool, Box<dyn Error>>
    ) -> M = conjecture::check;

    /// Checks every hook of a [`Game`], at all that the starts can reach by moves, parts and
    /// representatives. The game may loop.
    ///
    /// ```
    /// use lastmove_testing::{check_game, from_fn};
    ///
    /// let nim_heap = from_fn(|&heap: &u32| 0..heap);
    /// assert_eq!(check_game(&nim_heap, [5]), Ok(6));
    /// ```
    fn check_game[G: Game<Position: Debug>](game: &G, starts: impl IntoIterator<Item = G::Position>) -> G::Position = hooks::of_game;

    /// Checks every hook of a [`Partisan`] game, at all that the starts can reach by moves, parts,
    /// representatives and negatives. The game may loop if it uses no hook about values.
    ///
    /// ```
    /// use lastmove_testing::{Player, check_partisan, partisan_from_fn};
    ///
    /// // Left takes one counter, and Right takes two.
    /// let game = partisan_from_fn(|&n: &u32, player| n.checked_sub(if player == Player::Left { 1 } else { 2 }));
    /// assert_eq!(check_partisan(&game, [5]), Ok(6));
    /// ```
    fn check_partisan[G: Partisan<Position: Debug>](game: &G, starts: impl IntoIterator<Item = G::Position>) -> G::Position = hooks::of_partisan_game;

    /// Checks every hook of a [`ScoringGame`], at all that the starts can reach by moves and
    /// representatives. Every play must end.
    ///
    /// ```
    /// use lastmove_core::ExtraTurns;
    /// use lastmove_testing::{check_scoring, from_fn};
    ///
    /// let game = ExtraTurns::new(from_fn(|&heap: &u32| 0..heap), |_, &child| child == 1);
    /// assert_eq!(check_scoring(&game, [5]), Ok(6));
    /// ```
    fn check_scoring[G: ScoringGame<Position: Debug>](game: &G, starts: impl IntoIterator<Item = G::Position>) -> G::Position = hooks::of_scoring_game;

    /// Tests all the hooks of a [`Game`] at once. It solves random positions with them, and has each verdict and nimber proved from
    /// the bare moves, by a checker that shares no code with the solvers. Every play must end.
    ///
    /// The positions are the last of 32 seeded lines of play from each start, as far back as a proof stays small. So a start may be
    /// of any size. A failure does not always say which hook is wrong; [`check_game`] from its position does.
    ///
    /// ```
    /// use lastmove_testing::{Game, Verdict, check_certificates};
    ///
    /// /// Take one or two counters.
    /// struct TakeAway;
    ///
    /// impl Game for TakeAway {
    ///     type Position = u32;
    ///
    ///     fn children(&self, &heap: &u32) -> impl Iterator<Item = u32> { heap.saturating_sub(2)..heap }
    ///
    ///     // Wrong from 60 on, where it misses the multiples of three.
    ///     fn known_verdict(&self, &heap: &u32) -> Option<Verdict> { (heap >= 60).then_some(Verdict::Win) }
    /// #   const HAS_TESTED_HOOKS: bool = true;
    /// }
    ///
    /// assert_eq!(check_certificates(&TakeAway, [59]), Ok(60));
    /// assert!(check_certificates(&TakeAway, [100]).is_err());
    /// ```
    fn check_certificates[G: Game<Position: Debug>](game: &G, starts: impl IntoIterator<Item = G::Position>) -> G::Position = certificates::of_game;

    /// As [`check_certificates`], for the verdicts, outcomes and values of a [`Partisan`] game.
    fn check_partisan_certificates[G: Partisan<Position: Debug>](game: &G, starts: impl IntoIterator<Item = G::Position>) -> G::Position = certificates::of_partisan_game;

    /// As [`check_certificates`], for the margins of a [`ScoringGame`].
    fn check_scoring_certificates[G: ScoringGame<Position: Debug>](game: &G, starts: impl IntoIterator<Item = G::Position>) -> G::Position = certificates::of_scoring_game;

    /// Checks the numbering and the parents of an [`Indexed`] game, at every index.
    ///
    /// ```
    /// use lastmove_testing::{Game, Indexed, check_indexed};
    ///
    /// /// A Nim heap of up to 255 counters.
    /// struct Heap;
    ///
    /// impl Game for Heap {
    ///     type Position = u8;
    ///
    ///     fn children(&self, &heap: &u8) -> impl Iterator<Item = u8> { 0..heap }
    /// }
    ///
    /// impl Indexed for Heap {
    ///     fn rules_name(&self) -> String { "one heap".into() }
    ///     fn index_count(&self) -> u64 { 256 }
    ///     fn index(&self, &heap: &u8) -> Option<u64> { Some(heap.into()) }
    ///     fn position(&self, index: u64) -> Option<u8> { index.try_into().ok() }
    /// }
    ///
    /// assert_eq!(check_indexed(&Heap), Ok(256));
    /// ```
    fn check_indexed[G: Indexed<Position: Debug>](game: &G) -> G::Position = indexed::check;

    /// Checks that `other` has the rules of `game`: at each position that the starts can reach, the children
    /// of its translation are the translations of its children, and any ending is the same. The games may loop.
    ///
    /// ```
    /// use lastmove_testing::{check_same_moves, check_same_nimbers, from_fn};
    ///
    /// // Take one counter, or three. A student forgets the three, and every nimber is still right.
    /// let game = from_fn(|&heap: &u32| [1, 3].into_iter().filter_map(move |taken| heap.checked_sub(taken)));
    /// let student = from_fn(|&heap: &u32| heap.checked_sub(1));
    /// assert!(check_same_nimbers(&game, [9], &student, |&heap| heap).is_ok());
    ///
    /// let error = check_same_moves(&game, [9], &student, |&heap| heap).unwrap_err();
    /// assert_eq!(error.to_string(), "the second game is wrong at `3`: the move to `0` is missing");
    /// ```
    fn check_same_moves[G: Game<Position: Debug>, H: Game<Position: Debug>](
        game: &G, starts: impl IntoIterator<Item = G::Position>, other: &H, translate: impl Fn(&G::Position) -> H::Position
    ) -> G::Position = same_moves::of_games;

    /// As [`check_same_moves`], for each player of a [`Partisan`] game.
    ///
    /// ```
    /// use lastmove_testing::{Player, check_same_options, partisan_from_fn};
    ///
    /// // Left takes one counter. A student lets her take any number, though the others are dominated.
    /// let game = partisan_from_fn(|&heap: &u32, player| heap.checked_sub(1).filter(|_| player == Player::Left));
    /// let student = partisan_from_fn(|&heap: &u32, player| (0..heap).filter(move |_| player == Player::Left));
    ///
    /// let error = check_same_options(&game, [9], &student, |&heap| heap).unwrap_err();
    /// assert_eq!(error.to_string(), "the second game is wrong at `2`: for Left, the move to `0` is extra");
    /// ```
    fn check_same_options[G: Partisan<Position: Debug>, H: Partisan<Position: Debug>](
        game: &G, starts: impl IntoIterator<Item = G::Position>, other: &H, translate: impl Fn(&G::Position) -> H::Position
    ) -> G::Position = same_moves::of_partisan_games;

    /// Checks that each position which the starts can reach in `game` has the nimber that its
    /// translation has in `other`. Neither game's hooks are used.
    ///
    /// ```
    /// use lastmove_testing::{check_same_nimbers, from_fn};
    ///
    /// // Take one, two or three counters.
    /// let game = from_fn(|&heap: &u32| heap.saturating_sub(3)..heap);
    /// let nim_heap = from_fn(|&heap: &u32| 0..heap);
    /// assert_eq!(check_same_nimbers(&game, [20], &nim_heap, |heap| heap % 4), Ok(21));
    /// ```
    fn check_same_nimbers[G: Game<Position: Debug>, H: Game<Position: Debug>](
        game: &G, starts: impl IntoIterator<Item = G::Position>, other: &H, translate: impl Fn(&G::Position) -> H::Position
    ) -> G::Position = agreement::same_nimbers;

    /// Checks that each position which the starts can reach in `game` has the value that its
    /// translation has in `other`. Neither game's hooks are used.
    ///
    /// ```
    /// use lastmove_testing::{AsPartisan, Negated, check_same_values, from_fn};
    ///
    /// // An impartial game is its own negative.
    /// let game = AsPartisan(from_fn(|&heap: &u32| 0..heap));
    /// assert_eq!(check_same_values(&game, [5], &Negated(game), |&heap| heap), Ok(6));
    /// ```
    fn check_same_values[G: Partisan<Position: Debug>, H: Partisan<Position: Debug>](
        game: &G, starts: impl IntoIterator<Item = G::Position>, other: &H, translate: impl Fn(&G::Position) -> H::Position
    ) -> G::Position = agreement::same_values;

    /// Checks that each position which the starts can reach in `game` has the result for the mover
    /// that its reduction has in `other`. Either game may loop, and neither's hooks are used.
    ///
    /// ```
    /// use lastmove_testing::{check_reduction, from_fn};
    ///
    /// // Alone, every heap that is not empty is won, as a heap of one is.
    /// let nim_heap = from_fn(|&heap: &u32| 0..heap);
    /// assert_eq!(check_reduction(&nim_heap, [5], &nim_heap, |&heap| heap.min(1)), Ok(6));
    /// ```
    fn check_reduction[G: Game<Position: Debug>, H: Game<Position: Debug>](
        game: &G, starts: impl IntoIterator<Item = G::Position>, other: &H, reduce: impl Fn(&G::Position) -> H::Position
    ) -> G::Position = agreement::same_verdicts;
}
