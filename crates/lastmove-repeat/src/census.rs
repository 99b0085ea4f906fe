//! Results under both rules, counted over every small digraph.

mod classes;
mod part;
mod small_graph;
mod small_search;
#[cfg(feature = "serde")]
mod stored;

use std::ops::Range;

use lastmove_core::{
    Budget, BudgetError, Shard, Verdict,
    solver::{Meter, budget_methods},
};
pub use part::{CensusCounts, CensusPart};

use self::{classes::isomorphism_classes, small_graph::SmallGraph, small_search::SmallSearch};
use crate::{Limit, RepeatError, rule::Action};

pub(crate) const MOST_POSITIONS: u32 = 8;
pub(crate) const MOST_POSITIONS_IN_FULL: u32 = 7;
const GRAPHS_PER_BATCH: u64 = 256;

/// Plays every digraph on a few labelled vertices, without self-loops, from every start.
///
/// Each start is labelled, and then searched in full under the drawing rule, under refusal, and
/// under refusal with a limit one higher. Isomorphic graphs are played once and counted many times.
/// It uses as many threads as the current pool has with the `rayon` feature.
///
/// ```
/// use lastmove_repeat::Census;
///
/// let counts = Census::new(3).run()?;
/// assert_eq!((counts.won(), counts.lost(), counts.drawn()), (45, 60, 87));
/// assert_eq!((counts.refusal_wins(), counts.flips()), (39, 21));
/// # Ok::<(), lastmove_repeat::RepeatError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Census {
    scope: Scope,
    budget: Budget,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Scope {
    positions: u32,
    limit: Limit,
    step: u64,
}

impl Scope {
    /// How many labelled graphs are counted.
    fn graph_count(self) -> Result<u64, RepeatError> {
        let most = if self.step == 1 { MOST_POSITIONS_IN_FULL } else { MOST_POSITIONS };
        match self.step {
            _ if !(1..=most).contains(&self.positions) => {
                Err(RepeatError::CensusSize(self.positions))
            }
            0 => Err(RepeatError::ZeroStep),
            step => Ok((1u64 << (self.positions * (self.positions - 1))).div_ceil(step)),
        }
    }
}

impl Census {
    /// The census of all digraphs on `positions` vertices, at limit 2.
    pub fn new(positions: u32) -> Self {
        Self { scope: Scope { positions, limit: Limit::TWO, step: 1 }, budget: Budget::default() }
    }

    /// Sets the limit of both rules.
    pub fn with_limit(mut self, limit: Limit) -> Self {
        self.scope.limit = limit;
        self
    }

    /// Takes only the graphs numbered 0, `step`, `2 * step` and so on. Graph `g` has the arc from
    /// `i` to `j` when that pair's bit is set, counting pairs with `i != j` in row order from bit 0.
    pub fn with_step(mut self, step: u64) -> Self {
        self.scope.step = step;
        self
    }

    budget_methods!();

    /// Runs the whole census. Six positions take seconds, and each one more about a thousand times
    /// as long.
    ///
    /// # Errors
    /// If the positions or the step are out of range, or the budget runs out.
    pub fn run(&self) -> Result<CensusCounts, RepeatError> {
        CensusPart::merge([self.run_shard(Shard::WHOLE)?])
    }

    /// Runs one share of the census. The shares of one `N` [`merge`](CensusPart::merge) into the whole.
    ///
    /// # Errors
    /// As for [`run`](Self::run).
    pub fn run_shard(&self, shard: Shard) -> Result<CensusPart, RepeatError> {
        let Scope { positions, limit, step } = self.scope;
        let graph_count = self.scope.graph_count()?;
        let meter = &mut Meter::new(&self.budget);
        let size = positions as usize;
        let counts = if step == 1 {
            // Every start is like the last vertex, and the graph on the others matters only up to
            // isomorphism. So each class is joined to a last vertex in every possible way.
            let classes = isomorphism_classes(size - 1, meter)?;
            run_batches(shard, classes.len() as u64, limit, meter, |batch, tally| {
                let (rest, labellings) = classes[batch as usize];
                rest.extensions().try_for_each(|graph| {
                    tally.add(&graph, size - 1..size, labellings * u64::from(positions))
                })
            })?
        } else {
            run_batches(
                shard,
                graph_count.div_ceil(GRAPHS_PER_BATCH),
                limit,
                meter,
                |batch, tally| {
                    let mut indices =
                        batch * GRAPHS_PER_BATCH..graph_count.min((batch + 1) * GRAPHS_PER_BATCH);
                    indices.try_for_each(|index| {
                        tally.add(&SmallGraph::numbered(size, index * step), 0..size, 1)
                    })
                },
            )?
        };
        Ok(CensusPart { census: self.scope, shard, counts })
    }
}

/// One thread's share of the counting.
struct Tally<'a> {
    counts: CensusCounts,
    limit: Limit,
    search: SmallSearch,
    meter: Meter<'a>,
}

impl Tally<'_> {
    fn add(
        &mut self,
        graph: &SmallGraph,
        starts: Range<usize>,
        weight: u64,
    ) -> Result<(), BudgetError> {
        let labels = graph.labels();
        let room = self.limit.room();
        for start in starts {
            let mut play = |action, room| {
                self.search.verdict(graph, &labels, start, action, room, &mut self.meter)
            };
            let drawing = play(Action::Draw, room)?;
            let refusal = play(Action::Refuse, room)?;
            let later_refusal = play(Action::Refuse, room + 1)?;
            let label = labels.verdict(start);
            let counts = &mut self.counts;
            *match (label, refusal) {
                (Verdict::Win, _) => &mut counts.won,
                (Verdict::Loss, _) => &mut counts.lost,
                (Verdict::Draw, Verdict::Win) => &mut counts.refusal_wins,
                (Verdict::Draw, _) => &mut counts.refusal_losses,
            } += weight;
            if label == Verdict::Draw && refusal != later_refusal {
                counts.flips += weight;
            }
            if drawing != label || label != Verdict::Draw && [refusal, later_refusal] != [label; 2]
            {
                counts.changed += weight;
            }
        }
        Ok(())
    }
}

/// Deals the shard's batches out among the threads.
fn run_batches(
    shard: Shard,
    batch_count: u64,
    limit: Limit,
    meter: &mut Meter<'_>,
    run: impl Fn(u64, &mut Tally<'_>) -> Result<(), BudgetError> + Sync,
) -> Result<CensusCounts, BudgetError> {
    let batches = std::sync::Mutex::new(shard.select(0..batch_count));
    let next_batch = || batches.lock().ok()?.next();
    let work = |meter: Meter<'_>| {
        let mut tally =
            Tally { counts: CensusCounts::default(), limit, search: SmallSearch::default(), meter };
        std::iter::from_fn(next_batch).try_for_each(|batch| run(batch, &mut tally))?;
        Ok(tally.counts)
    };
    let shares: Result<Vec<_>, BudgetError> = meter.on_every_thread(work).into_iter().collect();
    Ok(shares?.iter().fold(CensusCounts::default(), CensusCounts::plus))
}
