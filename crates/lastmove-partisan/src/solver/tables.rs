//! What a solver remembers: the value of each part, the sums of values, and its working stacks.

use lastmove_core::internal::MemoTable;

use crate::{
    Value,
    form::engine::{Engine, Metered},
};

/// A value's place in a solver's list. Far fewer values than positions occur, so the tables hold
/// these, and a look-up touches no reference count.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct ValueId(u32);

impl ValueId {
    pub(super) const ZERO: Self = Self(0);
}

pub(super) struct Tables<P> {
    pub(super) parts: MemoTable<P, ValueId>,
    values: Vec<Value>,
    ids: MemoTable<Value, ValueId>,
    sums: MemoTable<(ValueId, ValueId), ValueId>,
    /// The options found so far at every level of the search, innermost last.
    pub(super) options: Vec<ValueId>,
    /// Likewise, the parts of options that are still to be added up.
    pub(super) queue: Vec<Queued<P>>,
}

pub(super) struct Queued<P> {
    pub(super) part: P,
    pub(super) id: Option<ValueId>,
    /// Whether it is the last part of its option to leave the queue.
    pub(super) ends_option: bool,
}

impl<P> Tables<P> {
    pub(super) fn new() -> Self {
        Self {
            parts: MemoTable::default(),
            values: vec![Value::ZERO],
            ids: MemoTable::default(),
            sums: MemoTable::default(),
            options: Vec::new(),
            queue: Vec::new(),
        }
    }

    #[inline]
    pub(super) fn value(&self, id: ValueId) -> &Value {
        &self.values[id.0 as usize]
    }

    pub(super) fn id(&mut self, value: Value, engine: &mut Engine<'_>) -> Metered<ValueId> {
        if value == Value::ZERO {
            return Ok(ValueId::ZERO);
        }
        if let Some(&id) = self.ids.get(&value) {
            return Ok(id);
        }
        let id = ValueId(engine.meter.index(self.values.len())?);
        engine.meter.push(&mut self.values, value.clone())?;
        self.ids.insert(value, id, &mut engine.meter)?;
        Ok(id)
    }

    #[inline]
    pub(super) fn sum(
        &mut self,
        a: ValueId,
        b: ValueId,
        engine: &mut Engine<'_>,
    ) -> Metered<ValueId> {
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
    fn new_sum(&mut self, a: ValueId, b: ValueId, engine: &mut Engine<'_>) -> Metered<ValueId> {
        let sum = engine.add(self.value(a), self.value(b))?;
        let sum = self.id(sum, engine)?;
        self.sums.insert((a, b), sum, &mut engine.meter)?;
        Ok(sum)
    }

    /// Adds an option to the list that begins at `start`.
    #[inline]
    pub(super) fn add_option(
        &mut self,
        start: usize,
        id: ValueId,
        engine: &mut Engine<'_>,
    ) -> Metered<()> {
        // Repeats are common. Those further back are removed as dominated, more slowly.
        let recent = &self.options[start.max(self.options.len().saturating_sub(32))..];
        if recent.contains(&id) { Ok(()) } else { engine.meter.push(&mut self.options, id) }
    }

    /// Takes off Left's options and Right's, which begin at `starts`, and gives their game's value.
    /// It is kept out of the recursion, whose frames it would swell.
    #[inline(never)]
    pub(super) fn simplify_options(
        &mut self,
        [left_start, right_start]: [usize; 2],
        engine: &mut Engine<'_>,
    ) -> Metered<ValueId> {
        let view = |&id: &ValueId| self.value(id).view();
        let value = engine.canonical(
            self.options[left_start..right_start].iter().map(view),
            self.options[right_start..].iter().map(view),
        )?;
        self.options.truncate(left_start);
        self.id(value, engine)
    }
}
