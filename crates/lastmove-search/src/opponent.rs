//! A move within a budget, for a game that may be too large to solve.
//!
//! The exact search and a Monte Carlo [`tree`] search take turns, each keeping its work, and the turns double in length. So
//! the call can be stopped at any time. Whatever has been found by then, a last [`glance`] rules out a blunder.

mod glance;
mod level;
mod playout;
mod tree;

use std::{fmt, time::Duration};

use lastmove_core::{
    Budget, Game, SolveError, Spent, Verdict,
    solver::{Meter, budget_methods},
};

pub use self::level::Level;
use self::tree::{Plan, Tree};
use crate::VerdictSolver;

/// What each move may take, unless a budget is given.
const USUAL_TIME: Duration = Duration::from_secs(1);
/// The steps of the exact search's first turn. A turn of the tree search is so many times as long.
const FIRST_TURN: u64 = 1 << 12;
const SHARE_OF_TREE: u64 = 3;
const PLAYOUTS_AT_MEDIUM: u32 = 200;

/// A move that an [`Opponent`] has chosen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Choice<P> {
    child: P,
    verdict: Option<Verdict>,
}

impl<P> Choice<P> {
    /// The position to move to.
    pub fn child(&self) -> &P {
        &self.child
    }

    /// The same, by value.
    pub fn into_child(self) -> P {
        self.child
    }

    /// The mover's result under perfect play, if it is proved. The move then gets that result. Otherwise it is a guess.
    pub fn verdict(&self) -> Option<Verdict> {
        self.verdict
    }
}

/// Chooses moves within a budget, and keeps its work from one to the next. A spent budget is no error: it gives the best move
/// found so far, and says that this is not proved.
///
/// It solves the position if it can, and otherwise goes by Monte Carlo tree search. By default a move takes up to a second.
/// With a budget in steps, the same seed gives the same moves.
///
/// Any [`Game`] will do, even one that loops. Wrap a partisan game in [`Turns`](lastmove_core::Turns), a scoring game in
/// [`Alternating`](lastmove_core::Alternating), and one under a repeat rule in `Repeating`.
///
/// ```
/// use lastmove_search::{Budget, Opponent, Verdict, from_fn};
///
/// // Take one or two counters. Whoever takes the last one wins.
/// let game = from_fn(|&heap: &u64| heap.saturating_sub(2)..heap);
/// let mut opponent = Opponent::new(game).with_budget(Budget::default().with_steps(10_000));
///
/// let choice = opponent.choose(&10)?.expect("the game is not over");
/// assert_eq!((choice.child(), choice.verdict()), (&9, Some(Verdict::Win)));
///
/// let guess = opponent.choose(&1_000_000)?.expect("the game is not over");
/// assert_eq!(guess.verdict(), None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[doc(alias = "MCTS", alias = "AI", alias = "bot", alias = "engine")]
pub struct Opponent<G: Game> {
    solver: VerdictSolver<G>,
    /// The exact search has met a cycle, so it is of no use in this game.
    can_loop: bool,
    tree: Tree<G::Position>,
    level: Level,
    budget: Budget,
}

impl<G: Game> Opponent<G> {
    /// An opponent of the best level, with a second for each move. `game` may be a reference.
    pub fn new(game: G) -> Self {
        Self {
            solver: VerdictSolver::new(game).with_seeded_table(),
            can_loop: false,
            tree: Tree::new(0),
            level: Level::Best,
            budget: Budget::default().with_time(USUAL_TIME),
        }
    }

    budget_methods!();

    /// Sets how well it plays.
    #[must_use]
    pub fn with_level(self, level: Level) -> Self {
        Self { level, ..self }
    }

    /// Sets the seed of its random choices, which is 0 by default.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { tree: Tree::new(seed), ..self }
    }

    /// A move from `position`, or `None` if the game is over. If the budget is cancelled, it answers at once.
    ///
    /// The look for a win or a loss in one move is made even if the budget is spent. It covers 4,096 moves and as many replies
    /// to each, up to a million in all.
    ///
    /// # Errors
    /// If a hook is seen to break its law.
    pub fn choose(
        &mut self,
        position: &G::Position,
    ) -> Result<Option<Choice<G::Position>>, SolveError<G::Position>> {
        if let Some(child) = glance::winning_child(self.solver.game(), position) {
            return Ok(Some(Choice { child, verdict: Some(Verdict::Win) }));
        }
        self.tree.move_to(position);
        let budget = self.budget.clone();
        let meter = &mut Meter::new(&budget);
        let mut solved = None;
        match self.level {
            Level::Easy => {}
            Level::Medium => {
                drop(self.tree.grow(self.solver.game(), Plan::bare(PLAYOUTS_AT_MEDIUM), meter))
            }
            Level::Best => solved = self.search(position, meter)?,
        }
        if solved.as_ref().is_some_and(|choice| choice.verdict != Some(Verdict::Loss)) {
            return Ok(solved);
        }
        let verdict = solved.map_or(self.tree.verdict(), |choice| choice.verdict);
        let game = self.solver.game();
        let mut children = Vec::from_iter(game.children(position).take(glance::MOST_MOVES));
        self.tree.shuffle(&mut children);
        let favourites = self.tree.children_by_merit().cloned();
        Ok(glance::safest(game, favourites.chain(children)).map(|child| Choice { child, verdict }))
    }

    /// Goes on until either search has the answer, or the budget is spent. It gives the exact search's move.
    fn search(
        &mut self,
        position: &G::Position,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Choice<G::Position>>, SolveError<G::Position>> {
        let (mut turn, mut can_solve) = (FIRST_TURN, !self.can_loop);
        while self.tree.verdict().is_none() {
            if can_solve {
                self.solver.set_budget(meter.lend_in_portions(turn));
                let found = self.solver.verdict(position).and_then(|verdict| {
                    Ok(self
                        .solver
                        .best_move(position)?
                        .map(|child| Choice { child, verdict: Some(verdict) }))
                });
                match found {
                    Err(SolveError::Cycle(_)) => (self.can_loop, can_solve) = (true, false),
                    Err(SolveError::Budget(error)) => {
                        can_solve = error.spent() == Spent::Steps(turn)
                    }
                    found => return found,
                }
            }
            let plan = Plan::with_hooks(turn.saturating_mul(SHARE_OF_TREE));
            let is_spent = self.tree.grow(self.solver.game(), plan, meter).is_err();
            if is_spent || !can_solve && self.tree.is_full() {
                break;
            }
            turn = turn.saturating_mul(2);
        }
        Ok(None)
    }
}

impl<G: Game> fmt::Debug for Opponent<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Opponent")
            .field("level", &self.level)
            .field("budget", &self.budget)
            .finish_non_exhaustive()
    }
}
