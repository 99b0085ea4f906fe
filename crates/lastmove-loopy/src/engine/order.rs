//! The order of stoppers, by playing their difference.
//!
//! For stoppers, G ≤ H unless Left, starting, wins G − H outright. Her result is a win, a draw or a loss:
//!
//! ```text
//! result(G, H) = the best for her of the opposites of result(H, Gᴸ) and result(Hᴿ, G)
//! ```
//!
//! The search is depth first, and leaves a pair at its first winning move. Pairs that wait on each
//! other form a strongly connected component, which is labelled backwards when the search leaves it.
//! What that does not decide is drawn. Most pairs of stored games need no search, since their stops
//! are apart.

use std::cmp::Ordering;

use lastmove_core::{
    Player, Verdict,
    internal::Table,
    solver::{BudgetResult, Held, Meter, deepen},
};

use super::{Engine, Id, store::Stops};

/// G and H, for the game G − H with Left to move.
type Difference = (Id, Id);

#[derive(Clone, Copy)]
enum Mark {
    Decided(Verdict),
    /// It is at this place on the stack.
    Waiting(u32),
}

pub(super) struct Marks {
    table: Table<Difference, Mark>,
    held: Held,
}

impl Default for Marks {
    fn default() -> Self {
        Self { table: Table::default(), held: Held::NOTHING }
    }
}

impl Marks {
    fn make_room(&mut self, meter: &mut Meter<'_>) -> BudgetResult<()> {
        if self.table.len() == self.table.capacity() {
            self.held = meter.hold(2 * self.table.allocation_size())?;
        }
        Ok(())
    }
}

struct Pending {
    difference: Difference,
    /// The best result among the moves that are decided.
    best: Verdict,
    undecided_moves: u32,
}

impl Pending {
    fn is_decided(&self) -> bool {
        self.best == Verdict::Win || self.undecided_moves == 0
    }
}

/// A move between two places on the stack.
struct Move {
    from: u32,
    to: u32,
}

#[derive(Default)]
pub(super) struct DifferenceSearch {
    /// The differences that involve the draft.
    local: Marks,
    /// The stops of a draft of one vertex, if they are known.
    pub(super) draft_stops: Option<Stops>,
    stack: Vec<Pending>,
    moves: Vec<Move>,
}

impl DifferenceSearch {
    pub(super) fn forget_draft(&mut self) {
        /// Clearing a table takes time for its room, not for its entries.
        const MOST_ROOM_KEPT: usize = 1 << 13;
        if self.local.table.capacity() > MOST_ROOM_KEPT {
            self.local = Marks::default();
        }
        self.local.table.clear();
        self.draft_stops = None;
    }
}

impl Engine<'_> {
    /// Left's result when she starts in `g − h`. They may be any games.
    pub(super) fn difference(&mut self, g: Id, h: Id) -> BudgetResult<Verdict> {
        match self.visit((g, h), &mut 0) {
            Ok(Mark::Decided(verdict)) => Ok(verdict),
            Ok(Mark::Waiting(_)) => unreachable!("the first pair closes its own component"),
            Err(error) => {
                while let Some(Pending { difference, .. }) = self.search.stack.pop() {
                    self.marks(difference).table.remove(&difference);
                }
                self.search.moves.clear();
                Err(error)
            }
        }
    }

    /// Whether `player` likes the stopper `g` at least as much as the stopper `h`.
    pub(super) fn is_as_good(&mut self, player: Player, g: Id, h: Id) -> BudgetResult<bool> {
        let (high, low) = if player == Player::Left { (g, h) } else { (h, g) };
        Ok(g == h || self.difference(low, high)? != Verdict::Win)
    }

    fn marks(&mut self, (g, h): Difference) -> &mut Marks {
        if g.max(h).as_local().is_some() {
            &mut self.search.local
        } else {
            &mut self.store.differences
        }
    }

    fn decided_by_stops(&self, (g, h): Difference) -> Option<Verdict> {
        let stops = |id: Id| {
            if id.as_local().is_some() { self.search.draft_stops.as_ref() } else { self.stops(id) }
        };
        let [g_left, g_right] = stops(g)?;
        let [h_left, h_right] = stops(h)?;
        if g_left > h_left || g_right > h_right {
            Some(Verdict::Win)
        } else {
            (g_left < h_right).then_some(Verdict::Loss)
        }
    }

    /// Lowers `lowest` to the lowest place on the stack that the search from here has met.
    fn visit(&mut self, difference: Difference, lowest: &mut u32) -> BudgetResult<Mark> {
        self.meter.step()?;
        if let Some(verdict) = self.decided_by_stops(difference) {
            return Ok(Mark::Decided(verdict));
        }
        let Some(&mark) = self.marks(difference).table.get(&difference) else {
            return deepen(|| self.expand(difference, lowest));
        };
        if let Mark::Waiting(place) = mark {
            *lowest = place.min(*lowest);
        }
        Ok(mark)
    }

    fn expand(&mut self, difference: Difference, outer_lowest: &mut u32) -> BudgetResult<Mark> {
        let (g, h) = difference;
        self.search.local.make_room(&mut self.meter)?;
        self.store.differences.make_room(&mut self.meter)?;
        if let (Some(g), Some(h)) = (self.as_short(g), self.as_short(h)) {
            let is_at_most = g.within(&self.lent).compare(h)?.is_some_and(Ordering::is_le);
            return Ok(
                self.decide(difference, if is_at_most { Verdict::Loss } else { Verdict::Win })
            );
        }
        let place = self.meter.index(self.search.stack.len())?;
        let first_move = self.search.moves.len();
        let pending = Pending { difference, best: Verdict::Loss, undecided_moves: 0 };
        self.meter.push(&mut self.search.stack, pending)?;
        self.marks(difference).table.insert(difference, Mark::Waiting(place));

        let in_g =
            if self.is_avoided(g, h) { Default::default() } else { self.options(g, Player::Left)? };
        let in_h = if self.is_avoided(h, g) {
            Default::default()
        } else {
            self.options(h, Player::Right)?
        };
        let mut lowest = place;
        for next in
            in_g.iter().map(|&option| (h, option)).chain(in_h.iter().map(|&option| (option, g)))
        {
            let mark = self.visit(next, &mut lowest)?;
            let pending = &mut self.search.stack[place as usize];
            match mark {
                Mark::Decided(verdict) => pending.best = pending.best.max(verdict.for_opponent()),
                Mark::Waiting(to) => {
                    pending.undecided_moves += 1;
                    self.meter.push(&mut self.search.moves, Move { from: place, to })?;
                }
            }
            if pending.best == Verdict::Win {
                break;
            }
        }

        if lowest == place {
            return Ok(self.close_component(place as usize, first_move));
        }
        *outer_lowest = lowest.min(*outer_lowest);
        let pending = &self.search.stack[place as usize];
        Ok(if pending.is_decided() {
            self.decide(difference, pending.best)
        } else {
            Mark::Waiting(place)
        })
    }

    fn decide(&mut self, difference: Difference, verdict: Verdict) -> Mark {
        self.marks(difference).table.insert(difference, Mark::Decided(verdict));
        Mark::Decided(verdict)
    }

    /// Decides every pair from `first` up on the stack, and returns the mark of that one.
    fn close_component(&mut self, first: usize, first_move: usize) -> Mark {
        let DifferenceSearch { stack, moves, .. } = &mut self.search;
        if moves.len() > first_move {
            let inner = &mut moves[first_move..];
            inner.sort_unstable_by_key(|arc| arc.to);
            let mut decided: Vec<_> =
                (first..stack.len()).filter(|&place| stack[place].is_decided()).collect();
            while let Some(to) = decided.pop() {
                let result = stack[to].best.for_opponent();
                let arriving = &inner[inner.partition_point(|arc| (arc.to as usize) < to)..];
                for arc in arriving.iter().take_while(|arc| arc.to as usize == to) {
                    let from = &mut stack[arc.from as usize];
                    if !from.is_decided() {
                        from.best = from.best.max(result);
                        from.undecided_moves -= 1;
                        decided.extend(from.is_decided().then_some(arc.from as usize));
                    }
                }
            }
            moves.truncate(first_move);
        }
        loop {
            let pending = self.search.stack.pop().expect("the component is on the stack");
            let verdict = if pending.is_decided() { pending.best } else { Verdict::Draw };
            let mark = self.decide(pending.difference, verdict);
            if self.search.stack.len() == first {
                return mark;
            }
        }
    }
}
