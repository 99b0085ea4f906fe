//! How a table of values is checked and written.
//!
//! A saved entry is a position, and the place of its value in the [`value_list`](crate::value_list).

use lastmove_core::{
    BudgetError, FileError, Partisan, Player,
    internal::saved::{
        Codec, Reader, Writer,
        facts::{Entry, EntryOf, Recall, Recurrence, Visit, require_normal_play},
    },
    solver::{Meter, owned_bytes_of_partisan as owned_bytes},
};

use crate::{
    Value,
    form::engine::Engine,
    solver::{published::Published, tables::Tables},
    value_list::{ValueWriter, read_values},
};

/// Checking one entry takes no longer than this over its sums and its canonical form.
const ARITHMETIC_STEPS: u64 = 1 << 16;

/// What the threads of earlier calls have published counts as part of every table.
pub(super) struct PartValues<'a, G: Partisan>(
    pub(super) &'a G,
    pub(super) &'a Published<G::Position>,
);

impl<G: Partisan> PartValues<'_, G> {
    fn of_part(
        &self,
        part: G::Position,
        recall: Recall<'_, G::Position, Value>,
        engine: &mut Engine<'_>,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Value>, FileError> {
        let part = self.0.representative(part);
        if let Some(nimber) = self.0.known_nimber(&part) {
            return Ok(Some(nimber.into()));
        }
        if let Some(value) = recall(part.clone(), meter)? {
            return Ok(Some(value));
        }
        let Some(negative) = self.0.negative(&part) else { return Ok(None) };
        let value = recall(self.0.representative(negative), meter)?;
        Ok(value.map(|value| engine.negate(&value)).transpose()?)
    }
}

impl<G: Partisan> Recurrence for PartValues<'_, G> {
    type Position = G::Position;
    type Key = G::Position;
    type Fact = Value;
    type Table = Tables<G::Position>;
    type Value = Value;
    type ValueWriter = ValueWriter;

    fn other_representative(&self, key: &G::Position) -> Option<G::Position> {
        Some(self.0.representative(key.clone())).filter(|other| other != key)
    }

    fn by_ending(&self, part: &G::Position) -> Result<Option<Value>, FileError> {
        let mut has_ended = true;
        for player in Player::BOTH {
            match self.0.options(part, player).next() {
                Some(_) => has_ended = false,
                None => require_normal_play(self.0.ending(part, player))?,
            }
        }
        Ok(has_ended.then_some(Value::ZERO))
    }

    fn by_moves(
        &self,
        part: &Self::Key,
        recall: Recall<'_, Self::Key, Self::Fact>,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Self::Fact>, FileError> {
        let budget = meter.lend_in_portions(ARITHMETIC_STEPS);
        let engine = &mut Engine::new(&budget);
        let mut sides = [Vec::new(), Vec::new()];
        for (player, side) in Player::BOTH.into_iter().zip(&mut sides) {
            for option in self.0.options(part, player) {
                meter.step()?;
                let mut total = Value::ZERO;
                for part in self.0.parts(option) {
                    let Some(value) = self.of_part(part, recall, engine, meter)? else {
                        return Ok(None);
                    };
                    total = engine.add(&total, &value)?;
                }
                side.push(total);
            }
        }
        let [lefts, rights] = &sides;
        Ok(Some(engine.canonical(lefts.iter().map(Value::view), rights.iter().map(Value::view))?))
    }

    fn table_like(&self, _: &Self::Table) -> Self::Table {
        Tables::new()
    }

    fn len(table: &Self::Table) -> usize {
        table.parts.len()
    }

    fn get(&self, table: &Self::Table, part: &G::Position) -> Option<Value> {
        table
            .parts
            .get(part)
            .map(|&id| table.value(id).clone())
            .or_else(|| self.1.get(part).cloned())
    }

    fn insert(
        &self,
        table: &mut Self::Table,
        Entry { key, fact, .. }: EntryOf<Self>,
        meter: &mut Meter<'_>,
    ) -> Result<(), BudgetError> {
        if self.get(table, &key).is_some() {
            return Ok(());
        }
        let owned = meter.position_owning(owned_bytes(self.0, &key))?;
        let id = table.id(fact, meter)?;
        table.parts.insert_owning(key, id, owned, meter)
    }

    fn for_each(
        &self,
        table: &Self::Table,
        visit: Visit<'_, Self::Key, Self::Fact>,
    ) -> Result<(), FileError> {
        let own = table.parts.iter().map(|(part, &id)| (part, table.value(id)));
        let published = self.1.iter().filter(|(part, _)| table.parts.get(part).is_none());
        own.chain(published).try_for_each(|(key, fact)| visit(Entry { key, fact, work: 0 }))
    }

    fn read_values(section: &Writer, meter: &mut Meter<'_>) -> Result<Vec<Value>, FileError> {
        read_values(section, meter)
    }

    fn read(
        &self,
        entries: &mut Reader<'_>,
        values: &[Self::Value],
        codec: &dyn Codec<G::Position>,
        meter: &mut Meter<'_>,
    ) -> Result<EntryOf<Self>, FileError> {
        let key = codec.decode(entries, meter)?;
        Ok(Entry { key, fact: entries.one_of(values)?.clone(), work: 0 })
    }

    fn write(
        &self,
        entry: Entry<&Self::Key, &Self::Fact>,
        entries: &mut Writer,
        values: &mut Self::ValueWriter,
        codec: &dyn Codec<G::Position>,
    ) -> Result<(), FileError> {
        codec.encode(entry.key, entries)?;
        entries.number(values.place_of(entry.fact)?)
    }
}
