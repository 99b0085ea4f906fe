//! What an [`OutcomeSolver`] knows: listing it, adding to it, and saving it.
//!
//! A saved entry is the number of a sum's large parts, and each of them; the place of the value of the
//! rest; the mover and the winner, with 0 for Left; and about how many sums were searched to find that.
//! A position that was searched whole is a sum of one part, and has 2 added to its mover.
//! Hashes differ from table to table, so the parts are put in order again when they are read.

#[cfg(feature = "serde")]
use std::path::Path;

use lastmove_core::{
    BudgetError, Partisan, Player, Verdict, WholeSearch,
    internal::{
        Meter, owned_bytes_of_partisan as owned_bytes,
        saved::{self, Codec, Contents, Filed, Saved, Writer},
    },
};
use lastmove_partisan::{
    Value,
    internal::{ValueWriter, read_values},
};

use super::{OutcomeSolver, sum::Key, whole::numbers};
use crate::{
    table::{LEARNT_WORK, NewEntry},
    verdict::alpha_beta::Interval,
};

/// Some positions and a value side by side, with a player to move. An [`OutcomeSolver`] knows the
/// winners of these, not of single positions.
#[derive(Clone, Debug)]
pub struct SumToPlay<P> {
    parts: Vec<P>,
    rest: Value,
    mover: Player,
}

impl<P> SumToPlay<P> {
    /// The sum of `parts` and `rest`, in which `mover` starts.
    pub fn new(parts: impl IntoIterator<Item = P>, rest: Value, mover: Player) -> Self {
        Self { parts: parts.into_iter().collect(), rest, mover }
    }

    /// The positions, in no set order.
    pub fn parts(&self) -> &[P] {
        &self.parts
    }

    /// The value that is added to them.
    pub fn rest(&self) -> &Value {
        &self.rest
    }

    /// The player who starts.
    pub fn mover(&self) -> Player {
        self.mover
    }
}

fn winner(mover: Player, verdict: Verdict) -> Player {
    if verdict == Verdict::Win { mover } else { mover.opponent() }
}

impl<G: Partisan> OutcomeSolver<G> {
    /// Each sum in the table with its winner, in no set order. Its parts are representatives that were
    /// too large to be replaced by their values.
    ///
    /// ```
    /// use lastmove_search::{Budget, Outcome, OutcomeSolver, partisan_from_fn};
    ///
    /// // Left takes an odd number of counters, and Right an even one.
    /// let game = partisan_from_fn(|&heap: &u32, player| (0..heap).rev().skip(player as usize).step_by(2));
    /// let mut solver = OutcomeSolver::new(game);
    /// let outcome = solver.outcome(&12)?;
    ///
    /// let mut other = OutcomeSolver::new(game);
    /// for (sum, winner) in solver.known() {
    ///     other.learn(sum, winner)?;
    /// }
    /// assert_eq!(other.with_budget(Budget::default().with_positions(0)).outcome(&12)?, outcome);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn known(&self) -> impl Iterator<Item = (SumToPlay<G::Position>, Player)> {
        let sums = self.table.list(|Key { parts, rest, mover }, &verdict, _| {
            let sum = SumToPlay::new(parts.iter().cloned(), rest.clone(), *mover);
            Some((sum, winner(*mover, verdict)))
        });
        let alone =
            |(position, mover, winner, _)| (SumToPlay::new([position], Value::ZERO, mover), winner);
        sums.chain(self.searched_whole().map(alone))
    }

    /// Each position that was searched whole, with its mover, its winner, and the work that it took.
    fn searched_whole(&self) -> impl Iterator<Item = (G::Position, Player, Player, u64)> {
        let numbers = numbers(&self.game);
        let entries = numbers.as_ref().map(|numbers| Vec::from_iter(self.wholes.entries(numbers)));
        entries.into_iter().flatten().filter_map(move |(number, known, work)| {
            let (position, mover) = numbers.as_ref()?.0.position(number)?;
            Some((position, mover, winner(mover, known.least), work))
        })
    }

    /// Keeps the result of a lone position for the whole search, and says whether the game has one for it.
    fn keep_whole(
        &self,
        SumToPlay { parts, rest, mover }: &SumToPlay<G::Position>,
        winner: Player,
        work: u64,
        meter: &mut Meter<'_>,
    ) -> Result<bool, BudgetError> {
        let numbers = numbers(&self.game).filter(|_| *rest == Value::ZERO);
        let (Some(numbers), [position]) = (numbers, &parts[..]) else { return Ok(false) };
        let Some(number) = numbers.0.number(position, *mover) else { return Ok(false) };
        let address = self.wholes.address(&numbers, &number);
        let known = Interval::exactly(if winner == *mover { Verdict::Win } else { Verdict::Loss });
        if self.wholes.get(address, &number).agrees_with(known) {
            self.wholes.insert(&numbers, (address, number), known, work, meter)?;
        }
        Ok(true)
    }

    /// Takes it on trust that `winner` wins `sum`, unless the table has a result for it already. A full
    /// table may forget it again.
    ///
    /// A search asks only about sums of large [parts](Partisan::parts), like those that
    /// [`known`](Self::known) lists. The solver's [summand](Self::with_summand) is not added.
    ///
    /// # Errors
    /// If the budget has no room for it.
    pub fn learn(
        &mut self,
        sum: SumToPlay<G::Position>,
        winner: Player,
    ) -> Result<(), BudgetError> {
        self.fit();
        let meter = &mut Meter::new(&self.budget);
        self.keep_whole(&sum, winner, LEARNT_WORK, meter)?;
        let sum = SumToPlay { parts: self.representatives(sum.parts), ..sum };
        self.keep(sum, winner, LEARNT_WORK, meter)
    }

    fn representatives(&self, parts: Vec<G::Position>) -> Vec<G::Position> {
        parts.into_iter().map(|part| self.game.representative(part)).collect()
    }

    fn keep(
        &self,
        SumToPlay { parts, rest, mover }: SumToPlay<G::Position>,
        winner: Player,
        work: u64,
        meter: &mut Meter<'_>,
    ) -> Result<(), BudgetError> {
        meter.position()?;
        let (key, hash) = Key::with_hash(parts, rest, mover, self.table.hasher());
        let value = if winner == mover { Verdict::Win } else { Verdict::Loss };
        let owned = |key: &Key<_>| key.owned_bytes(|part| owned_bytes(&self.game, part));
        self.table.insert(NewEntry { hash, key, value, work }, |_, _| (), owned, meter)
    }
}

#[cfg(feature = "serde")]
impl<G: Partisan<Position: serde::Serialize + serde::de::DeserializeOwned>> OutcomeSolver<G> {
    /// Writes the table to a file, with each distinct value once; see
    /// [`VerdictSolver::save`](crate::VerdictSolver::save). It holds good for any summand.
    ///
    /// # Errors
    /// If the file cannot be written, or positions cannot be stored in postcard's format.
    pub fn save(&self, path: impl AsRef<Path>, rules: &str) -> Result<(), crate::FileError> {
        saved::save(self, path.as_ref(), rules)
    }

    /// Adds what [`save`](Self::save) wrote to the table. The results are taken on trust. If they do
    /// not all fit, those that took most work are kept.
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
impl<G: Partisan> Saved for OutcomeSolver<G> {
    type Position = G::Position;

    const KIND: &'static str = "winner table";

    fn contents(&self, codec: &dyn Codec<G::Position>) -> Filed<Contents> {
        let mut values = ValueWriter::default();
        let mut entries = Writer::default();
        self.table.try_for_each(|Key { parts, rest, mover }, &verdict, work| {
            entries.number(parts.len() as u64)?;
            for part in parts {
                codec.encode(part, &mut entries)?;
            }
            entries.number(values.place_of(rest)?)?;
            entries.number(*mover as u64)?;
            entries.number(winner(*mover, verdict) as u64)?;
            entries.number(work)
        })?;
        for (position, mover, winner, work) in self.searched_whole() {
            entries.number(1)?;
            codec.encode(&position, &mut entries)?;
            entries.number(values.place_of(&Value::ZERO)?)?;
            entries.number(2 + mover as u64)?;
            entries.number(winner as u64)?;
            entries.number(work)?;
        }
        Ok(Contents { values: values.finish(), entries })
    }

    fn absorb(
        &mut self,
        contents: &Contents,
        codec: &dyn Codec<G::Position>,
        meter: &mut Meter<'_>,
    ) -> Filed {
        self.fit();
        let values = read_values(&contents.values, meter)?;
        let mut entries = contents.entries.reader();
        while !entries.is_empty() {
            meter.step()?;
            let mut parts = Vec::new();
            let mut held = meter.hold(0)?;
            for _ in 0..entries.number()? {
                meter.step()?;
                let part = codec.decode(&mut entries, meter)?;
                // Room for the list to double, and for the copy that becomes the representatives.
                held.absorb(
                    meter.hold(3 * size_of_val(&part) + 2 * owned_bytes(&self.game, &part))?,
                );
                parts.push(part);
            }
            let rest = entries.one_of(&values)?;
            let turn = *entries.one_of(&[0, 1, 2, 3])?;
            let mover = Player::BOTH[turn % 2];
            let winner = *entries.one_of(&Player::BOTH)?;
            let work = entries.number()?;
            let sum = SumToPlay { parts, rest: rest.clone(), mover };
            if turn >= 2 && self.keep_whole(&sum, winner, work, meter)? {
                continue;
            }
            for parts in saved::keys(sum.parts, |parts| self.representatives(parts)) {
                self.keep(SumToPlay { parts, rest: rest.clone(), mover }, winner, work, meter)?;
            }
        }
        Ok(())
    }
}
