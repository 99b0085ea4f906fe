//! Play under a repeat rule, where the history decides.
//!
//! A position in mid-game can be far harder than the start, since a pairing or a labelling assumes an empty
//! history. But a winning strategy stays good along its own line of play. So the last one found is kept, and
//! is followed for as long as its winner has followed it. Only then is there a new search.

use lastmove_catalogue::internal::{InTurns, Turn};
use lastmove_core::{Budget, BudgetError, Spent, Verdict};
use lastmove_repeat::{RepeatSolution, RepeatSolver, RepeatStrategy, Seat, StrategyError};

use crate::Repetition;

/// A game and its repeat rule.
type Rules = (InTurns, Repetition);

#[derive(Default)]
pub(super) struct Repeats {
    plan: Option<Plan>,
    /// The start is drawn, or was too hard.
    start_has_no_plan: bool,
}

/// A winning strategy, and the play that it has been through.
struct Plan {
    strategy: RepeatStrategy<Turn>,
    /// From the start of the game. Its plies are its indices.
    line: Vec<Turn>,
    /// The ply at which the strategy was found.
    found_at: usize,
    /// A ply at which the winner is to move.
    winners_ply: usize,
}

impl Plan {
    /// `solution` is that of the last position of `history`. A draw gives no plan.
    fn new(solution: RepeatSolution<Turn>, history: &[Turn]) -> Option<Self> {
        let found_at = history.len() - 1;
        let (seat, winners_ply) = match solution.verdict() {
            Verdict::Win => (Seat::First, found_at),
            Verdict::Loss => (Seat::Second, found_at + 1),
            Verdict::Draw => return None,
        };
        let strategy = solution.into_strategy(seat);
        Some(Self { strategy, line: history.to_vec(), found_at, winners_ply })
    }

    fn winner_moves_at(&self, ply: usize) -> bool {
        ply % 2 == self.winners_ply % 2
    }

    /// How many positions `history` has in common with the plan's line.
    fn shared_with(&self, history: &[Turn]) -> usize {
        self.line.iter().zip(history).take_while(|(planned, played)| planned == played).count()
    }

    /// Plays on to the end of `history`, and adds the winner's reply if it is their turn. It gives no plan if
    /// the winner has left it.
    fn followed(mut self, history: &[Turn], budget: &Budget) -> Result<Option<Self>, BudgetError> {
        self.strategy = self.strategy.with_budget(budget.clone());
        while self.shared_with(history) == self.line.len() {
            let ply = self.line.len() - 1;
            let next = match self.winner_moves_at(ply) {
                false => history.get(ply + 1).cloned(),
                true => match self.strategy.reply(&self.line[ply]) {
                    Ok(reply) => reply,
                    Err(StrategyError::Budget(spent)) => return Err(spent),
                    Err(_) => return Ok(None),
                },
            };
            let Some(next) = next else { break };
            self.line.push(next);
        }
        Ok((self.shared_with(history) == history.len()).then_some(self))
    }
}

impl Repeats {
    /// Solves the last position of `history`.
    pub(super) fn search(
        rules: Rules,
        history: &[Turn],
        budget: &Budget,
    ) -> Result<RepeatSolution<Turn>, BudgetError> {
        let (position, earlier) = history.split_last().expect("a line has a start");
        let solver = RepeatSolver::new(rules.0, rules.1.rule()).with_budget(budget.clone());
        solver.with_history(earlier.iter().cloned()).solve(position)
    }

    /// The result for the mover, if play is on the plan's line or the loser has just left it.
    pub(super) fn known(&self, history: &[Turn]) -> Option<Verdict> {
        let plan = self.plan.as_ref()?;
        let ply = history.len() - 1;
        let shared = plan.shared_with(history);
        let is_winner = plan.winner_moves_at(ply);
        let is_covered = shared > plan.found_at && (shared > ply || shared == ply && is_winner);
        is_covered.then_some(if is_winner { Verdict::Win } else { Verdict::Loss })
    }

    /// The result for the mover, and a child that gets it unless any will do.
    pub(super) fn best(
        &mut self,
        rules: Rules,
        history: &[Turn],
        budget: &Budget,
    ) -> Result<(Verdict, Option<Turn>), BudgetError> {
        self.plan = self.earlier_plan(rules, history, budget)?;
        if let Some(verdict) = self.known(history) {
            let planned = self.plan.as_ref().and_then(|plan| plan.line.get(history.len()));
            return Ok((verdict, planned.cloned()));
        }
        let solution = Self::search(rules, history, budget)?;
        let best = (solution.verdict(), solution.best_move().cloned());
        self.plan = Plan::new(solution, history);
        Ok(best)
    }

    /// A strategy from an earlier ply that its winner has kept to.
    fn earlier_plan(
        &mut self,
        rules: Rules,
        history: &[Turn],
        budget: &Budget,
    ) -> Result<Option<Plan>, BudgetError> {
        let mut ply = 0;
        if let Some(plan) = self.plan.take().filter(|it| it.shared_with(history) > it.found_at) {
            let shared = plan.shared_with(history);
            if shared == plan.line.len() || shared == history.len() {
                return plan.followed(history, budget);
            }
            if plan.winner_moves_at(shared - 1) {
                return Ok(None);
            }
            // The loser has taken a move back. A strategy cannot go backwards, so it is found again.
            ply = plan.found_at;
        }
        if ply == 0 && self.start_has_no_plan {
            return Ok(None);
        }
        let solved = Self::search(rules, &history[..=ply], budget);
        let plan = solved.map(|solution| Plan::new(solution, &history[..=ply]));
        self.start_has_no_plan |= ply == 0
            && plan
                .as_ref()
                .map_or_else(|error| error.spent() != Spent::Cancelled, Option::is_none);
        plan?.map_or(Ok(None), |plan| plan.followed(history, budget))
    }
}
