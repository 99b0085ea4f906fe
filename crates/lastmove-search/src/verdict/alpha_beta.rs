//! The verdict of a position, by alpha-beta search.
//!
//! With loss < draw < win, and −v for the verdict v as the opponent sees it:
//!
//! ```text
//! verdict(p) = ending(p)                            if p has no children
//!            = max of −verdict(c) over children c   otherwise
//! ```
//!
//! The search never asks for the verdict itself, only whether it is at least a *goal*, which is a
//! win or a draw (a *null window*). One child that reaches the goal answers that, and the others
//! are skipped. A verdict takes one such question, or two.
//!
//! A search that skips children learns only bounds, so the transposition table holds an interval
//! for each position. Positions are replaced by their representatives before they are looked up,
//! only the game's candidates are tried, and a position whose result the game knows is not
//! searched. The candidates are tried in the [`order`](crate::order) that measures best.

use std::{mem, ops::ControlFlow};

use lastmove_core::{
    BudgetError, Game, Nimber, Verdict,
    internal::{Team, laws::claimed},
    solver::{Fault, Meter, SearchResult, Trail, owned_bytes, select_moves, waiting_bytes},
};

use super::{
    interval::{BestMove, Interval, denial},
    store::{Address, OpenStore, Store},
};
use crate::{
    order::{LentOrder, MOST_RANKED, MoveKey, MoveOrder, Signature, differ},
    shards::Sharing,
};

/// In the given order, a list of packed children is looked up in advance if it is no longer than this.
const MOST_LISTED: usize = 16;

/// The result for the mover, if the game is over.
pub(crate) fn verdict_if_over<G: Game>(game: &G, position: &G::Position) -> Option<Verdict> {
    game.children(position).next().is_none().then(|| game.ending(position))
}

/// What the game knows of a position without search.
#[inline]
pub(crate) fn known_verdict<G: Game>(game: &G, position: &G::Position) -> Option<Verdict> {
    claimed(
        game.known_verdict(position).or_else(|| game.known_nimber(position).map(Nimber::verdict)),
    )
}

/// The state of one call on one thread.
pub(crate) struct AlphaBeta<'a, G: Game> {
    pub(crate) game: &'a G,
    pub(crate) table: &'a Store<G::Position>,
    open: OpenStore<'a, G::Position>,
    pub(crate) meter: Meter<'a>,
    team: Option<&'a Team>,
    order: LentOrder<'a>,
    /// The children that wait, for each position on the path.
    listed: Vec<Listed<G::Position>>,
    /// Whether an ending that is not a loss is an error.
    is_normal_play: bool,
}

/// A representative that waits to be searched.
struct Listed<P> {
    child: P,
    address: Address,
    /// It means nothing unless the moves are ranked.
    key: MoveKey,
    rank: u32,
}

/// A position's result, if a move has reached the goal.
type Cutoff<P> = SearchResult<Option<Interval>, P>;

impl<'a, G: Game> AlphaBeta<'a, G> {
    pub(crate) fn new(
        game: &'a G,
        table: &'a Store<G::Position>,
        meter: Meter<'a>,
        team: Option<&'a Team>,
    ) -> Self {
        let open = table.open(Sharing::of(team));
        Self {
            game,
            table,
            open,
            meter,
            team,
            order: table.order.lend(),
            listed: Vec::new(),
            is_normal_play: false,
        }
    }

    /// The same search, for a game that is known to put its moves in a good order.
    pub(crate) fn in_given_order(self) -> Self {
        Self { order: MoveOrder::given().into(), ..self }
    }

    /// The same search, but an ending that is not a loss is an error.
    pub(crate) fn under_normal_play(self) -> Self {
        Self { is_normal_play: true, ..self }
    }

    pub(crate) fn verdict(&mut self, position: &G::Position) -> SearchResult<Verdict, G::Position> {
        let first = self.bound(position.clone(), Verdict::Win)?;
        if first.least == first.most {
            return Ok(first.least);
        }
        Ok(if self.reaches(position, Verdict::Draw)? { Verdict::Draw } else { Verdict::Loss })
    }

    /// Whether the mover can get at least `goal`.
    pub(crate) fn reaches(
        &mut self,
        position: &G::Position,
        goal: Verdict,
    ) -> SearchResult<bool, G::Position> {
        Ok(self.bound(position.clone(), goal)?.least >= goal)
    }

    /// A child by which the mover gets at least `goal`, if there is one.
    pub(crate) fn move_reaching(
        &mut self,
        position: &G::Position,
        goal: Verdict,
    ) -> SearchResult<Option<G::Position>, G::Position> {
        if !self.reaches(position, goal)? {
            return Ok(None);
        }
        if let Some(child) = self.move_found_by_ranking(position, goal)? {
            return Ok(Some(child));
        }
        for child in self.game.candidates(position) {
            self.meter.step()?;
            if !self.reaches(&child, denial(goal))? {
                return Ok(Some(child));
            }
        }
        Ok(None)
    }

    /// A child that is known to reach `goal`, if the search may have passed over those before it.
    fn move_found_by_ranking(
        &mut self,
        position: &G::Position,
        goal: Verdict,
    ) -> Result<Option<G::Position>, BudgetError> {
        let game = self.game;
        for child in
            game.candidates(position).take(if self.order.is_ranked() { MOST_RANKED } else { 0 })
        {
            self.meter.step()?;
            let known = verdict_if_over(game, &child).or_else(|| known_verdict(game, &child));
            if known.unwrap_or_else(|| self.recall(&game.representative(child.clone())).most)
                < denial(goal)
            {
                return Ok(Some(child));
            }
        }
        Ok(None)
    }

    pub(crate) fn best_move(
        &mut self,
        position: &G::Position,
    ) -> SearchResult<Option<G::Position>, G::Position> {
        match self.verdict(position)? {
            Verdict::Loss => Ok(self.game.candidates(position).next()),
            goal => self.move_reaching(position, goal),
        }
    }

    pub(crate) fn winning_moves(
        &mut self,
        position: &G::Position,
    ) -> SearchResult<Vec<G::Position>, G::Position> {
        if !self.reaches(position, Verdict::Win)? {
            return Ok(Vec::new());
        }
        let (game, lent) = (self.game, self.meter.lend());
        let wins = |child: &_| Ok(!self.reaches(child, Verdict::Draw)?);
        select_moves(
            game.children(position),
            usize::MAX,
            &lent,
            |child| owned_bytes(game, child),
            wins,
        )
    }

    fn bound(
        &mut self,
        position: G::Position,
        goal: Verdict,
    ) -> SearchResult<Interval, G::Position> {
        let position = self.game.representative(position);
        let address = self.table.address(self.game, &position);
        loop {
            self.listed.clear();
            let found = self.decide(position.clone(), address, goal, &Trail::START);
            if !self.order.must_restart() {
                return found;
            }
        }
    }

    /// What the game and the table know of a position.
    pub(crate) fn known(&mut self, position: &G::Position) -> Interval {
        let position = self.game.representative(position.clone());
        known_verdict(self.game, &position)
            .map_or_else(|| self.recall(&position), Interval::exactly)
    }

    /// What the table has for a representative.
    #[inline]
    pub(crate) fn recall(&mut self, position: &G::Position) -> Interval {
        self.open.get(self.table.address(self.game, position), position)
    }

    fn ending(&self, position: &G::Position) -> SearchResult<Interval, G::Position> {
        let ending = self.game.ending(position);
        if self.is_normal_play {
            Fault::require_normal_play(position, ending)?;
        }
        Ok(Interval::exactly(ending))
    }

    #[cold]
    fn hold_trial(&mut self, position: &G::Position, goal: Verdict) -> Result<(), BudgetError> {
        let Self { game, table, is_normal_play, .. } = *self;
        let budget = &self.meter.lend();
        let has_own_order = differ(game.candidates(position), game.children(position));
        self.order.hold_trial(has_own_order, budget, &mut |order| {
            let table = &table.empty_like();
            let search = AlphaBeta::new(game, table, Meter::new(budget), None);
            let mut search = AlphaBeta { order: order.into(), is_normal_play, ..search };
            // Only the effort matters.
            let _ = search.reaches(position, goal);
            search.order.into_order()
        })
    }

    /// Narrows the result at a representative until it is on one side of `goal`.
    #[inline(always)]
    fn decide(
        &mut self,
        position: G::Position,
        address: Address,
        goal: Verdict,
        trail: &Trail<'_, G::Position>,
    ) -> SearchResult<Interval, G::Position> {
        // What a game knows of a position that fits in a number is quicker to find than a look-up, which waits
        // for memory. For any other it may be slow, and so it is stored.
        if address.is_packed()
            && let Some(verdict) = known_verdict(self.game, &position)
        {
            return Ok(Interval::exactly(verdict));
        }
        let stored = self.open.get(address, &position);
        if stored.decides(goal) {
            return Ok(stored);
        }
        self.search((address, position), stored, goal, trail)
    }

    /// [`decide`](Self::decide), where the `interval` in the table is not enough.
    #[inline(never)]
    fn search(
        &mut self,
        (address, position): (Address, G::Position),
        mut interval: Interval,
        goal: Verdict,
        trail: &Trail<'_, G::Position>,
    ) -> SearchResult<Interval, G::Position> {
        if trail.needs_stages() {
            return Trail::in_stages(position, |position, trail| {
                self.listed.clear();
                let address = self.table.address(self.game, &position);
                if trail.depth() == 0 {
                    return self.decide(position, address, goal, trail);
                }
                self.decide(position.clone(), address, Verdict::Win, trail)?;
                self.decide(position, address, Verdict::Draw, trail)
            });
        }
        let (before, first) = (self.order.expanded(), self.listed.len());
        let known = (!address.is_packed()).then(|| known_verdict(self.game, &position));
        interval.narrow(match known.flatten() {
            Some(verdict) => Interval::exactly(verdict),
            None => Team::claiming(self.team, address.hash, || {
                trail.descend(&position, |trail| {
                    self.expand(&position, address.is_packed(), goal, trail)
                })
            })?,
        });
        self.listed.truncate(first);
        let work = self.order.expanded() - before;
        let sample = self.order.wants_trial(work).then(|| position.clone());
        self.open.insert(self.game, (address, position), interval, work, &mut self.meter)?;
        sample.map_or(Ok(()), |position| self.hold_trial(&position, goal))?;
        Ok(interval)
    }

    /// Searches the candidates of `position`, until one reaches `goal` or all have fallen short.
    #[inline]
    fn expand(
        &mut self,
        position: &G::Position,
        is_packed: bool,
        goal: Verdict,
        trail: &Trail<'_, G::Position>,
    ) -> SearchResult<Interval, G::Position> {
        let owned = self.meter.position_owning(owned_bytes(self.game, position))?;
        self.order.expand(&mut self.meter)?;
        self.team.map_or(Ok(()), |team| team.check(&mut self.meter))?;
        let (game, table, first) = (self.game, self.table, self.listed.len());
        let mut best = BestMove::default();
        let mut candidates = game.candidates(position).fuse();
        let is_short = || candidates.size_hint().1.is_some_and(|most| most <= MOST_LISTED);
        if (self.order.is_ranked() || is_packed && is_short())
            && let Some(result) = self.list(position, &mut candidates, goal, &mut best)?
        {
            return Ok(result);
        }
        let listed_bytes =
            (self.listed.len() - first) * (size_of::<Listed<G::Position>>() + owned.bytes());
        let _waiting = self.meter.hold(listed_bytes + waiting_bytes(&candidates, owned.bytes()))?;
        if let Some(result) = self.try_listed(first, goal, &mut best, trail)? {
            return Ok(result);
        }
        let mut is_first = best.0.is_none();
        let found = candidates.try_for_each(
            #[inline(always)]
            |child| {
                let child = game.representative(child);
                let address = table.address(game, &child);
                // After the first child, one that another thread has claimed is left for last.
                if !mem::take(&mut is_first) && self.is_claimed(address) {
                    self.listed.push(Listed { child, address, key: MoveKey::default(), rank: 0 });
                    return ControlFlow::Continue(());
                }
                let result = self.try_move(child, address, goal, &mut best, trail);
                result.transpose().map_or(ControlFlow::Continue(()), ControlFlow::Break)
            },
        );
        if let ControlFlow::Break(result) = found {
            return result;
        }
        match self.try_listed(first, goal, &mut best, trail)?.or(best.0) {
            Some(result) => Ok(result),
            None => self.ending(position),
        }
    }

    #[inline]
    fn is_claimed(&self, address: Address) -> bool {
        self.team.is_some_and(|team| team.is_claimed(address.hash))
    }

    /// Searches a child, and gives the position's result if that is a cutoff.
    #[inline(always)]
    fn try_move(
        &mut self,
        child: G::Position,
        address: Address,
        goal: Verdict,
        best: &mut BestMove,
        trail: &Trail<'_, G::Position>,
    ) -> Cutoff<G::Position> {
        self.order.child(&child, &mut self.meter)?;
        Ok(best.include(self.decide(child, address, denial(goal), trail)?, goal))
    }

    /// Searches the listed children from `first` on, the lowest rank first. Most positions need only one, so they are not sorted.
    #[inline(never)]
    fn try_listed(
        &mut self,
        first: usize,
        goal: Verdict,
        best: &mut BestMove,
        trail: &Trail<'_, G::Position>,
    ) -> Cutoff<G::Position> {
        let mut is_first = true;
        loop {
            let turn = |&index: &usize| {
                let Listed { address, rank, .. } = self.listed[index];
                (!is_first && self.is_claimed(address), rank)
            };
            let Some(index) = (first..self.listed.len()).min_by_key(turn) else { return Ok(None) };
            let Listed { child, address, key, .. } = self.listed.swap_remove(index);
            is_first = false;
            if let Some(result) = self.try_move(child, address, goal, best, trail)? {
                self.order.reward(key);
                return Ok(Some(result));
            }
        }
    }

    /// Lists those of the first `candidates` that need a search, each with its rank. They are all looked up before any
    /// is searched, since one that is already known to be good enough ends the work (the *enhanced transposition
    /// cutoff*).
    #[inline(never)]
    fn list(
        &mut self,
        position: &G::Position,
        candidates: &mut impl Iterator<Item = G::Position>,
        goal: Verdict,
        best: &mut BestMove,
    ) -> Cutoff<G::Position> {
        let (game, first) = (self.game, self.listed.len());
        let signature = self.order.is_ranked().then(|| Signature::of(position));
        for (child, rank) in candidates.take(MOST_RANKED).zip(0..) {
            self.order.child(&child, &mut self.meter)?;
            let key =
                signature.map(|it| it.move_to(&child, goal == Verdict::Win)).unwrap_or_default();
            let child = game.representative(child);
            let address = self.table.address(game, &child);
            self.open.prefetch(address);
            self.listed.push(Listed { child, address, key, rank });
        }
        let looked_up = self.settle(first, goal, best, |search, index| {
            let Listed { child, address, .. } = &search.listed[index];
            Ok(search.open.get(*address, child))
        })?;
        if looked_up.is_some() || signature.is_none() {
            return Ok(looked_up);
        }
        self.settle(first, goal, best, |search, index| {
            let Listed { child, key, .. } = &search.listed[index];
            if let Some(verdict) = known_verdict(game, child) {
                return Ok(Interval::exactly(verdict));
            }
            match search.order.count(game.candidates(child), &mut search.meter)? {
                0 => search.ending(child),
                replies => {
                    search.listed[index].rank = search.order.rank(*key, replies, index - first);
                    Ok(Interval::UNKNOWN)
                }
            }
        })
    }

    /// Takes off the list each child from `first` on that `reply_to` its index decides.
    #[inline(always)]
    fn settle(
        &mut self,
        first: usize,
        goal: Verdict,
        best: &mut BestMove,
        mut reply_to: impl FnMut(&mut Self, usize) -> SearchResult<Interval, G::Position>,
    ) -> Cutoff<G::Position> {
        let mut end = first;
        for index in first..self.listed.len() {
            let reply = reply_to(self, index)?;
            if !reply.decides(denial(goal)) {
                self.listed.swap(end, index);
                end += 1;
            } else if let Some(result) = best.include(reply, goal) {
                return Ok(Some(result));
            }
        }
        self.listed.truncate(end);
        Ok(None)
    }
}
