//! The laws of an [`Indexed`] game.

use std::fmt::Debug;

use lastmove_core::{
    Budget, Game, Indexed, Law,
    internal::{
        Table,
        laws::{GameLaws, check_parents, listed},
    },
    solver::{Meter, owned_bytes},
};

use crate::{CheckError, error::require, survey::FullSurvey};

/// A game cut down to the positions that have an index, so that any other is reported and not explored.
struct Numbered<'a, G: Game>(&'a G, &'a Table<G::Position, u64>);

impl<G: Game> Game for Numbered<'_, G> {
    type Position = G::Position;

    fn children(&self, position: &G::Position) -> impl Iterator<Item = G::Position> {
        self.0.children(position).filter(|child| self.1.contains_key(child))
    }
}

pub(crate) fn check<G: Indexed<Position: Debug>>(
    game: &G,
    budget: &Budget,
) -> Result<usize, CheckError<G::Position>> {
    let meter = &mut Meter::new(budget);
    let mut numbered = Table::default();
    for index in 0..game.index_count() {
        meter.step()?;
        if let Some(position) = game.position(index) {
            let found = game.index(&position);
            require(found == Some(index), Law::Index, &position, || {
                format!("`position({index})` gives it, but `index` gives {found:?}")
            })?;
            // The survey does not count the children that it passes over.
            meter.count(game.children(&position))?;
            meter.allocate(2 * owned_bytes(game, &position) as u64)?;
            meter.store(&mut numbered, position, index)?;
        }
    }
    let mut starts: Vec<_> = numbered.keys().cloned().collect();
    starts.sort_by_key(|position| numbered[position]);
    let within = Numbered(game, &numbered);
    let survey = FullSurvey::new(GameLaws(&within, &[]), starts, budget)?;

    let mut parents: Table<G::Position, Vec<&G::Position>> = Table::default();
    for position in survey.positions() {
        for child in listed(game.children(position), meter)? {
            require(numbered.contains_key(&child), Law::Index, position, || {
                format!("its child {child:?} is at no index")
            })?;
            parents.entry(child).or_default().push(position);
        }
    }
    for position in survey.positions() {
        let known = parents.remove(position).unwrap_or_default();
        check_parents(game, position, &known, meter).map_err(|flaw| survey.error(flaw))?;
    }
    Ok(numbered.len())
}
