//! Work that outlasts a run.
//!
//! Each solver that a problem runs goes through [`Shelf::keep`], which gives it what a [`Table`] has for it.
//! What it then learns is added to the file at intervals, and when it is dropped, whether it has answered or failed.

#![cfg_attr(
    not(feature = "serde"),
    allow(dead_code, unreachable_pub, reason = "nothing can open a table")
)]

mod kept;
mod layout;
mod table;

use std::{any::Any, collections::HashMap, sync::Arc};

use lastmove_core::{
    Budget, FileError,
    internal::{
        Meter,
        saved::{Contents, Filed, Saved},
    },
};

pub use self::table::Table;
pub(crate) use self::{kept::Kept, layout::Storage};
use self::{
    kept::Slot,
    layout::{Layout, RulesId},
};
use crate::{Answer, CatalogueError, Position};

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

    pub(crate) fn new<'p>(
        table: &Table,
        positions: impl Iterator<Item = &'p Position>,
    ) -> Answer<Self> {
        let term = |position: &Position| Some((RulesId::of(position.form()), position.storage()?));
        let terms = Vec::from_iter(positions.filter_map(term));
        table.accept(&Vec::from_iter(terms.iter().map(|(_, storage)| storage.rules())))?;
        let shared = Shared { table: table.clone(), terms: terms.into_iter().collect() };
        Ok(Self { shared: Some(Arc::new(shared)), own: None })
    }

    pub(crate) fn has_table(&self) -> bool {
        self.shared.is_some()
    }

    pub(crate) fn for_position(&self, position: &Position) -> Self {
        Self { shared: self.shared.clone(), own: position.storage() }
    }

    /// `solver`, with this budget and all that the table has for it. `game` and `start` show which table that is, and
    /// how its positions are written.
    pub(crate) fn keep<S: Saved<Position: Any>>(
        &self,
        mut solver: S,
        game: &dyn Any,
        start: &S::Position,
        budget: &Budget,
    ) -> Answer<Kept<S>> {
        solver.set_budget(budget);
        let slot = self.slot(S::KIND, game, start, budget, &mut |contents, layout, meter| {
            solver.absorb(contents, layout, meter)
        })?;
        Ok(Kept::new(solver, slot, budget.clone()))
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
        let meter = &mut Meter::new(&budget);
        let loaded = table::read(table.path(), meter).and_then(|file| {
            file.get(kind, layout.rules())
                .map(|contents| absorb(contents, &layout, meter))
                .transpose()
        });
        match loaded {
            Ok(found) => Ok(Some(Slot::new(table.clone(), kind, layout, found.is_none()))),
            Err(FileError::Budget(spent)) => Err(CatalogueError::Loading(spent)),
            Err(error) => Err(error.into()),
        }
    }
}
