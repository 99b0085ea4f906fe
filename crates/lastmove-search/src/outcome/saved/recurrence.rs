//! How a table of winners is checked and written.
//!
//! A saved entry is the number of a sum's large parts, and each of them; the place of the value of the
//! rest; the mover and the winner, with 0 for Left; and about how many sums were searched to find that.
//! A position that was searched whole is a sum of one part, and has 2 added to its mover.
//! Hashes differ from table to table, so the parts are put in order again when they are read.

use lastmove_core::{
    BudgetError, FileError, Partisan, Player, SolveError, Turns, Verdict, WholeSearch,
    internal::{
        archive::other_game,
        saved::{
            Codec, Reader, Writer,
            facts::{Entry, EntryOf, Recall, Recurrence, Visit, require_normal_play},
        },
    },
    solver::{Meter, owned_bytes_of_partisan as owned_bytes},
};
use lastmove_partisan::{
    Value,
    internal::{ValueWriter, read_values},
};

use super::{SumToPlay, verdict, winner};
use crate::{
    outcome::{
        Tables,
        moves::moves,
        part_cache::PartCache,
        sum::{Key, Sum},
        whole::numbers,
    },
    shards::Sharing,
    table::NewEntry,
    verdict::{
        interval::Interval,
        recurrence::{Verdicts, not_unpacked},
    },
};

#[derive(Clone)]
pub(super) enum Searched<P> {
    Sum(SumToPlay<P>),
    /// The number that the game's [`WholeSearch`] gives a lone position and its mover.
    Whole(u128),
}

pub(super) struct Winners<'a, G>(pub(super) &'a G);

fn refusal<P>(error: SolveError<P>) -> FileError {
    match error {
        SolveError::Budget(spent) => spent.into(),
        _ => other_game("its sums now have a part that has no value".into()),
    }
}

impl<P: Clone> SumToPlay<P> {
    /// Its one part and the mover, if it has nothing else.
    fn lone(&self) -> Option<(P, Player)> {
        let [position] = &self.parts[..] else { return None };
        (self.rest == Value::ZERO).then(|| (position.clone(), self.mover))
    }
}

impl<G: Partisan> Winners<'_, G> {
    pub(super) fn number_of_sum(&self, sum: &SumToPlay<G::Position>) -> Option<u128> {
        let (search, (position, mover)) = (self.0.whole_search()?, sum.lone()?);
        search.number(&position, mover)
    }

    pub(super) fn sum_of_number(&self, number: u128) -> Option<SumToPlay<G::Position>> {
        let (position, mover) = self.0.whole_search()?.position(number)?;
        Some(SumToPlay::new([position], Value::ZERO, mover))
    }

    pub(super) fn representatives(&self, sum: &SumToPlay<G::Position>) -> SumToPlay<G::Position> {
        let parts = sum.parts.iter().map(|part| self.0.representative(part.clone()));
        SumToPlay::new(parts, sum.rest.clone(), sum.mover)
    }

    /// The small parts of each child are replaced by their values, as in the search, so that it is found.
    fn sum_by_moves(
        &self,
        SumToPlay { parts, rest, mover }: &SumToPlay<G::Position>,
        recall: Recall<'_, Searched<G::Position>, Verdict>,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Verdict>, FileError> {
        let (budget, hasher) = (meter.lend(), Default::default());
        let cache = &mut PartCache::new(self.0, Meter::new(&budget), &hasher);
        let mut sum = Sum::of_value(rest.clone());
        parts.iter().try_for_each(|part| cache.add(&mut sum, part.clone())).map_err(refusal)?;
        cache.prepare_bounds(&sum).map_err(refusal)?;
        if let Some(verdict) = sum.evident_verdict(*mover) {
            return Ok(Some(verdict));
        }
        let mut so_far = Some(Verdict::Loss);
        for next in moves(self.0, &sum, *mover) {
            meter.step()?;
            meter.check()?;
            let child = next.play(&sum, cache).map_err(refusal)?;
            let reply = match child.evident_verdict(mover.opponent()) {
                None => {
                    let Key { parts, rest, mover } = child.key(mover.opponent());
                    recall(Searched::Sum(SumToPlay::new(parts, rest, mover)), meter)?
                }
                evident => evident,
            };
            match reply {
                Some(Verdict::Loss) => return Ok(Some(Verdict::Win)),
                Some(_) => {}
                None => so_far = None,
            }
        }
        Ok(so_far)
    }
}

impl<G: Partisan> Recurrence for Winners<'_, G> {
    type Position = G::Position;
    type Key = Searched<G::Position>;
    type Fact = Verdict;
    type Table = Tables<G::Position>;
    type Value = Value;
    type ValueWriter = ValueWriter;

    fn other_representative(&self, key: &Self::Key) -> Option<Self::Key> {
        let Searched::Sum(sum) = key else { return None };
        Some(self.representatives(sum)).filter(|other| other.parts != sum.parts).map(Searched::Sum)
    }

    fn by_ending(&self, key: &Self::Key) -> Result<Option<Verdict>, FileError> {
        match key {
            Searched::Sum(SumToPlay { parts, rest, mover }) => {
                let mut has_ended = rest.options(*mover).next().is_none();
                for part in parts {
                    match self.0.options(part, *mover).next() {
                        Some(_) => has_ended = false,
                        None => require_normal_play(self.0.ending(part, *mover))?,
                    }
                }
                Ok(has_ended.then_some(Verdict::Loss))
            }
            Searched::Whole(number) => {
                let ended = self.0.whole_search().filter(|it| it.replies(*number).next().is_none());
                Ok(ended.map(|_| Verdict::Loss))
            }
        }
    }

    fn by_moves(
        &self,
        key: &Self::Key,
        recall: Recall<'_, Self::Key, Self::Fact>,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Self::Fact>, FileError> {
        match (key, numbers(self.0)) {
            (Searched::Sum(sum), _) => self.sum_by_moves(sum, recall, meter),
            (Searched::Whole(number), Some(numbers)) => {
                let recall = |reply, meter: &mut Meter<'_>| {
                    Ok(recall(Searched::Whole(reply), meter)?.map(Interval::exactly))
                };
                Ok(Verdicts(&numbers).by_moves(number, &recall, meter)?.and_then(Interval::exact))
            }
            (Searched::Whole(_), None) => Ok(None),
        }
    }

    fn table_like(&self, other: &Self::Table) -> Self::Table {
        Tables {
            sums: other.sums.empty_like(),
            order_of_sums: Default::default(),
            lone: other.lone.empty_like(),
            wholes: other.wholes.empty_like(),
            values: Default::default(),
        }
    }

    fn len(table: &Self::Table) -> usize {
        table.len()
    }

    fn get(&self, table: &Self::Table, key: &Self::Key) -> Option<Verdict> {
        match key {
            Searched::Sum(sum) => {
                let lone =
                    sum.lone().and_then(|key| Verdicts(&Turns(self.0)).get(&table.lone, &key));
                lone.and_then(Interval::exact).or_else(|| {
                    let SumToPlay { parts, rest, mover } = sum.clone();
                    let (key, hash) = Key::with_hash(parts, rest, mover, table.sums.hasher());
                    table.sums.open(Sharing::Shared).get(hash, |found| *found == key)
                })
            }
            Searched::Whole(number) => {
                Verdicts(&numbers(self.0)?).get(&table.wholes, number)?.exact()
            }
        }
    }

    fn insert(
        &self,
        table: &mut Self::Table,
        Entry { key, fact, work }: EntryOf<Self>,
        meter: &mut Meter<'_>,
    ) -> Result<(), BudgetError> {
        if let Searched::Sum(sum) = &key
            && let Some(key) = sum.lone()
        {
            return table.lone.keep(&Turns(self.0), key, Interval::exactly(fact), work, meter);
        }
        match key {
            Searched::Sum(SumToPlay { parts, rest, mover }) => {
                meter.position()?;
                let (key, hash) = Key::with_hash(parts, rest, mover, table.sums.hasher());
                let owned = |key: &Key<_>| key.owned_bytes(|part| owned_bytes(self.0, part));
                table.sums.make_room(hash, owned, meter)?;
                table.sums.open(Sharing::Shared).insert(
                    NewEntry { hash, key, value: fact, work },
                    |_, _| (),
                    owned,
                    meter,
                )
            }
            Searched::Whole(number) => numbers(self.0).map_or(Ok(()), |numbers| {
                table.wholes.keep(&numbers, number, Interval::exactly(fact), work, meter)
            }),
        }
    }

    fn for_each(
        &self,
        table: &Self::Table,
        visit: Visit<'_, Self::Key, Self::Fact>,
    ) -> Result<(), FileError> {
        table.sums.try_for_each(|Key { parts, rest, mover }, fact, work| {
            let sum = SumToPlay::new(parts.iter().cloned(), rest.clone(), *mover);
            visit(Entry { key: &Searched::Sum(sum), fact, work })
        })?;
        Verdicts(&Turns(self.0)).for_each(&table.lone, &mut |Entry { key, fact, work }| {
            let sum = SumToPlay::new([key.0.clone()], Value::ZERO, key.1);
            visit(Entry { key: &Searched::Sum(sum), fact: &fact.least, work })
        })?;
        let Some(numbers) = numbers(self.0) else { return Ok(()) };
        Verdicts(&numbers).for_each(&table.wholes, &mut |Entry { key, fact, work }| {
            visit(Entry { key: &Searched::Whole(*key), fact: &fact.least, work })
        })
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
        let mut parts = Vec::new();
        let mut held = meter.hold(0)?;
        for _ in 0..entries.number()? {
            meter.step()?;
            let part = codec.decode(entries, meter)?;
            // Room for the list to double, and for the copy that becomes the representatives.
            held.absorb(meter.hold(3 * size_of_val(&part) + 2 * owned_bytes(self.0, &part))?);
            parts.push(part);
        }
        let rest = entries.one_of(values)?.clone();
        let turn = *entries.one_of(&[0, 1, 2, 3])?;
        let sum = SumToPlay { parts, rest, mover: Player::BOTH[turn % 2] };
        let fact = verdict(sum.mover, *entries.one_of(&Player::BOTH)?);
        let number = (turn >= 2).then(|| self.number_of_sum(&sum)).flatten();
        Ok(Entry {
            key: number.map_or(Searched::Sum(sum), Searched::Whole),
            fact,
            work: entries.number()?,
        })
    }

    fn write(
        &self,
        Entry { key, fact, work }: Entry<&Self::Key, &Self::Fact>,
        entries: &mut Writer,
        values: &mut Self::ValueWriter,
        codec: &dyn Codec<G::Position>,
    ) -> Result<(), FileError> {
        let (sum, turn) = match key {
            Searched::Sum(sum) => (sum, 0),
            &Searched::Whole(number) => {
                (&self.sum_of_number(number).ok_or_else(|| not_unpacked(number))?, 2)
            }
        };
        entries.number(sum.parts.len() as u64)?;
        sum.parts.iter().try_for_each(|part| codec.encode(part, entries))?;
        entries.number(values.place_of(&sum.rest)?)?;
        entries.number(turn + sum.mover as u64)?;
        entries.number(winner(sum.mover, *fact) as u64)?;
        entries.number(work)
    }
}
