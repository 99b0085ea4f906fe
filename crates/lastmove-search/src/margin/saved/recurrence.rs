//! How a table of margins is checked and written.
//!
//! A saved entry is a position; the least and the most that its mover's margin can be, each as
//! [`score_as_number`] gives it; and about how many positions were searched to find that.

use lastmove_core::{
    BudgetError, FileError, MarginBounds, Score, ScoringGame,
    internal::{
        archive::damaged,
        saved::{
            Codec, Reader, Writer,
            facts::{Entry, EntryOf, Recall, Recurrence, Visit},
        },
        score_as_number, score_from_number,
    },
    solver::{Meter, owned_bytes_of_scoring},
};

use crate::shards::Sharing;
use crate::{
    margin::goal::bounds_of_move,
    table::{NewEntry, TranspositionTable},
};

pub(super) struct Margins<'a, G>(pub(super) &'a G);

impl<G: ScoringGame> Recurrence for Margins<'_, G> {
    type Position = G::Position;
    type Key = G::Position;
    type Fact = MarginBounds;
    type Table = TranspositionTable<G::Position, MarginBounds>;
    type Value = ();
    type ValueWriter = Writer;

    fn both(a: &MarginBounds, b: &MarginBounds) -> Option<MarginBounds> {
        Some(a.intersection(*b)).filter(|both| both.least() <= both.most())
    }

    fn is_exact(bounds: &MarginBounds) -> bool {
        bounds.least() == bounds.most()
    }

    fn other_representative(&self, key: &G::Position) -> Option<G::Position> {
        Some(self.0.scoring_representative(key.clone())).filter(|other| other != key)
    }

    fn by_ending(&self, position: &G::Position) -> Result<Option<MarginBounds>, FileError> {
        let has_ended = self.0.scoring_moves(position).next().is_none();
        Ok(has_ended.then(|| MarginBounds::exactly(self.0.final_margin(position))))
    }

    fn by_moves(
        &self,
        position: &Self::Key,
        recall: Recall<'_, Self::Key, Self::Fact>,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Self::Fact>, FileError> {
        let mut best = MarginBounds::exactly(Score::LOSS);
        for play in self.0.scoring_moves(position) {
            meter.step()?;
            let child = self.0.scoring_representative(play.child().clone());
            // A search does not store an ending, since it is quick to find again.
            let known = match self.by_ending(&child)? {
                None => recall(child, meter)?.unwrap_or(MarginBounds::UNKNOWN),
                Some(ending) => ending,
            };
            let gets =
                bounds_of_move(&play, known.intersection(self.0.margin_bounds(play.child())));
            best = MarginBounds::new(best.least().max(gets.least()), best.most().max(gets.most()));
        }
        Ok(Some(best))
    }

    fn table_like(&self, other: &Self::Table) -> Self::Table {
        other.empty_like()
    }

    fn len(table: &Self::Table) -> usize {
        table.len()
    }

    fn get(&self, table: &Self::Table, position: &G::Position) -> Option<MarginBounds> {
        table.open(Sharing::Shared).get(table.hash(position), |key| key == position)
    }

    fn insert(
        &self,
        table: &mut Self::Table,
        Entry { key, fact, work }: EntryOf<Self>,
        meter: &mut Meter<'_>,
    ) -> Result<(), BudgetError> {
        meter.position()?;
        let hash = table.hash(&key);
        let owned = |key: &_| owned_bytes_of_scoring(self.0, key);
        table.make_room(hash, owned, meter)?;
        table.open(Sharing::Shared).insert(
            NewEntry { hash, key, value: fact, work },
            |old, new| *old = new,
            owned,
            meter,
        )
    }

    fn for_each(
        &self,
        table: &Self::Table,
        visit: Visit<'_, Self::Key, Self::Fact>,
    ) -> Result<(), FileError> {
        table.try_for_each(|key, fact, work| visit(Entry { key, fact, work }))
    }

    fn read(
        &self,
        entries: &mut Reader<'_>,
        _: &[Self::Value],
        codec: &dyn Codec<G::Position>,
        meter: &mut Meter<'_>,
    ) -> Result<EntryOf<Self>, FileError> {
        let key = codec.decode(entries, meter)?;
        let mut score = || {
            score_from_number(entries.number()?).ok_or_else(|| damaged("a margin is out of range"))
        };
        let fact = MarginBounds::new(score()?, score()?);
        if fact.least() > fact.most() {
            return Err(damaged("the bounds on a margin cross"));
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
        entries.number(score_as_number(fact.least()))?;
        entries.number(score_as_number(fact.most()))?;
        entries.number(work)
    }
}
