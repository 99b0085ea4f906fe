//! The part of a game's graph that play can reach under a repeat rule.
//!
//! A rule that counts whole positions, from an empty history, bars no position: the shortest line to
//! each repeats nothing. With a key or a history it may bar all but a few of infinitely many.
//!
//! To find exactly which, one must follow every history, and that can take exponentially longer than
//! listing the whole graph. So the graph is listed breadth first as usual, and each time that it has
//! doubled, two cheap attempts are made to stop:
//!
//! 1. *Counting.* The limit bounds the arrivals at each key, so the number of keys met so far bounds the
//!    length of a line. If every position not yet expanded lies deeper than that, no line enters one.
//! 2. *Walking* every history, for a small share of the work done so far. If that finishes, it has met
//!    every position that play can enter.
//!
//! A position that play cannot enter stays in the graph as the target of barred moves, with no arcs.

use std::hash::Hash;

use lastmove_core::{
    Budget, BudgetError, Game, forward_hooks,
    internal::{Table, affordable_moves, estimated_bytes},
    solver::{Held, Meter, owned_bytes},
};
use lastmove_graph::{
    PositionGraph,
    internal::{Digraph, explore_metered, explore_while},
};

use crate::{RepeatRule, Seat, movers::Movers, problem::Class};

/// A graph with fewer arcs is listed whole, if the budget allows.
const FIRST_ATTEMPT: usize = 1 << 14;
/// A walk may take one step for so many arcs listed.
const ARCS_PER_STEP: usize = 16;
/// It may take so many steps in any case, unless fewer arcs than that are listed.
const SHORTEST_WALK: usize = 256;
/// Copying and hashing so many arrivals of a history counts as a step.
const ARRIVALS_PER_STEP: usize = 16;

/// A game under a rule, after the `earlier` positions.
pub(crate) struct Reach<'a, G: Game, K> {
    pub(crate) game: &'a G,
    pub(crate) rule: &'a RepeatRule<G::Position, K>,
    pub(crate) earlier: &'a [G::Position],
    pub(crate) movers: Movers,
}

/// What the rule remembers of a line: the arrivals in its window, oldest first, or else those that
/// count, in sorted order.
type Arrivals = Vec<Option<Class>>;

impl<G: Game, K: Eq + Hash> Reach<'_, G, K> {
    /// A graph with every move from every position that play can enter.
    pub(crate) fn graph(
        &self,
        start: &G::Position,
        budget: &Budget,
        meter: &mut Meter<'_>,
    ) -> Result<PositionGraph<G::Position>, BudgetError> {
        if !self.rule.has_key && self.earlier.is_empty() {
            return explore_metered(self.game, [start.clone()], meter);
        }
        let mut next_attempt = affordable_moves(budget).min(4 * FIRST_ATTEMPT as u64) as usize / 4;
        // The depth of the next position to be expanded, and where that layer of the list ends.
        let mut depth = 0;
        let mut layer_end = 1;
        let mut entered = None;
        let graph = explore_while(self.game, [start.clone()], meter, |positions, arcs, meter| {
            if arcs.vertex_count() == layer_end {
                depth += 1;
                layer_end = positions.len();
            }
            let listed = arcs.arc_count();
            if listed <= next_attempt {
                return Ok(true);
            }
            next_attempt = listed.saturating_mul(2);
            if self.is_too_deep(depth, positions, arcs, meter)? {
                return Ok(false);
            }
            let steps = (listed / ARCS_PER_STEP).max(listed.min(SHORTEST_WALK));
            entered = self.walk(start, steps, meter)?;
            Ok(entered.is_none())
        })?;
        let Some(entered) = entered else { return Ok(graph) };
        drop(graph);
        explore_metered(&entered, [start.clone()], meter)
    }

    /// Whether `positions` have too few keys for any line of `depth` moves among them.
    fn is_too_deep(
        &self,
        depth: u64,
        positions: &[G::Position],
        arcs: &Digraph,
        meter: &mut Meter<'_>,
    ) -> Result<bool, BudgetError> {
        if self.rule.window.is_some() {
            return Ok(false);
        }
        let mut classes = Classes::new();
        let room = self.movers.counts_per_key() * u64::from(self.rule.limit.room());
        for position in positions {
            meter.poll()?;
            // The start is an arrival too, so the line has one more than it has moves.
            if classes.of(self.rule.key(position), meter)?.is_none()
                || (classes.numbers.len() as u64).saturating_mul(room) > depth
            {
                return Ok(false);
            }
        }
        for (from, to) in arcs.arcs() {
            meter.poll()?;
            if self.rule.exempts_move(&positions[from as usize], &positions[to as usize]) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Every position that play can enter, if so many `steps` are enough to follow every history.
    fn walk(
        &self,
        start: &G::Position,
        steps: usize,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Entered<'_, G>>, BudgetError> {
        let mut classes = Classes::new();
        let mut arrivals = Arrivals::new();
        let key = |position: &G::Position, seat| Some((self.rule.key(position)?, seat));
        for (position, seat) in self.movers.seated(self.earlier).chain([(start, Seat::First)]) {
            meter.poll()?;
            self.record(&mut arrivals, classes.of(key(position, seat), meter)?);
        }
        let mut steps_taken = 0;
        let mut held = Held::NOTHING;
        let mut seen = Table::default();
        seen.insert((start.clone(), arrivals.clone(), Seat::First), ());
        let mut pending = vec![(start.clone(), arrivals, Seat::First)];
        while let Some((position, arrivals, seat)) = pending.pop() {
            let next_seat = self.movers.next(seat);
            for child in self.game.children(&position) {
                meter.step()?;
                steps_taken += 1 + arrivals.len() / ARRIVALS_PER_STEP;
                if steps_taken > steps {
                    return Ok(None);
                }
                let class = classes.of(key(&child, next_seat), meter)?;
                if self.is_used_up(&arrivals, class) && !self.rule.exempts_move(&position, &child) {
                    continue;
                }
                let mut play = (child, arrivals.clone(), next_seat);
                self.record(&mut play.1, class);
                if seen.insert(play.clone(), ()).is_none() {
                    let owned = owned_bytes(self.game, &play.0) + size_of_val(&play.1[..]);
                    // It is in a table and a list, and each may be half empty.
                    held.absorb(meter.hold(4 * size_of_val(&play) + 2 * owned)?);
                    pending.push(play);
                }
            }
        }
        let positions = seen.into_keys().map(|(position, ..)| (position, ())).collect();
        Ok(Some(Entered { game: self.game, positions, _held: held }))
    }

    fn is_used_up(&self, arrivals: &Arrivals, class: Option<Class>) -> bool {
        let count = arrivals.iter().filter(|&&arrival| arrival == class).count();
        class.is_some() && count >= self.rule.limit.room() as usize
    }

    fn record(&self, arrivals: &mut Arrivals, class: Option<Class>) {
        if let Some(window) = self.rule.window {
            arrivals.push(class);
            if arrivals.len() - 1 > window {
                arrivals.remove(0);
            }
        } else if class.is_some() {
            let first = arrivals.partition_point(|&arrival| arrival < class);
            let end = arrivals.partition_point(|&arrival| arrival <= class);
            if end - first < self.rule.limit.room() as usize {
                arrivals.insert(end, class);
            }
        }
    }
}

/// Numbers keys as they are met.
struct Classes<K> {
    numbers: Table<K, Class>,
    held: Held,
}

impl<K: Eq + Hash> Classes<K> {
    fn new() -> Self {
        Self { numbers: Table::default(), held: Held::NOTHING }
    }

    fn of(&mut self, key: Option<K>, meter: &mut Meter<'_>) -> Result<Option<Class>, BudgetError> {
        let Some(key) = key else { return Ok(None) };
        if let Some(&class) = self.numbers.get(&key) {
            return Ok(Some(class));
        }
        let class = meter.index(self.numbers.len())?;
        self.held.absorb(meter.hold(2 * size_of::<(K, Class)>() + estimated_bytes(&key))?);
        self.numbers.insert(key, class);
        Ok(Some(class))
    }
}

/// A game with no moves from the positions that play cannot enter. Only its graph is used.
struct Entered<'a, G: Game> {
    game: &'a G,
    positions: Table<G::Position, ()>,
    _held: Held,
}

impl<G: Game> Game for Entered<'_, G> {
    type Position = G::Position;

    fn children(&self, position: &G::Position) -> impl Iterator<Item = G::Position> {
        let is_entered = self.positions.contains_key(position);
        is_entered.then(|| self.game.children(position)).into_iter().flatten()
    }

    forward_hooks!(Game, self => self.game, only: owned_bytes);
}
