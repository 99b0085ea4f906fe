//! A solver whose work goes to a table's file.
//!
//! A solver cannot be saved while it searches. So a long search is stopped when a save is due, and asked
//! again. It finds its way back quickly, since its table has all that it had finished.

use std::{
    any::Any,
    time::{Duration, Instant},
};

use lastmove_core::{
    Budget, Spent,
    internal::{
        Meter,
        saved::{Contents, Filed, Saved, TableFile},
    },
};

use super::{Table, layout::Layout};
use crate::{Answer, CatalogueError};

/// A search goes on for at least so many times as long as the last save took.
const WORK_FOR_A_SAVE: u32 = 4;

/// What a [`Slot`] needs of a solver, whatever its type.
trait Storable {
    fn contents(&self, earlier: Option<&Contents>, layout: &Layout) -> Filed<Contents>;
    fn entry_count(&self) -> usize;
}

impl<S: Saved<Position: Any>> Storable for S {
    fn contents(&self, earlier: Option<&Contents>, layout: &Layout) -> Filed<Contents> {
        Saved::contents(self, earlier, layout)
    }

    fn entry_count(&self) -> usize {
        Saved::entry_count(self)
    }
}

/// One solver's place in a file.
pub(super) struct Slot {
    table: Table,
    kind: &'static str,
    layout: Layout,
    has_unsaved_work: bool,
    last_saved: Instant,
    /// How long the search may go on from then.
    stretch: Duration,
    entries_then: usize,
}

impl Slot {
    /// A table that `is_new` is saved even if it stays empty, since it says whose the file is.
    pub(super) fn new(table: Table, kind: &'static str, layout: Layout, is_new: bool) -> Self {
        let stretch = table.interval();
        Self {
            table,
            kind,
            layout,
            has_unsaved_work: is_new,
            last_saved: Instant::now(),
            stretch,
            entries_then: 0,
        }
    }

    fn save(&mut self, solver: &dyn Storable) -> Filed {
        if self.has_unsaved_work {
            let Self { table, kind, layout, .. } = self;
            TableFile::update(table.path(), kind, layout.rules(), &|earlier| {
                solver.contents(earlier, layout)
            })?;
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
pub(crate) struct Kept<S: Saved<Position: Any>> {
    /// It is absent only inside the methods that take it by value.
    solver: Option<S>,
    slot: Option<Slot>,
    budget: Budget,
}

impl<S: Saved<Position: Any>> Kept<S> {
    pub(super) fn new(solver: S, mut slot: Option<Slot>, budget: Budget) -> Self {
        slot.iter_mut().for_each(|slot| slot.entries_then = Saved::entry_count(&solver));
        Self { solver: Some(solver), slot, budget }
    }

    /// Sets what each later question may spend.
    pub(crate) fn set_budget(&mut self, budget: &Budget) {
        self.budget = budget.clone();
    }

    /// Puts a question to the solver, within one budget however often it is stopped to be saved.
    pub(crate) fn ask<T, E: Into<CatalogueError>>(
        &mut self,
        mut question: impl FnMut(&mut S) -> Result<T, E>,
    ) -> Answer<T> {
        self.ask_within(|solver, _| question(solver))
    }

    /// As [`ask`](Self::ask), for a solver that has no budget of its own.
    pub(crate) fn ask_within<T, E: Into<CatalogueError>>(
        &mut self,
        mut question: impl FnMut(&mut S, &Budget) -> Result<T, E>,
    ) -> Answer<T> {
        let mut found = None;
        self.run(&mut |solver, budget| {
            question(solver, budget).map(|it| found = Some(it)).map_err(Into::into)
        })?;
        Ok(found.expect("the question has been answered"))
    }

    fn run(&mut self, question: &mut dyn FnMut(&mut S, &Budget) -> Answer<()>) -> Answer<()> {
        let solver = self.solver.as_mut().expect("the solver is there");
        let Some(slot) = &mut self.slot else {
            solver.set_budget(&self.budget);
            return question(solver, &self.budget);
        };
        let meter = &mut Meter::new(&self.budget);
        loop {
            let stretch = meter.lend_for(slot.stretch.saturating_sub(slot.last_saved.elapsed()));
            solver.set_budget(&stretch);
            let answer = question(solver, &stretch);
            if !slot.resumes(solver, answer.as_ref().err(), meter) {
                return answer;
            }
        }
    }

    /// The solver, for work that would be lost if it were stopped. That is saved only at the end.
    pub(crate) fn uninterrupted(&mut self) -> &mut S {
        self.slot.iter_mut().for_each(|slot| slot.has_unsaved_work = true);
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
        if let (Some(solver), Some(slot)) = (&self.solver, &mut self.slot)
            && let Err(error) = slot.save(solver)
        {
            slot.table.note_failure(error);
        }
    }
}

impl<S: Saved<Position: Any>> Drop for Kept<S> {
    fn drop(&mut self) {
        // A game's own code may be what has panicked, and a second panic would abort.
        if !std::thread::panicking() {
            self.put_back();
        }
    }
}
