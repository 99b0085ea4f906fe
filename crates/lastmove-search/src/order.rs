//! Move ordering: which child a search tries first.
//!
//! There are two methods. The *given* order is the game's own, which costs nothing, and needs no child after the one that
//! wins. The *ranked* order lists the children and tries first those that leave the *fewest replies*, corrected by
//! how often each move has won before (the [`history`] heuristic). It can shrink a search a thousandfold, but a position
//! costs several times as much, and a game's own order may be better still.
//!
//! So a search begins in the given order, and measures. Now and then it holds a [trial](trials): it solves a small
//! position again by each method, with an empty table. When the trials favour the other method, it changes over and
//! restarts from the root, with its table kept. Trials count work and not time, so a busy machine does not sway them.

mod history;
mod kept;
mod trials;

use std::mem::needs_drop;

use lastmove_core::{Budget, BudgetError, Spent, solver::Meter};

use self::{
    history::History,
    trials::{Effort, Trials},
};
pub(crate) use self::{
    history::{MoveKey, Signature},
    kept::{KeptOrder, LentOrder},
};

/// So many children are ranked. Any others follow in the given order.
pub(crate) const MOST_RANKED: usize = 256;
/// Replies are counted no further than this.
const MOST_REPLIES: usize = 256;

/// What a rank gains for each reply, and for each place down the given order. The history adds half a reply for each
/// halving of a move's chance to win.
const RANK_OF_REPLY: u32 = 256;
const RANK_OF_PLACE: u32 = 8;

/// The work of asking a game for a list, and of making a position. That takes longer if it owns memory.
const WORK_OF_LIST: u64 = 6;
const WORK_OF_POSITION: u64 = 1;
const WORK_OF_OWNING_POSITION: u64 = 8;
/// The work of a look-up. Those of a list wait for memory together.
const WORK_OF_LOOK_UP: u64 = 12;
const WORK_OF_LISTED_LOOK_UP: u64 = 3;
/// The work of splitting a child into parts, adding the small ones, and looking the sum up.
const WORK_OF_SUM: u64 = 32;

#[inline]
fn work_of_making<P>() -> u64 {
    if needs_drop::<P>() { WORK_OF_OWNING_POSITION } else { WORK_OF_POSITION }
}

/// What one thread has learnt of how to order a game's moves.
#[derive(Clone)]
pub(crate) struct MoveOrder {
    is_ranked: bool,
    history: History,
    effort: Effort,
    /// In a trial, the search stops beyond this cost.
    cost_limit: u64,
    trials: Trials,
    has_changed: bool,
}

impl Default for MoveOrder {
    fn default() -> Self {
        Self {
            is_ranked: false,
            history: History::default(),
            effort: Effort::default(),
            cost_limit: u64::MAX,
            trials: Trials::START,
            has_changed: false,
        }
    }
}

impl MoveOrder {
    /// The given order, for good.
    pub(crate) fn given() -> Self {
        Self { trials: Trials::NONE, ..Self::default() }
    }

    #[inline]
    pub(crate) fn is_ranked(&self) -> bool {
        self.is_ranked
    }

    /// How many positions have been expanded.
    #[inline]
    pub(crate) fn expanded(&self) -> u64 {
        self.effort.expanded
    }

    /// Counts a position whose children are to be listed. It fails if that ends a trial, and nobody sees the error.
    #[inline]
    pub(crate) fn expand(&mut self, meter: &mut Meter<'_>) -> Result<(), BudgetError> {
        self.effort.expanded += 1;
        self.effort.work += WORK_OF_LIST;
        if self.effort.cost() > self.cost_limit {
            Err(meter.fail(Spent::Cancelled))
        } else {
            Ok(())
        }
    }

    /// Counts a child that is made and looked up, which is a step.
    #[inline]
    pub(crate) fn child<P>(&mut self, _: &P, meter: &mut Meter<'_>) -> Result<(), BudgetError> {
        let look_up = if self.is_ranked { WORK_OF_LISTED_LOOK_UP } else { WORK_OF_LOOK_UP };
        self.effort.work += work_of_making::<P>() + look_up;
        meter.step()
    }

    /// Counts a child of a sum, which is a step.
    #[inline]
    pub(crate) fn child_of_sum(&mut self, meter: &mut Meter<'_>) -> Result<(), BudgetError> {
        self.effort.work += WORK_OF_SUM;
        meter.step()
    }

    /// The number of `replies`, up to a limit. Each is a step.
    #[inline]
    pub(crate) fn count<R>(
        &mut self,
        replies: impl Iterator<Item = R>,
        meter: &mut Meter<'_>,
    ) -> Result<u32, BudgetError> {
        let count = replies.take(MOST_REPLIES).count() as u64;
        self.effort.work += WORK_OF_LIST + work_of_making::<R>() * count;
        meter.steps(count).map(|()| count as u32)
    }

    /// The rank of a move that is at `place` in the given order. The lowest is tried first.
    #[inline]
    pub(crate) fn rank(&mut self, key: MoveKey, replies: u32, place: usize) -> u32 {
        RANK_OF_REPLY * replies + self.history.offer(key) + RANK_OF_PLACE * place as u32
    }

    /// Notes that a move has won, if moves are ranked.
    #[inline]
    pub(crate) fn reward(&mut self, key: MoveKey) {
        if self.is_ranked {
            self.history.reward(key);
        }
    }

    /// Whether to hold a trial of a position that has just taken so many expansions.
    #[inline]
    pub(crate) fn wants_trial(&self, expanded: u64) -> bool {
        self.trials.wants(expanded, self.effort)
    }

    /// Compares the methods at a position, whose candidates may show that the game `has_own_order`.
    ///
    /// `solve` searches it with an empty table, in the order that it is given, and gives the order back. If the method changes,
    /// this fails, and [`must_restart`](Self::must_restart) says so.
    #[cold]
    pub(crate) fn hold_trial(
        &mut self,
        has_own_order: bool,
        budget: &Budget,
        solve: &mut dyn FnMut(Self) -> Self,
    ) -> Result<(), BudgetError> {
        let meter = &mut Meter::new(budget);
        self.trials.has_own_order |= has_own_order;
        self.has_changed =
            self.trials.hold(self.is_ranked, self.effort, |is_ranked, cost_limit| {
                let history = self.history.clone().allocated();
                let Self { history, effort, .. } =
                    solve(Self { is_ranked, history, cost_limit, ..Self::given() });
                self.history = history;
                meter.check().map(|()| effort)
            })?;
        self.is_ranked ^= self.has_changed;
        if self.has_changed { Err(meter.fail(Spent::Cancelled)) } else { Ok(()) }
    }

    /// Whether the last error only meant that the method has changed.
    pub(crate) fn must_restart(&mut self) -> bool {
        std::mem::take(&mut self.has_changed)
    }
}

/// Whether a game's `candidates` for a position differ from its `moves`.
pub(crate) fn differ<T: PartialEq>(
    candidates: impl Iterator<Item = T>,
    moves: impl Iterator<Item = T>,
) -> bool {
    candidates.take(MOST_RANKED).ne(moves.take(MOST_RANKED))
}
