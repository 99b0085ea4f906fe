//! Finished games. Each canonical stopper is stored once, so equal stoppers have the same id.

use lastmove_core::{
    Player,
    internal::Table,
    solver::{BudgetResult, Held, MemoTable},
};
use lastmove_partisan::{Dyadic, Value};

use super::{Draft, Engine, Id, Options, draft::List, order::Marks};
use crate::Side;

/// A number, or one of the two ends of the number line.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Stop {
    Off,
    Number(Dyadic),
    On,
}

impl Stop {
    /// The best of `stops` for `player`. Having none is the worst of all.
    pub(super) fn best<'s>(player: Player, stops: impl Iterator<Item = &'s Self>) -> Self {
        match player {
            Player::Left => stops.max().cloned().unwrap_or(Self::Off),
            Player::Right => stops.min().cloned().unwrap_or(Self::On),
        }
    }
}

/// The least number above a stopper and the greatest below it, or their limits.
pub(super) type Stops = [Stop; 2];

/// What equal stoppers share: the stops of each player's options, in order.
pub(super) type Profile = [Vec<Stops>; 2];

pub(super) struct Entry {
    pub(super) short: Option<Value>,
    /// A short value's options are listed only when they are needed.
    pub(super) options: Option<Options>,
    /// Only a canonical stopper has them.
    pub(super) stops: Option<Stops>,
}

pub(crate) struct Store {
    pub(super) entries: Vec<Entry>,
    shorts: Table<Value, Id>,
    /// The canonical form of each stopper of one vertex that has been met. A local id is a pass.
    pub(super) by_options: Table<Options, Id>,
    /// The canonical stoppers that lie on cycles.
    pub(super) by_profile: Table<Profile, Vec<Id>>,
    pub(super) differences: Marks,
    pub(super) sums: MemoTable<(Id, Id, Side), Id>,
    held: Held,
}

impl Default for Store {
    fn default() -> Self {
        Self {
            entries: Vec::new(),
            shorts: Table::default(),
            by_options: Table::default(),
            by_profile: Table::default(),
            differences: Marks::default(),
            sums: MemoTable::default(),
            held: Held::NOTHING,
        }
    }
}

impl Engine<'_> {
    /// Counts an entry with these options, and its share of the tables. Storing it then cannot fail,
    /// so a spent budget never leaves half a cycle in the store.
    pub(super) fn reserve(&mut self, options: &Options) -> BudgetResult<()> {
        Id::require_room(self.store.entries.len(), &mut self.meter)?;
        self.store.held.absorb(self.meter.hold(2 * (size_of::<Entry>() + options.bytes()))?);
        Ok(())
    }

    /// The ids that the vertices of `draft` will have, if they are the next entries.
    pub(super) fn reserve_ids(&mut self, draft: &Draft) -> BudgetResult<Vec<Id>> {
        draft.vertices.iter().try_for_each(|options| self.reserve(options))?;
        Ok((self.store.entries.len()..).take(draft.len()).map(Id::stored).collect())
    }

    pub(super) fn add_entry(&mut self, entry: Entry) -> Id {
        self.store.entries.push(entry);
        Id::stored(self.store.entries.len() - 1)
    }

    pub(crate) fn short(&mut self, value: Value) -> BudgetResult<Id> {
        if let Some(&id) = self.store.shorts.get(&value) {
            return Ok(id);
        }
        self.reserve(&Options::default())?;
        let stops = Some([value.left_stop(), value.right_stop()].map(Stop::Number));
        let id = self.add_entry(Entry { short: Some(value.clone()), options: None, stops });
        self.store.shorts.insert(value, id);
        Ok(id)
    }

    fn entry(&self, id: Id) -> Option<&Entry> {
        id.as_local().is_none().then(|| &self.store.entries[id.index()])
    }

    pub(crate) fn as_short(&self, id: Id) -> Option<&Value> {
        self.entry(id)?.short.as_ref()
    }

    pub(super) fn stops(&self, id: Id) -> Option<&Stops> {
        self.entry(id)?.stops.as_ref()
    }

    pub(crate) fn is_canonical(&self, id: Id) -> bool {
        self.stops(id).is_some()
    }

    /// Whether moves in `id` can be ignored in a sum with `other`: nobody need move in a number while
    /// there is a stopper that equals none.
    pub(super) fn is_avoided(&self, id: Id, other: Id) -> bool {
        self.as_short(id).is_some_and(Value::is_number)
            && self.is_canonical(other)
            && self.as_short(other).is_none()
    }

    pub(super) fn options(&mut self, id: Id, player: Player) -> BudgetResult<List> {
        let options = match self.entry(id) {
            None => &self.draft.vertices[id.index()],
            Some(Entry { options: Some(options), .. }) => options,
            Some(_) => return self.list_short_options(id, player),
        };
        Ok(List::from_slice(&options[player]))
    }

    fn list_short_options(&mut self, id: Id, wanted: Player) -> BudgetResult<List> {
        let value = self.as_short(id).expect("other games have their options").clone();
        let mut options = Options::default();
        for player in Player::BOTH {
            for option in value.options(player) {
                self.meter.step()?;
                options[player].push(self.short(option)?);
            }
        }
        self.reserve(&options)?;
        Ok(self.store.entries[id.index()].options.insert(options)[wanted].clone())
    }
}
