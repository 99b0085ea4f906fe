//! How a table of verdicts is checked and written.
//!
//! A saved entry is a position; the least and the most that its mover gets, with 0 for a loss, 1 for a
//! draw and 2 for a win; and about how many positions were searched to find that.

use lastmove_core::{
    BudgetError, FileError, Game, Nimber, Verdict,
    internal::{
        archive::damaged,
        saved::{
            Codec, Reader, Writer,
            facts::{Entry, EntryOf, Recall, Recurrence, Visit},
            unstorable,
        },
    },
    solver::Meter,
};

use super::{alpha_beta::verdict_if_over, interval::Interval, store::Store};

const VERDICTS: [Verdict; 3] = [Verdict::Loss, Verdict::Draw, Verdict::Win];

pub(crate) struct Verdicts<'a, G>(pub(crate) &'a G);

pub(crate) fn not_unpacked(number: u128) -> FileError {
    unstorable(format!("the packed number {number} does not unpack to its position"))
}

impl<G: Game> Recurrence for Verdicts<'_, G> {
    type Position = G::Position;
    type Key = G::Position;
    type Fact = Interval;
    type Table = Store<G::Position>;
    type Value = ();
    type ValueWriter = Writer;

    fn both(a: &Interval, b: &Interval) -> Option<Interval> {
        let mut both = *a;
        both.narrow(*b);
        a.agrees_with(*b).then_some(both)
    }

    fn is_exact(interval: &Interval) -> bool {
        interval.least == interval.most
    }

    fn other_representative(&self, key: &G::Position) -> Option<G::Position> {
        Some(self.0.representative(key.clone())).filter(|other| other != key)
    }

    fn by_ending(&self, position: &G::Position) -> Result<Option<Interval>, FileError> {
        Ok(verdict_if_over(self.0, position).map(Interval::exactly))
    }

    fn by_moves(
        &self,
        position: &Self::Key,
        recall: Recall<'_, Self::Key, Self::Fact>,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Self::Fact>, FileError> {
        let mut best = Interval::exactly(Verdict::Loss);
        for child in self.0.children(position) {
            meter.step()?;
            let child = self.0.representative(child);
            let by_nimber = || self.0.known_nimber(&child).map(Nimber::verdict);
            let reply = match self.0.known_verdict(&child).or_else(by_nimber) {
                Some(verdict) => Interval::exactly(verdict),
                None => recall(child, meter)?.unwrap_or(Interval::UNKNOWN),
            };
            best.least = best.least.max(reply.most.for_opponent());
            best.most = best.most.max(reply.least.for_opponent());
            if best.least == Verdict::Win {
                break;
            }
        }
        Ok(Some(best))
    }

    fn table_like(&self, other: &Self::Table) -> Self::Table {
        other.empty_like()
    }

    fn len(table: &Self::Table) -> usize {
        table.len()
    }

    fn get(&self, table: &Self::Table, position: &G::Position) -> Option<Interval> {
        Some(table.recall(self.0, position)).filter(|&it| it != Interval::UNKNOWN)
    }

    fn insert(
        &self,
        table: &mut Self::Table,
        Entry { key, fact, work }: EntryOf<Self>,
        meter: &mut Meter<'_>,
    ) -> Result<(), BudgetError> {
        table.keep(self.0, key, fact, work, meter)
    }

    fn for_each(
        &self,
        table: &Self::Table,
        visit: Visit<'_, Self::Key, Self::Fact>,
    ) -> Result<(), FileError> {
        table.entries(self.0).try_for_each(|entry| {
            let (key, fact, work) = entry.map_err(not_unpacked)?;
            visit(Entry { key: &key, fact: &fact, work })
        })
    }

    fn read(
        &self,
        entries: &mut Reader<'_>,
        _: &[Self::Value],
        codec: &dyn Codec<G::Position>,
        meter: &mut Meter<'_>,
    ) -> Result<EntryOf<Self>, FileError> {
        let key = codec.decode(entries, meter)?;
        let fact =
            Interval { least: *entries.one_of(&VERDICTS)?, most: *entries.one_of(&VERDICTS)? };
        if fact.least > fact.most {
            return Err(damaged("the bounds on a result cross"));
        }
        Ok(Entry { key, fact, work: entries.number()? })
    }

    fn write(
        &self,
        Entry { key, fact, work }: Entry<&Self::Key, &Self::Fact>,
        entries: &mut Writer,
        _: &mut Self::ValueWriter,
        codec: &dyn Codec<G::Position>,
    ) -> Result<(), FileError> {
        codec.encode(key, entries)?;
        entries.number(fact.least as u64)?;
        entries.number(fact.most as u64)?;
        entries.number(work)
    }
}
