//! Memoised Sprague–Grundy values.

use std::fmt;

use lastmove_core::{
    Budget, Game, Nimber, SolveError,
    internal::{Fault, Meter, Mex, Table, Trail},
};

/// The nimber of `position` under normal play. The mover wins exactly when it is not zero.
///
/// It visits each reachable part once, up to symmetry. [`GrundySolver`] keeps the table between
/// calls and takes a [`Budget`].
///
/// # Errors
/// If play can cycle, an ending is not a loss, or the default budget runs out.
#[doc(alias = "nim_value", alias = "nimber")]
pub fn grundy<G: Game>(
    game: &G,
    position: &G::Position,
) -> Result<Nimber, SolveError<G::Position>> {
    GrundySolver::new(game).grundy(position)
}

/// Every child of `position` that wins for the mover under normal play, each once.
///
/// They are the game's own children, never their representatives.
///
/// # Errors
/// As for [`grundy`].
pub fn winning_moves<G: Game>(
    game: &G,
    position: &G::Position,
) -> Result<Vec<G::Position>, SolveError<G::Position>> {
    GrundySolver::new(game).winning_moves(position)
}

/// Finds nimbers, and remembers them from one call to the next.
///
/// ```
/// use lastmove_impartial::{Budget, GrundySolver, Nimber, from_fn};
///
/// let game = from_fn(|&heap: &u32| heap.saturating_sub(3)..heap);
/// let mut solver = GrundySolver::new(game).with_budget(Budget::default().with_positions(100));
/// assert!(solver.grundy(&1000).is_err());
/// assert_eq!(solver.grundy(&50)?, Nimber::new(2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct GrundySolver<G: Game> {
    game: G,
    budget: Budget,
    table: Table<G::Position, Nimber>,
}

impl<G: Game> GrundySolver<G> {
    /// A solver with an empty table and the default budget. `game` may be a reference.
    pub fn new(game: G) -> Self {
        Self { game, budget: Budget::default(), table: Table::default() }
    }

    /// Sets what each later call may spend. The table is kept.
    #[must_use]
    pub fn with_budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// How many positions the table holds.
    pub fn positions_stored(&self) -> usize {
        self.table.len()
    }

    /// The nimber of `position`; see [`grundy`].
    ///
    /// # Errors
    /// If play can cycle, an ending is not a loss, or the budget runs out.
    pub fn grundy(&mut self, position: &G::Position) -> Result<Nimber, SolveError<G::Position>> {
        Ok(self.search().of_position(position.clone(), &Trail::START)?)
    }

    /// Every child of `position` that wins for the mover; see [`winning_moves`].
    ///
    /// # Errors
    /// As for [`grundy`](Self::grundy).
    pub fn winning_moves(
        &mut self,
        position: &G::Position,
    ) -> Result<Vec<G::Position>, SolveError<G::Position>> {
        self.children_with_nimber(position, Nimber::ZERO)
    }

    /// Every child of `position` whose nimber is `target`, each once. These are the moves here that
    /// win a sum whose other components add up to `target`.
    ///
    /// # Errors
    /// As for [`grundy`](Self::grundy).
    pub fn children_with_nimber(
        &mut self,
        position: &G::Position,
        target: Nimber,
    ) -> Result<Vec<G::Position>, SolveError<G::Position>> {
        let mut search = self.search();
        let difference = search.of_position(position.clone(), &Trail::START)? + target;
        let mut found = Vec::new();
        if difference == Nimber::ZERO {
            return Ok(found);
        }
        let mut seen = Table::default();
        for child in search.game.children_differing_by(position, difference) {
            search.meter.step()?;
            if search.of_position(child.clone(), &Trail::START)? == target
                && seen.insert(child.clone(), ()).is_none()
            {
                found.push(child);
            }
        }
        Ok(found)
    }

    fn search(&mut self) -> Search<'_, G> {
        Search { game: &self.game, table: &mut self.table, meter: Meter::new(&self.budget) }
    }
}

impl<G: Game> fmt::Debug for GrundySolver<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("GrundySolver")
            .field("budget", &self.budget)
            .field("positions_stored", &self.table.len())
            .finish_non_exhaustive()
    }
}

struct Search<'a, G: Game> {
    game: &'a G,
    table: &'a mut Table<G::Position, Nimber>,
    meter: Meter<'a>,
}

impl<G: Game> Search<'_, G> {
    #[inline]
    fn of_position(
        &mut self,
        position: G::Position,
        trail: &Trail<'_, G::Position>,
    ) -> Result<Nimber, Fault<G::Position>> {
        let mut total = Nimber::ZERO;
        for part in self.game.parts(position) {
            let part = self.game.representative(part);
            total += match self.game.known_nimber(&part).or_else(|| self.table.get(&part).copied())
            {
                Some(nimber) => nimber,
                None => self.of_new_part(part, trail)?,
            };
        }
        Ok(total)
    }

    fn of_new_part(
        &mut self,
        part: G::Position,
        trail: &Trail<'_, G::Position>,
    ) -> Result<Nimber, Fault<G::Position>> {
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
        self.table.insert(part, nimber);
        Ok(nimber)
    }
}
