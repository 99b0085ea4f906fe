//! How a table of nimbers is checked and written.
//!
//! A saved entry is a position and a number. That is twice its nimber, or else one more than twice the
//! set of nimbers ruled out, taken as bits.

use lastmove_core::{
    BudgetError, FileError, Game, Nimber,
    internal::{
        Mex,
        saved::{
            Codec, Reader, Writer,
            facts::{Entry, EntryOf, Recall, Recurrence, Visit, require_normal_play},
        },
    },
    solver::{MemoTable, Meter, owned_bytes},
};

use crate::grundy::entry::TableEntry;

pub(super) struct Nimbers<'a, G>(pub(super) &'a G);

impl<G: Game> Nimbers<'_, G> {
    pub(super) fn keep(
        &self,
        table: &mut MemoTable<G::Position, TableEntry>,
        key: G::Position,
        entry: TableEntry,
        meter: &mut Meter<'_>,
    ) -> Result<(), BudgetError> {
        if let Some(old) = table.get_mut(&key) {
            *old = old.and(entry);
            return Ok(());
        }
        let owned = meter.position_owning(owned_bytes(self.0, &key))?;
        table.insert_owning(key, entry, owned, meter)
    }

    fn nimber(
        &self,
        position: G::Position,
        recall: Recall<'_, G::Position, TableEntry>,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Nimber>, FileError> {
        let mut total = Nimber::ZERO;
        for part in self.0.parts(position) {
            let part = self.0.representative(part);
            let known = match self.0.known_nimber(&part) {
                None => recall(part, meter)?.and_then(TableEntry::nimber),
                known => known,
            };
            let Some(nimber) = known else { return Ok(None) };
            total += nimber;
        }
        Ok(Some(total))
    }
}

impl<G: Game> Recurrence for Nimbers<'_, G> {
    type Position = G::Position;
    type Key = G::Position;
    type Fact = TableEntry;
    type Table = MemoTable<G::Position, TableEntry>;
    type Value = ();
    type ValueWriter = Writer;

    fn both(a: &TableEntry, b: &TableEntry) -> Option<TableEntry> {
        let both = a.and(*b);
        let allows =
            |entry: &TableEntry| both.nimber().and_then(|nimber| entry.is(nimber)) != Some(false);
        (allows(a) && allows(b)).then_some(both)
    }

    fn is_exact(entry: &TableEntry) -> bool {
        entry.nimber().is_some()
    }

    fn other_representative(&self, key: &G::Position) -> Option<G::Position> {
        Some(self.0.representative(key.clone())).filter(|other| other != key)
    }

    fn by_ending(&self, part: &G::Position) -> Result<Option<TableEntry>, FileError> {
        if self.0.children(part).next().is_some() {
            return Ok(None);
        }
        require_normal_play(self.0.ending(part))?;
        Ok(Some(TableEntry::exactly(Nimber::ZERO)))
    }

    fn by_moves(
        &self,
        part: &Self::Key,
        recall: Recall<'_, Self::Key, Self::Fact>,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Self::Fact>, FileError> {
        let mut reached = Some(Mex::default());
        let mut ruled_out = TableEntry::EMPTY;
        for child in self.0.children(part) {
            meter.step()?;
            match self.nimber(child, recall, meter)? {
                Some(nimber) => {
                    ruled_out = ruled_out.ruling_out(nimber);
                    reached.iter_mut().for_each(|reached| reached.insert(nimber));
                }
                None => reached = None,
            }
        }
        Ok(Some(reached.map_or(ruled_out, |reached| TableEntry::exactly(reached.least_absent()))))
    }

    fn table_like(&self, _: &Self::Table) -> Self::Table {
        MemoTable::default()
    }

    fn len(table: &Self::Table) -> usize {
        table.len()
    }

    fn get(&self, table: &Self::Table, part: &G::Position) -> Option<TableEntry> {
        table.get(part).copied()
    }

    fn insert(
        &self,
        table: &mut Self::Table,
        entry: EntryOf<Self>,
        meter: &mut Meter<'_>,
    ) -> Result<(), BudgetError> {
        self.keep(table, entry.key, entry.fact, meter)
    }

    fn for_each(
        &self,
        table: &Self::Table,
        visit: Visit<'_, Self::Key, Self::Fact>,
    ) -> Result<(), FileError> {
        table.iter().try_for_each(|(key, fact)| visit(Entry { key, fact, work: 0 }))
    }

    fn read(
        &self,
        entries: &mut Reader<'_>,
        _: &[Self::Value],
        codec: &dyn Codec<G::Position>,
        meter: &mut Meter<'_>,
    ) -> Result<EntryOf<Self>, FileError> {
        let key = codec.decode(entries, meter)?;
        Ok(Entry { key, fact: TableEntry::from_saved(entries.number()?), work: 0 })
    }

    fn write(
        &self,
        entry: Entry<&Self::Key, &Self::Fact>,
        entries: &mut Writer,
        _: &mut Self::ValueWriter,
        codec: &dyn Codec<G::Position>,
    ) -> Result<(), FileError> {
        codec.encode(entry.key, entries)?;
        entries.number(entry.fact.to_saved())
    }
}
