//! Checks of one game against another.

use std::fmt::{Debug, Display};

use lastmove_core::{Budget, Game, Partisan, internal::laws::GameLaws};
use lastmove_graph::Explorer;
use lastmove_impartial::GrundySolver;
use lastmove_partisan::{ValueSolver, internal::PartisanLaws};

use crate::{Bare, CheckError, Law, error::require, survey::reachable};

fn compare<P: Clone, Q: Debug, T: PartialEq + Display>(
    law: Law,
    positions: &[P],
    translate: impl Fn(&P) -> Q,
    mut answers: impl FnMut(&P, &Q) -> Result<[T; 2], CheckError<P>>,
) -> Result<usize, CheckError<P>> {
    for position in positions {
        let translated = translate(position);
        let [first, second] = answers(position, &translated)?;
        require(first == second, law, position, || {
            format!("{first} against {second} from {translated:?}")
        })?;
    }
    Ok(positions.len())
}

pub(crate) fn same_nimbers<G: Game<Position: Debug>, H: Game<Position: Debug>>(
    game: &G,
    starts: impl IntoIterator<Item = G::Position>,
    other: &H,
    translate: impl Fn(&G::Position) -> H::Position,
    budget: &Budget,
) -> Result<usize, CheckError<G::Position>> {
    let mut first = GrundySolver::new(Bare(game)).with_budget(budget.clone());
    let mut second = GrundySolver::new(Bare(other)).with_budget(budget.clone());
    compare(Law::Agreement, &reachable(GameLaws(game, &[]), starts, budget)?, translate, |a, b| {
        Ok([first.grundy(a)?, second.grundy(b)?])
    })
}

pub(crate) fn same_values<G: Partisan<Position: Debug>, H: Partisan<Position: Debug>>(
    game: &G,
    starts: impl IntoIterator<Item = G::Position>,
    other: &H,
    translate: impl Fn(&G::Position) -> H::Position,
    budget: &Budget,
) -> Result<usize, CheckError<G::Position>> {
    let positions = reachable(PartisanLaws(game, &[]), starts, budget)?;
    let mut first = ValueSolver::new(Bare(game)).with_budget(budget.clone());
    let mut second = ValueSolver::new(Bare(other)).with_budget(budget.clone());
    compare(Law::Agreement, &positions, translate, |a, b| Ok([first.value(a)?, second.value(b)?]))
}

pub(crate) fn same_verdicts<G: Game<Position: Debug>, H: Game<Position: Debug>>(
    game: &G,
    starts: impl IntoIterator<Item = G::Position>,
    other: &H,
    reduce: impl Fn(&G::Position) -> H::Position,
    budget: &Budget,
) -> Result<usize, CheckError<G::Position>> {
    let positions = reachable(GameLaws(game, &[]), starts, budget)?;
    let first = Explorer::new(game).with_budget(budget.clone()).label(positions.iter().cloned())?;
    let second =
        Explorer::new(other).with_budget(budget.clone()).label(positions.iter().map(&reduce))?;
    compare(Law::Reduction, &positions, reduce, |a, b| {
        Ok([first.verdict(a), second.verdict(b)]
            .map(|verdict| verdict.expect("the same position reduces to the same one each time")))
    })
}
