//! A solver whose work goes to a table's file.
//!
//! A solver cannot be saved while it searches. So a long search is stopped when a save is due, and asked
//! again. It finds its way back quickly, since its table has all that it had finished.

use std::time::{Duration, Instant};

use lastmove_core::{
    Budget, FileError, Spent,
    internal::saved::{Codec, Contents, Saved, TableFile},
    solver::Meter,
};

use super::{AnyCodec, Layout, Table, table};
use crate::{CatalogueError, Result};

/// A search goes on for at least so many times as long as the last save took.
const WORK_FOR_A_SAVE: u32 = 4;

/// What a [`Slot`] needs of a solver and its codec, whatever their types.
trait Storable {
    fn contents(&self, earlier: Option<&Contents>) -> Result<Contents, FileError>;
    fn entry_count(&self) -> usize;
}

impl<S: Saved> Storable for (&S, &dyn Codec<S::Position>) {
    fn contents(&self, earlier: Option<&Contents>) -> Result<Contents, FileError> {
        self.0.contents(earlier, self.1)
    }

    fn entry_count(&self) -> usize {
        self.0.entry_count()
    }
}

/// One solver's place in a file. It is not generic, so that it is compiled once.
struct Slot {
    table: Table,
    kind: &'static str,
    rules: String,
    has_unsaved_work: bool,
    last_saved: Instant,
    /// How long the search may go on from then.
    stretch: Duration,
    entries_then: usize,
}

impl Slot {
    /// Gives `absorb` what the file has for this kind of solver and these rules. That says how many entries it then holds.
    fn open(
        table: Table,
        kind: &'static str,
        rules: String,
        budget: &Budget,
        absorb: &mut dyn FnMut(&Contents, &mut Meter<'_>) -> Result<usize, FileError>,
    ) -> Result<Self> {
        // Otherwise a limit on positions would shut out all that several short runs have found.
        let budget = budget.clone().with_positions(u64::MAX).with_steps(u64::MAX);
        let meter = &mut Meter::new(&budget);
        let loaded = table::read(table.path(), meter)
            .and_then(|file| file.get(kind, &rules).map(|found| absorb(found, meter)).transpose());
        let entries = loaded.map_err(|error| match error {
            FileError::Budget(spent) => CatalogueError::Loading(spent),
            other => other.into(),
        })?;
        Ok(Self {
            stretch: table.interval(),
            table,
            kind,
            rules,
            // A new table is saved even if it stays empty, since it says whose the file is.
            has_unsaved_work: entries.is_none(),
            last_saved: Instant::now(),
            entries_then: entries.unwrap_or(0),
        })
    }

    fn save(&mut self, solver: &dyn Storable) -> Result<(), FileError> {
        if self.has_unsaved_work {
            let Self { table, kind, rules, .. } = self;
            TableFile::update(table.path(), kind, rules, &|earlier| solver.contents(earlier))?;
            self.has_unsaved_work = false;
        }
        Ok(())
    }

    /// Whether a search that has stopped should be asked again. If so, its work is saved first.
    fn resumes(
        &mut self,
        solver: &dyn Storable,
        error: Option<&CatalogueError>,
        meter: &mut Meter<'_>,
    ) -> bool {
        let entries = solver.entry_count();
        self.has_unsaved_work |= meter.progress().positions() > 0 || entries != self.entries_then;
        let spent = error.and_then(CatalogueError::as_budget).map(|error| error.spent());
        if !matches!(spent, Some(Spent::Time(time)) if time < meter.time_limit()) {
            return false;
        }
        let started = Instant::now();
        // The next save tries again, and the last one reports the failure.
        let _ = self.save(solver);
        // A piece of work that leaves nothing in the table must get through in one stretch.
        let has_grown = std::mem::replace(&mut self.entries_then, entries) < entries;
        let stretch = if has_grown {
            self.table.interval()
        } else {
            self.stretch.saturating_add(self.stretch / 4)
        };
        self.stretch =
            stretch.max(WORK_FOR_A_SAVE * started.elapsed()).max(Duration::from_millis(1));
        self.last_saved = Instant::now();
        true
    }
}

/// A solver that adds what it knows to the table when it is dropped.
pub(crate) struct Resumable<S: Saved> {
    /// It is absent only inside the methods that take it by value.
    solver: Option<S>,
    file: Option<(Slot, AnyCodec<S::Position>)>,
    budget: Budget,
}

impl<S: Saved> Resumable<S> {
    /// `solver` with all that the file has for it, if there is one.
    pub(crate) fn open(
        mut solver: S,
        file: Option<(Table, Layout<S::Position>)>,
        budget: &Budget,
    ) -> Result<Self> {
        solver.set_budget(budget);
        let load = |(table, Layout { rules, codec })| {
            let slot = Slot::open(table, S::KIND, rules, budget, &mut |contents, meter| {
                solver.absorb(contents, &*codec, meter).map(|()| solver.entry_count())
            });
            slot.map(|slot| (slot, codec))
        };
        let file = file.map(load).transpose()?;
        Ok(Self { solver: Some(solver), file, budget: budget.clone() })
    }

    /// Changes a setting that leaves the table as it is.
    pub(crate) fn change(&mut self, change: impl FnOnce(S) -> S) {
        self.solver = self.solver.take().map(change);
    }

    /// Sets what each later question may spend.
    pub(crate) fn set_budget(&mut self, budget: &Budget) {
        self.budget = budget.clone();
    }

    /// Puts a question to the solver, within one budget however often it is stopped to be saved.
    pub(crate) fn ask<T, E: Into<CatalogueError>>(
        &mut self,
        mut question: impl FnMut(&mut S) -> Result<T, E>,
    ) -> Result<T> {
        self.ask_within(|solver, _| question(solver))
    }

    /// As [`ask`](Self::ask), for a solver that has no budget of its own.
    pub(crate) fn ask_within<T, E: Into<CatalogueError>>(
        &mut self,
        mut question: impl FnMut(&mut S, &Budget) -> Result<T, E>,
    ) -> Result<T> {
        let mut found = None;
        self.run(&mut |solver, budget| {
            question(solver, budget).map(|it| found = Some(it)).map_err(Into::into)
        })?;
        Ok(found.expect("the question has been answered"))
    }

    fn run(&mut self, question: &mut dyn FnMut(&mut S, &Budget) -> Result<()>) -> Result<()> {
        let solver = self.solver.as_mut().expect("the solver is there");
        let Some((slot, codec)) = &mut self.file else {
            solver.set_budget(&self.budget);
            return question(solver, &self.budget);
        };
        let meter = &mut Meter::new(&self.budget);
        loop {
            let stretch = meter.lend_for(slot.stretch.saturating_sub(slot.last_saved.elapsed()));
            solver.set_budget(&stretch);
            let answer = question(solver, &stretch);
            if !slot.resumes(&(&*solver, &**codec as &dyn Codec<_>), answer.as_ref().err(), meter) {
                return answer;
            }
        }
    }

    /// The solver, for work that would be lost if it were stopped. That is saved only at the end.
    pub(crate) fn uninterrupted(&mut self) -> &mut S {
        self.file.iter_mut().for_each(|(slot, _)| slot.has_unsaved_work = true);
        let solver = self.solver.as_mut().expect("the solver is there");
        solver.set_budget(&self.budget);
        solver
    }

    /// Adds what the solver knows to the table now, and gives the solver up.
    pub(crate) fn into_inner(mut self) -> S {
        self.put_back();
        self.solver.take().expect("the solver is there")
    }

    fn put_back(&mut self) {
        if let (Some(solver), Some((slot, codec))) = (&self.solver, &mut self.file)
            && let Err(error) = slot.save(&(solver, &**codec as &dyn Codec<_>))
        {
            slot.table.note_failure(error);
        }
    }
}

impl<S: Saved> Drop for Resumable<S> {
    fn drop(&mut self) {
        // A game's own code may be what has panicked, and a second panic would abort.
        if !std::thread::panicking() {
            self.put_back();
        }
    }
}
