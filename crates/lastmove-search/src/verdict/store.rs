//! Where the bounds on each position's verdict are kept: by its packed number if the game gives one below 2^120,
//! and otherwise by the position itself.

use std::hash::Hash;

use lastmove_core::{
    Budget, BudgetError, Game,
    solver::{Meter, owned_bytes},
};

use super::{
    flat::{FlatTable, Hasher, OpenFlatTable},
    interval::Interval,
};
use crate::{
    order::KeptOrder,
    shards::{Seed, Sharing},
    table::{NewEntry, OpenTable, TranspositionTable},
};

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
    narrow: FlatTable<8>,
    wide: FlatTable<16>,
    /// For both of those.
    hasher: Hasher,
    unpacked: TranspositionTable<P, Interval>,
    pub(super) order: KeptOrder,
}

impl<P> Store<P> {
    pub(crate) fn new(bytes: Option<u64>) -> Self {
        Self::seeded(bytes, Seed::Random)
    }

    pub(crate) fn seeded(bytes: Option<u64>, seed: Seed) -> Self {
        let unpacked = TranspositionTable::seeded(bytes, seed);
        let hasher = Hasher::new(unpacked.hasher());
        Self {
            narrow: FlatTable::new(bytes, hasher),
            wide: FlatTable::new(bytes, hasher),
            hasher,
            unpacked,
            order: KeptOrder::default(),
        }
    }

    /// An empty table that may grow as this one may.
    pub(crate) fn empty_like(&self) -> Self {
        let unpacked = self.unpacked.empty_like();
        let hasher = Hasher::new(unpacked.hasher());
        Self {
            narrow: self.narrow.empty_like(hasher),
            wide: self.wide.empty_like(hasher),
            hasher,
            unpacked,
            order: KeptOrder::default(),
        }
    }

    pub(crate) fn fit(&mut self, budget: &Budget) {
        self.narrow.fit(budget);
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
        match game.packed(position).filter(|&number| FlatTable::<16>::can_hold(number)) {
            Some(number) => Address { hash: self.hasher.hash(number), packed: Some(number) },
            None => Address { hash: self.unpacked.hash(position), packed: None },
        }
    }

    #[inline]
    pub(crate) fn open(&self, sharing: Sharing) -> OpenStore<'_, P> {
        OpenStore {
            narrow: self.narrow.open(sharing),
            wide: self.wide.open(sharing),
            unpacked: self.unpacked.open(sharing),
        }
    }

    /// What is known of a representative.
    pub(crate) fn recall(&self, game: &impl Game<Position = P>, position: &P) -> Interval {
        self.open(Sharing::Shared).get(self.address(game, position), position)
    }

    /// As [`OpenStore::insert`], for a loaded or learnt result. It evicts nothing while the table may grow.
    pub(crate) fn keep(
        &self,
        game: &impl Game<Position = P>,
        key: P,
        value: Interval,
        work: u64,
        meter: &mut Meter<'_>,
    ) -> Result<(), BudgetError> {
        meter.position()?;
        let address @ Address { hash, packed } = self.address(game, &key);
        match packed {
            Some(number) if FlatTable::<8>::can_hold(number) => {
                self.narrow.make_room(hash, meter)?
            }
            Some(_) => self.wide.make_room(hash, meter)?,
            None => self.unpacked.make_room(hash, |key| owned_bytes(game, key), meter)?,
        }
        self.open(Sharing::Shared).insert(game, (address, key), value, work, meter)
    }

    /// Each position with its interval, and about how much work that took. A number that does not unpack to
    /// a position of that number is an error.
    pub(crate) fn entries(
        &self,
        game: &impl Game<Position = P>,
    ) -> impl Iterator<Item = Result<(P, Interval, u64), u128>> {
        let unpack = |(number, known, work)| {
            let position =
                game.unpacked(number).filter(|position| game.packed(position) == Some(number));
            Ok((position.ok_or(number)?, known, work))
        };
        let others = self.unpacked.list(|key, &known, work| Some(Ok((key.clone(), known, work))));
        self.narrow.entries().chain(self.wide.entries()).map(unpack).chain(others)
    }
}

/// A store that is ready for look-ups.
pub(crate) struct OpenStore<'a, P> {
    narrow: OpenFlatTable<'a, 8>,
    wide: OpenFlatTable<'a, 16>,
    unpacked: OpenTable<'a, P, Interval>,
}

impl<P: Clone + Eq + Hash> OpenStore<'_, P> {
    #[inline(always)]
    pub(crate) fn get(&mut self, Address { hash, packed }: Address, position: &P) -> Interval {
        let known = match packed {
            Some(number) if FlatTable::<8>::can_hold(number) => self.narrow.get(hash, number),
            Some(number) => self.wide.get(hash, number),
            None => self.unpacked.get(hash, |key| key == position),
        };
        known.unwrap_or(Interval::UNKNOWN)
    }

    /// Gets ready for a look-up, so that several can wait for memory at once.
    #[inline]
    pub(crate) fn prefetch(&mut self, Address { hash, packed }: Address) {
        match packed {
            Some(number) if FlatTable::<8>::can_hold(number) => self.narrow.prefetch(hash),
            Some(_) => self.wide.prefetch(hash),
            None => self.unpacked.prefetch(hash),
        }
    }

    /// Narrows what is known. `work` is how many positions were searched to find it.
    #[inline]
    pub(crate) fn insert(
        &mut self,
        game: &impl Game<Position = P>,
        (Address { hash, packed }, key): (Address, P),
        value: Interval,
        work: u64,
        meter: &mut Meter<'_>,
    ) -> Result<(), BudgetError> {
        match packed {
            Some(number) if FlatTable::<8>::can_hold(number) => {
                self.narrow.insert(hash, number, value, work, meter)
            }
            Some(number) => self.wide.insert(hash, number, value, work, meter),
            None => {
                let entry = NewEntry { hash, key, value, work };
                self.unpacked.insert(entry, Interval::narrow, |key| owned_bytes(game, key), meter)
            }
        }
    }
}
