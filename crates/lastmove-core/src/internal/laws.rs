//! The laws of the hooks, for `check_game` and for the solvers.
//!
//! Each hook's claim is compared with an answer worked out from the moves and endings alone.
//!
//! | Module | Its job |
//! |---|---|
//! | `survey` | Explores by the bare moves, all the way or within an allowance |
//! | `graph` | What has been explored, as numbers, so that the rest is compiled once for all games |
//! | `truths` | Works out nimbers, verdicts and which positions are the same game |
//! | `game`, `indexed`, `scoring` | The laws of each trait. Those of `Partisan` need values, and are in that crate |
//! | `spot_check`, `playout` | Choose what a solver checks, and how much |

#![allow(missing_docs, missing_debug_implementations, reason = "it is not public API")]

mod game;
mod graph;
mod indexed;
mod playout;
mod scoring;
mod spot_check;
mod survey;
mod truths;

use std::{fmt::Display, hash::Hash};

pub use self::{
    game::{GameCheck, GameLaws, GameTruths},
    graph::{Ending, Gap, Graph, Kind, Move, Node},
    indexed::{IndexedLaws, check_parents},
    playout::Choice,
    scoring::{ScoringCheck, ScoringLaws},
    spot_check::{SpotCheck, checked_labelling, claimed, note_claim},
    survey::Survey,
    truths::{BottomUp, Classes},
};
pub use crate::violation::{Piece, violation};
use crate::{
    BudgetError, Law, Violation,
    internal::estimated_bytes,
    solver::{Held, Meter},
};

/// A game's bare moves, and the laws of those of its hooks that are in use.
pub trait Laws {
    type Position: Clone + Eq + Hash;
    /// What has been worked out for the positions of one survey.
    type Truths: Default;

    /// Whether [`is_tested`](Self::is_tested) always holds, so that no check need be compiled.
    const IS_TESTED: bool;

    /// The laws to check, in order.
    fn laws(&self) -> &[Law];

    /// Whether the game has opted out of the solvers' checks.
    fn is_tested(&self, position: &Self::Position) -> bool;

    /// Whether the game may be asked for the moves here.
    fn admits(&self, _: &Self::Position) -> bool {
        true
    }

    fn moves(&self, position: &Self::Position) -> impl Iterator<Item = Move<Self::Position>>;

    /// How play ends at a position that has these `moves`.
    fn ending(&self, position: &Self::Position, moves: &[Move<Node>]) -> Ending;

    /// The other positions that the hooks make of this one, which the laws compare it with.
    fn related(&self, position: &Self::Position) -> impl Iterator<Item = Self::Position>;

    fn owned_bytes(&self, position: &Self::Position) -> usize;

    /// Whether the hook does anything at `position` that its default would not. If not, it keeps its law.
    fn acts<'p>(
        &self,
        law: Law,
        position: &Self::Position,
        moves: Listed<impl Iterator<Item = Move<&'p Self::Position>> + Clone>,
    ) -> bool
    where
        Self::Position: 'p;

    /// Checks a law at a position where its hook [acts](Self::acts).
    fn check(
        &self,
        law: Law,
        node: Node,
        survey: &Survey<Self::Position>,
        truths: &mut Self::Truths,
        meter: &mut Meter<'_>,
    ) -> Result<(), Flaw<Self::Position>>;
}

/// A position's moves, in order. Any after the first `most` are left out.
#[derive(Clone)]
pub struct Listed<I> {
    moves: I,
    most: usize,
}

impl<'p, P: Eq + 'p, I: Iterator<Item = Move<&'p P>>> Listed<I> {
    /// Whether a hook gives other moves than these, or the same in another order.
    pub fn differ_from<J: Iterator<Item = Move<P>>>(mut self, given: impl FnOnce() -> J) -> bool {
        self.most > 0
            && (given().take(self.most).any(|given| self.moves.next() != Some(given.as_ref()))
                || self.moves.next().is_some())
    }
}

/// Why a law was not seen to hold.
pub enum Flaw<P> {
    Broken(Violation<P>),
    Budget(BudgetError),
    Gap(Gap),
}

impl<P> From<Violation<P>> for Flaw<P> {
    fn from(violation: Violation<P>) -> Self {
        Self::Broken(violation)
    }
}

impl<P> From<BudgetError> for Flaw<P> {
    fn from(error: BudgetError) -> Self {
        Self::Budget(error)
    }
}

impl<P> From<Gap> for Flaw<P> {
    fn from(gap: Gap) -> Self {
        Self::Gap(gap)
    }
}

/// Passes if `law` `holds` at `position`.
pub fn require<P: Clone, E: Into<Vec<Piece<P>>>>(
    holds: bool,
    law: Law,
    position: &P,
    evidence: impl FnOnce() -> E,
) -> Result<(), Flaw<P>> {
    if holds { Ok(()) } else { Err(violation(law, position.clone(), evidence()).into()) }
}

/// Passes unless something is `claimed` that is not the `truth`.
pub fn require_claim<P: Clone, T: PartialEq + Display>(
    claimed: Option<T>,
    truth: T,
    law: Law,
    position: &P,
) -> Result<(), Flaw<P>> {
    let Some(claimed) = claimed else { return Ok(()) };
    require(truth == claimed, law, position, || {
        [format!("{truth} from the moves against {claimed} from the hook").into()]
    })
}

/// Whether `parts` are anything but the position itself.
pub fn is_split<P: Eq>(position: &P, mut parts: impl Iterator<Item = P>) -> bool {
    parts.next().as_ref() != Some(position) || parts.next().is_some()
}

/// All the `items`, each of which is a step.
pub fn listed<P: Hash>(
    items: impl Iterator<Item = P>,
    meter: &mut Meter<'_>,
) -> Result<Vec<P>, BudgetError> {
    let mut list = Vec::new();
    let mut owned = Held::NOTHING;
    for item in items {
        meter.step()?;
        owned.absorb(meter.hold(estimated_bytes(&item))?);
        meter.push(&mut list, item)?;
    }
    // No caller keeps more than a few lists at once.
    meter.release(&list);
    Ok(list)
}
