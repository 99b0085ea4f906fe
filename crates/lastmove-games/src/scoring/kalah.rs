//! Kalah, the best known of the sowing games.

mod position;

use std::cmp::Reverse;

use lastmove_core::{MarginBounds, Score, ScoringGame, ScoringMove};
use smallvec::SmallVec;

pub use self::position::KalahPosition;
use self::position::{MOST_PITS, Sown};

type Move = ScoringMove<KalahPosition>;

/// Kalah: sow all the seeds of one of your pits, one each, into your later pits, your store, the
/// opponent's pits and round again.
///
/// If the last seed falls in your store, move again. If it falls in an empty pit of yours, and the pit
/// opposite is not empty, both pits' seeds go to your store. When either side's pits are empty, each
/// player keeps the seeds on their own side. Each seed is a point.
///
/// A move is named by its pit, from 1, which is the farthest from the mover's store.
///
/// ```
/// use lastmove_games::{Kalah, KalahPosition};
/// use lastmove_search::{Score, margin};
///
/// let start = KalahPosition::start(4, 3)?;
/// assert_eq!(margin(&Kalah::STANDARD, &start)?, Score::points(6));
/// assert_eq!(margin(&Kalah::IRVING, &start)?, Score::points(8));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[doc(alias = "Mancala", alias = "Kalaha")]
pub struct Kalah {
    captures_opposite_empty_pit: bool,
}

impl Kalah {
    /// A capture needs seeds in the pit opposite. This is the default.
    pub const STANDARD: Self = Self { captures_opposite_empty_pit: false };
    /// The last seed is captured even if the pit opposite is empty, as in Irving, Donkers and
    /// Uiterwijk, "Solving Kalah" (2000).
    pub const IRVING: Self = Self { captures_opposite_empty_pit: true };

    #[inline]
    fn play(self, position: &KalahPosition, pit: usize) -> Move {
        let Sown { mut board, mut stored, last_place } = position.sow(pit);
        if last_place == board.pits() {
            return ScoringMove::with_extra_turn(board, stored);
        }
        if last_place < board.pits()
            && board.own(last_place) == 1
            && (self.captures_opposite_empty_pit || board.opposite(last_place) > 0)
        {
            stored += 1 + i32::from(board.opposite(last_place));
            board.empty_with_opposite(last_place);
        }
        ScoringMove::new(board.turned(), stored)
    }
}

/// How good a move looks. Extra turns come first. After them, seeds stored count most, then having more
/// pits to play than the opponent, and sowing from near the store. The weights were found by trial.
#[inline]
fn promise(pit: usize, play: &Move) -> i32 {
    if play.has_extra_turn() {
        return i32::MAX;
    }
    let prospects = |side: KalahPosition| 6 * side.own_pits_with_seeds() + side.own_seeds();
    16 * play.gain() + 4 * pit as i32 + prospects(play.child().turned()) - prospects(*play.child())
}

impl ScoringGame for Kalah {
    type Position = KalahPosition;

    const HAS_TESTED_SCORING_HOOKS: bool = true;

    #[inline]
    fn scoring_moves(&self, position: &KalahPosition) -> impl Iterator<Item = Move> {
        position.playable().map(|pit| self.play(position, pit))
    }

    #[inline]
    fn final_margin(&self, position: &KalahPosition) -> Score {
        Score::points(position.own_seeds() - position.turned().own_seeds())
    }

    #[inline]
    fn margin_bounds(&self, position: &KalahPosition) -> MarginBounds {
        if position.is_over() {
            return MarginBounds::exactly(self.final_margin(position));
        }
        let seeds = position.own_seeds() + position.turned().own_seeds();
        MarginBounds::new(Score::points(-seeds), Score::points(seeds))
    }

    #[inline]
    fn scoring_candidates(&self, position: &KalahPosition) -> impl Iterator<Item = Move> {
        let mut ranked = SmallVec::<[(i32, Move); MOST_PITS]>::new();
        for pit in position.playable() {
            let play = self.play(position, pit);
            ranked.push((promise(pit, &play), play));
        }
        ranked.sort_by_key(|&(promise, _)| Reverse(promise));
        ranked.into_iter().map(|(_, play)| play)
    }

    fn scoring_move_name(&self, position: &KalahPosition, play: &Move) -> Option<String> {
        let pit = position.playable().find(|&pit| self.play(position, pit) == *play)?;
        Some((pit + 1).to_string())
    }
}
