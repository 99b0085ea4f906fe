//! The laws of an [`Indexed`] game.

use std::fmt::Debug;

use lastmove_core::{
    Budget, Indexed,
    internal::{Meter, Table, owned_bytes},
};

use crate::{
    Law,
    error::{Checked, require},
    game_laws::moves,
    survey::{Survey, listed},
};

pub(crate) fn check<G: Indexed<Position: Debug>>(
    game: &G,
    budget: &Budget,
) -> Checked<G::Position, usize> {
    let meter = &mut Meter::new(budget);
    let mut numbered = Table::default();
    for index in 0..game.index_count() {
        meter.step()?;
        if let Some(position) = game.position(index) {
            let found = game.index(&position);
            require(found == Some(index), Law::Index, &position, || {
                format!("`position({index})` gives it, but `index` gives {found:?}")
            })?;
            meter.allocate(2 * owned_bytes(game, &position) as u64)?;
            meter.store(&mut numbered, position, index)?;
        }
    }
    // Only numbered positions are followed, so a child with no index is reported and not explored.
    let related = |position: &G::Position, meter: &mut Meter<'_>| {
        let mut children = listed(game.children(position), meter)?;
        children.retain(|child| numbered.contains_key(child));
        Ok(children)
    };
    let mut starts: Vec<_> = numbered.keys().cloned().collect();
    starts.sort_by_key(|position| numbered[position]);
    let survey =
        Survey::new(starts, related, |position, meter| moves(game, position, meter), budget)?;

    let mut parents: Table<G::Position, Vec<&G::Position>> = Table::default();
    for position in &survey.positions {
        for child in listed(game.children(position), meter)? {
            require(numbered.contains_key(&child), Law::Index, position, || {
                format!("its child {child:?} is at no index")
            })?;
            parents.entry(child).or_default().push(position);
        }
    }
    for position in &survey.positions {
        let Some(given) = game.parents(position) else { continue };
        let given = listed(given, meter)?;
        let real = parents.remove(position).unwrap_or_default();
        for &parent in &real {
            require(given.contains(parent), Law::Parents, position, || {
                format!("{parent:?} is left out")
            })?;
        }
        for other in given.iter().filter(|other| !real.contains(other)) {
            let is_harmless = game.index(other).is_none_or(|index| index >= game.index_count())
                || game.children(other).next().is_none();
            require(is_harmless, Law::Parents, position, || {
                format!("{other:?} has no move to it")
            })?;
        }
    }
    Ok(survey.positions.len())
}
