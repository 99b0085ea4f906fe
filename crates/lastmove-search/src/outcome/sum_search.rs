//! Who wins a sum when a given player starts, by depth-first search.
//!
//! ```text
//! wins(sum, mover) = mover has an option s in sum for which wins(s, opponent) is false
//! ```
//!
//! So a player with no option loses, and the search of a sum stops at its first winning move. It is
//! fast because few sums need searching at all:
//!
//! - A sum with no large part is a value, which shows its own winner. If the large parts have
//!   bounds, their total may show it too. A bound is a mean with a temperature, so bounds add across parts.
//! - Finished results go in a transposition table, which serves every later way to the same sum.
//! - A batch of children is looked up before any is searched, since one that is already known to be
//!   lost ends the work (the *enhanced transposition cutoff*).
//! - Of the other children, the small ones are searched first, as they are the cheapest to decide.

use lastmove_core::{
    Partisan, Player, SolveError, Verdict,
    internal::deepen_for_game,
    solver::{Trail, owned_bytes_of_partisan as owned_bytes, select_moves},
};
use lastmove_partisan::Value;

use super::{
    moves::moves,
    part_cache::PartCache,
    sum::{Key, Sum},
};
use crate::{
    table::{NewEntry, TranspositionTable},
    team::Team,
};

/// So many children are looked up, and then put in order, before any is searched.
const BATCH: usize = 48;
/// In the order of search, a child moves up so many places for each unit by which it is smaller.
const PLACES_FOR_SIZE: u64 = 2;

/// A smaller sum is not worth sharing among threads.
const SHARED_SIZE: u64 = 40;

type Path<'a, G> = Trail<'a, Sum<<G as Partisan>::Position>>;

/// The state of one call on one thread.
pub(super) struct SumSearch<'a, G: Partisan> {
    part_cache: PartCache<'a, G>,
    table: &'a TranspositionTable<Key<G::Position>, Verdict>,
    team: Option<&'a Team>,
    /// How many sums have been searched, by which the table judges what a result cost.
    expanded: u64,
}

/// What can be said of a sum without searching it.
enum Probe {
    /// The result for the mover.
    Known(Verdict),
    /// It needs a search, whose result is to be stored under this hash.
    Unknown { hash: u64 },
}

/// A child that is waiting to be searched.
struct OpenChild<P> {
    sum: Sum<P>,
    hash: u64,
    /// Its place in the order of search, the lowest first.
    rank: u64,
}

impl<'a, G: Partisan> SumSearch<'a, G> {
    pub(super) fn new(
        part_cache: PartCache<'a, G>,
        table: &'a TranspositionTable<Key<G::Position>, Verdict>,
        team: Option<&'a Team>,
    ) -> Self {
        Self { part_cache, table, team, expanded: 0 }
    }

    fn game(&self) -> &'a G {
        self.part_cache.game
    }

    /// On a board that is its own negative, one search serves for both movers.
    pub(super) fn verdict(
        &mut self,
        position: &G::Position,
        summand: &Value,
        mover: Player,
    ) -> Result<Verdict, SolveError<G::Position>> {
        let game = self.game();
        let mut sum = Sum::of_value(summand.clone());
        let is_own_negative = || {
            let negative = game.negative(position).map(|negative| game.representative(negative));
            *summand == Value::ZERO && negative == Some(game.representative(position.clone()))
        };
        let mover = if is_own_negative() { Player::Left } else { mover };
        self.part_cache.add(&mut sum, position.clone())?;
        self.part_cache.prepare_bounds(&sum)?;
        match self.probe(&sum, mover) {
            Probe::Known(verdict) => Ok(verdict),
            Probe::Unknown { hash } => self.decide(&sum, mover, hash, &Trail::START),
        }
    }

    /// The first of `options` that win, up to `most` of them.
    pub(super) fn winning(
        &mut self,
        options: impl Iterator<Item = G::Position>,
        summand: &Value,
        mover: Player,
        most: usize,
    ) -> Result<Vec<G::Position>, SolveError<G::Position>> {
        let (game, lent) = (self.game(), self.part_cache.meter.lend());
        select_moves(
            options,
            most,
            &lent,
            |option| owned_bytes(game, option),
            |option| Ok(self.verdict(option, summand, mover.opponent())? == Verdict::Loss),
        )
    }

    /// Tries the value and the bounds, and then the transposition table.
    #[inline]
    fn probe(&self, sum: &Sum<G::Position>, mover: Player) -> Probe {
        if let Some(verdict) = sum.evident_verdict(mover) {
            return Probe::Known(verdict);
        }
        let hash = self.table.hash(&(sum, mover));
        let stored = self.table.get(hash, |key| sum.has_key(mover, key));
        stored.map_or(Probe::Unknown { hash }, Probe::Known)
    }

    /// Searches a sum that a probe left unknown, and stores the result for `mover`.
    fn decide(
        &mut self,
        sum: &Sum<G::Position>,
        mover: Player,
        hash: u64,
        path: &Path<'_, G>,
    ) -> Result<Verdict, SolveError<G::Position>> {
        self.part_cache.meter.position()?;
        self.team.map_or(Ok(()), |team| team.check(&mut self.part_cache.meter))?;
        let before = self.expanded;
        self.expanded += 1;
        let searched = Team::claiming(self.team, hash, || {
            // The sum holds its parts by reference, but each level has some of its own as well.
            path.descend(sum, |path| {
                Ok(deepen_for_game::<G::Position, _>(|| self.can_win(sum, mover, path)))
            })
        });
        let is_won = searched.unwrap_or_else(|_| Err(self.part_cache.cycle_in(sum)))?;
        let verdict = if is_won { Verdict::Win } else { Verdict::Loss };
        let game = self.game();
        let entry =
            NewEntry { hash, key: sum.key(mover), value: verdict, work: self.expanded - before };
        let owned = |key: &Key<_>| key.owned_bytes(|part| owned_bytes(game, part));
        self.table.insert(entry, |_, _| (), owned, &mut self.part_cache.meter)?;
        Ok(verdict)
    }

    /// Whether `mover` has a winning move. The moves are taken a batch at a time.
    fn can_win(
        &mut self,
        sum: &Sum<G::Position>,
        mover: Player,
        path: &Path<'_, G>,
    ) -> Result<bool, SolveError<G::Position>> {
        let mut moves = moves(self.game(), sum, mover);
        let mut open: Vec<OpenChild<G::Position>> = Vec::new();
        // A game that gives bounds is trusted to rank its own moves. Threads need some to share.
        let batch = if sum.has_bounds() && (self.team.is_none() || sum.size() < SHARED_SIZE) {
            1
        } else {
            BATCH
        };
        let weight = if sum.has_bounds() { 0 } else { PLACES_FOR_SIZE };
        loop {
            for next in moves.by_ref() {
                self.part_cache.meter.step()?;
                let child = next.play(sum, &mut self.part_cache)?;
                match self.probe(&child, mover.opponent()) {
                    Probe::Known(Verdict::Loss) => return Ok(true),
                    Probe::Known(_) => {}
                    Probe::Unknown { hash } => {
                        let child = OpenChild {
                            rank: open.len() as u64 + weight * child.size(),
                            sum: child,
                            hash,
                        };
                        open.insert(open.partition_point(|other| other.rank <= child.rank), child);
                    }
                }
                if open.len() == batch {
                    break;
                }
            }
            if open.is_empty() {
                return Ok(false);
            }
            let _open = self
                .part_cache
                .meter
                .hold(open.capacity() * size_of::<OpenChild<G::Position>>())?;
            if self.any_is_lost(&open, mover.opponent(), path)? {
                return Ok(true);
            }
            open.clear();
        }
    }

    /// Searches `children` in order, until one is lost for `mover`, who is to move in them.
    fn any_is_lost(
        &mut self,
        children: &[OpenChild<G::Position>],
        mover: Player,
        path: &Path<'_, G>,
    ) -> Result<bool, SolveError<G::Position>> {
        let mut deferred = Vec::new();
        for turn in 0.. {
            let Some(child) = children.get(turn).or_else(|| deferred.pop()) else { break };
            // The first child is always searched at once. A later one that another thread has
            // claimed is put off until the list is through, by when its result may be in the table.
            if (1..children.len()).contains(&turn)
                && self.team.is_some_and(|team| team.is_claimed(child.hash))
            {
                deferred.push(child);
                continue;
            }
            // The search of an earlier child may have settled this one.
            let known = self.table.get(child.hash, |key| child.sum.has_key(mover, key));
            if known.map_or_else(|| self.decide(&child.sum, mover, child.hash, path), Ok)?
                == Verdict::Loss
            {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
