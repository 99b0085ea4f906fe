//! The depth-first search for values, by the recurrence in [`solver`](super).
//!
//! Most parts are in the table already, so the time goes in waiting for memory. Options are therefore
//! taken in batches: all their parts are queued, then all are looked up, and only then is any searched.

use lastmove_core::{
    Partisan, Player,
    internal::{SharedResults, laws::claimed},
    solver::{
        BudgetResult, Fault, SearchResult, Trail, owned_bytes_of_partisan as owned_bytes,
        waiting_bytes,
    },
};

use super::tables::{Queued, Tables, ValueId};
use crate::{Value, form::engine::Engine};

/// How many options are split into parts before any is looked up.
const BATCH: usize = 32;

/// The transposition table that all the threads of a search share, if there are several.
pub(super) trait SharedTable<P> {
    /// What the table knows of a part. If it knows nothing, the part is now this thread's.
    fn claim(&self, part: &P, owned: usize, engine: &mut Engine<'_>) -> BudgetResult<Claim>;

    fn value(&self, part: &P) -> Option<Value>;

    fn publish(&self, part: &P, value: &Value, engine: &mut Engine<'_>) -> BudgetResult<()>;
}

/// Threads that work on different positions need claim nothing.
impl<P> SharedTable<P> for &dyn SharedResults<P, Value> {
    fn claim(&self, part: &P, _: usize, _: &mut Engine<'_>) -> BudgetResult<Claim> {
        Ok(self.get(part).map_or(Claim::Ours, Claim::Solved))
    }

    fn value(&self, part: &P) -> Option<Value> {
        self.get(part)
    }

    fn publish(&self, part: &P, value: &Value, engine: &mut Engine<'_>) -> BudgetResult<()> {
        self.put(part, value, &mut engine.meter)
    }
}

pub(super) enum Claim {
    Ours,
    Busy,
    Solved(Value),
}

/// What to do with a part that another thread is working on.
#[derive(Clone, Copy, PartialEq, Eq)]
enum IfBusy {
    Defer,
    Join,
}

/// An option that waits for parts which other threads have claimed.
struct Deferred<P> {
    /// The sum of its other parts.
    total: ValueId,
    parts: Vec<P>,
}

/// One call's work on one thread.
pub(super) struct ValueSearch<'a, G: Partisan> {
    pub(super) game: &'a G,
    pub(super) engine: Engine<'a>,
    tables: &'a mut Tables<G::Position>,
    /// Behind `dyn`, so that one compiled search serves for one thread and for many.
    shared: Option<&'a dyn SharedTable<G::Position>>,
}

impl<'a, G: Partisan> ValueSearch<'a, G> {
    #[inline]
    pub(super) fn new(
        game: &'a G,
        tables: &'a mut Tables<G::Position>,
        engine: Engine<'a>,
        shared: Option<&'a dyn SharedTable<G::Position>>,
    ) -> Self {
        // An earlier call may have ended in an error.
        tables.options.clear();
        tables.queue.clear();
        Self { game, engine, tables, shared }
    }

    #[inline]
    pub(super) fn value(
        &mut self,
        position: G::Position,
        trail: &Trail<'_, G::Position>,
    ) -> SearchResult<Value, G::Position> {
        let parts = self.game.parts(position).map(|part| self.game.representative(part));
        let id = self.add_parts(ValueId::ZERO, parts, trail)?;
        Ok(self.tables.value(id).clone())
    }

    #[inline]
    fn add_parts(
        &mut self,
        mut total: ValueId,
        parts: impl IntoIterator<Item = G::Position>,
        trail: &Trail<'_, G::Position>,
    ) -> SearchResult<ValueId, G::Position> {
        for part in parts {
            self.engine.meter.step()?;
            let id = match self.tables.parts.get(&part).copied() {
                Some(id) => id,
                None => self
                    .of_new_part(&part, IfBusy::Join, trail)?
                    .expect("a part that is joined gets a value"),
            };
            total = self.tables.sum(total, id, &mut self.engine)?;
        }
        Ok(total)
    }

    #[inline(never)]
    fn of_new_part(
        &mut self,
        part: &G::Position,
        if_busy: IfBusy,
        trail: &Trail<'_, G::Position>,
    ) -> SearchResult<Option<ValueId>, G::Position> {
        if trail.needs_stages() {
            let solve = |part, trail: &Trail<'_, _>| self.of_new_part(&part, if_busy, trail);
            return Trail::in_stages(part.clone(), solve);
        }
        let owned = self.engine.meter.hold(owned_bytes(self.game, part))?;
        let claim = match self.shared {
            Some(shared) => shared.claim(part, owned.bytes(), &mut self.engine)?,
            None => Claim::Ours,
        };
        let id = match claim {
            Claim::Busy if if_busy == IfBusy::Defer => return Ok(None),
            Claim::Solved(value) => self.tables.id(value, &mut self.engine.meter)?,
            Claim::Ours | Claim::Busy => {
                // Counted on the way down, so that the limit stops an endless chain too.
                self.engine.meter.position()?;
                let id = match self.without_search(part)? {
                    Some(value) => self.tables.id(value, &mut self.engine.meter)?,
                    None => trail.descend(part, |trail| {
                        match claimed(self.game.ordinal_parts(part)) {
                            Some(parts) => self.by_ordinal_sum(parts, trail),
                            None => self.by_options(part, owned.bytes(), trail),
                        }
                    })?,
                };
                if let Some(shared) = self.shared {
                    shared.publish(part, self.tables.value(id), &mut self.engine)?;
                }
                id
            }
        };
        self.tables.parts.insert_owning(part.clone(), id, owned, &mut self.engine.meter)?;
        Ok(Some(id))
    }

    #[inline(never)]
    fn without_search(&mut self, part: &G::Position) -> BudgetResult<Option<Value>> {
        if let Some(nimber) = claimed(self.game.known_nimber(part)) {
            return Ok(Some(nimber.into()));
        }
        let Some(negative) = self.game.negative(part) else { return Ok(None) };
        let negative = self.game.representative(negative);
        match self.tables.parts.get(&negative).copied() {
            Some(id) => self.engine.negate(self.tables.value(id)).map(Some),
            None => {
                let value = self.shared.and_then(|shared| shared.value(&negative));
                value.map(|value| self.engine.negate(&value)).transpose()
            }
        }
    }

    #[inline(never)]
    fn by_ordinal_sum(
        &mut self,
        [base, top]: [G::Position; 2],
        trail: &Trail<'_, G::Position>,
    ) -> SearchResult<ValueId, G::Position> {
        let _waiting = self.engine.meter.hold(owned_bytes(self.game, &top))?;
        let (base, top) = (self.value(base, trail)?, self.value(top, trail)?);
        let sum = self.engine.ordinal_sum(&base, &top)?;
        Ok(self.tables.id(sum, &mut self.engine.meter)?)
    }

    /// `owned` is the memory of `part`, and its options are taken to own as much.
    fn by_options(
        &mut self,
        part: &G::Position,
        owned: usize,
        trail: &Trail<'_, G::Position>,
    ) -> SearchResult<ValueId, G::Position> {
        let mut starts = [0; 2];
        for (player, start) in Player::BOTH.into_iter().zip(&mut starts) {
            *start = self.tables.options.len();
            let mut options = self.game.options(part, player);
            let _waiting = self.engine.meter.hold(waiting_bytes(&options, owned))?;
            let mut deferred = Vec::new();
            loop {
                let bottom = self.tables.queue.len();
                let count = self.enqueue(&mut options, *start)?;
                let _queued = self.engine.meter.hold(count * owned)?;
                self.drain_queue(bottom, *start, &mut deferred, trail)?;
                if count < BATCH {
                    break;
                }
            }
            for Deferred { total, parts } in deferred {
                let id = self.add_parts(total, parts, trail)?;
                self.tables.add_option(*start, id, &mut self.engine)?;
            }
            if self.tables.options.len() == *start {
                Fault::require_normal_play(part, self.game.ending(part, player))?;
            }
        }
        Ok(self.tables.simplify_options(starts, &mut self.engine)?)
    }

    /// Queues the parts of a batch of options, and returns how many options there were.
    #[inline(never)]
    fn enqueue(
        &mut self,
        options: &mut impl Iterator<Item = G::Position>,
        start: usize,
    ) -> BudgetResult<usize> {
        let bottom = self.tables.queue.len();
        let mut count = 0;
        // `find_map` in place of `for` lets an iterator of two kinds, such as an `Either`, run a
        // loop for each kind. A position then stays in registers from its move to its hash.
        let stop = options.find_map(
            #[inline(always)]
            |option| {
                count += 1;
                let outcome = self.enqueue_parts(option, start);
                (outcome.is_err() || count == BATCH).then_some(outcome)
            },
        );
        stop.transpose()?;
        self.tables.look_up_queue(bottom);
        Ok(count)
    }

    #[inline(always)]
    fn enqueue_parts(&mut self, option: G::Position, start: usize) -> BudgetResult<()> {
        let Self { game, engine, tables, .. } = self;
        let first = tables.queue.len();
        let error = game.parts(option).find_map(
            #[inline(always)]
            |part| {
                let part = game.representative(part);
                let hash = tables.parts.hash(&part);
                let ends_option = tables.queue.len() == first;
                let queued = Queued { part, hash, id: None, ends_option };
                let pushed = engine.meter.push(&mut tables.queue, queued);
                pushed.and_then(|()| engine.meter.step()).err()
            },
        );
        error.map_or(Ok(()), Err)?;
        if tables.queue.len() == first {
            engine.meter.step()?;
            tables.add_option(start, ValueId::ZERO, engine)?;
        }
        Ok(())
    }

    /// Adds up the queued options. One with a part that another thread has is put in `deferred`.
    #[inline]
    fn drain_queue(
        &mut self,
        bottom: usize,
        start: usize,
        deferred: &mut Vec<Deferred<G::Position>>,
        trail: &Trail<'_, G::Position>,
    ) -> SearchResult<(), G::Position> {
        let mut total = ValueId::ZERO;
        let mut busy = Vec::new();
        while self.tables.queue.len() > bottom
            && let Some(Queued { part, hash, id, ends_option }) = self.tables.queue.pop()
        {
            let id = match id.or_else(|| self.tables.parts.find(hash, &part).copied()) {
                None => self.of_new_part(&part, IfBusy::Defer, trail)?,
                known => known,
            };
            match id {
                Some(id) => total = self.tables.sum(total, id, &mut self.engine)?,
                None => busy.push(part),
            }
            if ends_option {
                let total = std::mem::replace(&mut total, ValueId::ZERO);
                if busy.is_empty() {
                    self.tables.add_option(start, total, &mut self.engine)?;
                } else {
                    deferred.push(Deferred { total, parts: std::mem::take(&mut busy) });
                }
            }
        }
        Ok(())
    }
}
