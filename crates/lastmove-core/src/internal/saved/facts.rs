//! Saving and loading, for every solver whose table holds one *fact* for each key.
//!
//! A fact is a result, or bounds on one. A solver supplies its [`Recurrence`], and this does the rest:
//!
//! 1. What a file has that the solver lacks is read into a table of its own.
//! 2. Each such entry must agree with what the solver knows, and with its ending if it has no move. A sample
//!    is also checked against its children, in the `audit` module.
//! 3. Only then are the two tables joined. So a load that fails changes nothing.
//!
//! Saving does the first two steps with the table that it replaces, and writes those entries as well.

use std::mem;

use super::{
    Codec, Contents, Reader, Writer,
    audit::{Audit, Sample, not_following},
};
use crate::{
    Budget, BudgetError, FileError, Verdict, internal::archive::other_game, solver::Meter,
};

#[derive(Clone, Copy, Debug)]
pub struct Entry<K, F> {
    pub key: K,
    pub fact: F,
    /// About how many positions were searched to find it, in a table that forgets the cheapest first.
    pub work: u64,
}

pub type EntryOf<R> = Entry<<R as Recurrence>::Key, <R as Recurrence>::Fact>;

/// Takes each entry of a table in turn.
pub type Visit<'a, K, F> = &'a mut dyn FnMut(Entry<&K, &F>) -> Result<(), FileError>;

/// Gives what is known of a child.
pub type Recall<'a, K, F> = &'a dyn Fn(K, &mut Meter<'_>) -> Result<Option<F>, FileError>;

/// How one solver's facts follow from the moves, how it stores them, and how it writes them.
pub trait Recurrence {
    type Position;
    type Key;
    type Fact: Clone + PartialEq;
    type Table;
    /// A value that is written once, and that entries refer to by its index.
    type Value;
    type ValueWriter: Default + Into<Writer>;

    /// Two facts about one key as one, or `None` if they contradict each other.
    fn both(a: &Self::Fact, b: &Self::Fact) -> Option<Self::Fact> {
        (a == b).then(|| a.clone())
    }

    fn is_exact(_: &Self::Fact) -> bool {
        true
    }

    /// The representative of `key`, if that is another key.
    fn other_representative(&self, key: &Self::Key) -> Option<Self::Key>;

    /// The fact about a key that has no move. It is an error if this solver would refuse that ending.
    fn by_ending(&self, key: &Self::Key) -> Result<Option<Self::Fact>, FileError>;

    /// What follows about a key that has moves, from what is known of its children.
    fn by_moves(
        &self,
        key: &Self::Key,
        recall: Recall<'_, Self::Key, Self::Fact>,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Self::Fact>, FileError>;

    /// An empty table that may grow as `other` may.
    fn table_like(&self, other: &Self::Table) -> Self::Table;

    fn len(table: &Self::Table) -> usize;

    fn get(&self, table: &Self::Table, key: &Self::Key) -> Option<Self::Fact>;

    /// The entry's fact includes whatever the table has for its key.
    fn insert(
        &self,
        table: &mut Self::Table,
        entry: EntryOf<Self>,
        meter: &mut Meter<'_>,
    ) -> Result<(), BudgetError>;

    fn for_each(
        &self,
        table: &Self::Table,
        visit: Visit<'_, Self::Key, Self::Fact>,
    ) -> Result<(), FileError>;

    fn read_values(_: &Writer, _: &mut Meter<'_>) -> Result<Vec<Self::Value>, FileError> {
        Ok(Vec::new())
    }

    fn read(
        &self,
        entries: &mut Reader<'_>,
        values: &[Self::Value],
        codec: &dyn Codec<Self::Position>,
        meter: &mut Meter<'_>,
    ) -> Result<EntryOf<Self>, FileError>;

    fn write(
        &self,
        entry: Entry<&Self::Key, &Self::Fact>,
        entries: &mut Writer,
        values: &mut Self::ValueWriter,
        codec: &dyn Codec<Self::Position>,
    ) -> Result<(), FileError>;
}

/// For a solver whose facts exist only in normal play.
pub fn require_normal_play(ending: Verdict) -> Result<(), FileError> {
    if ending == Verdict::Loss {
        return Ok(());
    }
    Err(other_game(format!("its results need normal play, but having no move is now a {ending}")))
}

/// [`Saved::absorb`](super::Saved::absorb), for a solver with this table.
pub fn absorb<R: Recurrence<Key: Clone>>(
    recurrence: &R,
    own: &mut R::Table,
    contents: &Contents,
    codec: &dyn Codec<R::Position>,
    meter: &mut Meter<'_>,
) -> Result<(), FileError> {
    let mut smaller = checked_news(recurrence, own, contents, codec, meter)?;
    let is_larger = R::len(&smaller) > R::len(own);
    // A table whose keys cannot be listed must show that before anything changes.
    recurrence.for_each(if is_larger { own } else { &smaller }, &mut |_| Ok(()))?;
    if is_larger {
        mem::swap(own, &mut smaller);
    }
    // The budget has allowed both tables, and must not stop this half way.
    let unlimited = Budget::unlimited();
    let meter = &mut Meter::new(&unlimited);
    recurrence.for_each(&smaller, &mut |Entry { key, fact, work }| {
        let known = recurrence.get(own, key);
        let fact = known.and_then(|known| R::both(&known, fact)).unwrap_or_else(|| fact.clone());
        Ok(recurrence.insert(own, Entry { key: key.clone(), fact, work }, meter)?)
    })
}

/// [`Saved::contents`](super::Saved::contents), for a solver with this table.
pub fn contents<R: Recurrence>(
    recurrence: &R,
    own: &R::Table,
    earlier: Option<&Contents>,
    codec: &dyn Codec<R::Position>,
) -> Result<Contents, FileError> {
    let unlimited = Budget::unlimited();
    let meter = &mut Meter::new(&unlimited);
    let earlier = match earlier.map(|it| checked_news(recurrence, own, it, codec, meter)) {
        Some(Err(FileError::OtherGame { .. })) | None => None,
        Some(Err(error)) => return Err(error),
        Some(Ok(news)) => earlier.filter(|_| R::len(&news) > 0),
    };
    let mut values = R::ValueWriter::default();
    let mut entries = Writer::default();
    let mut write =
        |entry: Entry<&_, &_>| recurrence.write(entry, &mut entries, &mut values, codec);
    recurrence.for_each(own, &mut write)?;
    // They are read again, since a table of bounded size may not have held them all.
    if let Some(earlier) = earlier {
        let earlier_values = R::read_values(&earlier.values, meter)?;
        let mut reader = earlier.entries.reader();
        while !reader.is_empty() {
            let Entry { key, fact, work } =
                recurrence.read(&mut reader, &earlier_values, codec, meter)?;
            let known = recurrence.get(own, &key);
            if known.is_none_or(|known| R::both(&known, &fact) != Some(known)) {
                write(Entry { key: &key, fact: &fact, work })?;
            }
        }
    }
    Ok(Contents { values: values.into(), entries })
}

/// The entries of `contents` that add to `own`, once they have passed every check.
fn checked_news<R: Recurrence>(
    recurrence: &R,
    own: &R::Table,
    contents: &Contents,
    codec: &dyn Codec<R::Position>,
    meter: &mut Meter<'_>,
) -> Result<R::Table, FileError> {
    let values = R::read_values(&contents.values, meter)?;
    let mut news = recurrence.table_like(own);
    let mut sample = Sample::default();
    let mut reader = contents.entries.reader();
    for number in 1.. {
        if reader.is_empty() {
            break;
        }
        meter.step()?;
        let start = reader.clone();
        let Entry { key, fact, work } = recurrence.read(&mut reader, &values, codec, meter)?;
        let contradiction =
            || other_game(format!("entry {number} contradicts a result that is known already"));
        // The representative may have changed since the file was written, so it is taken again. But no law
        // says that a representative is its own, so the old key may still be the one that a search asks for.
        let renewed = recurrence.other_representative(&key);
        let mut is_offered = false;
        for key in [key].into_iter().chain(renewed) {
            let mut fact = fact.clone();
            if let Some(known) = recurrence.get(own, &key) {
                fact = R::both(&known, &fact).ok_or_else(contradiction)?;
                if fact == known {
                    continue;
                }
            }
            if let Some(repeated) = recurrence.get(&news, &key) {
                fact = R::both(&repeated, &fact).ok_or_else(contradiction)?;
            }
            match recurrence.by_ending(&key)? {
                Some(ending) => drop(R::both(&ending, &fact).ok_or_else(|| not_following(number))?),
                None if mem::replace(&mut is_offered, true) => {}
                None => sample.offer(number, start.clone()),
            }
            recurrence.insert(&mut news, Entry { key, fact, work }, meter)?;
        }
    }
    let read = |mut start: Reader<'_>, meter: &mut Meter<'_>| {
        recurrence.read(&mut start, &values, codec, meter)
    };
    Audit { recurrence, tables: [&news, own] }.run(sample, &read, meter)?;
    Ok(news)
}
