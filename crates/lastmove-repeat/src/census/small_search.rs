//! A full search of a small graph under a repeat rule.
//!
//! The mover wins if some child with room left is lost for the opponent, once that arrival is
//! counted. A move to a child with no room is refused, or ends in a draw. Draws are handled by
//! searching twice: once with a draw counted as a loss for the first mover, and once as a win.
//!
//! Results are memoised on the vertex and the room of every vertex: in a plain array where those
//! states are few, and otherwise in a hash table. It takes no shortcut that the census is meant to
//! test: labels only order the moves.

use lastmove_core::{
    BudgetError, Verdict,
    solver::{MemoTable, Meter, deepen},
};

use super::small_graph::{SmallGraph, SmallLabels, VertexSet, members};
use crate::rule::Action;

const MOST_DENSE_STATES: u64 = 1 << 22;
/// Keeps the recursion shallow, so that it needs no check of the stack.
const MOST_DENSE_ROOM: u32 = 32;

/// The tables, which are kept from one search to the next to save clearing them.
#[derive(Default)]
pub(super) struct SmallSearch {
    /// Each entry is the number of the search that wrote it, doubled, plus its answer.
    dense: Vec<u32>,
    searches: u32,
}

impl SmallSearch {
    /// The result for the mover when each vertex takes `room` arrivals freely.
    pub(super) fn verdict(
        &mut self,
        graph: &SmallGraph,
        labels: &SmallLabels,
        start: usize,
        action: Action,
        room: u32,
        meter: &mut Meter<'_>,
    ) -> Result<Verdict, BudgetError> {
        let mut wins = |draws: Draws| self.wins(graph, labels, start, draws, room, meter);
        Ok(match action {
            Action::Refuse if wins(Draws::Refused)? => Verdict::Win,
            Action::Draw if wins(Draws::HelpOpponent)? => Verdict::Win,
            Action::Draw if wins(Draws::HelpMover)? => Verdict::Draw,
            _ => Verdict::Loss,
        })
    }

    fn wins(
        &mut self,
        graph: &SmallGraph,
        labels: &SmallLabels,
        start: usize,
        draws: Draws,
        room: u32,
        meter: &mut Meter<'_>,
    ) -> Result<bool, BudgetError> {
        let mut walk = Walk { graph, labels, rooms: [room; 8], memory: (), meter };
        let base = u64::from(room) + 1;
        let states =
            base.checked_pow(graph.size as u32).and_then(|histories| histories.checked_mul(16));
        let Some(states) =
            states.filter(|&states| states <= MOST_DENSE_STATES && room <= MOST_DENSE_ROOM)
        else {
            return walk.with(MemoTable::default()).after_arrival(start, !0, 0, draws);
        };
        self.searches += 1;
        if self.dense.len() < states as usize || self.searches >= u32::MAX / 2 {
            self.dense = vec![0; states as usize];
            self.searches = 1;
        }
        let mut strides = [16; 8];
        (1..graph.size).for_each(|vertex| strides[vertex] = strides[vertex - 1] * base as usize);
        walk.with(Dense { entries: &mut self.dense, search: self.searches, strides })
            .after_arrival(start, !0, 0, draws)
    }
}

/// What a move is worth to its maker when the rule acts on it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Draws {
    Refused,
    HelpOpponent,
    HelpMover,
}

impl Draws {
    fn next_turn(self) -> Self {
        match self {
            Self::Refused => Self::Refused,
            Self::HelpOpponent => Self::HelpMover,
            Self::HelpMover => Self::HelpOpponent,
        }
    }
}

struct Walk<'a, 'm, M> {
    graph: &'a SmallGraph,
    labels: &'a SmallLabels,
    rooms: [u32; 8],
    memory: M,
    meter: &'a mut Meter<'m>,
}

/// A vertex and its mover's stake in a draw, as a number below 16.
type Turn = usize;

trait Memory: Sized {
    /// What an arrival at `vertex` adds to the number of a history.
    fn stride(&self, vertex: usize) -> usize;

    fn recall_or(
        walk: &mut Walk<'_, '_, Self>,
        history: usize,
        turn: Turn,
        search: impl FnOnce(&mut Walk<'_, '_, Self>) -> Result<bool, BudgetError>,
    ) -> Result<bool, BudgetError>;
}

impl<'m> Walk<'_, 'm, ()> {
    fn with<M>(&mut self, memory: M) -> Walk<'_, 'm, M> {
        Walk {
            graph: self.graph,
            labels: self.labels,
            rooms: self.rooms,
            memory,
            meter: self.meter,
        }
    }
}

impl<M: Memory> Walk<'_, '_, M> {
    /// Whether the mover wins once play has arrived at `vertex`. The `open` vertices have room.
    fn after_arrival(
        &mut self,
        vertex: usize,
        open: VertexSet,
        history: usize,
        draws: Draws,
    ) -> Result<bool, BudgetError> {
        let open = open & !(VertexSet::from(self.rooms[vertex] == 1) << vertex);
        let children = self.graph.children[vertex];
        if draws == Draws::HelpMover && children & !open != 0 {
            return Ok(true);
        }
        let moves = children & open;
        if moves == 0 {
            return Ok(false);
        }
        self.meter.step()?;
        self.rooms[vertex] -= 1;
        let history = history + self.memory.stride(vertex);
        let wins = M::recall_or(
            self,
            history,
            2 * vertex + usize::from(draws == Draws::HelpMover),
            |walk| {
                let SmallLabels { won, lost } = *walk.labels;
                for group in [moves & lost, moves & !(won | lost), moves & won] {
                    for child in members(group) {
                        if !walk.after_arrival(child, open, history, draws.next_turn())? {
                            return Ok(true);
                        }
                    }
                }
                Ok(false)
            },
        );
        self.rooms[vertex] += 1;
        wins
    }
}

/// A table with a slot for every state.
struct Dense<'a> {
    entries: &'a mut [u32],
    search: u32,
    strides: [usize; 8],
}

impl Memory for Dense<'_> {
    #[inline]
    fn stride(&self, vertex: usize) -> usize {
        self.strides[vertex]
    }

    #[inline]
    fn recall_or(
        walk: &mut Walk<'_, '_, Self>,
        history: usize,
        turn: Turn,
        search: impl FnOnce(&mut Walk<'_, '_, Self>) -> Result<bool, BudgetError>,
    ) -> Result<bool, BudgetError> {
        let entry = walk.memory.entries[history + turn];
        if entry >> 1 == walk.memory.search {
            return Ok(entry & 1 == 1);
        }
        let wins = search(walk)?;
        walk.memory.entries[history + turn] = walk.memory.search << 1 | u32::from(wins);
        Ok(wins)
    }
}

impl Memory for MemoTable<([u32; 8], Turn), bool> {
    fn stride(&self, _: usize) -> usize {
        0
    }

    fn recall_or(
        walk: &mut Walk<'_, '_, Self>,
        _: usize,
        turn: Turn,
        search: impl FnOnce(&mut Walk<'_, '_, Self>) -> Result<bool, BudgetError>,
    ) -> Result<bool, BudgetError> {
        let key = (walk.rooms, turn);
        if let Some(&wins) = walk.memory.get(&key) {
            return Ok(wins);
        }
        let wins = deepen(|| search(walk))?;
        walk.meter.position()?;
        walk.memory.insert(key, wins, walk.meter)?;
        Ok(wins)
    }
}
