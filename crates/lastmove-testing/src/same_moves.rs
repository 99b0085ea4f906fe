//! Checks that two games have the same rules, which equal values do not show.

use std::{fmt::Debug, hash::Hash};

use lastmove_core::{
    Budget, BudgetError, Game, NamedMove, Numbering, Partisan, Player, Turns, Verdict,
    internal::{
        Table,
        laws::{GameLaws, listed},
    },
    solver::Meter,
};
use lastmove_partisan::internal::PartisanLaws;

use crate::{CheckError, Law, error::require, survey::reachable};

pub(crate) fn of_games<G: Game<Position: Debug>, H: Game<Position: Debug>>(
    game: &G,
    starts: impl IntoIterator<Item = G::Position>,
    other: &H,
    translate: impl Fn(&G::Position) -> H::Position,
    budget: &Budget,
) -> Result<usize, CheckError<G::Position>> {
    let meter = &mut Meter::new(budget);
    let positions = reachable(GameLaws(game, &[]), starts, budget)?;
    for position in &positions {
        let found = difference(
            Moves::of(game, position, meter)?.map(|child| translate(&child)),
            Moves::of(other, &translate(position), meter)?,
        );
        require(found.is_none(), Law::SameMoves, position, || found.unwrap_or_default())?;
    }
    Ok(positions.len())
}

pub(crate) fn of_partisan_games<G: Partisan<Position: Debug>, H: Partisan<Position: Debug>>(
    game: &G,
    starts: impl IntoIterator<Item = G::Position>,
    other: &H,
    translate: impl Fn(&G::Position) -> H::Position,
    budget: &Budget,
) -> Result<usize, CheckError<G::Position>> {
    let meter = &mut Meter::new(budget);
    let positions = reachable(PartisanLaws(game, &[]), starts, budget)?;
    for position in &positions {
        for player in Player::BOTH {
            let first = Moves::of(&Turns(game), &(position.clone(), player), meter)?;
            let second = Moves::of(&Turns(other), &(translate(position), player), meter)?;
            let found =
                difference(first.map(|(option, _)| translate(&option)), second.map(|(it, _)| it));
            require(found.is_none(), Law::SameMoves, position, || {
                format!("for {player}, {}", found.unwrap_or_default())
            })?;
        }
    }
    Ok(positions.len())
}

/// The children of one position, each with the name of a move to it if there is one.
struct Moves<P> {
    children: Vec<(P, Option<String>)>,
    /// Only where there are no children.
    ending: Option<Verdict>,
}

impl<P: Hash> Moves<P> {
    fn of<G: Game<Position = P>>(
        game: &G,
        position: &P,
        meter: &mut Meter<'_>,
    ) -> Result<Self, BudgetError> {
        let named = |child| {
            let moves = game.moves_to(position, &Numbering::default(), &child);
            (child, moves.first().map(NamedMove::name).map(String::from))
        };
        let children = listed(game.children(position).map(named), meter)?;
        Ok(Self { ending: children.is_empty().then(|| game.ending(position)), children })
    }

    fn map<Q>(self, translate: impl Fn(P) -> Q) -> Moves<Q> {
        let children = self.children.into_iter().map(|(child, name)| (translate(child), name));
        Moves { children: children.collect(), ending: self.ending }
    }
}

/// How the moves that were `given` differ from those `wanted`. Their order and their repeats do not matter.
fn difference<P: Eq + Hash + Debug>(wanted: Moves<P>, given: Moves<P>) -> Option<String> {
    let only_in = |one: &Moves<P>, other: &Moves<P>| {
        let others: Table<&P, ()> = other.children.iter().map(|(child, _)| (child, ())).collect();
        let (child, name) = one.children.iter().find(|(child, _)| !others.contains_key(child))?;
        let name = name.as_ref().map(|name| format!(" `{name}`")).unwrap_or_default();
        Some(format!("the move{name} to `{child:?}`"))
    };
    match (only_in(&wanted, &given), only_in(&given, &wanted), wanted.ending.zip(given.ending)) {
        (Some(missing), Some(extra), _) => {
            Some(format!("{missing} is missing, and {extra} is extra"))
        }
        (Some(missing), ..) => Some(format!("{missing} is missing")),
        (_, Some(extra), _) => Some(format!("{extra} is extra")),
        (.., Some((wanted, given))) if wanted != given => {
            Some(format!("having no move is a {given}, and should be a {wanted}"))
        }
        _ => None,
    }
}
