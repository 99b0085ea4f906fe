//! What a [`MisereSolver`] knows: listing it, adding to it, and saving it.
//!
//! A saved value is 0 and the size of a Nim heap, or else the number of its options and the place of
//! each among the earlier values. An entry is a position, and then 0 and its misère nim value, or 1
//! and the place of its value.

use std::hash::Hash;
#[cfg(feature = "serde")]
use std::path::Path;

use lastmove_core::{
    BudgetError, Game, MisereNimber, Nimber,
    internal::{
        MemoTable, Meter, Table,
        archive::damaged,
        deepen, owned_bytes,
        saved::{self, Codec, Contents, Filed, Saved, Writer},
    },
};

use super::{MisereSolver, MisereValue};

const NIM_HEAP: u64 = 0;

const NIM_VALUE: u64 = 0;
const CANONICAL_FORM: u64 = 1;

impl<G: Game> MisereSolver<G> {
    /// Each representative whose misère nim value is in the table, in no set order.
    ///
    /// ```
    /// use lastmove_impartial::{from_fn, misere::MisereSolver};
    ///
    /// let game = from_fn(|&heap: &u32| heap.saturating_sub(3)..heap);
    /// let mut solver = MisereSolver::new(game);
    /// solver.misere_grundy(&5)?;
    ///
    /// let mut other = MisereSolver::new(game);
    /// for (&heap, nimber) in solver.known() {
    ///     other.learn(heap, nimber)?;
    /// }
    /// assert_eq!(other.positions_stored(), 6);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn known(&self) -> impl Iterator<Item = (&G::Position, MisereNimber)> {
        self.nimbers.iter().map(|(position, &nimber)| (position, nimber))
    }

    /// Each representative whose canonical form is in the table, in no set order.
    pub fn known_values(&self) -> impl Iterator<Item = (&G::Position, &MisereValue)> {
        self.values.iter()
    }

    /// Takes it on trust that `position` has this misère nim value, unless the table has one for it.
    ///
    /// # Errors
    /// If the budget has no room for it.
    pub fn learn(
        &mut self,
        position: G::Position,
        nimber: MisereNimber,
    ) -> Result<(), BudgetError> {
        let key = self.game.representative(position);
        keep(&self.game, &mut self.nimbers, key, nimber, &mut Meter::new(&self.budget))
    }

    /// Takes it on trust that `position` has this canonical form, unless the table has one for it.
    ///
    /// # Errors
    /// If the budget has no room for it.
    pub fn learn_value(
        &mut self,
        position: G::Position,
        value: MisereValue,
    ) -> Result<(), BudgetError> {
        let key = self.game.representative(position);
        keep(&self.game, &mut self.values, key, value, &mut Meter::new(&self.budget))
    }
}

fn keep<P: Eq + Hash, T>(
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

#[cfg(feature = "serde")]
impl<G: Game<Position: serde::Serialize + serde::de::DeserializeOwned>> MisereSolver<G> {
    /// Writes both tables to a file, with each distinct form once; see
    /// [`GrundySolver::save`](crate::GrundySolver::save).
    ///
    /// # Errors
    /// If the file cannot be written, or positions cannot be stored in postcard's format.
    pub fn save(&self, path: impl AsRef<Path>, rules: &str) -> Result<(), crate::FileError> {
        saved::save(self, path.as_ref(), rules)
    }

    /// Adds what [`save`](Self::save) wrote to the tables. The results are taken on trust, but each
    /// form is simplified again.
    ///
    /// # Errors
    /// If the file cannot be read, is damaged, or is for other rules or another solver; or if the
    /// budget runs out.
    pub fn load(&mut self, path: impl AsRef<Path>, rules: &str) -> Result<(), crate::FileError> {
        let budget = self.budget.clone();
        saved::load(self, path.as_ref(), rules, &mut Meter::new(&budget))
    }
}

#[doc(hidden)]
impl<G: Game> Saved for MisereSolver<G> {
    type Position = G::Position;

    const KIND: &'static str = "misere table";

    fn contents(&self, codec: &dyn Codec<G::Position>) -> Filed<Contents> {
        let mut values = ValueWriter::default();
        let mut entries = Writer::default();
        for (position, nimber) in self.known() {
            codec.encode(position, &mut entries)?;
            entries.number(NIM_VALUE)?;
            entries.number(nimber.get())?;
        }
        for (position, value) in self.known_values() {
            codec.encode(position, &mut entries)?;
            entries.number(CANONICAL_FORM)?;
            entries.number(values.place_of(value)?)?;
        }
        Ok(Contents { values: values.section, entries })
    }

    fn absorb(
        &mut self,
        contents: &Contents,
        codec: &dyn Codec<G::Position>,
        meter: &mut Meter<'_>,
    ) -> Filed {
        let Self { game, nimbers, values, .. } = self;
        let forms = read_values(&contents.values, meter)?;
        let mut entries = contents.entries.reader();
        while !entries.is_empty() {
            meter.step()?;
            let position = codec.decode(&mut entries, meter)?;
            let mut keys = saved::keys(position, |position| game.representative(position));
            match entries.number()? {
                NIM_VALUE => {
                    let nimber = MisereNimber::new(entries.number()?);
                    keys.try_for_each(|key| keep(game, nimbers, key, nimber, meter))?;
                }
                CANONICAL_FORM => {
                    let form = entries.one_of(&forms)?;
                    keys.try_for_each(|key| keep(game, values, key, form.clone(), meter))?;
                }
                _ => return Err(damaged("an entry is of no known kind")),
            }
        }
        Ok(())
    }
}

#[derive(Default)]
struct ValueWriter {
    section: Writer,
    places: Table<MisereValue, u64>,
}

impl ValueWriter {
    /// Writes `value` after its followers, unless it has been written.
    fn place_of(&mut self, value: &MisereValue) -> Filed<u64> {
        if let Some(&place) = self.places.get(value) {
            return Ok(place);
        }
        if let Some(heap) = value.as_nimber() {
            self.section.number(NIM_HEAP)?;
            self.section.number(heap.get())?;
        } else {
            let options = value.options().map(|option| deepen(|| self.place_of(&option)));
            let options = options.collect::<Filed<Vec<_>>>()?;
            self.section.number(options.len() as u64)?;
            options.into_iter().try_for_each(|place| self.section.number(place))?;
        }
        let place = self.places.len() as u64;
        self.places.insert(value.clone(), place);
        Ok(place)
    }
}

fn read_values(section: &Writer, meter: &mut Meter<'_>) -> Filed<Vec<MisereValue>> {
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
