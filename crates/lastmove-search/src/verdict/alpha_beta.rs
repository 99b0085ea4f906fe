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
//! searched.

use lastmove_core::{
    Game, Nimber, Verdict,
    internal::laws::claimed,
    solver::{Meter, SearchResult, Trail, owned_bytes, select_moves, waiting_bytes},
};
use smallvec::SmallVec;

use super::store::{Address, Store};
use crate::team::Team;

/// No more children than this are looked up in advance.
const MOST_LISTED: usize = 16;

/// The mover's result is known to lie between these.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Interval {
    pub(crate) least: Verdict,
    pub(crate) most: Verdict,
}

impl Interval {
    pub(crate) const UNKNOWN: Self = Self { least: Verdict::Loss, most: Verdict::Win };

    pub(crate) fn exactly(verdict: Verdict) -> Self {
        Self { least: verdict, most: verdict }
    }

    /// Whether this is enough to tell if the result is at least `goal`.
    fn decides(self, goal: Verdict) -> bool {
        self.least >= goal || self.most < goal
    }

    /// Whether some result lies in both.
    pub(crate) fn agrees_with(self, other: Self) -> bool {
        self.least <= other.most && other.least <= self.most
    }

    pub(crate) fn narrow(&mut self, other: Self) {
        *self = Self { least: self.least.max(other.least), most: self.most.min(other.most) };
    }
}

/// The opponent's goal: the least result that denies the mover `goal`, which is a win or a draw.
fn denial(goal: Verdict) -> Verdict {
    if goal == Verdict::Win { Verdict::Draw } else { Verdict::Win }
}

/// The state of one call on one thread.
pub(crate) struct AlphaBeta<'a, G: Game> {
    pub(crate) game: &'a G,
    pub(crate) table: &'a Store<G::Position>,
    pub(crate) meter: Meter<'a>,
    team: Option<&'a Team>,
    expanded: u64,
}

impl<'a, G: Game> AlphaBeta<'a, G> {
    pub(crate) fn new(
        game: &'a G,
        table: &'a Store<G::Position>,
        meter: Meter<'a>,
        team: Option<&'a Team>,
    ) -> Self {
        Self { game, table, meter, team, expanded: 0 }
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
        for child in self.game.candidates(position) {
            self.meter.step()?;
            if !self.reaches(&child, denial(goal))? {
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
        self.decide(position, address, goal, &Trail::START)
    }

    /// What the table has for a representative.
    #[inline]
    pub(crate) fn recall(&self, position: &G::Position) -> Interval {
        self.table.get(self.table.address(self.game, position), position)
    }

    /// Narrows the result at a representative until it is on one side of `goal`.
    #[inline]
    fn decide(
        &mut self,
        position: G::Position,
        address: Address,
        goal: Verdict,
        trail: &Trail<'_, G::Position>,
    ) -> SearchResult<Interval, G::Position> {
        let by_nimber = || self.game.known_nimber(&position).map(Nimber::verdict);
        let known = || claimed(self.game.known_verdict(&position).or_else(by_nimber));
        // What a game knows of a position that fits in a number is quicker to find than a look-up, which waits
        // for memory. For any other it may be slow, and so it is stored.
        if let Some(verdict) = address.is_packed().then(known).flatten() {
            return Ok(Interval::exactly(verdict));
        }
        let mut interval = self.table.get(address, &position);
        if interval.decides(goal) {
            return Ok(interval);
        }
        let before = self.expanded;
        interval.narrow(match (!address.is_packed()).then(known).flatten() {
            Some(verdict) => Interval::exactly(verdict),
            None => Team::claiming(self.team, address.hash, || {
                trail.descend(&position, |trail| self.expand(&position, address, goal, trail))
            })?,
        });
        let work = self.expanded - before;
        self.table.insert(self.game, (address, position), interval, work, &mut self.meter)?;
        Ok(interval)
    }

    /// Searches the candidates of `position`, until one reaches `goal` or all have fallen short.
    fn expand(
        &mut self,
        position: &G::Position,
        address: Address,
        goal: Verdict,
        trail: &Trail<'_, G::Position>,
    ) -> SearchResult<Interval, G::Position> {
        let owned = self.meter.position_owning(owned_bytes(self.game, position))?;
        self.expanded += 1;
        self.team.map_or(Ok(()), |team| team.check(&mut self.meter))?;
        // Bounds on the best of the moves searched so far.
        let mut best: Option<Interval> = None;
        let mut deferred = Vec::new();
        let mut candidates = self.game.candidates(position).fuse();
        let _waiting = self.meter.hold(waiting_bytes(&candidates, owned.bytes()))?;
        let Self { game, table, .. } = *self;
        let addressed = |child| {
            let child = game.representative(child);
            (table.address(game, &child), child)
        };
        // A short list of packed children is looked up before any is searched, since one that is already known
        // to be good enough ends the work (the *enhanced transposition cutoff*).
        let mut listed = SmallVec::<[_; 8]>::new();
        if address.is_packed() && candidates.size_hint().1.is_some_and(|most| most <= MOST_LISTED) {
            listed.extend(candidates.by_ref().map(addressed).inspect(|it| table.prefetch(it.0)));
            let reply_to = |(address, child): &(Address, _)| table.get(*address, child).most;
            if let Some(least) =
                listed.iter().map(reply_to).map(Verdict::for_opponent).find(|&it| it >= goal)
            {
                return Ok(Interval { least, most: Verdict::Win });
            }
        }
        let mut children = listed.into_iter().chain(candidates.map(addressed));
        loop {
            self.meter.step()?;
            let (child, address) = if let Some((address, child)) = children.next() {
                // After the first child, one that another thread has claimed is left for last.
                if best.is_some() && self.team.is_some_and(|team| team.is_claimed(address.hash)) {
                    deferred.push((child, address));
                    continue;
                }
                (child, address)
            } else if let Some(child) = deferred.pop() {
                child
            } else {
                return Ok(best.unwrap_or_else(|| Interval::exactly(self.game.ending(position))));
            };
            let reply = self.decide(child, address, denial(goal), trail)?;
            let (least, most) = (reply.most.for_opponent(), reply.least.for_opponent());
            if least >= goal {
                // The cutoff. The moves not tried might do better still, so there is no upper
                // bound.
                return Ok(Interval { least, most: Verdict::Win });
            }
            let before = best.unwrap_or(Interval { least, most });
            best = Some(Interval { least: before.least.max(least), most: before.most.max(most) });
        }
    }
}
