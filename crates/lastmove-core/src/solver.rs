//! What a solver is built from. With these, one that you write keeps a [`Budget`](crate::Budget) as lastmove's own do,
//! reports cycles, and never overflows the stack.
//!
//! | To | Use |
//! |---|---|
//! | Take a budget | [`budget_methods!`] |
//! | Count steps, positions and memory, and stop in time | [`Meter`], and [`Held`] for memory that outlives a call |
//! | Remember results | [`MemoTable`] |
//! | Recurse on positions, and find cycles | [`Trail`], whose error is a [`Fault`] |
//! | Recurse on anything else | [`deepen`] |
//! | Measure a position | [`owned_bytes`], [`owned_bytes_of_partisan`], [`owned_bytes_of_scoring`], [`waiting_bytes`] |
//! | List the moves that pass a test | [`select_moves`] |
//!
//! # A search that keeps a budget
//!
//! This finds the length of the longest play: 0 at a position with no child, and otherwise one more than the
//! children's greatest.
//!
//! ```
//! use lastmove_core::{
//!     Budget, Game, SolveError, from_fn,
//!     solver::{MemoTable, Meter, SearchResult, Trail, owned_bytes},
//! };
//!
//! fn longest<G: Game>(
//!     game: &G,
//!     position: G::Position,
//!     table: &mut MemoTable<G::Position, u64>,
//!     trail: &Trail<'_, G::Position>,
//!     meter: &mut Meter<'_>,
//! ) -> SearchResult<u64, G::Position> {
//!     if let Some(&plies) = table.get(&position) {
//!         return Ok(plies);
//!     }
//!     let owned = meter.position_owning(owned_bytes(game, &position))?;
//!     let plies = trail.descend(&position, |trail| {
//!         let mut most = 0;
//!         for child in game.children(&position) {
//!             meter.step()?;
//!             most = most.max(1 + longest(game, child, table, trail, meter)?);
//!         }
//!         Ok(most)
//!     })?;
//!     table.insert_owning(position, plies, owned, meter)?;
//!     Ok(plies)
//! }
//!
//! fn longest_play<G: Game>(game: G, start: G::Position, budget: &Budget) -> Result<u64, SolveError<G::Position>> {
//!     Ok(longest(&game, start, &mut MemoTable::default(), &Trail::START, &mut Meter::new(budget))?)
//! }
//!
//! let budget = &Budget::default().with_positions(1000);
//! assert_eq!(longest_play(from_fn(|&heap: &u32| 0..heap), 7, budget), Ok(7));
//! assert!(matches!(longest_play(from_fn(|&n: &u32| [n + 1]), 0, budget), Err(SolveError::Budget(_))));
//! assert!(matches!(longest_play(from_fn(|&n: &u32| [(n + 1) % 3]), 0, budget), Err(SolveError::Cycle(_))));
//! ```
//!
//! The example `own_solver` of the `lastmove` crate is a whole solver, which keeps its table between calls and runs
//! one of lastmove's inside itself.
//!
//! # The rules
//!
//! 1. **Make one [`Meter`] in each public call.** Give a solver that you run inside it [`Meter::lend`], and never a fresh
//!    budget, or each of its calls could spend the whole amount again.
//! 2. **Take a [`step`](Meter::step) for each child**, and in any other loop whose length depends on the input. A call can
//!    stop only where it asks the meter.
//! 3. **Count a position before searching it**, with [`position_owning`](Meter::position_owning). The limit on positions
//!    then stops an endless chain too.
//! 4. **Count all memory that grows with the input.** Keep it in a [`MemoTable`], add to lists with [`Meter::push`], or keep
//!    a [`Held`] beside it.
//! 5. **Store only finished results.** The table is then still right after any error, and the next call goes on from it.
//!
//! # The shape of lastmove's solvers
//!
//! Each is made by `new(game)`, and has `with_budget`, `set_budget` and `budget`. One that knows who wins has these, which
//! also take the mover if the game is [`Partisan`](crate::Partisan):
//!
//! | Method | Its answer |
//! |---|---|
//! | `verdict` | The result for the mover |
//! | `outcome`, for a partisan game | The result for both choices of first player |
//! | `winning_move` | A move that wins, or `None` |
//! | `winning_moves` | Every move that wins, each once |
//! | `best_move` | A move that gets the best result, even if that is a loss, or `None` if the mover has no move |
//!
//! A method uses one thread unless its name ends in `_in_parallel`. Then it uses as many as the current rayon pool has, or one
//! without the `rayon` feature, and gives the same answer. Labelling and a census, which visit every position, always use the pool.
//!
//! Two things are for lastmove's own solvers only: their files of saved work, and their spot checks of a game's hooks. To keep
//! your table, write out [`MemoTable::iter`]. To check hooks, use the `testing` module of the `lastmove` crate.

mod budget_methods;
pub(crate) mod descent;
pub(crate) mod footprint;
mod memo;
pub(crate) mod meter;
pub(crate) mod moves;

pub use self::{
    descent::{Fault, Trail, deepen},
    footprint::{owned_bytes, owned_bytes_of_partisan, owned_bytes_of_scoring, waiting_bytes},
    memo::MemoTable,
    meter::{Held, Meter},
    moves::select_moves,
};
#[doc(inline)]
pub use crate::__budget_methods as budget_methods;
use crate::BudgetError;

/// The result of work that can fail only by running out of budget.
pub type BudgetResult<T> = Result<T, BudgetError>;

/// The result of one level of a search on positions of type `P`.
pub type SearchResult<T, P> = Result<T, Fault<P>>;
