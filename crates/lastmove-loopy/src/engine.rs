//! The algorithms, and the store of games that they share.
//!
//! Work begins as a [`Draft`]: a graph whose arcs lead to its own vertices or to stored games.
//! [`sides`] finds the onside or offside of each vertex, component by component. It relies on
//! [`canonical`] for stoppers, which relies on [`order`]; [`survival`] compares all other games.

mod arithmetic;
mod canonical;
mod draft;
mod order;
mod sides;
mod store;
mod survival;
mod transfer;

use lastmove_core::{Budget, solver::Meter};

pub(crate) use self::{
    arithmetic::Sides,
    draft::{Draft, Id, Options},
    store::{Stop, Store},
};

/// One call's work on a store.
pub(crate) struct Engine<'a> {
    store: &'a mut Store,
    pub(crate) meter: Meter<'a>,
    /// The budget for work on short values.
    pub(crate) lent: Budget,
    /// The draft that local ids refer to in a comparison.
    draft: Draft,
    search: order::DifferenceSearch,
}

impl<'a> Engine<'a> {
    pub(crate) fn new(store: &'a mut Store, budget: &'a Budget) -> Self {
        let mut meter = Meter::new(budget);
        let lent = meter.lend();
        Self { store, meter, lent, draft: Draft::default(), search: Default::default() }
    }

    /// Runs `work` on an empty store.
    pub(crate) fn run<T>(budget: &Budget, work: impl FnOnce(&mut Engine<'_>) -> T) -> T {
        work(&mut Engine::new(&mut Store::default(), budget))
    }

    /// Makes local ids refer to `draft`.
    fn load(&mut self, draft: Draft) {
        self.draft = draft;
        self.search.forget_draft();
    }
}
