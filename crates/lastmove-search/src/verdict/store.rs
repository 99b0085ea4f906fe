//! Where the bounds on each position's verdict are kept: by its packed number if the game gives one, and
//! otherwise by the position itself.

use std::hash::Hash;

use lastmove_core::{
    Budget, BudgetError, Game,
    internal::{Meter, owned_bytes},
};

use super::{
    alpha_beta::Interval,
    flat::{FlatTable, KEY_BITS},
};
use crate::table::{NewEntry, TranspositionTable};

/// How a position is found in the table.
#[derive(Clone, Copy)]
pub(crate) struct Address {
    pub(crate) hash: u64,
    packed: Option<u128>,
}

impl Address {
    #[inline]
    pub(crate) fn is_packed(self) -> bool {
        self.packed.is_some()
    }
}

pub(crate) struct Store<P> {
    narrow: FlatTable,
    /// Two words, since a `u128` would pad the entry.
    wide: TranspositionTable<[u64; 2], Interval>,
    unpacked: TranspositionTable<P, Interval>,
}

fn words(number: u128) -> [u64; 2] {
    [number as u64, (number >> 64) as u64]
}

impl<P> Store<P> {
    pub(crate) fn new(bytes: Option<u64>) -> Self {
        let wide = TranspositionTable::new(bytes);
        Self { narrow: FlatTable::new(), wide, unpacked: TranspositionTable::new(bytes) }
    }

    pub(crate) fn fit(&mut self, budget: &Budget) {
        self.narrow.fit(self.wide.bytes_allowed(budget));
        self.wide.fit(budget);
        self.unpacked.fit(budget);
    }

    pub(crate) fn len(&self) -> usize {
        self.narrow.len() + self.wide.len() + self.unpacked.len()
    }
}

impl<P: Clone + Eq + Hash> Store<P> {
    #[inline]
    pub(crate) fn address(&self, game: &impl Game<Position = P>, position: &P) -> Address {
        match game.packed(position) {
            Some(number) => Address { hash: self.narrow.hasher.hash(number), packed: Some(number) },
            None => Address { hash: self.unpacked.hash(position), packed: None },
        }
    }

    #[inline]
    pub(crate) fn get(&self, Address { hash, packed }: Address, position: &P) -> Interval {
        let known = match packed {
            Some(number) if number >> KEY_BITS == 0 => self.narrow.get(hash, number as u64),
            Some(number) => self.wide.get(hash, |key| *key == words(number)),
            None => self.unpacked.get(hash, |key| key == position),
        };
        known.unwrap_or(Interval::UNKNOWN)
    }

    /// Gets ready for a look-up, so that several can wait for memory at once.
    #[inline]
    pub(crate) fn prefetch(&self, Address { hash, packed }: Address) {
        if packed.is_some_and(|number| number >> KEY_BITS == 0) {
            self.narrow.prefetch(hash);
        }
    }

    /// Narrows what is known. `work` is how many positions were searched to find it.
    #[inline]
    pub(crate) fn insert(
        &self,
        game: &impl Game<Position = P>,
        (Address { hash, packed }, key): (Address, P),
        value: Interval,
        work: u64,
        meter: &mut Meter<'_>,
    ) -> Result<(), BudgetError> {
        match packed {
            Some(number) if number >> KEY_BITS == 0 => {
                self.narrow.insert(hash, number as u64, value, work, meter)
            }
            Some(number) => {
                insert_wide(&self.wide, NewEntry { hash, key: words(number), value, work }, meter)
            }
            None => {
                let entry = NewEntry { hash, key, value, work };
                self.unpacked.insert(entry, Interval::narrow, |key| owned_bytes(game, key), meter)
            }
        }
    }

    /// Each position with its interval, and about how much work that took.
    pub(crate) fn entries(
        &self,
        game: &impl Game<Position = P>,
    ) -> impl Iterator<Item = (P, Interval, u64)> {
        let narrow = self.narrow.entries().map(|(key, known, work)| (key.into(), known, work));
        let wide = self.wide.list(|&[low, high], &known, work| {
            Some((u128::from(high) << 64 | u128::from(low), known, work))
        });
        let unpack = |(number, known, work)| Some((game.unpacked(number)?, known, work));
        let others = self.unpacked.list(|key, &known, work| Some((key.clone(), known, work)));
        narrow.chain(wide).filter_map(unpack).chain(others)
    }
}

/// It knows no game, so it is compiled once.
fn insert_wide(
    table: &TranspositionTable<[u64; 2], Interval>,
    entry: NewEntry<[u64; 2], Interval>,
    meter: &mut Meter<'_>,
) -> Result<(), BudgetError> {
    table.insert(entry, Interval::narrow, |_| 0, meter)
}
