//! Claims that bound the mover's margin.
//!
//! ```text
//! margin(p) ≥ b   if some move gets at least b
//! margin(p) ≤ b   if there is a move, and every move gets at most b
//! ```
//!
//! What a move gets is shown by a bound at its child, which is an ending or has an earlier claim. But a lower bound at a child needs
//! no claim: the checker finds the reply that shows it. So for a win or a loss, only the lost positions are listed.

use std::hash::Hash;

use lastmove_core::{
    BudgetError, MarginBounds, Score, ScoringMove,
    solver::{MemoTable, Meter},
};

use super::rules::{Move, Rules, State};
use crate::{Hook, ProofError, error::unproved};

/// What a claim says of the mover's margin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Bound {
    AtLeast(Score),
    AtMost(Score),
}

impl Bound {
    #[inline]
    pub(crate) fn follows_from(self, known: MarginBounds) -> bool {
        match self {
            Self::AtLeast(least) => known.least() >= least,
            Self::AtMost(most) => known.most() <= most,
        }
    }

    /// The bound at the child that puts this bound on what `play` gets. That is its gain minus the child's margin, or
    /// plus it after an extra turn.
    #[inline]
    pub(crate) fn after<P>(self, play: &ScoringMove<P>) -> Self {
        let for_opponent = |margin: Score| (-margin).plus_points(play.gain());
        match (self, play.has_extra_turn()) {
            (Self::AtLeast(least), false) => Self::AtMost(for_opponent(least)),
            (Self::AtMost(most), false) => Self::AtLeast(for_opponent(most)),
            (Self::AtLeast(least), true) => Self::AtLeast(-for_opponent(least)),
            (Self::AtMost(most), true) => Self::AtMost(-for_opponent(most)),
        }
    }
}

/// All that the accepted claims say of each state, under its [key](BoundChecker::key).
pub(crate) type BoundTable<P> = MemoTable<State<P>, MarginBounds>;

pub(crate) struct BoundChecker<'r, R> {
    pub(crate) rules: &'r R,
    pub(crate) hooks: &'r [Hook],
}

impl<P: Clone + Eq + Hash, R: Rules<Position = P>> BoundChecker<'_, R> {
    /// Checks that a claim follows from those in `table`, and adds it.
    pub(crate) fn check(
        &self,
        state: State<P>,
        bound: Bound,
        table: &mut BoundTable<P>,
        meter: &mut Meter<'_>,
    ) -> Result<(), ProofError<P>> {
        meter.step()?;
        let state = self.key(state);
        if matches!(bound, Bound::AtMost(_)) && self.rules.ending(&state)?.is_none() {
            for play in self.rules.moves(&state) {
                meter.step()?;
                if !self.shows(play.child(), bound.after(&play), table, meter)? {
                    return Err(self.unanswered(&state, play));
                }
            }
        } else if !self.shows(&state, bound, table, meter)? {
            return Err(unproved(&state.position, "the mover is not shown to get what is claimed"));
        }
        Ok(self.add(state, bound, table, meter)?)
    }

    /// Whether `bound` is known at `state`, or is a lower bound that one move shows.
    pub(crate) fn shows(
        &self,
        state: &State<P>,
        bound: Bound,
        table: &BoundTable<P>,
        meter: &mut Meter<'_>,
    ) -> Result<bool, ProofError<P>> {
        if let Bound::AtLeast(least) = bound
            && self.move_getting(state, least, table, meter)?.is_some()
        {
            return Ok(true);
        }
        Ok(bound.follows_from(self.known(state.clone(), table)?))
    }

    /// A move that is known to get at least `least`.
    pub(crate) fn move_getting(
        &self,
        state: &State<P>,
        least: Score,
        table: &BoundTable<P>,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Move<P>>, ProofError<P>> {
        for play in self.rules.moves(state) {
            meter.step()?;
            if Bound::AtLeast(least)
                .after(&play)
                .follows_from(self.known(play.child().clone(), table)?)
            {
                return Ok(Some(play));
            }
        }
        Ok(None)
    }

    /// The margin of an ending, or else what `table` says.
    #[inline]
    pub(crate) fn known(
        &self,
        state: State<P>,
        table: &BoundTable<P>,
    ) -> Result<MarginBounds, ProofError<P>> {
        Ok(match self.rules.ending(&state)? {
            Some(margin) => MarginBounds::exactly(margin),
            None => table.get(&self.key(state)).copied().unwrap_or(MarginBounds::UNKNOWN),
        })
    }

    pub(crate) fn add(
        &self,
        key: State<P>,
        bound: Bound,
        table: &mut BoundTable<P>,
        meter: &mut Meter<'_>,
    ) -> Result<(), BudgetError> {
        let claimed = match bound {
            Bound::AtLeast(least) => MarginBounds::new(least, Score::WIN),
            Bound::AtMost(most) => MarginBounds::new(Score::LOSS, most),
        };
        let both = table.get(&key).map_or(claimed, |known| known.intersection(claimed));
        let owned = meter.position_owning(self.rules.owned_bytes(&key.position))?;
        table.insert_owning(key, both, owned, meter)
    }

    #[inline]
    pub(crate) fn key(&self, state: State<P>) -> State<P> {
        match self.hooks.contains(&Hook::Representative) {
            true => State { position: self.rules.representative(state.position), ..state },
            false => state,
        }
    }

    #[cold]
    pub(crate) fn unanswered(&self, state: &State<P>, play: Move<P>) -> ProofError<P> {
        let description = self.rules.describe(state, &play);
        ProofError::Unanswered {
            position: state.position.clone(),
            child: play.into_child().position,
            description,
        }
    }
}
