//! One of the 256 parts of the table: the keys that share a highest byte, with their labels.
//!
//! Its [`Entries`] are in order, so growing it, saving it and loading it are each one pass.

use lastmove_core::{
    BudgetError, Spent, Verdict,
    internal::{HUGE_PAGE, Pages},
    solver::{Held, Meter},
};

use super::{
    entries::{Entries, State, WINDOW, entry, home},
    key::{Key, SHARDS},
};
use crate::Label;

/// The table grows by a third when more than this part of it is in use.
const MOST_PERCENT_FULL: usize = 85;

pub(super) struct Shard<K> {
    /// The highest byte of its keys.
    byte: u8,
    entries: Pages<K>,
    homes: usize,
    key_count: usize,
    /// The lowest byte of the distance at each place, then the next byte at each, for as many as are needed.
    distances: Vec<Vec<u8>>,
    held: Held,
}

/// A table with no keys.
pub(super) fn empty_shards<K: Key>() -> Vec<Shard<K>> {
    (0..SHARDS).map(Shard::empty).collect()
}

/// What a number of places should be a multiple of. A large shard fills whole huge pages.
fn size_unit<K>(places: usize) -> usize {
    let in_a_page = HUGE_PAGE / size_of::<K>();
    if places >= 4 * in_a_page { in_a_page } else { 1 }
}

fn gaps<K: Key>(count: usize, meter: &mut Meter<'_>) -> Result<(Pages<K>, Held), BudgetError> {
    meter.index(count)?;
    let held = meter.hold(count.saturating_mul(size_of::<K>()))?;
    let mut gaps = Pages::new(count).ok_or_else(|| meter.fail(Spent::Capacity))?;
    gaps.fill(K::MAX);
    Ok((gaps, held))
}

impl<K: Key> Shard<K> {
    fn empty(shard: usize) -> Self {
        Self {
            byte: shard as u8,
            entries: vec![K::MAX; WINDOW].into(),
            homes: 0,
            key_count: 0,
            distances: Vec::new(),
            held: Held::NOTHING,
        }
    }

    fn with_places(
        shard: usize,
        places: usize,
        meter: &mut Meter<'_>,
    ) -> Result<Self, BudgetError> {
        let (entries, held) = gaps(places, meter)?;
        // Some entries may be pushed past the last home.
        let homes = places - places / 1024 - 2 * WINDOW;
        Ok(Self { entries, homes, held, ..Self::empty(shard) })
    }

    /// A shard of the `count` keys that `next` gives, which must be in increasing order.
    pub(super) fn from_sorted<E: From<BudgetError>>(
        shard: usize,
        count: usize,
        meter: &mut Meter<'_>,
        mut next: impl FnMut() -> Result<(K, Label), E>,
    ) -> Result<Self, E> {
        let places = count + count / 4 + 2 * WINDOW;
        let mut shard =
            Self::with_places(shard, places.next_multiple_of(size_unit::<K>(places)), meter)?;
        let mut free = 0;
        for _ in 0..count {
            meter.poll()?;
            let (key, label) = next()?;
            let place = shard.append(entry(key, State::OPEN), free, meter)?;
            free = place + 1;
            if let Some(plies) = label.plies() {
                let is_won = label.verdict() == Verdict::Win;
                shard.make_room_for(plies, meter)?;
                shard.set_label(place, if is_won { State::WON } else { State::LOST }, plies);
            }
        }
        Ok(shard)
    }

    /// Adds an entry larger than all so far, and gives its place. `free` is the place after the last of those.
    #[inline]
    fn append(
        &mut self,
        entry: K,
        free: usize,
        meter: &mut Meter<'_>,
    ) -> Result<usize, BudgetError> {
        let place = home(entry, self.homes).max(free);
        self.keep_gaps_after(place, meter)?;
        self.entries[place] = entry;
        self.key_count += 1;
        Ok(place)
    }

    #[inline]
    fn keep_gaps_after(&mut self, place: usize, meter: &mut Meter<'_>) -> Result<(), BudgetError> {
        if place + WINDOW < self.entries.len() { Ok(()) } else { self.lengthen(meter) }
    }

    /// Doubles the room after the last home.
    #[cold]
    fn lengthen(&mut self, meter: &mut Meter<'_>) -> Result<(), BudgetError> {
        let length = 2 * self.entries.len() - self.homes;
        let (mut entries, mut held) = gaps(length, meter)?;
        entries[..self.entries.len()].copy_from_slice(&self.entries);
        held.absorb(Held::new(length * self.distances.len()));
        for bytes in &mut self.distances {
            bytes.reserve_exact(length - bytes.len());
            bytes.resize(length, 0);
        }
        self.entries = entries;
        self.held = held;
        Ok(())
    }

    #[inline]
    pub(super) fn entries(&self) -> Entries<'_, K> {
        Entries { all: &self.entries, homes: self.homes }
    }

    pub(super) fn key_count(&self) -> usize {
        self.key_count
    }

    /// Every place is below this.
    pub(super) fn place_count(&self) -> usize {
        self.entries.len()
    }

    /// The places that hold a key, in the order of the keys.
    pub(super) fn places(&self) -> impl Iterator<Item = usize> {
        self.entries
            .iter()
            .enumerate()
            .filter(|&(_, &entry)| entry != K::MAX)
            .map(|(place, _)| place)
    }

    /// Adds `key` as open, and says whether it is new. No key may have a label yet.
    #[inline]
    pub(super) fn insert(&mut self, key: K, meter: &mut Meter<'_>) -> Result<bool, BudgetError> {
        let (state, mut place) = self.entries().find(key);
        if state != State::ABSENT {
            return Ok(false);
        }
        meter.position()?;
        if self.key_count * 100 >= self.homes * MOST_PERCENT_FULL {
            self.grow(meter)?;
            place = self.entries().seek(key);
        }
        // The larger entries move up by one, as far as the next gap.
        let gap =
            place + self.entries[place..].iter().take_while(|&&entry| entry != K::MAX).count();
        self.keep_gaps_after(gap, meter)?;
        self.entries.copy_within(place..gap, place + 1);
        self.entries[place] = entry(key, State::OPEN);
        self.key_count += 1;
        Ok(true)
    }

    #[cold]
    fn grow(&mut self, meter: &mut Meter<'_>) -> Result<(), BudgetError> {
        // The first sizes differ by up to a third, so that the shards do not all grow at once.
        let first_size = 64 + usize::from(self.byte) / 12;
        let places = (self.place_count() + self.place_count() / 3).max(first_size);
        let mut grown =
            Self::with_places(self.byte.into(), places - places % size_unit::<K>(places), meter)?;
        let mut free = 0;
        for &entry in self.entries.iter().filter(|&&entry| entry != K::MAX) {
            free = grown.append(entry, free, meter)? + 1;
        }
        *self = grown;
        Ok(())
    }

    #[inline]
    pub(super) fn key(&self, place: usize) -> K {
        K::from_low_bits(u128::from(self.byte) << (K::BITS - 8) | self.entries[place].into() >> 8)
    }

    #[inline]
    pub(super) fn state(&self, place: usize) -> State {
        State(self.entries[place].into() as u8)
    }

    #[inline]
    pub(super) fn set_state(&mut self, place: usize, state: State) {
        self.entries[place] = entry(self.key(place), state);
    }

    #[inline]
    pub(super) fn label(&self, place: usize) -> Label {
        let bytes = self.distances.iter().rev();
        let plies = bytes.fold(0, |plies, bytes| plies << 8 | u32::from(bytes[place]));
        match self.state(place).verdict() {
            Verdict::Win => Label::Won { plies },
            Verdict::Loss => Label::Lost { plies },
            Verdict::Draw => Label::Drawn,
        }
    }

    pub(super) fn label_of(&self, key: K) -> Option<Label> {
        let (state, place) = self.entries().find(key);
        (state != State::ABSENT).then(|| self.label(place))
    }

    /// Gives the distances as many bytes as `plies` needs.
    #[inline]
    pub(super) fn make_room_for(
        &mut self,
        plies: u32,
        meter: &mut Meter<'_>,
    ) -> Result<(), BudgetError> {
        while u64::from(plies) >> (8 * self.distances.len()) != 0 {
            let held = meter.hold(self.entries.len())?;
            let mut bytes = Vec::new();
            bytes.try_reserve_exact(self.entries.len()).map_err(|_| meter.fail(Spent::Capacity))?;
            bytes.resize(self.entries.len(), 0);
            self.distances.push(bytes);
            self.held.absorb(held);
        }
        Ok(())
    }

    /// There must be [room](Self::make_room_for) for `plies`.
    #[inline]
    pub(super) fn set_label(&mut self, place: usize, state: State, plies: u32) {
        self.set_state(place, state);
        for (bytes, byte) in self.distances.iter_mut().zip(plies.to_le_bytes()) {
            bytes[place] = byte;
        }
    }
}

#[cfg(test)]
proptest::proptest! {
    /// The keys crowd at the end of the last shard, where they overflow and come nearest to the mark of a gap.
    #[test]
    fn a_shard_is_a_sorted_set(offsets in proptest::collection::vec((0..400u64, 0..48u32), 0..300)) {
        let mut shard = Shard::<u64>::empty(SHARDS - 1);
        let mut plain = std::collections::BTreeSet::new();
        for key in offsets.into_iter().map(|(offset, shift)| u64::MAX - (offset << shift) % (1u64 << 56)) {
            assert_eq!(shard.entries().find(key).0 == State::OPEN, plain.contains(&key));
            assert_eq!(Meter::without_limits(|meter| shard.insert(key, meter)), plain.insert(key));
        }
        assert!(shard.places().map(|place| shard.key(place)).eq(plain));
    }
}
