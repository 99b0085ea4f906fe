//! Who wins a sum of partisan positions and values, under normal play.
//!
//! A player who starts wins exactly when one of their options is lost for the opponent, starting.
//! The *outcome* is the pair of answers for Left and for Right. This file has the public solver,
//! and:
//!
//! - `sum_search` follows the recurrence;
//! - `sum` is what it searches: a few large parts, and one value for all the small ones;
//! - `part_cache` turns a position into such a sum;
//! - `moves` lists the moves of a sum, the most promising first;
//! - `lone` takes the place of all these for a position that has nothing added to it, and never splits;
//! - `whole` does so for one whose game asks for that;
//! - `certify` makes a proof of the outcome.

mod certify;
mod lone;
mod moves;
mod part_cache;
mod saved;
mod sum;
mod sum_search;
mod whole;

use std::{mem, slice, sync::Mutex};

use lastmove_core::{
    Budget, BudgetError, Law, Outcome, Partisan, Player, SolveError, Verdict,
    internal::{Team, solver_accessors},
    solver::Meter,
};
use lastmove_partisan::{
    Value,
    internal::{KeptValues, PartisanCheck, PartisanLaws},
};

pub use self::saved::SumToPlay;
use self::{
    lone::LoneSearch, part_cache::PartCache, sum::Key, sum_search::SumSearch, whole::numbers_for,
};
use crate::{order::KeptOrder, table::TranspositionTable, verdict::store::Store};

/// The laws of the hooks that the solver uses.
const LAWS: &[Law] = &[
    Law::Representative,
    Law::Parts,
    Law::Negative,
    Law::OrdinalParts,
    Law::KnownNimber,
    Law::Bounds,
    Law::Candidates,
    Law::Packed,
    Law::WholeSearch,
];

/// Who wins `position` under normal play, for both choices of first player.
///
/// If the game has [`parts`](Partisan::parts), then after each move the search splits the position, replaces small
/// parts by their values, cancels parts that are each other's negatives, and stops where the bounds decide. For a sum
/// of several positions, use the rules of the sum, such as [`SumOf`](lastmove_core::SumOf).
///
/// ```
/// use lastmove_search::{Outcome, Player, SumOf, outcome, partisan_from_fn};
///
/// // Left takes one counter from a heap, and Right two.
/// let game = partisan_from_fn(|&heap: &u32, player| heap.checked_sub(1 + player as u32));
/// assert_eq!(outcome(&SumOf(game), &vec![5, 8])?, Outcome::Left);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If the search meets a cycle or an ending that is not a loss, a hook is seen to break its law, or the default budget runs out.
pub fn outcome<G: Partisan>(
    game: &G,
    position: &G::Position,
) -> Result<Outcome, SolveError<G::Position>> {
    OutcomeSolver::new(game).outcome(position)
}

/// Finds who wins a [`Partisan`] game and how, and remembers what it can from one call to the next.
///
/// A move is given as the option that it leads to, and [`Partisan::move_name`] names it.
///
/// ```
/// use lastmove_search::{Outcome, OutcomeSolver, Player, partisan_from_fn};
///
/// // Left takes one counter from a heap, and Right two.
/// let game = partisan_from_fn(|&heap: &u32, player| heap.checked_sub(1 + player as u32));
/// let mut solver = OutcomeSolver::new(game);
/// assert_eq!(solver.outcome(&2)?, Outcome::Next);
/// assert_eq!(solver.winning_move(&2, Player::Right)?, Some(0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct OutcomeSolver<G: Partisan> {
    game: G,
    budget: Budget,
    summand: Value,
    tables: Tables<G::Position>,
    check: PartisanCheck<G::Position>,
}

struct Tables<P> {
    sums: TranspositionTable<Key<P>, Verdict>,
    order_of_sums: KeptOrder,
    /// For the positions that never split, and any loaded or learnt result for one position with nothing added.
    lone: Store<(P, Player)>,
    /// For the positions that are searched whole.
    wholes: Store<u128>,
    /// Those of the small parts.
    values: Mutex<Option<KeptValues<P>>>,
}

impl<P> Tables<P> {
    fn new(bytes: Option<u64>) -> Self {
        Self {
            sums: TranspositionTable::new(bytes),
            order_of_sums: KeptOrder::default(),
            lone: Store::new(bytes),
            wholes: Store::new(bytes),
            values: Mutex::new(None),
        }
    }

    fn len(&self) -> usize {
        self.sums.len() + self.lone.len() + self.wholes.len()
    }
}

impl<G: Partisan> OutcomeSolver<G> {
    /// A solver with an empty table and the default budget. `game` may be a reference.
    pub fn new(game: G) -> Self {
        Self {
            game,
            budget: Budget::default(),
            summand: Value::ZERO,
            tables: Tables::new(None),
            check: PartisanCheck::default(),
        }
    }

    /// Empties the table and sets how large it may grow, in place of a quarter of the budget's
    /// memory. Memory that positions own comes on top. A small table costs time, never an answer.
    #[must_use]
    pub fn with_table_size(self, bytes: u64) -> Self {
        Self { tables: Tables::new(Some(bytes)), ..self }
    }

    /// Makes each later call about its position plus `value`. The table is kept.
    ///
    /// The winning moves given are those in the position, so a player whose only winning moves are
    /// in `value` wins without any.
    #[must_use]
    pub fn with_summand(self, value: Value) -> Self {
        Self { summand: value, ..self }
    }

    /// Who wins, for both choices of first player; see [`outcome`].
    ///
    /// # Errors
    /// If the search meets a cycle or an ending that is not a loss, a hook is seen to break its law, or the budget runs out.
    pub fn outcome(&mut self, position: &G::Position) -> Result<Outcome, SolveError<G::Position>> {
        self.checked(position, |search| {
            let left = search.verdict(position, Player::Left, None)?;
            let right = search.verdict(position, Player::Right, None)?;
            Ok(Outcome::from_verdicts(left, right).expect("normal play has no draws"))
        })
    }

    /// The result for `mover` when they start. It is never a draw.
    ///
    /// # Errors
    /// As for [`outcome`](Self::outcome).
    pub fn verdict(
        &mut self,
        position: &G::Position,
        mover: Player,
    ) -> Result<Verdict, SolveError<G::Position>> {
        self.checked(position, |search| search.verdict(position, mover, None))
    }

    /// The same answer, from as many threads as the current pool has with the `rayon` feature.
    ///
    /// # Errors
    /// As for [`outcome`](Self::outcome).
    pub fn verdict_in_parallel(
        &mut self,
        position: &G::Position,
        mover: Player,
    ) -> Result<Verdict, SolveError<G::Position>>
    where
        G: Sync,
        G::Position: Send + Sync,
    {
        self.checked(position, |&Call { solver, budget }| {
            Team::race(&mut Meter::new(budget), |mut meter, team| {
                Call { solver, budget: &meter.lend() }.verdict(position, mover, team)
            })
        })
    }

    /// An option that wins for `mover`, if there is one. Moves in a [summand](Self::with_summand) are
    /// not among the options.
    ///
    /// # Errors
    /// As for [`outcome`](Self::outcome).
    pub fn winning_move(
        &mut self,
        position: &G::Position,
        mover: Player,
    ) -> Result<Option<G::Position>, SolveError<G::Position>> {
        self.checked(position, |search| Ok(search.winning(position, mover, Wanted::One)?.pop()))
    }

    /// Every option that wins for `mover`, each once, in the order of [`Partisan::options`].
    ///
    /// # Errors
    /// As for [`outcome`](Self::outcome).
    pub fn winning_moves(
        &mut self,
        position: &G::Position,
        mover: Player,
    ) -> Result<Vec<G::Position>, SolveError<G::Position>> {
        self.checked(position, |search| search.winning(position, mover, Wanted::All))
    }

    /// A winning move if there is one, and otherwise any move. It is `None` if `mover` has no move.
    ///
    /// # Errors
    /// As for [`outcome`](Self::outcome).
    pub fn best_move(
        &mut self,
        position: &G::Position,
        mover: Player,
    ) -> Result<Option<G::Position>, SolveError<G::Position>> {
        Ok(self
            .winning_move(position, mover)?
            .or_else(|| self.game.options(position, mover).next()))
    }

    fn fit(&mut self) {
        self.tables.sums.fit(&self.budget);
        self.tables.lone.fit(&self.budget);
        self.tables.wholes.fit(&self.budget);
    }

    /// The result of `work`, unless a hook is found to be wrong.
    fn checked<T>(
        &mut self,
        root: &G::Position,
        work: impl FnOnce(&Call<'_, G>) -> Result<T, SolveError<G::Position>>,
    ) -> Result<T, SolveError<G::Position>> {
        self.fit();
        // The search borrows all of the solver.
        let mut check = mem::take(&mut self.check);
        let laws = PartisanLaws(&self.game, LAWS);
        let found = check.around(&laws, slice::from_ref(root), &self.budget, || {
            work(&Call { solver: self, budget: &Meter::new(&self.budget).lend() })
        });
        if check.has_failed() {
            self.tables = Tables::new(None);
        }
        self.check = check;
        found
    }
}

/// One call on one thread, which goes to whichever search suits its position.
struct Call<'a, G: Partisan> {
    solver: &'a OutcomeSolver<G>,
    budget: &'a Budget,
}

impl<'a, G: Partisan> Call<'a, G> {
    fn part_cache(&self) -> PartCache<'a, G> {
        let OutcomeSolver { game, tables, .. } = self.solver;
        PartCache::new(game, Meter::new(self.budget), tables.sums.hasher())
            .keeping_values_in(&tables.values)
    }

    /// The search for `position`, if it needs no search of sums.
    fn lone(&self, position: &G::Position) -> Result<Option<LoneSearch<'a, G>>, BudgetError> {
        let OutcomeSolver { game, summand, tables, .. } = self.solver;
        let is_lone = *summand == Value::ZERO
            && !lone::has_parts(game, position, &mut Meter::new(self.budget))?;
        Ok(is_lone.then_some(LoneSearch { game, table: &tables.lone, budget: self.budget }))
    }

    fn verdict(
        &self,
        position: &G::Position,
        mover: Player,
        team: Option<&'a Team>,
    ) -> Result<Verdict, SolveError<G::Position>> {
        let OutcomeSolver { game, summand, tables: Tables { wholes, .. }, .. } = self.solver;
        if let Some(numbers) = numbers_for(game, position, summand)
            && let Some(verdict) =
                numbers.verdict(position, mover, wholes, Meter::new(self.budget), team)?
        {
            return Ok(verdict);
        }
        let is_own_negative = || {
            let negative = game.negative(position).map(|negative| game.representative(negative));
            *summand == Value::ZERO && negative == Some(game.representative(position.clone()))
        };
        // On a board that is its own negative, one search serves for both movers.
        let mover = if is_own_negative() { Player::Left } else { mover };
        match self.lone(position)? {
            Some(search) => search.verdict(position, mover, team),
            None => SumSearch::new(&mut self.part_cache(), &self.solver.tables, team)
                .verdict(position, summand, mover),
        }
    }

    /// The options of `position` that win.
    fn winning(
        &self,
        position: &G::Position,
        mover: Player,
        wanted: Wanted,
    ) -> Result<Vec<G::Position>, SolveError<G::Position>> {
        let OutcomeSolver { game, summand, tables, .. } = self.solver;
        let meter = &mut Meter::new(self.budget);
        if let Some(numbers) = numbers_for(game, position, summand)
            && let Some(found) =
                numbers.winning(game, (position, mover), wanted.most(), &tables.wholes, meter)?
        {
            return Ok(found);
        }
        match self.lone(position)? {
            Some(search) => search.winning(position, mover, wanted),
            None => SumSearch::new(&mut self.part_cache(), tables, None)
                .winning(position, summand, mover, wanted),
        }
    }
}

/// How many winning moves to find.
#[derive(Clone, Copy)]
enum Wanted {
    One,
    All,
}

impl Wanted {
    fn most(self) -> usize {
        match self {
            Self::One => 1,
            Self::All => usize::MAX,
        }
    }
}

solver_accessors!(OutcomeSolver<G: Partisan>, |solver| solver.tables.len());
