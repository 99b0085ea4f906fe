//! A solver of your own, built from `lastmove::solver`. It keeps a budget, reports cycles, and runs one of
//! lastmove's solvers inside itself.
//!
//! It finds the mover's expected result when both players move at random, with 1 for a win and 0 for a loss:
//!
//! ```text
//! chance(p) = 1, 1/2 or 0, by the ending                  if p has no children
//!           = the mean of 1 - chance(c) over children c   otherwise
//! ```
//!
//! Run it with `cargo run -p lastmove --example own_solver`.

use lastmove::{
    SolveError,
    prelude::*,
    search::VerdictSolver,
    solver::{MemoTable, Meter, SearchResult, Trail, budget_methods, owned_bytes},
};

/// Finds the chances of random play, and remembers them from one call to the next.
struct RandomPlaySolver<G: Game> {
    game: G,
    budget: Budget,
    table: MemoTable<G::Position, f64>,
}

impl<G: Game> RandomPlaySolver<G> {
    fn new(game: G) -> Self {
        Self { game, budget: Budget::default(), table: MemoTable::default() }
    }

    budget_methods!();

    /// The mover's expected result.
    fn chance(&mut self, position: &G::Position) -> Result<f64, SolveError<G::Position>> {
        Ok(self.search().chance(position.clone(), &Trail::START)?)
    }

    /// Of the moves that win under perfect play, the one that also does best under random play.
    fn safest_win(
        &mut self,
        position: &G::Position,
    ) -> Result<Option<G::Position>, SolveError<G::Position>> {
        let mut search = self.search();
        // The inner solver draws on this call's budget.
        let mut perfect = VerdictSolver::new(search.game).with_budget(search.meter.lend());
        let mut safest = (None, f64::INFINITY);
        for child in perfect.winning_moves(position)? {
            let for_opponent = search.chance(child.clone(), &Trail::START)?;
            if for_opponent < safest.1 {
                safest = (Some(child), for_opponent);
            }
        }
        Ok(safest.0)
    }

    /// Each public call makes one of these, and so one meter.
    fn search(&mut self) -> Search<'_, G> {
        Search { game: &self.game, table: &mut self.table, meter: Meter::new(&self.budget) }
    }
}

struct Search<'a, G: Game> {
    game: &'a G,
    table: &'a mut MemoTable<G::Position, f64>,
    meter: Meter<'a>,
}

impl<G: Game> Search<'_, G> {
    fn chance(
        &mut self,
        position: G::Position,
        trail: &Trail<'_, G::Position>,
    ) -> SearchResult<f64, G::Position> {
        if let Some(&chance) = self.table.get(&position) {
            return Ok(chance);
        }
        // Counted on the way down, so that the limit on positions stops an endless chain too.
        let owned = self.meter.position_owning(owned_bytes(self.game, &position))?;
        // `descend` grows the stack, and notices if the path comes back to a position.
        let chance = trail.descend(&position, |trail| {
            let (mut total, mut count) = (0.0, 0.0);
            for child in self.game.children(&position) {
                self.meter.step()?;
                total += 1.0 - self.chance(child, trail)?;
                count += 1.0;
            }
            Ok(if count > 0.0 { total / count } else { points(self.game.ending(&position)) })
        })?;
        self.table.insert_owning(position, chance, owned, &mut self.meter)?;
        Ok(chance)
    }
}

fn points(ending: Verdict) -> f64 {
    match ending {
        Verdict::Win => 1.0,
        Verdict::Draw => 0.5,
        Verdict::Loss => 0.0,
    }
}

fn main() -> Result<(), lastmove::Error> {
    let nim = SumOf(from_fn(|&heap: &u32| 0..heap));
    let mut solver = RandomPlaySolver::new(nim).with_budget(Budget::default().with_positions(50));
    let heaps = vec![3, 5, 7];
    if let Err(error) = solver.chance(&heaps) {
        println!("{error}");
    }
    // The results that the first call finished are still in the table.
    solver.set_budget(solver.budget().clone().with_positions(10_000));
    println!("at random, the mover wins {heaps:?} with chance {:.3}", solver.chance(&heaps)?);
    println!("the safest win is to {:?}", solver.safest_win(&heaps)?);
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use lastmove::Spent;

    use super::*;

    fn spent<T, P>(result: Result<T, SolveError<P>>) -> Spent {
        let Err(SolveError::Budget(error)) = result else { panic!("the budget was not spent") };
        error.spent()
    }

    #[test]
    fn it_runs() -> Result<(), lastmove::Error> {
        let mut solver = RandomPlaySolver::new(from_fn(|&heap: &u32| heap.saturating_sub(2)..heap));
        assert_eq!([1, 2, 3].map(|heap| solver.chance(&heap)), [Ok(1.0), Ok(0.5), Ok(0.25)]);
        assert_eq!(solver.safest_win(&4)?, Some(3));
        main()
    }

    #[test]
    fn each_limit_stops_an_endless_game() {
        let limits = [
            (Budget::default().with_positions(1000), Spent::Positions(1000)),
            (Budget::default().with_steps(1000), Spent::Steps(1000)),
            (Budget::default().with_memory(8 << 20), Spent::Memory(8 << 20)),
            (Budget::default().with_time(Duration::ZERO), Spent::Time(Duration::ZERO)),
        ];
        for (budget, limit) in limits {
            let mut solver = RandomPlaySolver::new(from_fn(|&n: &u64| [n + 1])).with_budget(budget);
            assert_eq!(spent(solver.chance(&0)), limit);
            assert_eq!(spent(solver.safest_win(&0)), limit);
        }
    }

    #[test]
    fn both_solvers_draw_on_one_budget() {
        let chain = from_fn(|&n: &u32| n.checked_sub(1));
        let budget = Budget::default().with_positions(150);
        let solver = || RandomPlaySolver::new(chain).with_budget(budget.clone());
        assert!(solver().chance(&101).is_ok());
        assert!(VerdictSolver::new(chain).with_budget(budget.clone()).winning_moves(&101).is_ok());
        assert_eq!(spent(solver().safest_win(&101)), Spent::Positions(150));
    }

    #[test]
    fn a_cycle_is_an_error_and_a_long_chain_is_not() {
        let ring = from_fn(|&n: &u32| [(n + 1) % 5]);
        assert!(matches!(RandomPlaySolver::new(ring).chance(&0), Err(SolveError::Cycle(_))));
        let chain = from_fn(|&n: &u32| n.checked_sub(1));
        assert_eq!(RandomPlaySolver::new(chain).chance(&200_001), Ok(1.0));
    }
}
