//! Positions of scoring games that carry their rules.

use std::{
    any::Any,
    fmt::{self, Debug},
    hash::{Hash, Hasher},
    sync::Arc,
};

use super::{Boxed, Bundle, Erased, Many};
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

trait ErasedScoring: Erased {
    fn moves(&self) -> Many<'_, AnyMove>;
    fn final_margin(&self) -> Score;
    fn bounds(&self) -> MarginBounds;
    fn candidates(&self) -> Many<'_, AnyMove>;
    fn representative(&self) -> AnyScoringPosition;
    fn move_name(&self, play: &AnyMove) -> Option<String>;
    fn owned_bytes(&self) -> usize;
    fn with_position(&self, position: Box<dyn Any>) -> Option<AnyScoringPosition>;
    fn has_tested_hooks(&self) -> bool;
}

impl<G: ScoringGame<Position: Any>> ErasedScoring for Bundle<G, G::Position>
where
    Self: Erased,
{
    fn moves(&self) -> Many<'_, AnyMove> {
        let moves = self.rules.scoring_moves(&self.position);
        Box::new(moves.map(|play| play.map(|child| AnyScoringPosition(self.at(child)))))
    }

    fn final_margin(&self) -> Score {
        self.rules.final_margin(&self.position)
    }

    fn bounds(&self) -> MarginBounds {
        self.rules.margin_bounds(&self.position)
    }

    fn candidates(&self) -> Many<'_, AnyMove> {
        let moves = self.rules.scoring_candidates(&self.position);
        Box::new(moves.map(|play| play.map(|child| AnyScoringPosition(self.at(child)))))
    }

    fn representative(&self) -> AnyScoringPosition {
        AnyScoringPosition(self.at(self.rules.scoring_representative(self.position.clone())))
    }

    fn move_name(&self, play: &AnyMove) -> Option<String> {
        let child: &G::Position = play.child().downcast_ref()?;
        self.rules.scoring_move_name(&self.position, &play.clone().map(|_| child.clone()))
    }

    fn with_position(&self, position: Box<dyn Any>) -> Option<AnyScoringPosition> {
        Some(AnyScoringPosition(self.at(*position.downcast().ok()?)))
    }

    fn owned_bytes(&self) -> usize {
        ALLOCATION_BYTES + size_of::<Self>() + owned_bytes_of_scoring(&*self.rules, &self.position)
    }

    fn has_tested_hooks(&self) -> bool {
        self.rules.has_tested_scoring_hooks(&self.position)
    }
}

#[deny(clippy::missing_trait_methods)]
impl ScoringGame for AnyScoring {
    type Position = AnyScoringPosition;

    fn scoring_moves(&self, position: &AnyScoringPosition) -> impl Iterator<Item = AnyMove> {
        position.0.moves()
    }

    fn final_margin(&self, position: &AnyScoringPosition) -> Score {
        position.0.final_margin()
    }

    fn margin_bounds(&self, position: &AnyScoringPosition) -> MarginBounds {
        position.0.bounds()
    }

    fn scoring_candidates(&self, position: &AnyScoringPosition) -> impl Iterator<Item = AnyMove> {
        position.0.candidates()
    }

    fn scoring_representative(&self, position: AnyScoringPosition) -> AnyScoringPosition {
        position.0.representative()
    }

    fn scoring_move_name(&self, position: &AnyScoringPosition, play: &AnyMove) -> Option<String> {
        position.0.move_name(play)
    }

    fn scoring_owned_bytes(&self, position: &AnyScoringPosition) -> Option<usize> {
        Some(position.0.owned_bytes())
    }

    fn has_tested_scoring_hooks(&self, position: &Self::Position) -> bool {
        position.0.has_tested_hooks()
    }
}
