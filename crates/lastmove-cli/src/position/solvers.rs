//! The solver that suits each kind of game.

use std::fmt::Debug;

use lastmove::{
    AnyGame, AnyPosition, Budget, Game, Partisan, Player, Value, Verdict,
    graph::Explorer,
    impartial::{
        GrundySolver,
        heap::{HeapGame, HeapRule, HeapSolver},
    },
    partisan::ValueSolver,
    search::{OutcomeSolver, VerdictSolver},
};

use super::{Shared, move_name, no_value};
use crate::failure::Answer;

/// Which winning moves are wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Moves {
    None,
    One,
    All,
}

/// Whose start is to be searched, in a partisan game.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Starters {
    First,
    Both,
}

#[derive(Clone, Copy)]
pub(crate) struct Question {
    /// It matters only in a partisan game.
    pub(crate) first: Player,
    pub(crate) starters: Starters,
    pub(crate) moves: Moves,
}

pub(crate) struct Solved {
    pub(crate) verdict: Verdict,
    /// The other player's result if they start instead, where the same search found it.
    pub(crate) other_verdict: Option<Verdict>,
    pub(crate) winning_moves: Vec<String>,
}

impl Moves {
    /// `find` is told whether all are wanted, and is called only if there can be any.
    fn solved(
        self,
        verdict: Verdict,
        find: impl FnOnce(bool) -> Answer<Vec<String>>,
    ) -> Answer<Solved> {
        let are_wanted = self != Self::None && verdict == Verdict::Win;
        Ok(Solved {
            verdict,
            other_verdict: None,
            winning_moves: if are_wanted { find(self == Self::All)? } else { Vec::new() },
        })
    }
}

pub(super) trait Solvers {
    fn value(&self, _: &Budget) -> Answer<Value> {
        Err(no_value())
    }

    fn solve(&self, question: Question, budget: &Budget) -> Answer<Solved>;
}

fn names<G: Game<Position: Debug + 'static>>(
    game: &G,
    position: &G::Position,
    children: Vec<G::Position>,
) -> Vec<String> {
    children.iter().map(|child| move_name(game, position, child)).collect()
}

pub(super) struct Impartial<G: Game>(pub(super) G, pub(super) G::Position);

impl<G: Game<Position: Debug + 'static>> Solvers for Impartial<G> {
    fn value(&self, budget: &Budget) -> Answer<Value> {
        Ok(GrundySolver::new(&self.0).with_budget(budget.clone()).grundy(&self.1)?.into())
    }

    fn solve(&self, Question { moves, .. }: Question, budget: &Budget) -> Answer<Solved> {
        let Self(game, start) = self;
        let mut solver = GrundySolver::new(game).with_budget(budget.clone());
        moves.solved(solver.verdict(start)?, |all| {
            let children = if all {
                solver.winning_moves(start)?
            } else {
                Vec::from_iter(solver.winning_move(start)?)
            };
            Ok(names(game, start, children))
        })
    }
}

pub(super) struct Heaps<R>(pub(super) R, pub(super) Vec<u64>);

impl<R: HeapRule + Shared> Heaps<R> {
    pub(super) fn boxed(&self) -> AnyPosition {
        // Most short codes have a period within this, and then large heaps cost nothing in a sum.
        const QUICK_STEPS: u64 = 1 << 18;
        let mut solver =
            HeapSolver::new(self.0.clone()).with_budget(Budget::default().with_steps(QUICK_STEPS));
        let game = if solver.grundy_of_sum(&self.1).is_ok() {
            solver.into_game()
        } else {
            HeapGame::new(self.0.clone())
        };
        AnyPosition::new(game, self.1.clone())
    }
}

impl<R: HeapRule> Solvers for Heaps<R> {
    fn value(&self, budget: &Budget) -> Answer<Value> {
        Ok(HeapSolver::new(&self.0).with_budget(budget.clone()).grundy_of_sum(&self.1)?.into())
    }

    fn solve(&self, question: Question, budget: &Budget) -> Answer<Solved> {
        let mut solver = HeapSolver::new(&self.0).with_budget(budget.clone());
        question.moves.solved(solver.grundy_of_sum(&self.1)?.verdict(), |all| {
            if all {
                return Ok(Impartial(solver.into_game(), self.1.clone())
                    .solve(question, budget)?
                    .winning_moves);
            }
            Ok(solver.winning_move(&self.1)?.iter().map(|heaps| format!("{heaps:?}")).collect())
        })
    }
}

pub(super) struct TwoSided<G: Partisan>(pub(super) G, pub(super) G::Position);

impl<G: Partisan<Position: Debug + Shared> + Shared> Solvers for TwoSided<G> {
    fn value(&self, budget: &Budget) -> Answer<Value> {
        Ok(ValueSolver::new(&self.0).with_budget(budget.clone()).value_in_parallel(&self.1)?)
    }

    fn solve(&self, question: Question, budget: &Budget) -> Answer<Solved> {
        by_sum_search(&self.0, &self.1, &Value::ZERO, question, budget)
    }
}

pub(crate) fn by_sum_search<G: Partisan<Position: Debug + Shared> + Shared>(
    game: &G,
    start: &G::Position,
    summand: &Value,
    Question { first, starters, moves }: Question,
    budget: &Budget,
) -> Answer<Solved> {
    let mut solver =
        OutcomeSolver::new(game).with_budget(budget.clone()).with_summand(summand.clone());
    let mut verdict_of = |mover| {
        if rayon::current_num_threads() > 1 {
            solver.verdict_in_parallel(start, mover)
        } else {
            solver.verdict(start, mover)
        }
    };
    let verdict = verdict_of(first)?;
    let other_verdict =
        (starters == Starters::Both).then(|| verdict_of(first.opponent())).transpose()?;
    let solved = moves.solved(verdict, |all| {
        let options = if all {
            solver.winning_moves(start, first)?
        } else {
            Vec::from_iter(solver.winning_move(start, first)?)
        };
        let name =
            |option| game.move_name(start, first, option).unwrap_or_else(|| format!("{option:?}"));
        let mut names: Vec<_> = options.iter().map(name).collect();
        for option in summand.options(first) {
            if !all && !names.is_empty() {
                break;
            }
            solver = solver.with_summand(option.clone());
            if solver.verdict(start, first.opponent())? == Verdict::Loss {
                names.push(format!("{summand} to {option}"));
            }
        }
        Ok(names)
    })?;
    Ok(Solved { other_verdict, ..solved })
}

pub(super) struct Finite<G: Game>(pub(super) G, pub(super) G::Position);

impl<G: Game<Position: Debug + Shared> + Shared> Solvers for Finite<G> {
    fn solve(&self, Question { moves, .. }: Question, budget: &Budget) -> Answer<Solved> {
        by_search(&self.0, &self.1, moves, budget)
    }
}

pub(crate) fn by_search<G: Game<Position: Debug + Shared> + Shared>(
    game: &G,
    start: &G::Position,
    moves: Moves,
    budget: &Budget,
) -> Answer<Solved> {
    let mut solver = VerdictSolver::new(game).with_budget(budget.clone());
    moves.solved(solver.verdict_in_parallel(start)?, |all| {
        let children = if all {
            solver.winning_moves_in_parallel(start)?
        } else {
            Vec::from_iter(solver.winning_move(start)?)
        };
        Ok(names(game, start, children))
    })
}

pub(super) struct Loopy(pub(super) AnyPosition);

impl Solvers for Loopy {
    fn solve(&self, Question { moves, .. }: Question, budget: &Budget) -> Answer<Solved> {
        let start = &self.0;
        let labelling =
            Explorer::new(AnyGame).with_budget(budget.clone()).label([start.clone()])?;
        moves.solved(labelling.verdict(start).expect("the start is in its own graph"), |all| {
            let winning = labelling
                .graph()
                .children(start)
                .filter(|child| labelling.verdict(child) == Some(Verdict::Loss));
            let children = if all {
                winning.collect()
            } else {
                Vec::from_iter(labelling.best_move(start).cloned())
            };
            Ok(names(&AnyGame, start, children))
        })
    }
}
