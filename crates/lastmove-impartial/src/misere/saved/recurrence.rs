//! How the tables of misère nim values and canonical forms are checked and written.
//!
//! A saved value is 0 and the size of a Nim heap, or else the number of its options and the place of
//! each among the earlier values. An entry is a position, and then 0 and its misère nim value, or 1
//! and the place of its value.

use std::hash::Hash;

use lastmove_core::{
    BudgetError, FileError, Game, MisereNimber, Nimber,
    internal::{
        Table,
        archive::damaged,
        saved::{
            Codec, Reader, Writer,
            facts::{Entry, EntryOf, Recall, Recurrence, Visit, require_normal_play},
        },
    },
    solver::{MemoTable, Meter, deepen, owned_bytes},
};

use crate::misere::{MisereValue, solver::Tables};

const NIM_HEAP: u64 = 0;

/// Which of its two results a position is stored for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Sought {
    NimValue = 0,
    CanonicalForm = 1,
}

#[derive(Clone, PartialEq)]
pub(super) enum Fact {
    NimValue(MisereNimber),
    CanonicalForm(MisereValue),
}

pub(super) struct MisereResults<'a, G>(pub(super) &'a G);

pub(super) fn keep<P: Eq + Hash, T>(
    game: &impl Game<Position = P>,
    table: &mut MemoTable<P, T>,
    key: P,
    result: T,
    meter: &mut Meter<'_>,
) -> Result<(), BudgetError> {
    if table.contains_key(&key) {
        return Ok(());
    }
    let owned = meter.position_owning(owned_bytes(game, &key))?;
    table.insert_owning(key, result, owned, meter)
}

impl<G: Game> Recurrence for MisereResults<'_, G> {
    type Position = G::Position;
    type Key = (G::Position, Sought);
    type Fact = Fact;
    type Table = Tables<G::Position>;
    type Value = MisereValue;
    type ValueWriter = ValueWriter;

    fn other_representative(&self, (position, sought): &Self::Key) -> Option<Self::Key> {
        let other = self.0.representative(position.clone());
        (other != *position).then_some((other, *sought))
    }

    fn by_ending(&self, (position, sought): &Self::Key) -> Result<Option<Fact>, FileError> {
        if self.0.children(position).next().is_some() {
            return Ok(None);
        }
        require_normal_play(self.0.ending(position))?;
        Ok(Some(match sought {
            Sought::NimValue => Fact::NimValue(MisereNimber::of_children([])),
            Sought::CanonicalForm => Fact::CanonicalForm(Nimber::ZERO.into()),
        }))
    }

    fn by_moves(
        &self,
        (position, sought): &Self::Key,
        recall: Recall<'_, Self::Key, Fact>,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Fact>, FileError> {
        let (mut nimbers, mut forms) = (Vec::new(), Vec::new());
        for child in self.0.children(position) {
            meter.step()?;
            let child = self.0.representative(child);
            let known = (*sought == Sought::NimValue).then(|| self.0.known_misere_nimber(&child));
            match known.flatten().map_or_else(
                || recall((child, *sought), meter),
                |it| Ok(Some(Fact::NimValue(it))),
            )? {
                Some(Fact::NimValue(nimber)) => nimbers.push(nimber),
                Some(Fact::CanonicalForm(form)) => forms.push(form),
                None => return Ok(None),
            }
        }
        Ok(Some(match sought {
            Sought::NimValue => Fact::NimValue(MisereNimber::of_children(nimbers)),
            Sought::CanonicalForm => Fact::CanonicalForm(MisereValue::simplified(forms, meter)?),
        }))
    }

    fn table_like(&self, _: &Self::Table) -> Self::Table {
        Tables::new()
    }

    fn len(tables: &Self::Table) -> usize {
        tables.len()
    }

    fn get(&self, tables: &Self::Table, (position, sought): &Self::Key) -> Option<Fact> {
        match sought {
            Sought::NimValue => tables.nimbers.get(position).copied().map(Fact::NimValue),
            Sought::CanonicalForm => tables.values.get(position).cloned().map(Fact::CanonicalForm),
        }
    }

    fn insert(
        &self,
        table: &mut Self::Table,
        Entry { key: (key, _), fact, .. }: EntryOf<Self>,
        meter: &mut Meter<'_>,
    ) -> Result<(), BudgetError> {
        match fact {
            Fact::NimValue(nimber) => keep(self.0, &mut table.nimbers, key, nimber, meter),
            Fact::CanonicalForm(form) => keep(self.0, &mut table.values, key, form, meter),
        }
    }

    fn for_each(
        &self,
        table: &Self::Table,
        visit: Visit<'_, Self::Key, Fact>,
    ) -> Result<(), FileError> {
        let nimbers = table
            .nimbers
            .iter()
            .map(|(key, &nimber)| (key, Sought::NimValue, Fact::NimValue(nimber)));
        let forms = table
            .values
            .iter()
            .map(|(key, form)| (key, Sought::CanonicalForm, Fact::CanonicalForm(form.clone())));
        nimbers.chain(forms).try_for_each(|(key, sought, fact)| {
            visit(Entry { key: &(key.clone(), sought), fact: &fact, work: 0 })
        })
    }

    fn read_values(section: &Writer, meter: &mut Meter<'_>) -> Result<Vec<MisereValue>, FileError> {
        let mut reader = section.reader();
        let mut values = Vec::<MisereValue>::new();
        while !reader.is_empty() {
            meter.step()?;
            let value = match reader.number()? {
                NIM_HEAP => Nimber::new(reader.number()?).into(),
                count => {
                    let mut options = Vec::new();
                    for _ in 0..count {
                        meter.push(&mut options, reader.one_of(&values)?.clone())?;
                    }
                    meter.release(&options);
                    MisereValue::simplified(options, meter)?
                }
            };
            meter.push(&mut values, value)?;
        }
        Ok(values)
    }

    fn read(
        &self,
        entries: &mut Reader<'_>,
        forms: &[Self::Value],
        codec: &dyn Codec<G::Position>,
        meter: &mut Meter<'_>,
    ) -> Result<EntryOf<Self>, FileError> {
        let position = codec.decode(entries, meter)?;
        let (sought, fact) = match entries.number()? {
            0 => (Sought::NimValue, Fact::NimValue(MisereNimber::new(entries.number()?))),
            1 => (Sought::CanonicalForm, Fact::CanonicalForm(entries.one_of(forms)?.clone())),
            _ => return Err(damaged("an entry is of no known kind")),
        };
        Ok(Entry { key: (position, sought), fact, work: 0 })
    }

    fn write(
        &self,
        Entry { key: (position, sought), fact, .. }: Entry<&Self::Key, &Fact>,
        entries: &mut Writer,
        forms: &mut Self::ValueWriter,
        codec: &dyn Codec<G::Position>,
    ) -> Result<(), FileError> {
        codec.encode(position, entries)?;
        entries.number(*sought as u64)?;
        entries.number(match fact {
            Fact::NimValue(nimber) => nimber.get(),
            Fact::CanonicalForm(form) => forms.place_of(form)?,
        })
    }
}

#[derive(Default)]
pub(super) struct ValueWriter {
    section: Writer,
    places: Table<MisereValue, u64>,
}

impl ValueWriter {
    /// Writes `value` after its followers, unless it has been written.
    fn place_of(&mut self, value: &MisereValue) -> Result<u64, FileError> {
        if let Some(&place) = self.places.get(value) {
            return Ok(place);
        }
        if let Some(heap) = value.as_nimber() {
            self.section.number(NIM_HEAP)?;
            self.section.number(heap.get())?;
        } else {
            let options = value.options().map(|option| deepen(|| self.place_of(&option)));
            let options = options.collect::<Result<Vec<_>, FileError>>()?;
            self.section.number(options.len() as u64)?;
            options.into_iter().try_for_each(|place| self.section.number(place))?;
        }
        let place = self.places.len() as u64;
        self.places.insert(value.clone(), place);
        Ok(place)
    }
}

impl From<ValueWriter> for Writer {
    fn from(values: ValueWriter) -> Self {
        values.section
    }
}
