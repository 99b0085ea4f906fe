//! Checks of all the hooks at once, by proofs that rely on none.
//!
//! Random lines are played from each start. Their positions are taken from the end backwards, until one is too hard.

use std::{
    collections::{HashSet, VecDeque},
    fmt::Debug,
    hash::Hash,
};

use lastmove_core::{
    Budget, Game, Partisan, Player, ScoringGame, ScoringMove, SolveError, Spent, Turns,
    internal::{
        estimated_bytes,
        laws::{Choice, listed},
    },
    solver::Meter,
};
use lastmove_impartial::GrundySolver;
use lastmove_partisan::ValueSolver;
use lastmove_proof::ProofError;
use lastmove_search::{MarginSolver, OutcomeSolver, VerdictSolver};

use crate::CheckError;

const LINES: u64 = 32;
/// A line that has not ended by then is cut off.
const MOST_PLIES: usize = 1 << 14;
/// So many of a line's last positions are kept.
const MOST_KEPT: usize = 128;
/// A move is chosen from among the first so many.
const MOST_MOVES: usize = 1 << 10;
/// The steps in which one position must be certified and checked.
const ALLOWANCE: u64 = 1 << 17;

pub(crate) fn of_game<G: Game<Position: Debug>>(
    game: &G,
    starts: impl IntoIterator<Item = G::Position>,
    budget: &Budget,
) -> Result<usize, CheckError<G::Position>> {
    let (mut verdicts, mut nimbers) = (VerdictSolver::new(game), GrundySolver::new(game));
    let moves = |position: &_, meter: &mut Meter<'_>| {
        Ok(listed(game.children(position).take(MOST_MOVES), meter)?)
    };
    along_lines(starts, budget, moves, |position, budget| {
        verdicts.set_budget(budget.clone());
        verdicts.certify(position)?.verify(game, budget)?;
        nimbers.set_budget(budget.clone());
        if_normal_play(nimbers.certify(position).and_then(|it| it.verify(game, budget)))
    })
}

pub(crate) fn of_partisan_game<G: Partisan<Position: Debug>>(
    game: &G,
    starts: impl IntoIterator<Item = G::Position>,
    budget: &Budget,
) -> Result<usize, CheckError<G::Position>> {
    let (mut outcomes, mut values) = (OutcomeSolver::new(game), ValueSolver::new(game));
    let mut verdicts = VerdictSolver::new(Turns(game));
    let moves = |position: &_, meter: &mut Meter<'_>| {
        let options =
            Player::BOTH.into_iter().flat_map(|it| game.options(position, it).take(MOST_MOVES));
        Ok(listed(options, meter)?)
    };
    along_lines(starts, budget, moves, |position, budget| {
        verdicts.set_budget(budget.clone());
        for mover in Player::BOTH {
            let certificate = verdicts.certify(&(position.clone(), mover));
            let checked = certificate.and_then(|it| it.verify(&Turns(game), budget));
            checked.map_err(|error| error.map(|(position, _)| position.clone()))?;
        }
        outcomes.set_budget(budget.clone());
        if_normal_play(outcomes.certify(position).and_then(|it| it.verify(game, budget)))?;
        values.set_budget(budget.clone());
        if_normal_play(values.certify(position).and_then(|it| it.verify(game, budget)))
    })
}

pub(crate) fn of_scoring_game<G: ScoringGame<Position: Debug>>(
    game: &G,
    starts: impl IntoIterator<Item = G::Position>,
    budget: &Budget,
) -> Result<usize, CheckError<G::Position>> {
    let mut margins = MarginSolver::new(game);
    let moves = |position: &_, meter: &mut Meter<'_>| {
        Ok(listed(
            game.scoring_moves(position).take(MOST_MOVES).map(ScoringMove::into_child),
            meter,
        )?)
    };
    along_lines(starts, budget, moves, |position, budget| {
        margins.set_budget(budget.clone());
        margins.certify(position)?.verify(game, budget).map(drop)
    })
}

/// A game with other endings has no nimbers or values to check.
fn if_normal_play<T, P>(checked: Result<T, ProofError<P>>) -> Result<(), ProofError<P>> {
    match checked {
        Ok(_) | Err(ProofError::Unsolved(SolveError::NotNormalPlay { .. })) => Ok(()),
        Err(error) => Err(error),
    }
}

/// How many positions `check` has passed.
fn along_lines<P: Clone + Eq + Hash + Debug>(
    starts: impl IntoIterator<Item = P>,
    budget: &Budget,
    moves: impl Fn(&P, &mut Meter<'_>) -> Result<Vec<P>, CheckError<P>>,
    mut check: impl FnMut(&P, &Budget) -> Result<(), ProofError<P>>,
) -> Result<usize, CheckError<P>> {
    let meter = &mut Meter::new(budget);
    let (mut passed, mut choice) = (HashSet::new(), Choice::Random(0));
    for start in starts {
        for _ in 0..LINES {
            let mut line = VecDeque::from([start.clone()]);
            for _ in 0..MOST_PLIES {
                let mut children = moves(&line[0], meter)?;
                if children.is_empty() {
                    break;
                }
                line.truncate(MOST_KEPT - 1);
                line.push_front(children.swap_remove(choice.among(children.len())));
            }
            for position in line {
                if passed.contains(&position) {
                    continue;
                }
                let (steps, limit) = (meter.steps_taken() + ALLOWANCE, meter.step_limit());
                match check(&position, &meter.lend().with_steps(steps.min(limit))) {
                    Err(ProofError::Budget(error))
                        if steps < limit && error.spent() == Spent::Steps(steps) =>
                    {
                        break;
                    }
                    checked => checked?,
                }
                meter.allocate((4 * size_of::<P>() + estimated_bytes(&position)) as u64)?;
                passed.insert(position);
            }
        }
    }
    match passed.len() {
        0 => Err(CheckError::NoAnswer {
            cause: "no start leads to a position that is small enough".into(),
        }),
        count => Ok(count),
    }
}
