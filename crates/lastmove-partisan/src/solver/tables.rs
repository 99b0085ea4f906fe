//! What a solver remembers: the value of each part, the sums of values, and its working stacks.
//!
//! The tables grow far larger than the processor's caches, so a look-up mostly waits for memory. A search
//! hashes a batch of keys first, and prefetches their entries all at once.

use std::{hash::Hash, hint::black_box};

use lastmove_core::{
    internal::Measure,
    solver::{BudgetResult, MemoTable, Meter},
};

use super::{
    contenders::{RoughStops, contenders},
    simplified::{ShortLists, Simplified},
};
use crate::{Value, form::engine::Engine};

/// Repeated options are recognised by the remainders of their ids on division by this.
const REMAINDERS: usize = 64;

/// A value's place in a solver's list. Far fewer values than positions occur, so the tables hold
/// these, and a look-up touches no reference count.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct ValueId(u32);

impl ValueId {
    pub(super) const ZERO: Self = Self(0);

    #[inline]
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

pub(super) struct Tables<P> {
    pub(super) parts: MemoTable<P, ValueId>,
    values: Vec<Value>,
    /// Those of each value, as Left counts them.
    stops: Vec<RoughStops>,
    ids: MemoTable<Value, ValueId>,
    sums: MemoTable<(ValueId, ValueId), ValueId>,
    /// The memory of the values and their places in the lists, without followers that have no place.
    value_bytes: usize,
    simplified: Simplified,
    /// The options found so far at every level of the search, innermost last.
    pub(super) options: Vec<ValueId>,
    /// For the ids with each remainder, where one was last put among the options.
    latest_places: [u32; REMAINDERS],
    /// The parts of options that are still to be added up, innermost last.
    pub(super) queue: Vec<Queued<P>>,
}

pub(super) struct Queued<P> {
    pub(super) part: P,
    pub(super) hash: u64,
    pub(super) id: Option<ValueId>,
    /// Whether it is the last part of its option to leave the queue.
    pub(super) ends_option: bool,
}

impl<P: Eq + Hash> Tables<P> {
    pub(super) fn new() -> Self {
        Self {
            parts: MemoTable::default(),
            values: vec![Value::ZERO],
            stops: vec![RoughStops::of(&Value::ZERO)],
            ids: MemoTable::default(),
            sums: MemoTable::default(),
            value_bytes: 0,
            simplified: Simplified::new(),
            options: Vec::new(),
            latest_places: [0; REMAINDERS],
            queue: Vec::new(),
        }
    }

    #[inline]
    pub(super) fn value(&self, id: ValueId) -> &Value {
        &self.values[id.index()]
    }

    pub(super) fn id(&mut self, value: Value, meter: &mut Meter<'_>) -> BudgetResult<ValueId> {
        if value == Value::ZERO {
            return Ok(ValueId::ZERO);
        }
        if let Some(&id) = self.ids.get(&value) {
            return Ok(id);
        }
        let id = ValueId(meter.index(self.values.len())?);
        // An earlier call may have run out of budget between these two lists.
        self.stops.truncate(self.values.len());
        meter.push(&mut self.stops, RoughStops::of(&value))?;
        meter.push(&mut self.values, value.clone())?;
        self.value_bytes += 2 * size_of::<(Value, RoughStops)>()
            + value.node.as_ref().map_or(0, |node| node.bytes());
        self.ids.insert(value, id, meter)?;
        Ok(id)
    }

    /// About how much memory it keeps alive.
    #[inline]
    pub(super) fn footprint(&self) -> usize {
        self.parts.footprint() + self.ids.footprint() + self.sums.footprint() + self.value_bytes
    }

    /// Forgets the larger half of the parts, every sum, and the values that no part has any more.
    #[cold]
    pub(super) fn forget_largest(
        &mut self,
        measure: &dyn Measure<P>,
        meter: &mut Meter<'_>,
    ) -> BudgetResult<()> {
        self.parts.forget_largest(measure, meter)?;
        self.sums = MemoTable::default();
        let (mut fresh, mut new_ids) = (Self::new(), vec![None; self.values.len()]);
        // Nothing changes until all that can fail is done.
        for (_, id) in self.parts.iter() {
            meter.poll()?;
            if new_ids[id.index()].is_none() {
                new_ids[id.index()] = Some(fresh.id(self.value(*id).clone(), meter)?);
            }
        }
        self.parts.values_mut().for_each(|id| *id = new_ids[id.index()].unwrap_or_default());
        *self = Self { parts: std::mem::take(&mut self.parts), ..fresh };
        Ok(())
    }

    #[inline]
    pub(super) fn sum(
        &mut self,
        a: ValueId,
        b: ValueId,
        engine: &mut Engine<'_>,
    ) -> BudgetResult<ValueId> {
        let (a, b) = (a.min(b), a.max(b));
        if a == ValueId::ZERO {
            return Ok(b);
        }
        match self.sums.get(&(a, b)) {
            Some(&sum) => Ok(sum),
            None => self.new_sum(a, b, engine),
        }
    }

    #[inline(never)]
    fn new_sum(
        &mut self,
        a: ValueId,
        b: ValueId,
        engine: &mut Engine<'_>,
    ) -> BudgetResult<ValueId> {
        let sum = engine.add(self.value(a), self.value(b))?;
        let sum = self.id(sum, &mut engine.meter)?;
        self.sums.insert((a, b), sum, &mut engine.meter)?;
        Ok(sum)
    }

    /// Looks up the parts that are queued from `bottom` on, and fetches the sums of their values.
    #[inline]
    pub(super) fn look_up_queue(&mut self, bottom: usize) {
        let batch = &mut self.queue[bottom..];
        self.parts.prefetch(batch.iter().map(|queued| queued.hash));
        for queued in &mut *batch {
            queued.id = self.parts.find(queued.hash, &queued.part).copied();
        }
        self.sums.prefetch(batch.windows(2).filter(|pair| !pair[1].ends_option).filter_map(
            |pair| {
                let (a, b) = (pair[0].id?, pair[1].id?);
                Some(self.sums.hash(&(a.min(b), a.max(b))))
            },
        ));
    }

    /// Adds an option to the list that begins at `start`.
    #[inline]
    pub(super) fn add_option(
        &mut self,
        start: usize,
        id: ValueId,
        engine: &mut Engine<'_>,
    ) -> BudgetResult<()> {
        // Repeats are common. Those that this misses are removed later, more slowly.
        let latest = &mut self.latest_places[id.index() % REMAINDERS];
        if *latest as usize >= start && self.options.get(*latest as usize) == Some(&id) {
            return Ok(());
        }
        *latest = self.options.len() as u32;
        engine.meter.push(&mut self.options, id)
    }

    /// Takes off Left's options and Right's, which begin at `starts`, and gives their game's value.
    /// It is kept out of the recursion, whose frames it would swell.
    #[inline(never)]
    pub(super) fn simplify_options(
        &mut self,
        [left_start, right_start]: [usize; 2],
        engine: &mut Engine<'_>,
    ) -> BudgetResult<ValueId> {
        let (lefts, rights) = self.options[left_start..].split_at_mut(right_start - left_start);
        let [lefts, rights] = contenders(lefts, rights, &self.stops);
        let lists = ShortLists::new(lefts, rights);
        let id = match lists.and_then(|lists| self.simplified.get(&lists)) {
            Some(id) => id,
            None => {
                let view = |id: &ValueId| self.values[id.index()].view();
                // The nodes are fetched in a loop of their own, so that the waits overlap.
                for option in lefts.iter().chain(rights).map(view) {
                    black_box((option.id(), option.span().spread.bits()));
                }
                let value = engine.canonical(lefts.iter().map(view), rights.iter().map(view))?;
                let id = self.id(value, &mut engine.meter)?;
                if let Some(lists) = lists {
                    self.simplified.keep_up_with(self.parts.len(), &mut engine.meter);
                    self.simplified.insert(lists, id);
                }
                id
            }
        };
        self.options.truncate(left_start);
        Ok(id)
    }
}
