//! A [proof](super::proof) on several threads.
//!
//! Every thread runs the whole proof, and leaves for last a child that another is at work on, as a [`Team`] does. Nearly every step is a
//! look-up, so the threads read the solver's table without a lock, and each writes to a table of its own. A result that took some work
//! also goes to a shared table, which a thread asks only before it searches a part. At the end, all go into the solver's.

use std::{
    hash::{BuildHasher, Hash},
    sync::{Mutex, MutexGuard, PoisonError},
};

use hashbrown::DefaultHashBuilder;
use lastmove_core::{
    Budget, BudgetError, Game, Nimber, SolveError, Spent, Verdict,
    internal::{Team, thread_count},
    solver::{Held, MemoTable, Meter, SearchResult, Trail, owned_bytes},
};

use super::{GrundySolver, entry::TableEntry, search::NimberSearch};

/// A search that ends within so many steps starts no thread.
const STEPS_ALONE: u64 = 1 << 15;
const SHARDS: usize = 256;

type Table<P> = MemoTable<P, TableEntry>;
/// What each thread does.
type Work<'a, G> =
    dyn Fn(&mut NimberSearch<'_, G>) -> SearchResult<Nimber, <G as Game>::Position> + Sync + 'a;

/// What the threads of one call have in common. It is behind `dyn`, so that one compiled search serves for one thread and for many.
pub(super) trait Colleagues<P> {
    fn team(&self) -> &Team;

    /// What the solver knew before the call.
    fn earlier(&self) -> &Table<P>;

    fn hash(&self, part: &P) -> u64;

    fn get(&self, hash: u64, part: &P) -> TableEntry;

    fn put(
        &self,
        hash: u64,
        part: &P,
        entry: TableEntry,
        owned: usize,
        meter: &mut Meter<'_>,
    ) -> Result<(), BudgetError>;
}

#[repr(align(64))]
struct Shard<P>(Mutex<Table<P>>);

struct Shared<'a, P> {
    earlier: &'a Table<P>,
    hasher: DefaultHashBuilder,
    shards: Vec<Shard<P>>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<P: Clone + Eq + Hash> Colleagues<P> for (&Team, &Shared<'_, P>) {
    fn team(&self) -> &Team {
        self.0
    }

    fn earlier(&self) -> &Table<P> {
        self.1.earlier
    }

    fn hash(&self, part: &P) -> u64 {
        self.1.hasher.hash_one(part)
    }

    fn get(&self, hash: u64, part: &P) -> TableEntry {
        let shard = lock(&self.1.shards[(hash >> 32) as usize % SHARDS].0);
        shard.get(part).copied().unwrap_or(TableEntry::EMPTY)
    }

    fn put(
        &self,
        hash: u64,
        part: &P,
        entry: TableEntry,
        owned: usize,
        meter: &mut Meter<'_>,
    ) -> Result<(), BudgetError> {
        let mut shard = lock(&self.1.shards[(hash >> 32) as usize % SHARDS].0);
        add(&mut shard, part, entry, owned, meter)
    }
}

fn add<P: Clone + Eq + Hash>(
    table: &mut Table<P>,
    part: &P,
    entry: TableEntry,
    owned: usize,
    meter: &mut Meter<'_>,
) -> Result<(), BudgetError> {
    if let Some(known) = table.get_mut(part) {
        *known = known.and(entry);
        return Ok(());
    }
    table.insert_owning(part.clone(), entry, Held::new(owned), meter)
}

/// Each table is dropped once it is copied. So this takes no budget, and loses nothing to a spent one.
fn merge<G: Game>(
    game: &G,
    table: &mut Table<G::Position>,
    others: Vec<Table<G::Position>>,
) -> Result<(), BudgetError> {
    let unlimited = Budget::unlimited();
    let meter = &mut Meter::new(&unlimited);
    for mut other in others {
        if other.len() > table.len() {
            std::mem::swap(&mut other, table);
        }
        other.iter().try_for_each(|(part, &entry)| {
            add(table, part, entry, owned_bytes(game, part), meter)
        })?;
    }
    Ok(())
}

impl<G: Game<Position: Send + Sync> + Sync> GrundySolver<G> {
    /// [`grundy`](Self::grundy), from as many threads as the current pool has with the `rayon` feature. They draw on one budget.
    /// Only [`GrundyMethod::Proof`](super::GrundyMethod::Proof) uses more than one.
    ///
    /// ```
    /// use lastmove_impartial::{GrundyMethod, GrundySolver, Nimber, from_fn};
    ///
    /// // Take one, two or three counters.
    /// let game = from_fn(|&heap: &u32| heap.saturating_sub(3)..heap);
    /// assert_eq!(GrundySolver::new(game).with_method(GrundyMethod::Proof).grundy_in_parallel(&10)?, Nimber::new(2));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As for [`grundy`](Self::grundy).
    pub fn grundy_in_parallel(
        &mut self,
        position: &G::Position,
    ) -> Result<Nimber, SolveError<G::Position>> {
        self.search_in_parallel(position, &|search| {
            search.of_position(position.clone(), &Trail::START)
        })
    }

    /// [`verdict`](Self::verdict), on threads as for [`grundy_in_parallel`](Self::grundy_in_parallel).
    ///
    /// # Errors
    /// As for [`grundy`](Self::grundy).
    pub fn verdict_in_parallel(
        &mut self,
        position: &G::Position,
    ) -> Result<Verdict, SolveError<G::Position>> {
        // As a nimber, so that the threads' code is compiled once.
        let is_won = |search: &mut NimberSearch<'_, G>| {
            Ok(Nimber::new((search.verdict(position)? == Verdict::Win).into()))
        };
        self.search_in_parallel(position, &is_won).map(Nimber::verdict)
    }

    fn search_in_parallel(
        &mut self,
        root: &G::Position,
        work: &Work<'_, G>,
    ) -> Result<Nimber, SolveError<G::Position>> {
        self.search(root, |search| {
            if thread_count() == 1 || !search.is_for_proof(root) {
                return work(search);
            }
            let NimberSearch { game, method, ref mut table, ref mut meter, .. } = *search;
            let briefly = meter.lend_in_portions(STEPS_ALONE);
            match work(&mut NimberSearch::new(game, method, table, None, Meter::new(&briefly))) {
                Err(fault) if fault.spent() == Some(Spent::Steps(STEPS_ALONE)) => meter.check()?,
                ended => return ended,
            }
            let shards = (0..SHARDS).map(|_| Shard(Mutex::default())).collect();
            let shared = Shared { earlier: table, hasher: DefaultHashBuilder::default(), shards };
            let own_tables = Mutex::new(Vec::new());
            let found = Team::race(meter, |meter, team| {
                let mut own = Table::default();
                let colleagues = team.map(|team| (team, &shared));
                let mut search = NimberSearch::new(game, method, &mut own, None, meter);
                search.colleagues = colleagues.as_ref().map(|it| it as &dyn Colleagues<_>);
                let found = work(&mut search);
                drop(search);
                lock(&own_tables).push(own);
                found
            });
            drop(shared);
            // Only the system's refusal of memory can fail this, and then the answer still stands.
            let _ = merge(game, table, std::mem::take(&mut *lock(&own_tables)));
            found
        })
    }
}
