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
//! - Of the other children, the small ones are searched first, as they are the cheapest to decide. If it
//!   [measures better](crate::order), those that leave the opponent the fewest moves are.

use lastmove_core::{
    BudgetError, Partisan, Player, SolveError, Spent, Turns, Verdict,
    internal::{Team, deepen_for_game},
    solver::{Fault, Trail, owned_bytes_of_partisan as owned_bytes, select_moves},
};
use lastmove_partisan::Value;

use super::{
    Tables, Wanted,
    moves::moves,
    part_cache::PartCache,
    sum::{Key, Sum},
};
use crate::{
    order::{LentOrder, differ},
    shards::Sharing,
    table::{NewEntry, OpenTable},
};

/// So many children are looked up, and then put in order, before any is searched.
const BATCH: usize = 48;
/// In the order of search, a child moves up so many places for each unit by which it is smaller.
const PLACES_FOR_SIZE: u64 = 2;

/// A smaller sum is not worth sharing among threads.
const SHARED_SIZE: u64 = 40;

type Path<'a, G> = Trail<'a, Sum<<G as Partisan>::Position>>;

/// The state of one call on one thread.
pub(super) struct SumSearch<'s, 'a, G: Partisan> {
    part_cache: &'s mut PartCache<'a, G>,
    tables: &'s Tables<G::Position>,
    open: OpenTable<'s, Key<G::Position>, Verdict>,
    has_lone_results: bool,
    /// The sum that was last asked about.
    root: Sum<G::Position>,
    team: Option<&'s Team>,
    order: LentOrder<'s>,
    /// What is on its way to [`Trail::in_stages`], beside the error that unwinds the search.
    too_deep: Option<Fault<Sum<G::Position>>>,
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
    rank: f64,
}

impl<'s, 'a, G: Partisan> SumSearch<'s, 'a, G> {
    pub(super) fn new(
        part_cache: &'s mut PartCache<'a, G>,
        tables: &'s Tables<G::Position>,
        team: Option<&'s Team>,
    ) -> Self {
        let (open, order) = (tables.sums.open(Sharing::of(team)), tables.order_of_sums.lend());
        Self {
            part_cache,
            tables,
            open,
            has_lone_results: tables.lone.len() > 0,
            root: Sum::of_value(Value::ZERO),
            team,
            order,
            too_deep: None,
        }
    }

    #[inline]
    fn recall(&mut self, sum: &Sum<G::Position>, mover: Player, hash: u64) -> Option<Verdict> {
        self.open.get(hash, |key| sum.has_key(mover, key))
    }

    fn recall_lone(&self, sum: &Sum<G::Position>, mover: Player) -> Option<Verdict> {
        match &sum.parts[..] {
            [part] if self.has_lone_results && sum.rest == Value::ZERO => self
                .tables
                .lone
                .recall(&Turns(self.game()), &(part.position.clone(), mover))
                .exact(),
            _ => None,
        }
    }

    #[cold]
    fn hold_trial(
        &mut self,
        sum: &Sum<G::Position>,
        mover: Player,
        hash: u64,
    ) -> Result<(), BudgetError> {
        let (tables, budget) = (self.tables, &self.part_cache.meter.lend());
        let game = self.game();
        // A small sum may have lost the part whose game has an order.
        let mut parts = sum.parts.iter().chain(&self.root.parts).map(|part| &part.position);
        let has_own_order =
            parts.any(|it| differ(game.candidates(it, mover), game.options(it, mover)));
        self.order.hold_trial(has_own_order, budget, &mut |order| {
            let scratch = tables.sums.empty_like();
            let mut search = SumSearch {
                part_cache: &mut *self.part_cache,
                tables,
                open: scratch.open(Sharing::of(None)),
                has_lone_results: false,
                root: sum.clone(),
                team: None,
                order: order.into(),
                too_deep: None,
            };
            // Only the effort matters.
            let _ = search.decide(sum, mover, hash, &Trail::START);
            search.order.into_order()
        })
    }

    fn game(&self) -> &'a G {
        self.part_cache.game
    }

    pub(super) fn verdict(
        &mut self,
        position: &G::Position,
        summand: &Value,
        mover: Player,
    ) -> Result<Verdict, SolveError<G::Position>> {
        let sum = self.sum(position, summand)?;
        self.root = sum.clone();
        loop {
            let found = match self.probe(&sum, mover) {
                Probe::Known(verdict) => Ok(verdict),
                Probe::Unknown { hash } => self.decide(&sum, mover, hash, &Trail::START),
            };
            if !self.order.must_restart() {
                return found;
            }
        }
    }

    /// The result for `mover`, if it takes no search.
    pub(super) fn known(
        &mut self,
        position: &G::Position,
        mover: Player,
    ) -> Result<Option<Verdict>, SolveError<G::Position>> {
        let sum = self.sum(position, &Value::ZERO)?;
        Ok(if let Probe::Known(verdict) = self.probe(&sum, mover) { Some(verdict) } else { None })
    }

    /// The options of `position` that win.
    pub(super) fn winning(
        &mut self,
        position: &G::Position,
        summand: &Value,
        mover: Player,
        wanted: Wanted,
    ) -> Result<Vec<G::Position>, SolveError<G::Position>> {
        let (game, lent) = (self.game(), self.part_cache.meter.lend());
        let mut options: Box<dyn Iterator<Item = G::Position>> =
            Box::new(game.options(position, mover));
        if let Wanted::One = wanted {
            // The search may have passed over the moves before the one that it found.
            for option in game.candidates(position, mover).take(BATCH) {
                self.part_cache.meter.step()?;
                let sum = self.sum(&option, summand)?;
                if let Probe::Known(Verdict::Loss) = self.probe(&sum, mover.opponent()) {
                    return Ok(vec![option]);
                }
            }
            options = Box::new(game.candidates(position, mover));
        }
        let wins =
            |option: &_| Ok(self.verdict(option, summand, mover.opponent())? == Verdict::Loss);
        select_moves(options, wanted.most(), &lent, |option| owned_bytes(game, option), wins)
    }

    fn sum(
        &mut self,
        position: &G::Position,
        summand: &Value,
    ) -> Result<Sum<G::Position>, SolveError<G::Position>> {
        let mut sum = Sum::of_value(summand.clone());
        self.part_cache.add(&mut sum, position.clone())?;
        self.part_cache.prepare_bounds(&sum)?;
        Ok(sum)
    }

    /// Tries the value and the bounds, and then the transposition table.
    #[inline]
    fn probe(&mut self, sum: &Sum<G::Position>, mover: Player) -> Probe {
        if let Some(verdict) = sum.evident_verdict(mover) {
            return Probe::Known(verdict);
        }
        let hash = self.tables.sums.hash(&(sum, mover));
        let stored = self.recall(sum, mover, hash).or_else(|| self.recall_lone(sum, mover));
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
        if path.needs_stages() {
            return self.decide_in_stages(sum, mover);
        }
        self.part_cache.meter.position()?;
        self.team.map_or(Ok(()), |team| team.check(&mut self.part_cache.meter))?;
        let before = self.order.expanded();
        self.order.expand(&mut self.part_cache.meter)?;
        let searched = Team::claiming(self.team, hash, || {
            // The sum holds its parts by reference, but each level has some of its own as well.
            path.descend(sum, |path| {
                let is_won = deepen_for_game::<G::Position, _>(|| self.can_win(sum, mover, path));
                self.too_deep.take().map_or(Ok(is_won), Err)
            })
        });
        let is_won = searched.unwrap_or_else(|fault| Err(self.error_of(fault, sum)))?;
        let verdict = if is_won { Verdict::Win } else { Verdict::Loss };
        let game = self.game();
        let work = self.order.expanded() - before;
        let entry = NewEntry { hash, key: sum.key(mover), value: verdict, work };
        let owned = |key: &Key<_>| key.owned_bytes(|part| owned_bytes(game, part));
        self.open.insert(entry, |_, _| (), owned, &mut self.part_cache.meter)?;
        if self.order.wants_trial(work) {
            self.hold_trial(sum, mover, hash)?;
        }
        Ok(verdict)
    }

    #[cold]
    fn error_of(
        &mut self,
        fault: Fault<Sum<G::Position>>,
        sum: &Sum<G::Position>,
    ) -> SolveError<G::Position> {
        if !fault.is_too_deep() {
            return self.part_cache.cycle_in(sum);
        }
        self.too_deep = Some(fault);
        self.part_cache.meter.fail(Spent::Capacity).into()
    }

    /// [`decide`](Self::decide), where the stack cannot grow. The players take turns along the path.
    fn decide_in_stages(
        &mut self,
        sum: &Sum<G::Position>,
        first: Player,
    ) -> Result<Verdict, SolveError<G::Position>> {
        let mut error = None;
        let found = Trail::in_stages(sum.clone(), |sum, path| {
            let mover = if path.depth() % 2 == 0 { first } else { first.opponent() };
            let hash = self.tables.sums.hash(&(&sum, mover));
            self.decide(&sum, mover, hash, path).map_err(|cause| {
                error = Some(cause);
                self.too_deep
                    .take()
                    .unwrap_or_else(|| self.part_cache.meter.fail(Spent::Capacity).into())
            })
        });
        found.map_err(|_| error.expect("each fault came with one"))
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
        let is_trusted = sum.has_bounds() && !self.order.is_ranked();
        let batch =
            if is_trusted && (self.team.is_none() || sum.size() < SHARED_SIZE) { 1 } else { BATCH };
        let weight = if sum.has_bounds() { 0 } else { PLACES_FOR_SIZE };
        loop {
            for next in moves.by_ref() {
                self.order.child_of_sum(&mut self.part_cache.meter)?;
                let child = next.play(sum, self.part_cache)?;
                match self.probe(&child, mover.opponent()) {
                    Probe::Known(Verdict::Loss) => return Ok(true),
                    Probe::Known(_) => {}
                    Probe::Unknown { hash } => {
                        let rank = match self.order.is_ranked() {
                            true => self.prospects(&child, mover.opponent())?,
                            false => (open.len() as u64 + weight * child.size()) as f64,
                        };
                        let child = OpenChild { rank, sum: child, hash };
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

    /// How well placed `mover` seems: by their moves in the large parts against the opponent's, and by the value of the rest.
    fn prospects(&mut self, sum: &Sum<G::Position>, mover: Player) -> Result<f64, BudgetError> {
        let game = self.game();
        let mut prospects = if mover == Player::Left {
            sum.rest.left_stop().to_f64()
        } else {
            -sum.rest.right_stop().to_f64()
        };
        for part in &sum.parts {
            let counts = match part.move_counts.get() {
                Some(&counts) => counts,
                None => {
                    let [left, right] = Player::BOTH.map(|player| {
                        self.order
                            .count(game.options(&part.position, player), &mut self.part_cache.meter)
                    });
                    let counts = [left?, right?];
                    *part.move_counts.get_or_init(|| counts)
                }
            };
            let [own, others] = [mover, mover.opponent()].map(|it| f64::from(counts[it as usize]));
            prospects += own - others / 2.0;
        }
        Ok(prospects)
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
            let known = self.recall(&child.sum, mover, child.hash);
            if known.map_or_else(|| self.decide(&child.sum, mover, child.hash, path), Ok)?
                == Verdict::Loss
            {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
