//! The checker.
//!
//! It takes the claims in order. It accepts one only if it follows from the game's moves, its endings, and the claims accepted
//! before it. So by induction all are true, and no argument can be circular. Last, it looks the answer up among them.
//!
//! | Answer | Claims | They must show |
//! |---|---|---|
//! | A margin | [`bounds`] on the mover's margin | Both bounds at the start |
//! | A verdict | The same, where a win is the greatest margin, a draw zero and a loss the least | The same |
//! | An outcome | The same, for a position and its mover | A verdict for each mover at the start |
//! | The value V | The same, in the game G − V | That it is lost for either mover |
//! | A nimber, or a verdict under normal play | [`nimbers`] | That nimber, or whether it is zero |
//!
//! If `representative` is trusted, a claim is checked at its representative, which is also where it is looked up. So the hook's law
//! matters only at positions that play reaches, and the game may come to pick other representatives.
//!
//! [`rules`] has all the calls to a game that bounds need.

pub(crate) mod bounds;
pub(crate) mod nimbers;
pub(crate) mod rules;
#[cfg(test)]
mod tests;

use std::hash::Hash;

use lastmove_core::{
    Budget, Game, MarginBounds, Nimber, Outcome, Partisan, Score, ScoringGame, SolveError, Verdict,
    solver::{Fault, Meter},
};

use self::{
    bounds::{BoundChecker, BoundTable},
    nimbers::{NimberChecker, NimberTable},
    rules::{Difference, Margins, Rules, State, Verdicts},
};
use crate::{Certificate, Form, NormalPlay, ProofError, error::unproved};

/// What claims about nimbers must show of the start.
#[derive(Clone, Copy)]
pub(crate) enum Goal {
    Is(Nimber),
    IsNotZero,
}

impl From<NormalPlay> for Goal {
    fn from(result: NormalPlay) -> Self {
        match result {
            NormalPlay::Loss => Self::Is(Nimber::ZERO),
            NormalPlay::Win => Self::IsNotZero,
        }
    }
}

impl<P: Clone + Eq + Hash, A> Certificate<P, A> {
    /// Checks that the claims hold, and give each of `starts` exactly its margin.
    fn check_bounds(
        &self,
        rules: &impl Rules<Position = P>,
        starts: &[(State<P>, Score)],
        budget: &Budget,
    ) -> Result<BoundTable<P>, ProofError<P>> {
        let meter = &mut Meter::new(budget);
        let checker = BoundChecker { rules, hooks: &self.hooks };
        let mut table = BoundTable::default();
        for (state, bound) in self.claims.bounds() {
            checker.check(state.clone(), *bound, &mut table, meter)?;
        }
        for (start, margin) in starts {
            self.require(checker.known(start.clone(), &table)? == MarginBounds::exactly(*margin))?;
        }
        Ok(table)
    }

    /// Checks that the claims hold, and reach `goal`.
    pub(crate) fn check_nimbers(
        &self,
        game: &impl Game<Position = P>,
        goal: Goal,
        budget: &Budget,
    ) -> Result<NimberTable<P>, ProofError<P>> {
        let meter = &mut Meter::new(budget);
        let checker = NimberChecker { game, hooks: &self.hooks };
        let mut table = NimberTable::default();
        for (part, nimber) in self.claims.nimbers() {
            checker.check(part.clone(), *nimber, &mut table, meter)?;
        }
        self.require(match goal {
            Goal::Is(nimber) => checker.known(self.start.clone(), &table, meter)? == Some(nimber),
            Goal::IsNotZero => checker.is_not(self.start.clone(), Nimber::ZERO, &table, meter)?,
        })?;
        Ok(table)
    }

    fn require(&self, follows: bool) -> Result<(), ProofError<P>> {
        if follows {
            Ok(())
        } else {
            Err(unproved(&self.start, "the answer does not follow from the claims"))
        }
    }
}

impl<P: Clone + Eq + Hash> Certificate<P, Verdict> {
    /// Checks the proof against `game`, and gives the result that it proves for the mover at the start.
    ///
    /// It looks a move and a reply ahead from each claim, and asks whether the game is over there. It searches no further.
    ///
    /// # Errors
    /// If this is not a proof for `game`, or the budget runs out.
    pub fn verify(
        &self,
        game: &impl Game<Position = P>,
        budget: &Budget,
    ) -> Result<Verdict, ProofError<P>> {
        self.check(game, budget).map(|_| self.answer)
    }

    pub(crate) fn check(
        &self,
        game: &impl Game<Position = P>,
        budget: &Budget,
    ) -> Result<BoundTable<P>, ProofError<P>> {
        self.check_bounds(
            &Verdicts(game),
            &[(State::of(self.start.clone()), self.answer.into())],
            budget,
        )
    }
}

impl<P: Clone + Eq + Hash> Certificate<P, Score> {
    /// Checks the proof against `game`, and gives the margin that it proves for the mover at the start.
    ///
    /// # Errors
    /// If this is not a proof for `game`, or the budget runs out.
    pub fn verify(
        &self,
        game: &impl ScoringGame<Position = P>,
        budget: &Budget,
    ) -> Result<Score, ProofError<P>> {
        self.check(game, budget).map(|_| self.answer)
    }

    pub(crate) fn check(
        &self,
        game: &impl ScoringGame<Position = P>,
        budget: &Budget,
    ) -> Result<BoundTable<P>, ProofError<P>> {
        self.check_bounds(&Margins(game), &[(State::of(self.start.clone()), self.answer)], budget)
    }
}

impl<P: Clone + Eq + Hash> Certificate<P, Outcome> {
    /// Checks the proof against `game`, and gives the outcome that it proves.
    ///
    /// # Errors
    /// If this is not a proof for `game`, or the budget runs out.
    pub fn verify(
        &self,
        game: &impl Partisan<Position = P>,
        budget: &Budget,
    ) -> Result<Outcome, ProofError<P>> {
        self.check(game, budget).map(|_| self.answer)
    }

    pub(crate) fn check(
        &self,
        game: &impl Partisan<Position = P>,
        budget: &Budget,
    ) -> Result<BoundTable<P>, ProofError<P>> {
        let rules = Difference { game, value: None };
        self.check_bounds(&rules, &rules.starts(&self.start, self.answer), budget)
    }
}

impl<P: Clone + Eq + Hash> Certificate<P, Form> {
    /// Checks the proof against `game`, and gives the game that the start is equal to.
    ///
    /// # Errors
    /// If this is not a proof for `game`, it meets an ending that is not a loss, or the budget runs out.
    pub fn verify(
        &self,
        game: &impl Partisan<Position = P>,
        budget: &Budget,
    ) -> Result<Form, ProofError<P>> {
        let rules = Difference { game, value: Some(&self.answer) };
        self.check_bounds(&rules, &rules.starts(&self.start, Outcome::Previous), budget)?;
        Ok(self.answer.clone())
    }
}

impl<P: Clone + Eq + Hash> Certificate<P, Nimber> {
    /// Checks the proof against `game`, and gives the nimber that it proves.
    ///
    /// # Errors
    /// If this is not a proof for `game`, it meets an ending that is not a loss, or the budget runs out.
    pub fn verify(
        &self,
        game: &impl Game<Position = P>,
        budget: &Budget,
    ) -> Result<Nimber, ProofError<P>> {
        self.check_nimbers(game, Goal::Is(self.answer), budget).map(|_| self.answer)
    }
}

impl<P: Clone + Eq + Hash> Certificate<P, NormalPlay> {
    /// Checks the proof against `game`, and gives the result that it proves for the mover at the start.
    ///
    /// # Errors
    /// If this is not a proof for `game`, it meets an ending that is not a loss, or the budget runs out.
    pub fn verify(
        &self,
        game: &impl Game<Position = P>,
        budget: &Budget,
    ) -> Result<NormalPlay, ProofError<P>> {
        self.check_nimbers(game, self.answer.into(), budget).map(|_| self.answer)
    }
}

/// Nimbers and values exist only where whoever cannot move loses.
fn require_normal_play<P: Clone + Eq>(position: &P, ending: Verdict) -> Result<(), ProofError<P>> {
    Ok(Fault::require_normal_play(position, ending).map_err(SolveError::from)?)
}
