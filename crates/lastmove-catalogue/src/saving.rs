//! Work that outlasts a run.
//!
//! A [`Table`] holds one file's tables as bytes. Each solver that a problem runs goes through
//! [`Shelf::keep`], which gives it what the file has, and takes back what it knows when it is dropped,
//! whether it has answered or failed.

#![cfg_attr(not(feature = "serde"), allow(dead_code, reason = "nothing can open a table"))]

mod layout;
mod table;

use std::{
    any::Any,
    collections::HashMap,
    ops::{Deref, DerefMut},
    sync::Arc,
};

use lastmove_core::{
    Budget,
    internal::{
        Meter,
        saved::{Contents, Filed, Saved},
    },
};

pub(crate) use self::layout::Storage;
use self::layout::{Layout, RulesId};
pub use self::table::Table;
use crate::{Answer, Position};

/// Where a problem's solvers keep their work. The default keeps nothing.
#[derive(Clone, Default)]
pub(crate) struct Shelf {
    shared: Option<Arc<Shared>>,
    /// Set while one position is solved by the solvers of its own type.
    own: Option<Storage>,
}

struct Shared {
    table: Table,
    /// How each position of the problem is stored.
    terms: HashMap<RulesId, Storage>,
}

impl Shelf {
    /// Refuses a position that cannot be saved, before any work is done on the others.
    pub(crate) fn check(position: &Position) -> Answer<()> {
        Ok(layout::check(position)?)
    }

    pub(crate) fn new<'p>(table: &Table, positions: impl Iterator<Item = &'p Position>) -> Self {
        let term = |position: &Position| Some((RulesId::of(position.form()), position.storage()?));
        let shared = Shared { table: table.clone(), terms: positions.filter_map(term).collect() };
        Self { shared: Some(Arc::new(shared)), own: None }
    }

    pub(crate) fn for_position(&self, position: &Position) -> Self {
        Self { shared: self.shared.clone(), own: position.storage() }
    }

    /// `solver`, with all that the table has for it. `game` and `start` show which table that is, and
    /// how its positions are written.
    pub(crate) fn keep<S: Saved<Position: Any>>(
        &self,
        mut solver: S,
        game: &dyn Any,
        start: &S::Position,
        budget: &Budget,
    ) -> Answer<Kept<S>> {
        let mut revision = None;
        let slot = self.slot(S::KIND, game, start, budget, &mut |contents, layout, meter| {
            solver.absorb(contents, layout, meter)?;
            revision = solver.revision();
            Ok(())
        })?;
        Ok(Kept { solver: Some(solver), slot, revision })
    }

    /// Not generic, so that it is compiled once.
    fn slot(
        &self,
        kind: &'static str,
        game: &dyn Any,
        start: &dyn Any,
        budget: &Budget,
        absorb: &mut dyn FnMut(&Contents, &Layout, &mut Meter<'_>) -> Filed,
    ) -> Answer<Option<Slot>> {
        let Some(Shared { table, terms }) = self.shared.as_deref() else { return Ok(None) };
        let layout = Layout::of(game, start, self.own.as_ref(), terms)?;
        // Otherwise a limit on positions would shut out all that several short runs have found.
        let budget = budget.clone().with_positions(u64::MAX).with_steps(u64::MAX);
        let others = &mut terms.values().map(Storage::rules);
        table.take_out(kind, layout.rules(), others, &mut |contents| {
            absorb(contents, &layout, &mut Meter::new(&budget))
        })?;
        Ok(Some(Slot { table: table.clone(), layout }))
    }
}

struct Slot {
    table: Table,
    layout: Layout,
}

/// A solver that leaves what it knows in the table when it is dropped.
pub(crate) struct Kept<S: Saved<Position: Any>> {
    /// It is absent only inside the methods that take it by value.
    solver: Option<S>,
    slot: Option<Slot>,
    /// The solver's revision when the table and it last agreed.
    revision: Option<usize>,
}

impl<S: Saved<Position: Any>> Kept<S> {
    /// Leaves what the solver knows in the table now, and gives the solver up.
    pub(crate) fn into_inner(mut self) -> S {
        self.put_back();
        self.solver.take().expect("the solver is there")
    }

    fn put_back(&mut self) {
        if let (Some(solver), Some(Slot { table, layout })) = (&self.solver, &self.slot)
            && (self.revision.is_none() || self.revision != solver.revision())
        {
            table.put_back(S::KIND, layout.rules(), solver.contents(layout));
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

impl<S: Saved<Position: Any>> Deref for Kept<S> {
    type Target = S;

    fn deref(&self) -> &S {
        self.solver.as_ref().expect("the solver is there")
    }
}

impl<S: Saved<Position: Any>> DerefMut for Kept<S> {
    fn deref_mut(&mut self) -> &mut S {
        self.solver.as_mut().expect("the solver is there")
    }
}
