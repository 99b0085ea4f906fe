//! One call's search: parts, the table, and the mex rule.

use lastmove_core::{
    Game, Nimber, Verdict,
    internal::{Fault, Meter, Mex, Table, Trail},
};

use super::{
    GrundyMethod,
    knowledge::Knowledge,
    proof::{OpenChild, OpenPart},
};

pub(super) type Found<T, G> = Result<T, Fault<<G as Game>::Position>>;

pub(super) struct Search<'a, G: Game> {
    pub(super) game: &'a G,
    pub(super) method: GrundyMethod,
    pub(super) table: &'a mut Table<G::Position, Knowledge>,
    pub(super) meter: Meter<'a>,
    /// The unsettled children of every part on the path of a proof, and their parts.
    pub(super) children: Vec<OpenChild>,
    pub(super) parts: Vec<OpenPart<G::Position>>,
}

impl<'a, G: Game> Search<'a, G> {
    pub(super) fn new(
        game: &'a G,
        method: GrundyMethod,
        table: &'a mut Table<G::Position, Knowledge>,
        meter: Meter<'a>,
    ) -> Self {
        Self { game, method, table, meter, children: Vec::new(), parts: Vec::new() }
    }

    #[inline]
    pub(super) fn of_position(
        &mut self,
        position: G::Position,
        trail: &Trail<'_, G::Position>,
    ) -> Found<Nimber, G> {
        let mut total = Nimber::ZERO;
        for part in self.game.parts(position) {
            let part = self.game.representative(part);
            let known = self.game.known_nimber(&part).or_else(|| self.knowledge(&part).nimber());
            total += match known {
                Some(nimber) => nimber,
                None => self.of_new_part(part, trail)?,
            };
        }
        Ok(total)
    }

    pub(super) fn verdict(&mut self, position: &G::Position) -> Found<Verdict, G> {
        Ok(match self.game.known_verdict(position) {
            Some(verdict) => verdict,
            None if self.has_nimber(position.clone(), Nimber::ZERO)? => Verdict::Loss,
            None => Verdict::Win,
        })
    }

    pub(super) fn is_known_zero(&self, position: G::Position) -> bool {
        let parts = self.game.parts(position).map(|part| self.game.representative(part));
        let nimbers = parts
            .map(|part| self.game.known_nimber(&part).or_else(|| self.knowledge(&part).nimber()));
        nimbers.sum::<Option<Nimber>>() == Some(Nimber::ZERO)
    }

    #[inline]
    pub(super) fn knowledge(&self, part: &G::Position) -> Knowledge {
        self.table.get(part).copied().unwrap_or(Knowledge::NONE)
    }

    pub(super) fn is_for_proof(&self, part: &G::Position) -> bool {
        match self.method {
            GrundyMethod::Automatic => self.game.size(part).is_some(),
            method => method == GrundyMethod::Proof,
        }
    }

    pub(super) fn of_new_part(
        &mut self,
        part: G::Position,
        trail: &Trail<'_, G::Position>,
    ) -> Found<Nimber, G> {
        if self.is_for_proof(&part) {
            return self.prove_nimber(part, trail);
        }
        // Counted on the way down, so that the limit stops an endless chain too.
        self.meter.position()?;
        let nimber = trail.descend(&part, |trail| {
            let mut seen = Mex::default();
            for child in self.game.children(&part) {
                self.meter.step()?;
                seen.insert(self.of_position(child, trail)?);
            }
            if seen.is_empty() {
                Fault::require_normal_play(&part, self.game.ending(&part))?;
            }
            Ok(seen.least_absent())
        })?;
        self.meter.make_room(self.table)?;
        self.table.insert(part, Knowledge::exactly(nimber));
        Ok(nimber)
    }
}
