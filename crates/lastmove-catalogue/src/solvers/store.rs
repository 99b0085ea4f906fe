//! Solvers of any type, kept from one question to the next.

use std::{
    any::{Any, TypeId},
    collections::{HashMap, hash_map::Entry},
    hash::{Hash, Hasher},
    sync::{Arc, Weak},
};

use lastmove_core::{
    Budget, FileError,
    internal::{memory_limit, saved::Saved},
};
use lastmove_search::VerdictSolver;

use super::{Solved, Wanted};
use crate::{
    Position, Result,
    position::{Rules, State},
    saving::{Layout, Resumable, Table},
    term::{Convention, InTurns, Situation},
};

/// Whose a solver is. With the solver's type, this is its key.
#[derive(Clone)]
pub(super) enum Owner {
    /// All rules of this type and [key](Rules::key).
    Keyed(TypeId, Arc<str>),
    /// The positions that descend from one start. The solver goes when they have.
    Unkeyed(Weak<Rules>),
    /// Any sum. The text is the name of its table, if it is saved.
    Sums(Convention, String),
}

impl Owner {
    pub(super) const SUMS: Self = Self::Sums(Convention::Normal, String::new());

    pub(super) fn of(Position { rules, .. }: &Position) -> Self {
        match &rules.key {
            Some(key) => Self::Keyed(rules.type_id, key.clone()),
            None => Self::Unkeyed(Arc::downgrade(rules)),
        }
    }

    fn is_alive(&self) -> bool {
        !matches!(self, Self::Unkeyed(rules) if rules.strong_count() == 0)
    }

    fn key(&self) -> impl Eq + Hash {
        match self {
            Self::Keyed(type_id, key) => (Some(*type_id), None, None, &key[..]),
            Self::Unkeyed(rules) => (None, Some(rules.as_ptr()), None, ""),
            Self::Sums(convention, name) => (None, None, Some(*convention), &name[..]),
        }
    }
}

impl PartialEq for Owner {
    fn eq(&self, other: &Self) -> bool {
        self.key() == other.key()
    }
}

impl Eq for Owner {}

impl Hash for Owner {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.key().hash(hasher);
    }
}

type AnySolver = Box<dyn Any + Send>;

pub(crate) struct Store {
    solvers: HashMap<(TypeId, Owner), AnySolver>,
    /// The first state that was seen under each keyed rules.
    firsts: HashMap<(TypeId, Arc<str>), State>,
    keeps_all: bool,
    table: Option<Table>,
}

impl Store {
    pub(super) fn keeping_all() -> Self {
        Self { keeps_all: true, ..Self::keeping_one(None) }
    }

    pub(super) fn keeping_one(table: Option<Table>) -> Self {
        Self { solvers: HashMap::new(), firsts: HashMap::new(), keeps_all: false, table }
    }

    pub(super) fn table(&self) -> Option<&Table> {
        self.table.as_ref()
    }

    /// What a solver may keep between questions. Work that is on its way to a file is not forgotten.
    pub(super) fn table_size(&self, budget: &Budget) -> u64 {
        if self.table.is_some() { u64::MAX } else { memory_limit(budget) }
    }

    pub(super) fn keeps_all(&self) -> bool {
        self.keeps_all
    }

    pub(super) fn clear(&mut self) {
        self.solvers.clear();
    }

    /// Boxed positions are equal only if they share one copy of their rules. So this puts a position under the copy
    /// that the first of its kind brought, where it can meet what is in the solver's table.
    pub(super) fn adopt(&mut self, position: &Position) -> Position {
        let Position { rules, state, .. } = position;
        let Some(key) = rules.key.clone() else { return position.clone() };
        let first = self.firsts.entry((rules.type_id, key)).or_insert_with(|| state.clone());
        position.at(state.under_rules_of(first).unwrap_or_else(|| state.clone()))
    }

    /// The owner's solver of this type, or else a `new` one.
    pub(super) fn get<S: Any + Send>(
        &mut self,
        owner: Owner,
        new: impl FnOnce() -> Result<S>,
    ) -> Result<&mut S> {
        let solver = match self.entry(TypeId::of::<S>(), owner) {
            Entry::Occupied(kept) => kept.into_mut(),
            Entry::Vacant(room) => room.insert(Box::new(new()?)),
        };
        Ok(solver.downcast_mut().expect("its type is in its key"))
    }

    fn entry(&mut self, type_id: TypeId, owner: Owner) -> Entry<'_, (TypeId, Owner), AnySolver> {
        let key = (type_id, owner);
        if !self.solvers.contains_key(&key) {
            self.solvers.retain(|(_, owner), _| self.keeps_all && owner.is_alive());
        }
        self.solvers.entry(key)
    }

    /// As [`get`](Self::get), for a solver whose work goes to the table, with this budget.
    pub(super) fn resumable<S: Saved<Position: 'static> + Send + 'static>(
        &mut self,
        owner: Owner,
        new: impl FnOnce() -> S,
        layout: impl FnOnce() -> Result<Layout<S::Position>, FileError>,
        budget: &Budget,
    ) -> Result<&mut Resumable<S>> {
        let file = self.table.clone().map(|table| layout().map(|it| (table, it))).transpose()?;
        let owner = match (owner, &file) {
            (Owner::Sums(convention, _), Some((_, layout))) => {
                Owner::Sums(convention, layout.rules().into())
            }
            (owner, _) => owner,
        };
        let solver = self.get(owner, || Resumable::open(new(), file, budget))?;
        solver.set_budget(budget);
        Ok(solver)
    }

    /// The search that suits any game whose plays end.
    pub(super) fn searcher(
        &mut self,
        situation: Situation<'_>,
        budget: &Budget,
    ) -> Result<&mut Resumable<VerdictSolver<InTurns>>> {
        let new = || VerdictSolver::new(InTurns(situation.convention));
        let owner = Owner::Sums(situation.convention, String::new());
        self.resumable(owner, new, || Layout::of_turns(situation), budget)
    }

    pub(super) fn search(
        &mut self,
        situation: Situation<'_>,
        wanted: Wanted,
        budget: &Budget,
    ) -> Result<Solved> {
        let solver = self.searcher(situation, budget)?;
        let (verdict, children) = super::own::search(solver, &situation.turn(), wanted)?;
        Ok(Solved::in_turns(situation, verdict, children))
    }
}
