//! Positions of scoring games that carry their rules.

use std::{
    any::Any,
    fmt::{self, Debug},
    hash::{Hash, Hasher},
    sync::Arc,
};

use super::{Boxed, Bundle, Erased, erase_hooks};
use crate::{
    MarginBounds, Score, ScoringGame, ScoringMove, internal::ALLOCATION_BYTES,
    solver::owned_bytes_of_scoring,
};

/// The rules of every [`AnyScoringPosition`]; the scoring twin of [`AnyGame`](crate::AnyGame).
///
/// ```
/// use lastmove_core::{AnyScoring, AnyScoringPosition, ExtraTurns, ScoringGame, from_fn};
///
/// let game = ExtraTurns::new(from_fn(|&heap: &u32| 0..heap), |_, &child| child == 1);
/// let heap = AnyScoringPosition::new(game, 3);
/// let again = AnyScoring.scoring_moves(&heap).find(|play| play.has_extra_turn()).unwrap();
/// assert_eq!(again.child().downcast_ref(), Some(&1u32));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct AnyScoring;

/// A position of some [`ScoringGame`], boxed with its rules. Play it with [`AnyScoring`].
///
/// Two are equal when they hold equal positions and descend from the same call of `new`.
#[derive(Clone)]
pub struct AnyScoringPosition(Arc<dyn ErasedScoring>);

boxed_position!(AnyScoringPosition, ScoringGame);

type AnyMove = ScoringMove<AnyScoringPosition>;

erase_hooks! {
    impl ScoringGame for AnyScoring, with AnyScoringPosition(ErasedScoring);

    answers {
        fn final_margin() -> Score;
        fn margin_bounds() -> MarginBounds;
        fn has_tested_scoring_hooks() -> bool;
    }

    lists of AnyMove, |bundle, play| play.map(|child| AnyScoringPosition(bundle.at(child))) => {
        fn scoring_moves();
        fn scoring_candidates();
    }

    converted {
        fn scoring_representative(&self, _: AnyScoringPosition) -> AnyScoringPosition {
            AnyScoringPosition(self.at(self.rules.scoring_representative(self.position.clone())))
        }

        fn scoring_move_name(&self, _: &AnyScoringPosition, play: &AnyMove) -> Option<String> {
            let child: &G::Position = play.child().downcast_ref()?;
            self.rules.scoring_move_name(&self.position, &play.clone().map(|_| child.clone()))
        }

        fn scoring_owned_bytes(&self, _: &AnyScoringPosition) -> Option<usize> {
            Some(ALLOCATION_BYTES + size_of::<Self>() + owned_bytes_of_scoring(&*self.rules, &self.position))
        }
    }
}
