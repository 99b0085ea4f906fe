//! The laws of the hooks that name moves, which no solver uses.

use std::{fmt::Debug, hash::Hash};

use lastmove_core::{Law, NamedMove, internal::Table};

use crate::{CheckError, error::require};

/// Checks that different `moves` have different names. Each is a child, or a move that scores.
pub(crate) fn check_names<P: Clone, M: Eq + Debug>(
    law: Law,
    position: &P,
    moves: &[M],
    name: impl Fn(&M) -> Option<String>,
) -> Result<(), CheckError<P>> {
    let mut named = Table::default();
    for (play, name) in moves.iter().filter_map(|play| Some((play, name(play)?))) {
        let first = *named.entry(name.clone()).or_insert(play);
        require(first == play, law, position, || {
            format!("{first:?} and {play:?} are both called `{name}`")
        })?;
    }
    Ok(())
}

/// Checks that no two moves have the same name.
pub(crate) fn check_moves<P: Clone + Eq + Hash + Debug>(
    position: &P,
    children: &[P],
    moves_to: impl Fn(&P) -> Vec<NamedMove>,
) -> Result<(), CheckError<P>> {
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
