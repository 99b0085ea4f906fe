//! The laws of the hooks that name moves, which no solver uses.

use std::{fmt::Debug, hash::Hash};

use lastmove_core::{Law, NamedMove, ScoringGame, ScoringMove, internal::Table};

use crate::error::{Checked, require};

/// Checks that different children have different names.
pub(crate) fn check_names<P: Clone + Eq + Debug>(
    position: &P,
    children: &[P],
    name: impl Fn(&P) -> Option<String>,
) -> Checked<P> {
    let mut named = Table::default();
    for (child, name) in children.iter().filter_map(|child| Some((child, name(child)?))) {
        let first = *named.entry(name.clone()).or_insert(child);
        require(first == child, Law::MoveName, position, || {
            format!("{first:?} and {child:?} are both called `{name}`")
        })?;
    }
    Ok(())
}

/// Checks that no two moves have the same name.
pub(crate) fn check_moves<P: Clone + Eq + Hash + Debug>(
    position: &P,
    children: &[P],
    moves_to: impl Fn(&P) -> Vec<NamedMove>,
) -> Checked<P> {
    let mut seen = Table::default();
    let mut names = Table::default();
    for child in children.iter().filter(|&child| seen.insert(child, ()).is_none()) {
        let moves = moves_to(child);
        for name in moves.iter().map(NamedMove::name) {
            let is_new = names.insert(name.to_owned(), ()).is_none();
            require(is_new, Law::MovesTo, position, || {
                format!("two moves are called `{name}`, of which one leads to {child:?}")
            })?;
        }
    }
    Ok(())
}

/// Checks that different moves have different names.
pub(crate) fn check_scoring_names<G: ScoringGame<Position: Debug>>(
    game: &G,
    position: &G::Position,
    moves: &[ScoringMove<G::Position>],
) -> Checked<G::Position> {
    let mut named = Table::default();
    for play in moves {
        let Some(name) = game.scoring_move_name(position, play) else { continue };
        let first = *named.entry(name.clone()).or_insert(play);
        require(first == play, Law::ScoringMoveName, position, || {
            format!("{first:?} and {play:?} are both called `{name}`")
        })?;
    }
    Ok(())
}
