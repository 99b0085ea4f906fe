//! Games whose moves are a closure.

use std::{fmt, hash::Hash, marker::PhantomData};

use crate::{Game, Partisan, Player};

/// A normal-play [`Game`] whose children are given by a closure.
///
/// ```
/// use lastmove_core::{Game, from_fn};
///
/// let nim_heap = from_fn(|&heap: &u32| 0..heap);
/// assert_eq!(nim_heap.children(&3).count(), 3);
/// ```
pub fn from_fn<P, F, I>(children: F) -> FromFn<P, F>
where
    F: Fn(&P) -> I,
    I: IntoIterator<Item = P>,
{
    FromFn(children, PhantomData)
}

/// A normal-play [`Partisan`] game whose options are given by a closure.
///
/// ```
/// use lastmove_core::{Partisan, Player, partisan_from_fn};
///
/// let game = partisan_from_fn(|&heap: &u32, player| match player {
///     Player::Left => heap.checked_sub(1),
///     Player::Right => heap.checked_sub(2),
/// });
/// assert_eq!(game.options(&5, Player::Right).next(), Some(3));
/// ```
pub fn partisan_from_fn<P, F, I>(options: F) -> PartisanFromFn<P, F>
where
    F: Fn(&P, Player) -> I,
    I: IntoIterator<Item = P>,
{
    PartisanFromFn(options, PhantomData)
}

/// The game that [`from_fn`] returns.
pub struct FromFn<P, F>(F, PhantomData<fn(&P)>);

/// The game that [`partisan_from_fn`] returns.
pub struct PartisanFromFn<P, F>(F, PhantomData<fn(&P)>);

impl<P, F, I> Game for FromFn<P, F>
where
    P: Clone + Eq + Hash,
    F: Fn(&P) -> I,
    I: IntoIterator<Item = P>,
{
    type Position = P;

    // It has none.
    const HAS_TESTED_HOOKS: bool = true;

    fn children(&self, position: &P) -> impl Iterator<Item = P> {
        self.0(position).into_iter()
    }
}

impl<P, F, I> Partisan for PartisanFromFn<P, F>
where
    P: Clone + Eq + Hash,
    F: Fn(&P, Player) -> I,
    I: IntoIterator<Item = P>,
{
    type Position = P;

    // It has none.
    const HAS_TESTED_HOOKS: bool = true;

    fn options(&self, position: &P, player: Player) -> impl Iterator<Item = P> {
        self.0(position, player).into_iter()
    }
}

/// Derived traits would ask the same of the position type.
macro_rules! as_the_closure_is {
    ($($game:ident),*) => {$(
        impl<P, F: Clone> Clone for $game<P, F> {
            fn clone(&self) -> Self {
                Self(self.0.clone(), PhantomData)
            }
        }

        impl<P, F: Copy> Copy for $game<P, F> {}

        impl<P, F> fmt::Debug for $game<P, F> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_struct(stringify!($game)).finish_non_exhaustive()
            }
        }
    )*};
}

pub(super) use as_the_closure_is;

as_the_closure_is!(FromFn, PartisanFromFn);
