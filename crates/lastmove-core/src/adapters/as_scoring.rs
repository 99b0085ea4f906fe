//! Games of strict turns, seen as scoring games.

use std::fmt;

use crate::{Game, MarginBounds, Score, Scored, ScoringGame, ScoringMove, Verdict, drop_hooks};

/// A [`Scored`] game as a [`ScoringGame`]: no move gains anything, and the whole score comes at the end.
///
/// ```
/// use lastmove_core::{Alternating, AsScoring, Score, ScoringGame, ScoringMove, Standing};
/// # struct Grab;
/// # impl ScoringGame for Grab {
/// #     type Position = i32;
/// #     fn scoring_moves(&self, &heap: &i32) -> impl Iterator<Item = ScoringMove<i32>> {
/// #         (1..=heap).map(move |taken| ScoringMove::new(heap - taken, taken))
/// #     }
/// # }
///
/// // Take counters for a point each, with the lead kept in the position.
/// let game = AsScoring(Alternating(Grab));
/// let take_all = game.scoring_moves(&Standing::new(3)).last().unwrap();
/// assert_eq!(take_all.gain(), 0);
/// assert_eq!(game.final_margin(take_all.child()), Score::points(-3));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct AsScoring<G>(pub G);

#[deny(clippy::missing_trait_methods)]
impl<G: Scored> ScoringGame for AsScoring<G> {
    type Position = G::Position;

    fn scoring_moves(
        &self,
        position: &G::Position,
    ) -> impl Iterator<Item = ScoringMove<G::Position>> {
        self.0.children(position).map(|child| ScoringMove::new(child, 0))
    }

    fn final_margin(&self, position: &G::Position) -> Score {
        self.0.score(position)
    }

    fn margin_bounds(&self, position: &G::Position) -> MarginBounds {
        match self.0.known_verdict(position) {
            None => MarginBounds::UNKNOWN,
            Some(Verdict::Win) => MarginBounds::new(Score::half_points(1), Score::WIN),
            Some(Verdict::Draw) => MarginBounds::exactly(Score::ZERO),
            Some(Verdict::Loss) => MarginBounds::new(Score::LOSS, Score::half_points(-1)),
        }
    }

    fn scoring_move_name(
        &self,
        position: &G::Position,
        play: &ScoringMove<G::Position>,
    ) -> Option<String> {
        self.0.move_name(position, play.child())
    }

    fn scoring_owned_bytes(&self, position: &G::Position) -> Option<usize> {
        self.0.owned_bytes(position)
    }

    fn has_tested_scoring_hooks(&self, position: &Self::Position) -> bool {
        self.0.has_tested_hooks(position)
    }

    // The game's candidates need only keep the winner, and may give up points.
    drop_hooks!(ScoringGame: scoring_candidates);
    // Its representative need only have the same endings, not the same scores.
    drop_hooks!(ScoringGame: scoring_representative);
}

/// A [`Game`] that is won, lost or drawn, in which some moves earn another turn.
///
/// It is a [`ScoringGame`] with no points and outright results. Wrap it in
/// [`Alternating`](crate::Alternating) for the solvers that take a [`Game`], as when play can loop. The
/// game's hooks assume strict turns, so only its names and its sizes in memory are used.
///
/// ```
/// use lastmove_core::{ExtraTurns, Score, ScoringGame, ScoringMove, from_fn};
///
/// // Take one or two counters, and move again after leaving a multiple of five.
/// let take_away = from_fn(|&heap: &u32| heap.saturating_sub(2)..heap);
/// let game = ExtraTurns::new(take_away, |_, child| child % 5 == 0);
/// assert!(game.scoring_moves(&7).eq([ScoringMove::with_extra_turn(5, 0), ScoringMove::new(6, 0)]));
/// assert_eq!(game.final_margin(&0), Score::LOSS);
/// ```
#[derive(Clone, Copy)]
#[doc(alias = "move again", alias = "complimenting")]
pub struct ExtraTurns<G, F> {
    game: G,
    moves_again: F,
}

impl<G: Game, F: Fn(&G::Position, &G::Position) -> bool> ExtraTurns<G, F> {
    /// Whoever moves from a position to a child moves again if `moves_again(position, child)`. The
    /// game's [`ending`](Game::ending) is for whoever is then to move, even in an extra turn.
    pub fn new(game: G, moves_again: F) -> Self {
        Self { game, moves_again }
    }
}

impl<G: fmt::Debug, F> fmt::Debug for ExtraTurns<G, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ExtraTurns").field("game", &self.game).finish_non_exhaustive()
    }
}

#[deny(clippy::missing_trait_methods)]
impl<G: Game, F: Fn(&G::Position, &G::Position) -> bool> ScoringGame for ExtraTurns<G, F> {
    type Position = G::Position;

    fn scoring_moves(
        &self,
        position: &G::Position,
    ) -> impl Iterator<Item = ScoringMove<G::Position>> {
        self.game.children(position).map(move |child| {
            if (self.moves_again)(position, &child) {
                ScoringMove::with_extra_turn(child, 0)
            } else {
                ScoringMove::new(child, 0)
            }
        })
    }

    fn final_margin(&self, position: &G::Position) -> Score {
        self.game.ending(position).into()
    }

    fn scoring_move_name(
        &self,
        position: &G::Position,
        play: &ScoringMove<G::Position>,
    ) -> Option<String> {
        self.game.move_name(position, play.child())
    }

    fn scoring_owned_bytes(&self, position: &G::Position) -> Option<usize> {
        self.game.owned_bytes(position)
    }

    fn has_tested_scoring_hooks(&self, position: &Self::Position) -> bool {
        self.game.has_tested_hooks(position)
    }

    // The game's known verdicts and candidates are for strict turns.
    drop_hooks!(ScoringGame: margin_bounds, scoring_candidates);
    // Its symmetries need not keep the extra turns.
    drop_hooks!(ScoringGame: scoring_representative);
}
