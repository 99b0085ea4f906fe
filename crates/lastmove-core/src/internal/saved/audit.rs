//! Validates a loaded table, by checking a sample of its entries against their children.
//!
//! A table that has every child of an entry proves or refutes it at once. A search that skips moves leaves
//! children out, and so do rules that have gained a move. For an entry that is still in doubt, later passes
//! work the missing children out in turn, a few moves deep. Nothing is stored, and the work is bounded in steps.

use super::{
    Reader, Sampler, changed_rules,
    facts::{EntryOf, Recurrence},
};
use crate::{FileError, Spent, internal::deepen_for_game, solver::Meter};

const MOST_SAMPLED: usize = 1 << 16;

struct Pass {
    /// How many moves past the children it looks.
    depth: u8,
    steps_for_an_entry: u64,
    steps: u64,
}

const PASSES: [Pass; 3] = [
    Pass { depth: 0, steps_for_an_entry: 1 << 16, steps: 1 << 19 },
    Pass { depth: 2, steps_for_an_entry: 1 << 10, steps: 1 << 16 },
    Pass { depth: 16, steps_for_an_entry: 1 << 10, steps: 1 << 16 },
];

pub(super) fn not_following(number: u64) -> FileError {
    changed_rules(format_args!("entry {number}"))
}

/// Entries at even intervals through a file, each with its number and the place where it starts.
#[derive(Default)]
pub(super) struct Sample<'a> {
    entries: Vec<(u64, Reader<'a>)>,
    offered: u64,
    /// How often the interval has doubled.
    doublings: u32,
}

impl<'a> Sample<'a> {
    pub(super) fn offer(&mut self, number: u64, start: Reader<'a>) {
        if self.entries.len() == MOST_SAMPLED {
            self.entries = self.entries.drain(..).step_by(2).collect();
            self.doublings += 1;
        }
        if self.offered.trailing_zeros() >= self.doublings {
            self.entries.push((number, start));
        }
        self.offered += 1;
    }

    /// `confirms` says whether an entry is beyond doubt. This is not generic, so that it is compiled once.
    fn check(mut self, confirms: Confirms<'_, 'a>, meter: &mut Meter<'_>) -> Result<(), FileError> {
        for pass in PASSES {
            let portion = meter.lend_in_portions(pass.steps_for_an_entry);
            let mut sampler = Sampler::new(self.entries.len(), pass.steps);
            let mut in_doubt = Vec::new();
            for (number, start) in self.entries {
                if !sampler.takes_next() {
                    continue;
                }
                meter.step()?;
                let before = meter.progress().steps();
                let found = confirms(number, start.clone(), pass.depth, &mut Meter::new(&portion));
                sampler.spend(meter.progress().steps() - before);
                match found {
                    Ok(true) => {}
                    Ok(false) => in_doubt.push((number, start)),
                    Err(FileError::Budget(error)) if matches!(error.spent(), Spent::Steps(_)) => {}
                    Err(error) => return Err(error),
                }
            }
            self.entries = in_doubt;
        }
        Ok(())
    }
}

type Confirms<'f, 'a> = &'f dyn Fn(u64, Reader<'a>, u8, &mut Meter<'_>) -> Result<bool, FileError>;
type ReadEntry<'f, R> = &'f dyn Fn(Reader<'_>, &mut Meter<'_>) -> Result<EntryOf<R>, FileError>;

pub(super) struct Audit<'a, R: Recurrence> {
    pub(super) recurrence: &'a R,
    pub(super) tables: [&'a R::Table; 2],
}

impl<R: Recurrence> Audit<'_, R> {
    pub(super) fn run(
        &self,
        sample: Sample<'_>,
        read: ReadEntry<'_, R>,
        meter: &mut Meter<'_>,
    ) -> Result<(), FileError> {
        let confirms = |number, start, depth, meter: &mut Meter<'_>| {
            let entry = read(start, meter)?;
            let Some(derived) = self.derive(&entry.key, depth, meter)? else { return Ok(false) };
            Ok(R::both(&derived, &entry.fact).ok_or_else(|| not_following(number))? == derived)
        };
        meter.for_a_check(|meter| sample.check(&confirms, meter))
    }

    /// What follows about `key` from the rules and from its children.
    fn derive(
        &self,
        key: &R::Key,
        depth: u8,
        meter: &mut Meter<'_>,
    ) -> Result<Option<R::Fact>, FileError> {
        if let Some(ending) = self.recurrence.by_ending(key)? {
            return Ok(Some(ending));
        }
        let recall = |child, meter: &mut Meter<'_>| {
            let stored = self.tables.iter().find_map(|table| self.recurrence.get(table, &child));
            if depth == 0 || stored.as_ref().is_some_and(R::is_exact) {
                return Ok(stored);
            }
            Ok(match (stored, self.derive(&child, depth - 1, meter)?) {
                (Some(stored), Some(derived)) => {
                    Some(R::both(&stored, &derived).ok_or_else(|| changed_rules("an entry"))?)
                }
                (stored, derived) => stored.or(derived),
            })
        };
        deepen_for_game::<R::Position, _>(|| self.recurrence.by_moves(key, &recall, meter))
    }
}
