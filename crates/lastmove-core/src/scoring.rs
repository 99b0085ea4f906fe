//! The trait for games in which moves earn points, and may earn another turn.

mod margin_bounds;
mod scoring_move;

use std::hash::Hash;

use crate::{Score, forward_hooks};

pub use self::{margin_bounds::MarginBounds, scoring_move::ScoringMove};

/// Rules under which a move gains points and says who moves next. Every play must end.
///
/// A position holds neither the score nor the turn: it is the board as the mover sees it. Its *margin* is
/// how many more points than the opponent the mover gains from there on, under perfect play. So all plays
/// that reach one board share one result, whoever is ahead.
///
/// Only [`scoring_moves`](Self::scoring_moves) is required.
///
/// | For | Methods |
/// |---|---|
/// | The rules | [`scoring_moves`](Self::scoring_moves), [`final_margin`](Self::final_margin) |
/// | Move ordering and pruning | [`margin_bounds`](Self::margin_bounds), [`scoring_candidates`](Self::scoring_candidates) |
/// | Symmetry | [`scoring_representative`](Self::scoring_representative) |
/// | Names of moves | [`scoring_move_name`](Self::scoring_move_name) |
/// | Skipping the check of hooks | [`HAS_TESTED_SCORING_HOOKS`](Self::HAS_TESTED_SCORING_HOOKS) |
/// | Memory | [`scoring_owned_bytes`](Self::scoring_owned_bytes) |
///
/// The methods after the rules are *hooks*: one that obeys its law changes a solver's speed, never its answer.
/// The solver [checks](Self::HAS_TESTED_SCORING_HOOKS) them, and gives an error if it finds one wrong.
/// To wrap a game and keep its hooks, use [`forward_hooks!`](crate::forward_hooks).
///
/// A [`Scored`](crate::Scored) game, which keeps the score in its position, becomes one of these through
/// [`AsScoring`](crate::AsScoring). [`Alternating`](crate::Alternating) goes the other way.
#[diagnostic::on_unimplemented(
    note = "wrap a `Scored` game in `AsScoring`, and a `Game` with extra turns in `ExtraTurns`"
)]
pub trait ScoringGame {
    /// Everything that decides how play can go on. Equal positions have the same moves.
    type Position: Clone + Eq + Hash;

    /// The mover's moves. The same one may come more than once.
    ///
    /// ```
    /// use lastmove_core::{ScoringGame, ScoringMove};
    ///
    /// /// Take two counters for two points, or one for no points and another turn.
    /// struct Grab;
    ///
    /// impl ScoringGame for Grab {
    ///     type Position = u8;
    ///
    ///     fn scoring_moves(&self, &heap: &u8) -> impl Iterator<Item = ScoringMove<u8>> {
    ///         let two = heap.checked_sub(2).map(|left| ScoringMove::new(left, 2));
    ///         let one = heap.checked_sub(1).map(|left| ScoringMove::with_extra_turn(left, 0));
    ///         two.into_iter().chain(one)
    ///     }
    /// }
    ///
    /// assert!(Grab.scoring_moves(&5).map(|play| play.gain()).eq([2, 0]));
    /// ```
    fn scoring_moves(
        &self,
        position: &Self::Position,
    ) -> impl Iterator<Item = ScoringMove<Self::Position>>;

    /// What the mover gains at a position with no moves. Solvers ask about no other.
    ///
    /// The default is nothing. [`Score::WIN`] and [`Score::LOSS`] outweigh all points.
    ///
    /// ```
    /// # use lastmove_core::{Score, ScoringGame, ScoringMove};
    /// /// Take counters for a point each. Taking the last is worth half a point more.
    /// struct Grab;
    ///
    /// impl ScoringGame for Grab {
    ///     type Position = i32;
    ///
    /// #     fn scoring_moves(&self, &heap: &i32) -> impl Iterator<Item = ScoringMove<i32>> {
    /// #         (1..=heap).map(move |taken| ScoringMove::new(heap - taken, taken))
    /// #     }
    ///     fn final_margin(&self, _: &i32) -> Score {
    ///         Score::half_points(-1)
    ///     }
    /// }
    ///
    /// assert_eq!(Grab.final_margin(&0).to_f64(), -0.5);
    /// ```
    fn final_margin(&self, position: &Self::Position) -> Score {
        let _ = position;
        Score::ZERO
    }

    /// Bounds on the margin that can be seen without search, such as the points still to be won.
    ///
    /// **Law:** the position's margin lies within them.
    ///
    /// ```
    /// # use lastmove_core::{MarginBounds, Score, ScoringGame, ScoringMove};
    /// /// Take counters for a point each.
    /// struct Grab;
    ///
    /// impl ScoringGame for Grab {
    ///     type Position = i32;
    ///
    /// #     fn scoring_moves(&self, &heap: &i32) -> impl Iterator<Item = ScoringMove<i32>> {
    /// #         (1..=heap).map(move |taken| ScoringMove::new(heap - taken, taken))
    /// #     }
    ///     fn margin_bounds(&self, &heap: &i32) -> MarginBounds {
    ///         MarginBounds::new(Score::points(-heap), Score::points(heap))
    ///     }
    /// }
    ///
    /// assert_eq!(Grab.margin_bounds(&5).most(), Score::points(5));
    /// ```
    fn margin_bounds(&self, position: &Self::Position) -> MarginBounds {
        let _ = position;
        MarginBounds::UNKNOWN
    }

    /// The moves that a search for the margin should try, the most promising first.
    ///
    /// **Law:** everything returned is a move, and if there is any move then one that gets the
    /// position's margin is returned.
    ///
    /// ```
    /// # use lastmove_core::{ScoringGame, ScoringMove};
    /// /// Take counters for a point each.
    /// struct Grab;
    ///
    /// impl ScoringGame for Grab {
    ///     type Position = i32;
    ///
    /// #     fn scoring_moves(&self, &heap: &i32) -> impl Iterator<Item = ScoringMove<i32>> {
    /// #         (1..=heap).map(move |taken| ScoringMove::new(heap - taken, taken))
    /// #     }
    ///     fn scoring_candidates(&self, &heap: &i32) -> impl Iterator<Item = ScoringMove<i32>> {
    ///         // Nothing beats taking everything.
    ///         (heap > 0).then(|| ScoringMove::new(0, heap)).into_iter()
    ///     }
    /// }
    ///
    /// assert_eq!(Grab.scoring_candidates(&1000).count(), 1);
    /// ```
    #[doc(alias = "move ordering", alias = "pruning")]
    fn scoring_candidates(
        &self,
        position: &Self::Position,
    ) -> impl Iterator<Item = ScoringMove<Self::Position>> {
        self.scoring_moves(position)
    }

    /// Picks one position to stand for all that are symmetric to this one.
    ///
    /// **Law:** the result is the same game. Both have the same final margin, or else each move of either
    /// is matched by one of the other with the same gain and next mover, and the same game as its child.
    ///
    /// ```
    /// # use lastmove_core::{ScoringGame, ScoringMove};
    /// /// Take one of two prizes.
    /// struct Prizes;
    ///
    /// impl ScoringGame for Prizes {
    ///     type Position = [i32; 2];
    ///
    /// #     fn scoring_moves(&self, &[a, b]: &[i32; 2]) -> impl Iterator<Item = ScoringMove<[i32; 2]>> {
    /// #         let both = [ScoringMove::new([0, b], a), ScoringMove::new([a, 0], b)];
    /// #         both.into_iter().filter(|play| play.gain() > 0)
    /// #     }
    ///     fn scoring_representative(&self, [a, b]: [i32; 2]) -> [i32; 2] {
    ///         [a.min(b), a.max(b)]
    ///     }
    /// }
    ///
    /// assert_eq!(Prizes.scoring_representative([5, 3]), [3, 5]);
    /// ```
    #[doc(alias = "symmetry")]
    fn scoring_representative(&self, position: Self::Position) -> Self::Position {
        position
    }

    /// What a player calls a move from `position`.
    ///
    /// **Law:** different moves from one position have different names.
    ///
    /// ```
    /// # use lastmove_core::{ScoringGame, ScoringMove};
    /// /// Take counters for a point each.
    /// struct Grab;
    ///
    /// impl ScoringGame for Grab {
    ///     type Position = i32;
    ///
    /// #     fn scoring_moves(&self, &heap: &i32) -> impl Iterator<Item = ScoringMove<i32>> {
    /// #         (1..=heap).map(move |taken| ScoringMove::new(heap - taken, taken))
    /// #     }
    ///     fn scoring_move_name(&self, _: &i32, play: &ScoringMove<i32>) -> Option<String> {
    ///         Some(format!("take {}", play.gain()))
    ///     }
    /// }
    ///
    /// assert_eq!(Grab.scoring_move_name(&5, &ScoringMove::new(3, 2)).as_deref(), Some("take 2"));
    /// ```
    #[doc(alias = "move_name", alias = "notation")]
    fn scoring_move_name(
        &self,
        position: &Self::Position,
        play: &ScoringMove<Self::Position>,
    ) -> Option<String> {
        let _ = (position, play);
        None
    }

    /// Whether solvers need not check the hooks, as for [`Game::HAS_TESTED_HOOKS`](crate::Game::HAS_TESTED_HOOKS).
    ///
    /// ```
    /// # use lastmove_core::{MarginBounds, Score, ScoringGame, ScoringMove};
    /// /// Take counters for a point each.
    /// struct Grab;
    ///
    /// impl ScoringGame for Grab {
    ///     type Position = i32;
    ///
    /// #     fn scoring_moves(&self, &heap: &i32) -> impl Iterator<Item = ScoringMove<i32>> {
    /// #         (1..=heap).map(move |taken| ScoringMove::new(heap - taken, taken))
    /// #     }
    ///     fn margin_bounds(&self, &heap: &i32) -> MarginBounds {
    ///         MarginBounds::exactly(Score::points(heap))
    ///     }
    ///
    ///     // A test calls `check_scoring(&Grab, [20])`.
    ///     const HAS_TESTED_SCORING_HOOKS: bool = true;
    /// }
    ///
    /// assert!(Grab.has_tested_scoring_hooks(&5));
    /// ```
    const HAS_TESTED_SCORING_HOOKS: bool = false;

    /// [`HAS_TESTED_SCORING_HOOKS`](Self::HAS_TESTED_SCORING_HOOKS) for one position. Only a wrapper, or a game whose positions carry
    /// their rules, gives this. The answer should be the same at every position that play can reach.
    fn has_tested_scoring_hooks(&self, position: &Self::Position) -> bool {
        let _ = position;
        Self::HAS_TESTED_SCORING_HOOKS
    }

    /// The bytes of heap memory that a position owns, as for [`Game::owned_bytes`](crate::Game::owned_bytes).
    ///
    /// ```
    /// # use lastmove_core::{ScoringGame, ScoringMove};
    /// /// Take the last coin of a row.
    /// struct Coins;
    ///
    /// impl ScoringGame for Coins {
    ///     type Position = Vec<i32>;
    ///
    /// #     fn scoring_moves(&self, row: &Vec<i32>) -> impl Iterator<Item = ScoringMove<Vec<i32>>> {
    /// #         row.split_last().map(|(&coin, rest)| ScoringMove::new(rest.to_vec(), coin)).into_iter()
    /// #     }
    ///     fn scoring_owned_bytes(&self, row: &Vec<i32>) -> Option<usize> {
    ///         Some(row.capacity() * size_of::<i32>())
    ///     }
    /// }
    ///
    /// assert!(Coins.scoring_owned_bytes(&vec![1, 2]) >= Some(8));
    /// ```
    #[doc(alias = "owned_bytes")]
    fn scoring_owned_bytes(&self, position: &Self::Position) -> Option<usize> {
        let _ = position;
        None
    }
}

#[deny(clippy::missing_trait_methods)]
impl<G: ScoringGame> ScoringGame for &G {
    type Position = G::Position;

    const HAS_TESTED_SCORING_HOOKS: bool = G::HAS_TESTED_SCORING_HOOKS;

    forward_hooks!(ScoringGame, self => **self);
}
