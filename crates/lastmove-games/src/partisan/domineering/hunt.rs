//! A search of all small Domineering regions for a value or a temperature.
//!
//! It lists each connected region once, by `polyominoes`, and tests it with a value solver. Regions
//! share most of their options' parts, so each thread keeps its solver's table from one to the
//! next.

use std::sync::Mutex;

use lastmove_core::{Budget, BudgetError, Partisan, Player, Shard, SolveError, solver::Meter};
use lastmove_partisan::{Dyadic, Value, ValueSolver};

use super::{
    Domineering,
    polyominoes::{MOST_SQUARES, Polyominoes},
};
use crate::{SetupError, grid::Region};

/// A thread starts a new table beyond this many positions, which take about 800 MiB.
const MOST_POSITIONS_KEPT: usize = 29_000_000;

/// What a [`RegionHunt`] looks for.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Wanted {
    /// This value. It is the quickest hunt, since one option that is too good rules a region out.
    Value(Value),
    /// This temperature.
    Temperature(Dyadic),
    /// This temperature or a higher one.
    TemperatureAtLeast(Dyadic),
}

/// Looks at every connected Domineering region up to a size, once for each shape: mirror images
/// and turns count as one. With the `rayon` feature it uses every core.
///
/// Each further square takes about four times as long.
///
/// ```
/// use lastmove_core::Nimber;
/// use lastmove_games::domineering::{RegionHunt, Wanted};
///
/// let report = RegionHunt::new(11)?.run(&Wanted::Value(Nimber::new(2).into()))?;
/// assert_eq!(report.finds()[0].region().area(), 11);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct RegionHunt {
    most_squares: usize,
    shard: Shard,
    budget: Budget,
}

/// What a [`RegionHunt`] found.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct HuntReport {
    examined: u64,
    finds: Vec<Find>,
}

/// A region that a [`RegionHunt`] wanted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Find {
    region: Region,
    value: Value,
}

impl HuntReport {
    /// How many shapes were looked at.
    pub fn examined(&self) -> u64 {
        self.examined
    }

    /// The regions found, the smallest first.
    pub fn finds(&self) -> &[Find] {
        &self.finds
    }
}

impl Find {
    /// The region, turned so that it has a wanted value. See also [`Domineering::can_arise`].
    pub fn region(&self) -> &Region {
        &self.region
    }

    /// Its value.
    pub fn value(&self) -> &Value {
        &self.value
    }
}

impl RegionHunt {
    /// A hunt through the regions of 1 to `most_squares` squares.
    ///
    /// # Errors
    /// If that is above 30, which no computer would finish.
    pub fn new(most_squares: usize) -> Result<Self, SetupError> {
        if most_squares > MOST_SQUARES {
            return Err(SetupError::new(format!(
                "a hunt takes regions of at most {MOST_SQUARES} squares, not {most_squares}"
            )));
        }
        Ok(Self { most_squares, shard: Shard::WHOLE, budget: Budget::default() })
    }

    /// Looks at one share of the regions. The shares of one `N` have each region once between them.
    pub fn with_shard(self, shard: Shard) -> Self {
        Self { shard, ..self }
    }

    /// Sets what a run may spend. Each region examined is one step and one position, beside those that
    /// its value takes.
    pub fn with_budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// Finds every wanted region.
    ///
    /// # Errors
    /// If the budget runs out.
    pub fn run(&self, wanted: &Wanted) -> Result<HuntReport, BudgetError> {
        let families = Polyominoes::families(self.most_squares);
        let families = Mutex::new(self.shard.select(families.into_iter()));
        let next_family = || families.lock().ok()?.next();
        let work = |mut meter: Meter<'_>| -> Result<HuntReport, BudgetError> {
            let lent = meter.lend();
            let mut hunter = Hunter::new(wanted, &lent);
            while let Some(family) = next_family() {
                family.try_for_each(&mut |region| {
                    meter.step()?;
                    meter.position()?;
                    hunter.examine(region)
                })?;
            }
            Ok(hunter.report)
        };
        let mut report = HuntReport::default();
        for share in Meter::new(&self.budget).on_every_thread(work) {
            let share = share?;
            report.examined += share.examined;
            report.finds.extend(share.finds);
        }
        report.finds.sort_by_key(|find| (find.region.area(), find.region.to_string()));
        Ok(report)
    }
}

struct Hunter<'a> {
    wanted: &'a Wanted,
    /// The wanted value and its negative, which a region has when it is turned on its side.
    targets: Option<[Value; 2]>,
    budget: &'a Budget,
    solver: ValueSolver<Domineering>,
    options: [Vec<Value>; 2],
    report: HuntReport,
}

impl<'a> Hunter<'a> {
    fn new(wanted: &'a Wanted, budget: &'a Budget) -> Self {
        let targets =
            if let Wanted::Value(value) = wanted { Some([value.clone(), -value]) } else { None };
        let solver = ValueSolver::new(Domineering).with_budget(budget.clone());
        Self {
            wanted,
            targets,
            budget,
            solver,
            options: Default::default(),
            report: HuntReport::default(),
        }
    }

    fn examine(&mut self, region: Region) -> Result<(), BudgetError> {
        self.report.examined += 1;
        if self.solver.positions_stored() > MOST_POSITIONS_KEPT {
            self.solver = ValueSolver::new(Domineering).with_budget(self.budget.clone());
        }
        let Some(value) = self.value_unless_ruled_out(&region)? else { return Ok(()) };
        let find = match self.wanted {
            Wanted::Value(wanted) if value != *wanted => self
                .targets
                .as_ref()
                .is_some_and(|targets| value == targets[1])
                .then(|| Find { region: region.transposed(), value: wanted.clone() }),
            Wanted::Temperature(wanted) if value.within(self.budget).temperature()? != *wanted => {
                None
            }
            Wanted::TemperatureAtLeast(wanted)
                if value.within(self.budget).temperature()? < *wanted =>
            {
                None
            }
            _ => Some(Find { region, value }),
        };
        self.report.finds.extend(find);
        Ok(())
    }

    /// Built from the options, so that the region itself, which is met once, takes no room.
    fn value_unless_ruled_out(&mut self, region: &Region) -> Result<Option<Value>, BudgetError> {
        let mut is_possible = [true; 2];
        let mut moves = Player::BOTH.map(|player| Domineering.options(region, player));
        self.options.iter_mut().for_each(Vec::clear);
        // The players take turns, since it is often only one of them who has too good a move.
        loop {
            let next = moves.each_mut().map(Iterator::next);
            if next == [None, None] {
                return Ok(Some(Value::new_within(
                    self.options[0].iter().cloned(),
                    self.options[1].iter().cloned(),
                    self.budget,
                )?));
            }
            for (player, option) in Player::BOTH.into_iter().zip(next) {
                let Some(option) = option else { continue };
                let value = match self.solver.value(&option) {
                    Err(SolveError::Budget(spent)) => return Err(spent),
                    found => found.expect("Domineering is finite, and played normally"),
                };
                // No option of a game is as good for its player as the game itself.
                for (target, is_possible) in self.targets.iter().flatten().zip(&mut is_possible) {
                    *is_possible &=
                        !if player == Player::Left { value >= *target } else { value <= *target };
                }
                if is_possible == [false; 2] {
                    return Ok(None);
                }
                self.options[player as usize].push(value);
            }
        }
    }
}
