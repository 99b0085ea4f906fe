//! Win, loss or draw in a [`Game`].

mod fastest;
mod search;
mod strategy;

use std::fmt;

pub use fastest::FastestWin;
use lastmove_core::{
    Budget, Game, SolveError, Verdict,
    internal::{Fault, Meter},
};
pub use strategy::FullStrategy;

use self::search::{Interval, Search};
use crate::{table::Transpositions, team::Team};

/// The result of perfect play for the mover at `position`.
///
/// It is an alpha-beta search that uses the game's representatives, known verdicts and candidates.
/// It does not split positions: for a normal-play game that falls into parts, nim values are quicker.
///
/// # Errors
/// If the search meets a cycle, or the default budget runs out.
#[doc(alias = "solve", alias = "minimax", alias = "winner")]
pub fn verdict<G: Game>(
    game: &G,
    position: &G::Position,
) -> Result<Verdict, SolveError<G::Position>> {
    VerdictSolver::new(game).verdict(position)
}

/// Finds who wins a [`Game`] and how, and remembers what it can from one call to the next.
///
/// A move is given as the child that it leads to, and [`Game::move_name`] names it. Wrap a
/// partisan game that has draws, or is played misère, in [`Turns`](lastmove_core::Turns).
pub struct VerdictSolver<G: Game> {
    game: G,
    budget: Budget,
    table: Transpositions<G::Position, Interval>,
}

impl<G: Game> VerdictSolver<G> {
    /// A solver with an empty table and the default budget. `game` may be a reference.
    pub fn new(game: G) -> Self {
        Self { game, budget: Budget::default(), table: Transpositions::new(None) }
    }

    /// Sets what each later call may spend. The table is kept.
    #[must_use]
    pub fn with_budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// The rules that it was made with.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// Empties the table and sets how large it may grow, in place of a quarter of the budget's
    /// memory. Memory that positions own comes on top. A small table costs time, never an answer.
    #[must_use]
    pub fn with_table_size(self, bytes: u64) -> Self {
        Self { table: Transpositions::new(Some(bytes)), ..self }
    }

    /// How many positions the table holds.
    pub fn positions_stored(&self) -> usize {
        self.table.len()
    }

    /// The result for the mover; see [`verdict`].
    ///
    /// # Errors
    /// If the search meets a cycle, or the budget runs out.
    pub fn verdict(&mut self, position: &G::Position) -> Result<Verdict, SolveError<G::Position>> {
        Ok(self.search().verdict(position)?)
    }

    /// The same answer, from as many threads as the current pool has with the `rayon` feature.
    ///
    /// # Errors
    /// As for [`verdict`](Self::verdict).
    pub fn verdict_in_parallel(
        &mut self,
        position: &G::Position,
    ) -> Result<Verdict, SolveError<G::Position>>
    where
        G: Sync,
        G::Position: Send + Sync,
    {
        let Search { game, table, mut meter, .. } = self.search();
        Ok(Team::race(&mut meter, |meter, team| {
            Search::new(game, table, meter, Some(team)).verdict(position)
        })?)
    }

    /// A child that gives the mover the best result, or `None` if the game is over.
    ///
    /// # Errors
    /// As for [`verdict`](Self::verdict).
    pub fn best_move(
        &mut self,
        position: &G::Position,
    ) -> Result<Option<G::Position>, SolveError<G::Position>> {
        Ok(self.search().best_move(position)?)
    }

    /// A child that wins for the mover, if there is one.
    ///
    /// # Errors
    /// As for [`verdict`](Self::verdict).
    pub fn winning_move(
        &mut self,
        position: &G::Position,
    ) -> Result<Option<G::Position>, SolveError<G::Position>> {
        Ok(self.search().move_reaching(position, Verdict::Win)?)
    }

    /// Every child that wins for the mover, each once, in the order of [`Game::children`].
    ///
    /// # Errors
    /// As for [`verdict`](Self::verdict).
    pub fn winning_moves(
        &mut self,
        position: &G::Position,
    ) -> Result<Vec<G::Position>, SolveError<G::Position>> {
        Ok(self.search().winning_moves(position)?)
    }

    /// The same answer, from as many threads as the current pool has with the `rayon` feature.
    ///
    /// # Errors
    /// As for [`verdict`](Self::verdict).
    pub fn winning_moves_in_parallel(
        &mut self,
        position: &G::Position,
    ) -> Result<Vec<G::Position>, SolveError<G::Position>>
    where
        G: Sync,
        G::Position: Send + Sync,
    {
        let Search { game, table, mut meter, .. } = self.search();
        Ok(Team::race(&mut meter, |meter, team| {
            Search::new(game, table, meter, Some(team)).winning_moves(position)
        })?)
    }

    /// A child at which the game is over and the mover has won, if there is one. It looks no deeper.
    ///
    /// # Errors
    /// If the children outlast the budget.
    #[doc(alias = "can_win_this_turn")]
    pub fn immediate_win(
        &mut self,
        position: &G::Position,
    ) -> Result<Option<G::Position>, SolveError<G::Position>> {
        let Search { game, mut meter, .. } = self.search();
        for child in game.children(position) {
            meter.step()?;
            if game.children(&child).next().is_none() && game.ending(&child) == Verdict::Loss {
                return Ok(Some(child));
            }
        }
        Ok(None)
    }

    /// The win that ends the game soonest against the longest defence, or `None` if the mover
    /// cannot force a win. It tries every child, not just the candidates, so it costs far more than
    /// a verdict, and it has a second table of its own.
    ///
    /// # Errors
    /// As for [`verdict`](Self::verdict).
    pub fn fastest_win(
        &mut self,
        position: &G::Position,
    ) -> Result<Option<FastestWin<G::Position>>, SolveError<G::Position>> {
        let mut depths = Transpositions::new(None);
        depths.fit(&self.budget);
        Ok(fastest::find(self.search(), &depths, position)?)
    }

    /// A best move for the mover at every position that can arise when they follow these moves,
    /// whatever the opponent does. No symmetry is applied, so it can be large.
    ///
    /// # Errors
    /// As for [`verdict`](Self::verdict).
    pub fn strategy(
        &mut self,
        position: &G::Position,
    ) -> Result<FullStrategy<G::Position>, SolveError<G::Position>> {
        strategy::build(&mut self.search(), position).map_err(Fault::into)
    }

    fn search(&mut self) -> Search<'_, G> {
        self.table.fit(&self.budget);
        Search::new(&self.game, &self.table, Meter::new(&self.budget), None)
    }
}

impl<G: Game> fmt::Debug for VerdictSolver<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("VerdictSolver")
            .field("budget", &self.budget)
            .field("positions_stored", &self.positions_stored())
            .finish_non_exhaustive()
    }
}
