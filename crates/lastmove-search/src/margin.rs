//! The margin of a [`ScoringGame`].
//!
//! This file has the public solver. `mtd` does the search, and `goal` has the questions that it asks. The
//! transposition [`table`](crate::table) and the [threads](crate::team) work as in the searches for a winner.

mod certify;
mod goal;
mod mtd;
mod payoff;
mod saved;

use std::slice;

use lastmove_core::{
    Budget, BudgetError, MarginBounds, Score, ScoringGame, ScoringMove, SolveError, Verdict,
    internal::{
        Team,
        laws::{ScoringCheck, ScoringLaws},
        solver_accessors,
    },
    solver::Meter,
};

use self::{goal::Goal, mtd::Mtd};
use crate::{order::KeptOrder, table::TranspositionTable};

/// How many more points than the opponent the mover gains from `position` on, under perfect play.
///
/// Wrap a [`Scored`](lastmove_core::Scored) game in [`AsScoring`](lastmove_core::AsScoring).
///
/// ```
/// use lastmove_search::{Score, ScoringGame, ScoringMove, margin};
///
/// /// Take a coin from either end of a row.
/// struct Coins;
///
/// impl ScoringGame for Coins {
///     type Position = &'static [i32];
///
///     fn scoring_moves(&self, row: &Self::Position) -> impl Iterator<Item = ScoringMove<Self::Position>> {
///         let ends = row.split_first().into_iter().chain(row.split_last());
///         ends.map(|(&coin, rest)| ScoringMove::new(rest, coin))
///     }
/// }
///
/// assert_eq!(margin(&Coins, &&[8, 15, 3, 7][..])?, Score::points(11));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If the search meets a cycle, a hook is seen to break its law, or the default budget runs out.
#[doc(alias = "score", alias = "MTD(f)")]
pub fn margin<G: ScoringGame>(
    game: &G,
    position: &G::Position,
) -> Result<Score, SolveError<G::Position>> {
    MarginSolver::new(game).margin(position)
}

/// Finds the margin of a [`ScoringGame`] and how to get it, and remembers what it can from one call to
/// the next.
///
/// ```
/// use lastmove_search::{ExtraTurns, MarginSolver, Score, from_fn};
///
/// // Take one or two counters, and move again after leaving exactly two. Whoever takes the last one wins.
/// let take_away = from_fn(|&heap: &u32| heap.saturating_sub(2)..heap);
/// let mut solver = MarginSolver::new(ExtraTurns::new(take_away, |_, &child| child == 2));
/// assert_eq!(solver.margin(&3)?, Score::WIN);
/// assert!(solver.best_line(&3)?.iter().map(|play| *play.child()).eq([2, 0]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct MarginSolver<G: ScoringGame> {
    game: G,
    budget: Budget,
    table: TranspositionTable<G::Position, MarginBounds>,
    order: KeptOrder,
    check: ScoringCheck<G::Position>,
}

impl<G: ScoringGame> MarginSolver<G> {
    /// A solver with an empty table and the default budget. `game` may be a reference.
    pub fn new(game: G) -> Self {
        Self {
            game,
            budget: Budget::default(),
            table: TranspositionTable::new(None),
            order: KeptOrder::default(),
            check: ScoringCheck::default(),
        }
    }

    /// Empties the table and sets how large it may grow, in place of a quarter of the budget's
    /// memory. Memory that positions own comes on top. A small table costs time, never an answer.
    #[must_use]
    pub fn with_table_size(self, bytes: u64) -> Self {
        Self { table: TranspositionTable::new(Some(bytes)), ..self }
    }

    /// The mover's margin; see [`margin`].
    ///
    /// # Errors
    /// If the search meets a cycle, a hook is seen to break its law, or the budget runs out.
    pub fn margin(&mut self, position: &G::Position) -> Result<Score, SolveError<G::Position>> {
        self.checked(position, |mut search| Ok(search.margin(position)?))
    }

    /// The same answer, from as many threads as the current pool has with the `rayon` feature.
    ///
    /// # Errors
    /// As for [`margin`](Self::margin).
    pub fn margin_in_parallel(
        &mut self,
        position: &G::Position,
    ) -> Result<Score, SolveError<G::Position>>
    where
        G: Sync,
        G::Position: Send + Sync,
    {
        self.checked(position, |Mtd { game, table, mut meter, order, .. }| {
            Ok(Team::race(&mut meter, |meter, team| {
                Mtd::new(game, table, order.clone(), meter, team).margin(position)
            })?)
        })
    }

    /// A win if the mover's margin is above zero, and a draw if it is zero. This is quicker than the margin.
    ///
    /// # Errors
    /// As for [`margin`](Self::margin).
    pub fn verdict(&mut self, position: &G::Position) -> Result<Verdict, SolveError<G::Position>> {
        self.checked(position, |mut search| Ok(search.verdict(position)?))
    }

    /// A move that gets the margin, or `None` if the game is over.
    ///
    /// # Errors
    /// As for [`margin`](Self::margin).
    pub fn best_move(
        &mut self,
        position: &G::Position,
    ) -> Result<Option<ScoringMove<G::Position>>, SolveError<G::Position>> {
        self.checked(position, |mut search| {
            let margin = search.margin(position)?;
            Ok(search.move_meeting(position, Goal::AtLeast(margin))?)
        })
    }

    /// A play to the end of the game in which every move is a best move. Once the margin is known, it
    /// costs little.
    ///
    /// # Errors
    /// As for [`margin`](Self::margin).
    #[doc(alias = "principal variation")]
    pub fn best_line(
        &mut self,
        position: &G::Position,
    ) -> Result<Vec<ScoringMove<G::Position>>, SolveError<G::Position>> {
        self.checked(position, |mut search| search.best_line(position))
    }

    /// A move that gets a margin above zero, if there is one.
    ///
    /// # Errors
    /// As for [`margin`](Self::margin).
    pub fn winning_move(
        &mut self,
        position: &G::Position,
    ) -> Result<Option<ScoringMove<G::Position>>, SolveError<G::Position>> {
        self.checked(position, |mut search| {
            Ok(search.move_meeting(position, Goal::MoreThan(Score::ZERO))?)
        })
    }

    /// Every move that gets a margin above zero, each once, in the order of
    /// [`ScoringGame::scoring_moves`].
    ///
    /// # Errors
    /// As for [`margin`](Self::margin).
    pub fn winning_moves(
        &mut self,
        position: &G::Position,
    ) -> Result<Vec<ScoringMove<G::Position>>, SolveError<G::Position>> {
        self.checked(position, |mut search| Ok(search.winning_moves(position)?))
    }

    /// Each representative in the table with what is known of its margin, in no particular order. A
    /// search proves only what it needs, so most of the bounds are not exact.
    pub fn known(&self) -> impl Iterator<Item = (G::Position, MarginBounds)> {
        self.table.list(|key, value, _| Some((key.clone(), *value)))
    }

    /// Takes back a result that [`known`](Self::known) gave for the same rules, or any other true bounds.
    /// They are not checked, and like any entry may be forgotten when the table is full.
    ///
    /// ```
    /// use lastmove_search::{Budget, ExtraTurns, MarginSolver, from_fn};
    ///
    /// let take_away = from_fn(|&heap: &u32| heap.saturating_sub(2)..heap);
    /// let game = ExtraTurns::new(take_away, |_, &child| child == 2);
    /// let mut first = MarginSolver::new(&game);
    /// let margin = first.margin(&50)?;
    ///
    /// let mut second = MarginSolver::new(&game).with_budget(Budget::default().with_positions(10));
    /// for (position, bounds) in first.known() {
    ///     second.learn(position, bounds)?;
    /// }
    /// assert_eq!(second.margin(&50)?, margin);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the budget has no room for the entry.
    pub fn learn(
        &mut self,
        position: G::Position,
        result: MarginBounds,
    ) -> Result<(), BudgetError> {
        self.table.fit(&self.budget);
        Mtd::new(&self.game, &self.table, self.order.lend(), Meter::new(&self.budget), None)
            .learn(position, result)
    }

    /// The result of `work`, unless a hook is found to be wrong.
    fn checked<T>(
        &mut self,
        root: &G::Position,
        work: impl FnOnce(Mtd<'_, G>) -> Result<T, SolveError<G::Position>>,
    ) -> Result<T, SolveError<G::Position>> {
        let Self { game, budget, table, order, check } = self;
        table.fit(budget);
        let found = check.around(&ScoringLaws(game), slice::from_ref(root), budget, || {
            work(Mtd::new(game, table, order.lend(), Meter::new(budget), None))
        });
        if check.has_failed() {
            *table = TranspositionTable::new(None);
        }
        found
    }
}

solver_accessors!(MarginSolver<G: ScoringGame>, |solver| solver.table.len());
