//! Claims that a part has a nimber. Unless `parts` is trusted, each position is its own only part.
//!
//! ```text
//! a part has the nimber n     if no child has n, and for each m < n some child has m
//! a position does not have n  if its parts have claims that add up to something else,
//!                             or if all but one have claims, and a move in that one makes the sum n
//! ```
//!
//! The first is the mex rule. The second holds because no game has the nimber of one of its children.

use std::hash::Hash;

use either::Either;
use lastmove_core::{
    Game, Nimber,
    solver::{MemoTable, Meter, owned_bytes},
};

use super::require_normal_play;
use crate::{
    Hook, ProofError,
    error::{describe_move, unproved},
};

pub(crate) struct NimberChecker<'g, G: Game> {
    pub(crate) game: &'g G,
    pub(crate) hooks: &'g [Hook],
}

/// The nimber of each part whose claim has been accepted, under its [key](NimberChecker::key).
pub(crate) type NimberTable<P> = MemoTable<P, Nimber>;

/// A position, as far as the claims go.
enum Split<P> {
    /// Its nimber.
    Settled(Nimber),
    /// The only part with no claim, and the sum of the others.
    Open(P, Nimber),
    Unknown,
}

impl<P: Clone + Eq + Hash, G: Game<Position = P>> NimberChecker<'_, G> {
    /// Checks that a claim follows from those in `table`, and adds it.
    pub(crate) fn check(
        &self,
        part: P,
        nimber: Nimber,
        table: &mut NimberTable<P>,
        meter: &mut Meter<'_>,
    ) -> Result<(), ProofError<P>> {
        meter.step()?;
        let part = self.key(part);
        self.check_ending(&part)?;
        let mut smaller = Vec::new();
        for child in self.game.children(&part) {
            match self.split(child.clone(), table, meter)? {
                Split::Settled(of_child) if of_child < nimber => {
                    meter.push(&mut smaller, of_child)?
                }
                split if self.rules_out(&split, nimber, table, meter)? => {}
                _ => return Err(self.unanswered(&part, child)),
            }
        }
        meter.release(&smaller);
        smaller.sort_unstable();
        smaller.dedup();
        if smaller.len() as u64 != nimber.get() {
            return Err(unproved(
                &part,
                format_args!(
                    "it is claimed to be {nimber}, but a smaller nimber is not shown at any child"
                ),
            ));
        }
        let owned = meter.position_owning(owned_bytes(self.game, &part))?;
        Ok(table.insert_owning(part, nimber, owned, meter)?)
    }

    /// The nimber of a position whose parts all have claims.
    #[inline]
    pub(crate) fn known(
        &self,
        position: P,
        table: &NimberTable<P>,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Nimber>, ProofError<P>> {
        Ok(if let Split::Settled(nimber) = self.split(position, table, meter)? {
            Some(nimber)
        } else {
            None
        })
    }

    /// Whether `position` is shown not to have `nimber`.
    pub(crate) fn is_not(
        &self,
        position: P,
        nimber: Nimber,
        table: &NimberTable<P>,
        meter: &mut Meter<'_>,
    ) -> Result<bool, ProofError<P>> {
        self.rules_out(&self.split(position, table, meter)?, nimber, table, meter)
    }

    fn rules_out(
        &self,
        split: &Split<P>,
        nimber: Nimber,
        table: &NimberTable<P>,
        meter: &mut Meter<'_>,
    ) -> Result<bool, ProofError<P>> {
        match split {
            Split::Settled(sum) => Ok(*sum != nimber),
            Split::Open(part, others) => {
                Ok(self.child_with(part, nimber + *others, table, meter)?.is_some())
            }
            Split::Unknown => Ok(false),
        }
    }

    /// A child that is known to have `nimber`.
    pub(crate) fn child_with(
        &self,
        position: &P,
        nimber: Nimber,
        table: &NimberTable<P>,
        meter: &mut Meter<'_>,
    ) -> Result<Option<P>, ProofError<P>> {
        for child in self.game.children(position) {
            if self.known(child.clone(), table, meter)? == Some(nimber) {
                return Ok(Some(child));
            }
        }
        Ok(None)
    }

    #[inline]
    fn split(
        &self,
        position: P,
        table: &NimberTable<P>,
        meter: &mut Meter<'_>,
    ) -> Result<Split<P>, ProofError<P>> {
        meter.step()?;
        let (mut sum, mut open) = (Nimber::ZERO, None);
        for part in self.parts(position)?.map(|part| self.key(part)) {
            meter.poll()?;
            match table.get(&part) {
                Some(&nimber) => sum += nimber,
                None if open.is_some() => return Ok(Split::Unknown),
                None => open = Some(part),
            }
        }
        Ok(open.map_or(Split::Settled(sum), |part| Split::Open(part, sum)))
    }

    #[inline]
    pub(crate) fn parts(&self, position: P) -> Result<impl Iterator<Item = P>, ProofError<P>> {
        if !self.hooks.contains(&Hook::Parts) {
            return Ok(Either::Left([position].into_iter()));
        }
        let mut parts = self.game.parts(position.clone()).peekable();
        if parts.peek().is_none() {
            // The hook has left everything out, so no claim would meet the ending.
            self.check_ending(&position)?;
        }
        Ok(Either::Right(parts))
    }

    #[inline]
    pub(crate) fn key(&self, part: P) -> P {
        if self.hooks.contains(&Hook::Representative) {
            self.game.representative(part)
        } else {
            part
        }
    }

    pub(crate) fn check_ending(&self, position: &P) -> Result<(), ProofError<P>> {
        let is_over = self.game.children(position).next().is_none();
        if is_over { require_normal_play(position, self.game.ending(position)) } else { Ok(()) }
    }

    #[cold]
    pub(crate) fn unanswered(&self, part: &P, child: P) -> ProofError<P> {
        let description = describe_move("the", self.game.move_name(part, &child));
        ProofError::Unanswered { position: part.clone(), child, description }
    }
}
