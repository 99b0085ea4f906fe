//! The depth-first search for values.

use lastmove_core::{
    Partisan, Player,
    internal::{Fault, Trail, owned_bytes_of_partisan as owned_bytes, waiting_bytes},
};

use super::tables::{Memory, Queued, ValueId};
use crate::{
    Value,
    form::engine::{Engine, Metered},
};

/// How many options are split into parts before any is looked up.
const BATCH: usize = 32;

/// The other threads that work on the same position, if there are any.
pub(super) trait Team<P> {
    /// What the team knows of a part. If it knows nothing, the part is now this thread's.
    fn claim(&self, part: &P, owned: usize, engine: &mut Engine<'_>) -> Metered<Claim>;

    fn value(&self, part: &P) -> Option<Value>;

    fn publish(&self, part: &P, value: &Value);
}

#[cfg_attr(not(feature = "rayon"), expect(dead_code, reason = "only a team of threads has news"))]
pub(super) enum Claim {
    Ours,
    Busy,
    Solved(Value),
}

pub(super) struct Alone;

impl<P> Team<P> for Alone {
    #[inline]
    fn claim(&self, _: &P, _: usize, _: &mut Engine<'_>) -> Metered<Claim> {
        Ok(Claim::Ours)
    }

    #[inline]
    fn value(&self, _: &P) -> Option<Value> {
        None
    }

    #[inline]
    fn publish(&self, _: &P, _: &Value) {}
}

/// What to do with a part that another thread is working on.
#[derive(Clone, Copy, PartialEq, Eq)]
enum IfBusy {
    Defer,
    Join,
}

pub(super) struct Search<'a, G: Partisan, T> {
    pub(super) game: &'a G,
    pub(super) engine: Engine<'a>,
    memory: &'a mut Memory<G::Position>,
    team: T,
}

type Found<G, T = ValueId> = Result<T, Fault<<G as Partisan>::Position>>;

impl<'a, G: Partisan, T: Team<G::Position>> Search<'a, G, T> {
    #[inline]
    pub(super) fn new(
        game: &'a G,
        memory: &'a mut Memory<G::Position>,
        engine: Engine<'a>,
        team: T,
    ) -> Self {
        // An earlier call may have ended in an error.
        memory.options.clear();
        memory.queue.clear();
        Self { game, engine, memory, team }
    }

    #[inline]
    pub(super) fn value(
        &mut self,
        position: G::Position,
        trail: &Trail<'_, G::Position>,
    ) -> Found<G, Value> {
        let parts = self.game.parts(position).map(|part| self.game.representative(part));
        let id = self.add_parts(ValueId::ZERO, parts, trail)?;
        Ok(self.memory.value(id).clone())
    }

    #[inline]
    fn add_parts(
        &mut self,
        mut total: ValueId,
        parts: impl IntoIterator<Item = G::Position>,
        trail: &Trail<'_, G::Position>,
    ) -> Found<G> {
        for part in parts {
            self.engine.meter.step()?;
            let id = match self.memory.parts.get(&part) {
                Some(&id) => id,
                None => self
                    .of_new_part(&part, IfBusy::Join, trail)?
                    .expect("a part that is joined gets a value"),
            };
            total = self.memory.sum(total, id, &mut self.engine)?;
        }
        Ok(total)
    }

    #[inline(never)]
    fn of_new_part(
        &mut self,
        part: &G::Position,
        if_busy: IfBusy,
        trail: &Trail<'_, G::Position>,
    ) -> Found<G, Option<ValueId>> {
        let owned = self.engine.meter.hold(owned_bytes(self.game, part))?;
        let id = match self.team.claim(part, owned.bytes(), &mut self.engine)? {
            Claim::Busy if if_busy == IfBusy::Defer => return Ok(None),
            Claim::Solved(value) => self.memory.id(value, &mut self.engine)?,
            Claim::Ours | Claim::Busy => {
                // Counted on the way down, so that the limit stops an endless chain too.
                self.engine.meter.position()?;
                let id = match self.without_search(part)? {
                    Some(value) => self.memory.id(value, &mut self.engine)?,
                    None => {
                        trail.descend(part, |trail| self.by_options(part, owned.bytes(), trail))?
                    }
                };
                self.team.publish(part, self.memory.value(id));
                id
            }
        };
        self.memory.parts.insert_owning(part.clone(), id, owned, &mut self.engine.meter)?;
        Ok(Some(id))
    }

    #[inline(never)]
    fn without_search(&mut self, part: &G::Position) -> Metered<Option<Value>> {
        if let Some(nimber) = self.game.known_nimber(part) {
            return Ok(Some(nimber.into()));
        }
        let Some(negative) = self.game.negative(part) else { return Ok(None) };
        let negative = self.game.representative(negative);
        match self.memory.parts.get(&negative) {
            Some(&id) => self.engine.negate(self.memory.value(id)).map(Some),
            None => self.team.value(&negative).map(|value| self.engine.negate(&value)).transpose(),
        }
    }

    /// `owned` is the memory of `part`, and its options are taken to own as much.
    fn by_options(
        &mut self,
        part: &G::Position,
        owned: usize,
        trail: &Trail<'_, G::Position>,
    ) -> Found<G> {
        let mut starts = [0; 2];
        for (player, start) in Player::BOTH.into_iter().zip(&mut starts) {
            *start = self.memory.options.len();
            let mut options = self.game.options(part, player);
            let _waiting = self.engine.meter.hold(waiting_bytes(&options, owned))?;
            let mut deferred = Vec::new();
            loop {
                let bottom = self.memory.queue.len();
                let count = self.enqueue(&mut options, *start)?;
                let _queued = self.engine.meter.hold(count * owned)?;
                self.drain_queue(bottom, *start, &mut deferred, trail)?;
                if count < BATCH {
                    break;
                }
            }
            for (total, parts) in deferred {
                let id = self.add_parts(total, parts, trail)?;
                self.memory.add_option(*start, id, &mut self.engine)?;
            }
            if self.memory.options.len() == *start {
                Fault::require_normal_play(part, self.game.ending(part, player))?;
            }
        }
        Ok(self.memory.simplify_options(starts, &mut self.engine)?)
    }

    /// Queues the parts of a batch of options, and returns how many options there were.
    ///
    /// The look-ups get a loop of their own, in which the processor overlaps their cache misses.
    #[inline(never)]
    fn enqueue(
        &mut self,
        options: &mut impl Iterator<Item = G::Position>,
        start: usize,
    ) -> Metered<usize> {
        let bottom = self.memory.queue.len();
        let mut count = 0;
        for option in options.take(BATCH) {
            count += 1;
            let first = self.memory.queue.len();
            for part in self.game.parts(option) {
                self.engine.meter.step()?;
                let ends_option = self.memory.queue.len() == first;
                let queued = Queued { part: self.game.representative(part), id: None, ends_option };
                self.engine.meter.push(&mut self.memory.queue, queued)?;
            }
            if self.memory.queue.len() == first {
                self.engine.meter.step()?;
                self.memory.add_option(start, ValueId::ZERO, &mut self.engine)?;
            }
        }
        for queued in &mut self.memory.queue[bottom..] {
            queued.id = self.memory.parts.get(&queued.part).copied();
        }
        Ok(count)
    }

    /// Adds up the queued options. One with a part that another thread has is put in `deferred`.
    #[inline]
    fn drain_queue(
        &mut self,
        bottom: usize,
        start: usize,
        deferred: &mut Vec<(ValueId, Vec<G::Position>)>,
        trail: &Trail<'_, G::Position>,
    ) -> Found<G, ()> {
        let (mut total, mut busy) = (ValueId::ZERO, Vec::new());
        while self.memory.queue.len() > bottom
            && let Some(Queued { part, id, ends_option }) = self.memory.queue.pop()
        {
            let id = match id.or_else(|| self.memory.parts.get(&part).copied()) {
                None => self.of_new_part(&part, IfBusy::Defer, trail)?,
                known => known,
            };
            match id {
                Some(id) => total = self.memory.sum(total, id, &mut self.engine)?,
                None => busy.push(part),
            }
            if ends_option {
                let total = std::mem::replace(&mut total, ValueId::ZERO);
                if busy.is_empty() {
                    self.memory.add_option(start, total, &mut self.engine)?;
                } else {
                    deferred.push((total, std::mem::take(&mut busy)));
                }
            }
        }
        Ok(())
    }
}
