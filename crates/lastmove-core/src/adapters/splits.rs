//! Games whose moves are a closure, and may break a part into several.

use std::{fmt, hash::Hash, marker::PhantomData};

use crate::{Game, Partisan, Player};

/// A normal-play [`Game`] in which a move replaces one part by any number of independent parts.
///
/// `moves` gives, for each move in a part, the parts that it leaves. A position is a list of parts,
/// and the solvers solve and remember each part by itself.
///
/// ```
/// use lastmove_core::{Game, from_splits};
///
/// // Cut a strip of paper in two.
/// let cutting = from_splits(|&length: &u32| (1..=length / 2).map(move |cut| [cut, length - cut]));
/// assert!(cutting.children(&vec![4]).eq([[1, 3], [2, 2]]));
/// assert!(cutting.parts(vec![1, 3]).eq([[1], [3]]));
/// ```
pub fn from_splits<P, F, I>(moves: F) -> FromSplits<P, F>
where
    F: Fn(&P) -> I,
    I: IntoIterator<Item: IntoIterator<Item = P>>,
{
    FromSplits(moves, PhantomData)
}

/// As [`from_splits`], for a [`Partisan`] game.
///
/// ```
/// use lastmove_core::{Partisan, Player, partisan_from_splits};
///
/// // Cutcake: Left cuts a cake between its columns, and Right between its rows.
/// let cutcake = partisan_from_splits(|&(rows, columns): &(u32, u32), player| match player {
///     Player::Left => Vec::from_iter((1..columns).map(|cut| [(rows, cut), (rows, columns - cut)])),
///     Player::Right => Vec::from_iter((1..rows).map(|cut| [(cut, columns), (rows - cut, columns)])),
/// });
/// assert!(cutcake.options(&vec![(2, 3)], Player::Right).eq([[(1, 3), (1, 3)]]));
/// ```
pub fn partisan_from_splits<P, F, I>(moves: F) -> PartisanFromSplits<P, F>
where
    F: Fn(&P, Player) -> I,
    I: IntoIterator<Item: IntoIterator<Item = P>>,
{
    PartisanFromSplits(moves, PhantomData)
}

/// The game that [`from_splits`] returns.
pub struct FromSplits<P, F>(F, PhantomData<fn(&P)>);

/// The game that [`partisan_from_splits`] returns.
pub struct PartisanFromSplits<P, F>(F, PhantomData<fn(&P)>);

/// What a move leaves of a part takes that part's place in the list.
fn moves_in_each<P: Clone, I: IntoIterator<Item: IntoIterator<Item = P>>>(
    parts: &[P],
    moves: impl Fn(&P) -> I,
) -> impl Iterator<Item = Vec<P>> {
    parts.iter().enumerate().flat_map(move |(index, part)| {
        moves(part).into_iter().map(move |pieces| {
            let before = parts[..index].iter().cloned();
            before.chain(pieces).chain(parts[index + 1..].iter().cloned()).collect()
        })
    })
}

impl<P, F, I> Game for FromSplits<P, F>
where
    P: Clone + Eq + Hash,
    F: Fn(&P) -> I,
    I: IntoIterator<Item: IntoIterator<Item = P>>,
{
    type Position = Vec<P>;

    // No closure can make the parts depend on each other.
    const HAS_TESTED_HOOKS: bool = true;

    fn children(&self, parts: &Vec<P>) -> impl Iterator<Item = Vec<P>> {
        moves_in_each(parts, &self.0)
    }

    fn parts(&self, parts: Vec<P>) -> impl Iterator<Item = Vec<P>> {
        parts.into_iter().map(|part| vec![part])
    }
}

impl<P, F, I> Partisan for PartisanFromSplits<P, F>
where
    P: Clone + Eq + Hash,
    F: Fn(&P, Player) -> I,
    I: IntoIterator<Item: IntoIterator<Item = P>>,
{
    type Position = Vec<P>;

    // No closure can make the parts depend on each other.
    const HAS_TESTED_HOOKS: bool = true;

    fn options(&self, parts: &Vec<P>, player: Player) -> impl Iterator<Item = Vec<P>> {
        moves_in_each(parts, move |part| self.0(part, player))
    }

    fn parts(&self, parts: Vec<P>) -> impl Iterator<Item = Vec<P>> {
        parts.into_iter().map(|part| vec![part])
    }
}

super::closures::as_the_closure_is!(FromSplits, PartisanFromSplits);
