//! The margin of a position, by Plaat's MTD(f).
//!
//! ```text
//! margin(p) = final_margin(p)                  if p has no moves
//!           = the most that any move gets      otherwise
//!
//! a move to c gets   gain + margin(c)   if it earns an extra turn
//!                    gain − margin(c)   if not
//! ```
//!
//! A *pass* of the search asks only whether the margin meets a goal, so one move that meets it ends the
//! work at a position (a *cutoff*). The pass returns the best bound that it proved, which may go well
//! beyond the goal. The next pass starts from that bound, until the lower and the upper bound meet.
//!
//! The transposition table keeps both bounds for each representative, so a pass repeats little of the
//! last one. No position holds the score so far, so its entry serves every play that reaches it. Before
//! any child is searched, several are looked up, in case one gives a cutoff for nothing. The moves are
//! tried in the [`order`](crate::order) that measures best, and the table is skipped where it does not
//! [pay](super::payoff).

use lastmove_core::{
    BudgetError, MarginBounds, Score, ScoringGame, ScoringMove, SolveError, Verdict,
    internal::{MoveList, Team, cycle, laws::note_claim},
    solver::{Meter, SearchResult, Trail, owned_bytes_of_scoring, select_moves, waiting_bytes},
};
use smallvec::SmallVec;

use super::{
    goal::{Goal, bounds_of_move, margin_of_child},
    payoff::Payoff,
};
use crate::{
    order::{LentOrder, MOST_RANKED, MoveKey, Signature, differ},
    shards::Sharing,
    table::{NewEntry, OpenTable, TranspositionTable},
};

/// So many moves that need a search are gathered before the first of them is searched.
const BATCH: usize = 8;
/// After so many passes in a row have moved the same bound, each goal leaps twice as far as the last.
/// Otherwise a game with scores in the millions could take a pass for each.
const PASSES_BEFORE_LEAPING: u32 = 8;

type Move<G> = ScoringMove<<G as ScoringGame>::Position>;

/// A move whose child is a representative, with that child's hash.
struct Pending<P> {
    play: ScoringMove<P>,
    hash: u64,
    /// Both are zero unless the moves are ranked.
    key: MoveKey,
    rank: u32,
}

/// The state of one call on one thread.
pub(super) struct Mtd<'a, G: ScoringGame> {
    pub(super) game: &'a G,
    pub(super) table: &'a TranspositionTable<G::Position, MarginBounds>,
    open: OpenTable<'a, G::Position, MarginBounds>,
    pub(super) meter: Meter<'a>,
    pub(super) order: LentOrder<'a>,
    team: Option<&'a Team>,
    payoff: Payoff,
}

impl<'a, G: ScoringGame> Mtd<'a, G> {
    pub(super) fn new(
        game: &'a G,
        table: &'a TranspositionTable<G::Position, MarginBounds>,
        order: LentOrder<'a>,
        meter: Meter<'a>,
        team: Option<&'a Team>,
    ) -> Self {
        let open = table.open(Sharing::of(team));
        Self { game, table, open, meter, order, team, payoff: Payoff::default() }
    }

    pub(super) fn margin(&mut self, position: &G::Position) -> SearchResult<Score, G::Position> {
        self.margin_on(position, &Trail::START)
    }

    fn margin_on(
        &mut self,
        position: &G::Position,
        trail: &Trail<'_, G::Position>,
    ) -> SearchResult<Score, G::Position> {
        let mut known = MarginBounds::UNKNOWN;
        let mut goal = Goal::AtLeast(Score::ZERO);
        let mut was_met = false;
        let mut passes_alike: u32 = 0;
        while known.least() < known.most() {
            self.meter.step()?;
            known = known.intersection(self.pass(position, goal, trail)?);
            let is_met = goal.is_met_by(known.least());
            passes_alike = if is_met == was_met { passes_alike + 1 } else { 0 };
            was_met = is_met;
            let beyond_bound = |points: i32| {
                if is_met {
                    Goal::MoreThan(known.least().plus_points(points))
                } else {
                    Goal::AtLeast(known.most().plus_points(-points))
                }
            };
            goal =
                beyond_bound((1 << passes_alike.saturating_sub(PASSES_BEFORE_LEAPING).min(30)) - 1);
            if goal.is_decided_by(known) {
                // The leap would cross the other bound.
                goal = beyond_bound(0);
                passes_alike = 0;
            }
        }
        Ok(known.least())
    }

    /// The sign of the margin, from at most two passes.
    pub(super) fn verdict(&mut self, position: &G::Position) -> SearchResult<Verdict, G::Position> {
        let tests = [
            (Goal::MoreThan(Score::ZERO), Verdict::Win),
            (Goal::AtLeast(Score::ZERO), Verdict::Draw),
        ];
        for (goal, verdict) in tests {
            if goal.is_met_by(self.pass(position, goal, &Trail::START)?.least()) {
                return Ok(verdict);
            }
        }
        Ok(Verdict::Loss)
    }

    /// A candidate that meets `goal`.
    pub(super) fn move_meeting(
        &mut self,
        position: &G::Position,
        goal: Goal,
    ) -> SearchResult<Option<Move<G>>, G::Position> {
        // A ranked search may have passed over the moves before the one that it found.
        let ranked = if self.order.is_ranked() { MOST_RANKED } else { 0 };
        for play in self.game.scoring_candidates(position).take(ranked) {
            self.meter.step()?;
            if let LookUp::Decided(bounds) = self.look_up(play.clone(), MoveKey::default(), goal, 0)
                && goal.is_met_by(bounds.least())
            {
                return Ok(Some(play));
            }
        }
        for play in self.game.scoring_candidates(position) {
            if self.meets(&play, goal)? {
                return Ok(Some(play));
            }
        }
        Ok(None)
    }

    pub(super) fn best_line(
        &mut self,
        start: &G::Position,
    ) -> Result<Vec<Move<G>>, SolveError<G::Position>> {
        let mut margin = self.margin(start)?;
        let mut position = start.clone();
        let mut line = Vec::new();
        let mut visited = MoveList::default();
        while let Some(play) = self.move_meeting(&position, Goal::AtLeast(margin))? {
            let owned = self.owned_bytes(&position);
            visited.push(position, owned, &mut self.meter)?;
            margin = margin_of_child(&play, margin);
            position = play.child().clone();
            // The search may have had no need to follow this line, and so not have met its cycle.
            if visited.contains(&position) {
                let round =
                    visited.into_vec().into_iter().skip_while(|earlier| *earlier != position);
                return Err(SolveError::Cycle(cycle(round.collect())));
            }
            self.meter.allocate(owned as u64)?;
            self.meter.push(&mut line, play)?;
        }
        Ok(line)
    }

    pub(super) fn winning_moves(
        &mut self,
        position: &G::Position,
    ) -> SearchResult<Vec<Move<G>>, G::Position> {
        let (game, lent) = (self.game, self.meter.lend());
        let owned = |play: &Move<G>| owned_bytes_of_scoring(game, play.child());
        let wins = |play: &_| self.meets(play, Goal::MoreThan(Score::ZERO));
        select_moves(game.scoring_moves(position), usize::MAX, &lent, owned, wins)
    }

    pub(super) fn learn(
        &mut self,
        position: G::Position,
        bounds: MarginBounds,
    ) -> Result<(), BudgetError> {
        let key = self.game.scoring_representative(position);
        self.store(NewEntry { hash: self.table.hash(&key), key, value: bounds, work: 1 })
    }

    /// What the game and the table know of a position.
    pub(super) fn known(&mut self, position: &G::Position) -> MarginBounds {
        let position = self.game.scoring_representative(position.clone());
        let stored = self.recall(&position, self.table.hash(&position));
        self.claimed_bounds(&position).intersection(stored)
    }

    fn meets(&mut self, play: &Move<G>, goal: Goal) -> SearchResult<bool, G::Position> {
        self.meter.step()?;
        let of_child = self.pass(play.child(), goal.after(play), &Trail::START)?;
        Ok(goal.is_met_by(bounds_of_move(play, of_child).least()))
    }

    fn pass(
        &mut self,
        position: &G::Position,
        goal: Goal,
        trail: &Trail<'_, G::Position>,
    ) -> SearchResult<MarginBounds, G::Position> {
        let position = self.game.scoring_representative(position.clone());
        if trail.needs_stages() {
            return Trail::in_stages(position, |position, trail| match trail.depth() {
                0 => self.pass(&position, goal, trail),
                _ => self.margin_on(&position, trail).map(MarginBounds::exactly),
            });
        }
        let hash = self.table.hash(&position);
        loop {
            let found = self.decide(&position, hash, goal, 0, trail);
            if !self.order.must_restart() {
                return found;
            }
        }
    }

    #[cold]
    fn hold_trial(&mut self, position: &G::Position, goal: Goal) -> Result<(), BudgetError> {
        let (game, table, budget) = (self.game, self.table, &self.meter.lend());
        let has_own_order = differ(game.scoring_candidates(position), game.scoring_moves(position));
        self.order.hold_trial(has_own_order, budget, &mut |order| {
            let table = &table.empty_like();
            let mut search = Mtd::new(game, table, order.into(), Meter::new(budget), None);
            // Only the effort matters.
            let _ = search.pass(position, goal, &Trail::START);
            search.order.into_order()
        })
    }

    fn owned_bytes(&self, position: &G::Position) -> usize {
        owned_bytes_of_scoring(self.game, position)
    }

    /// What the table has for a representative.
    #[inline]
    fn recall(&mut self, position: &G::Position, hash: u64) -> MarginBounds {
        self.open.get(hash, |key| key == position).unwrap_or(MarginBounds::UNKNOWN)
    }

    #[inline]
    fn store(&mut self, entry: NewEntry<G::Position, MarginBounds>) -> Result<(), BudgetError> {
        self.open.insert(
            entry,
            |known, new| *known = known.intersection(new),
            |key| owned_bytes_of_scoring(self.game, key),
            &mut self.meter,
        )
    }

    /// Narrows the bounds at a representative until they decide `goal`. `ply` counts from the root of the pass.
    #[inline]
    fn decide(
        &mut self,
        position: &G::Position,
        hash: u64,
        goal: Goal,
        ply: usize,
        trail: &Trail<'_, G::Position>,
    ) -> SearchResult<MarginBounds, G::Position> {
        let uses_table = self.payoff.uses_table(ply, hash);
        let mut known = self.claimed_bounds(position);
        if uses_table {
            known = known.intersection(self.recall(position, hash));
        }
        if goal.is_decided_by(known) {
            return Ok(known);
        }
        let before = self.order.expanded();
        let known = known.intersection(Team::claiming(self.team, hash, || {
            trail.descend(position, |trail| self.expand(position, goal, ply + 1, trail))
        })?);
        let work = self.order.expanded() - before;
        self.payoff.note_search(ply, work);
        // A result that took no search of any child is quick to find again, and many results
        // are such. One is kept only at the root of a pass, since a caller asked for it.
        if uses_table && work > 1 || ply == 0 {
            self.store(NewEntry { hash, key: position.clone(), value: known, work })?;
        }
        if self.order.wants_trial(work) {
            self.hold_trial(position, goal)?;
        }
        Ok(known)
    }

    /// Searches the candidates of `position`, which are at `ply`, until one meets `goal` or all have fallen short.
    fn expand(
        &mut self,
        position: &G::Position,
        goal: Goal,
        ply: usize,
        trail: &Trail<'_, G::Position>,
    ) -> SearchResult<MarginBounds, G::Position> {
        let owned = self.meter.position_owning(self.owned_bytes(position))?;
        self.order.expand(&mut self.meter)?;
        self.team.map_or(Ok(()), |team| team.check(&mut self.meter))?;
        let is_near_end = self.payoff.is_near_end(ply);
        let signature = (self.order.is_ranked() && !is_near_end).then(|| Signature::of(position));
        let batch_size = match signature {
            Some(_) => MOST_RANKED,
            None if is_near_end => 1,
            None => BATCH,
        };
        let mut candidates = self.game.scoring_candidates(position).fuse();
        let mut waiting =
            self.meter.hold(waiting_bytes(&candidates, owned.bytes()) + BATCH * owned.bytes())?;
        let mut best = BestMove::default();
        let mut batch = SmallVec::<[Pending<G::Position>; BATCH]>::new();
        loop {
            while batch.len() < batch_size
                && let Some(play) = candidates.next()
            {
                self.order.child(&play, &mut self.meter)?;
                let side = matches!(goal, Goal::AtLeast(_));
                let key = signature.map(|it| it.move_to(play.child(), side)).unwrap_or_default();
                match self.look_up(play, key, goal, ply) {
                    LookUp::Open(pending) => batch.push(pending),
                    LookUp::Decided(bounds) if goal.is_met_by(bounds.least()) => {
                        return Ok(cutoff(bounds));
                    }
                    LookUp::Decided(bounds) => best.include(bounds),
                }
            }
            if batch.is_empty() {
                return Ok(best
                    .0
                    .unwrap_or_else(|| MarginBounds::exactly(self.game.final_margin(position))));
            }
            if signature.is_some() {
                let each = size_of::<Pending<G::Position>>() + owned.bytes();
                waiting.absorb(self.meter.hold(batch.len().saturating_sub(BATCH) * each)?);
                self.rank(&mut batch)?;
            }
            let mut is_first = true;
            while !batch.is_empty() {
                // After the first child, one that another thread has claimed is left for last.
                let team = self.team.filter(|_| !is_first);
                let free =
                    team.and_then(|team| batch.iter().position(|next| !team.is_claimed(next.hash)));
                is_first = false;
                let Pending { play, hash, key, .. } = batch.remove(free.unwrap_or(0));
                let of_child = self.decide(play.child(), hash, goal.after(&play), ply, trail)?;
                let bounds = bounds_of_move(&play, of_child);
                if goal.is_met_by(bounds.least()) {
                    if !is_near_end {
                        self.order.reward(key);
                    }
                    return Ok(cutoff(bounds));
                }
                best.include(bounds);
            }
        }
    }

    /// Sorts moves by rank. An extra turn leaves the opponent no reply.
    #[inline(never)]
    fn rank(&mut self, moves: &mut [Pending<G::Position>]) -> Result<(), BudgetError> {
        for place in 0..moves.len() {
            let Pending { play, key, .. } = &moves[place];
            let replies = match play.has_extra_turn() {
                true => 0,
                false => {
                    self.order.count(self.game.scoring_candidates(play.child()), &mut self.meter)?
                }
            };
            let rank = self.order.rank(*key, replies, place);
            moves[place].rank = rank;
            let index = moves[..place].partition_point(|other| other.rank <= rank);
            moves[index..=place].rotate_right(1);
        }
        Ok(())
    }

    #[inline]
    fn claimed_bounds(&self, position: &G::Position) -> MarginBounds {
        let bounds = self.game.margin_bounds(position);
        if bounds != MarginBounds::UNKNOWN {
            note_claim();
        }
        bounds
    }

    /// Asks the game's bounds, which are cheap, and then the table, whether `play` meets `goal`.
    #[inline]
    fn look_up(
        &mut self,
        play: Move<G>,
        key: MoveKey,
        goal: Goal,
        ply: usize,
    ) -> LookUp<G::Position> {
        let by_game = bounds_of_move(&play, self.claimed_bounds(play.child()));
        if goal.is_decided_by(by_game) {
            return LookUp::Decided(by_game);
        }
        let play = play.map(|child| self.game.scoring_representative(child));
        let hash = self.table.hash(play.child());
        if self.payoff.uses_table(ply, hash) {
            let by_table = bounds_of_move(&play, self.recall(play.child(), hash));
            self.payoff.note_look_up(ply, hash, goal.is_decided_by(by_table));
            if goal.is_decided_by(by_table) {
                return LookUp::Decided(by_table);
            }
        }
        LookUp::Open(Pending { play, hash, key, rank: 0 })
    }
}

enum LookUp<P> {
    /// These bounds on what the move gets are enough.
    Decided(MarginBounds),
    /// The move must be searched.
    Open(Pending<P>),
}

/// Bounds on the best of the moves seen so far, if there has been any.
#[derive(Default)]
struct BestMove(Option<MarginBounds>);

impl BestMove {
    #[inline]
    fn include(&mut self, new: MarginBounds) {
        let old = self.0.unwrap_or(new);
        self.0 = Some(MarginBounds::new(old.least().max(new.least()), old.most().max(new.most())));
    }
}

/// What one move proves of its position. The moves not tried might do better, so there is no upper bound.
#[inline]
fn cutoff(of_move: MarginBounds) -> MarginBounds {
    MarginBounds::new(of_move.least(), Score::WIN)
}
