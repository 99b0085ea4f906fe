//! Strategies for position graphs, and the positions of your own game.

use std::{fmt::Debug, sync::Arc};

use lastmove_core::{Game, Partisan, Player};
use proptest::{
    collection::{SizeRange, vec},
    prelude::*,
    sample::Index,
};

/// A random move is one of the first so many.
const MOST_CHILDREN: usize = 1 << 12;

/// A normal-play [`Game`] whose positions are numbered from 0, with the children of each listed.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ListedGame(Vec<Vec<usize>>);

impl ListedGame {
    /// The last position. There is at least one.
    pub fn start(&self) -> usize {
        self.0.len() - 1
    }

    /// Every position.
    pub fn positions(&self) -> impl ExactSizeIterator<Item = usize> + use<> {
        0..self.0.len()
    }
}

impl Game for ListedGame {
    type Position = usize;

    fn children(&self, &position: &usize) -> impl Iterator<Item = usize> {
        self.0.get(position).into_iter().flatten().copied()
    }
}

/// Games of 1 to `most` positions that may loop, and may have a move from a position to itself.
pub fn graphs(most: usize) -> impl Strategy<Value = ListedGame> + Clone {
    listed_games(most, |_, count| count)
}

/// Games of 1 to `most` positions in which every move lowers the position's number.
pub fn acyclic_graphs(most: usize) -> impl Strategy<Value = ListedGame> + Clone {
    listed_games(most, |position, _| position)
}

fn listed_games(
    most: usize,
    limit: fn(usize, usize) -> usize,
) -> impl Strategy<Value = ListedGame> + Clone {
    vec(vec(any::<Index>(), 0..4), 1..=most.max(1)).prop_map(move |lists| {
        let children = |(position, picks): (usize, &Vec<Index>)| {
            let limit = limit(position, lists.len());
            picks.iter().filter(|_| limit > 0).map(|pick| pick.index(limit)).collect()
        };
        ListedGame(lists.iter().enumerate().map(children).collect())
    })
}

fn pick<P>(children: impl Iterator<Item = P>, choice: Index) -> Option<P> {
    let mut children: Vec<P> = children.take(MOST_CHILDREN).collect();
    (!children.is_empty()).then(|| children.swap_remove(choice.index(children.len())))
}

/// Positions after a number of random moves from `start`, or fewer if the game ends. They shrink
/// towards fewer moves, and earlier children.
pub fn positions<G: Game<Position: Debug>>(
    game: G,
    start: G::Position,
    plies: impl Into<SizeRange>,
) -> impl Strategy<Value = G::Position> + Clone {
    let game = Arc::new(game);
    vec(any::<Index>(), plies).prop_map(move |choices| {
        choices.into_iter().fold(start.clone(), |position, choice| {
            pick(game.children(&position), choice).unwrap_or(position)
        })
    })
}

/// The same for a partisan game. Either player may make each move, as in a sum.
pub fn partisan_positions<G: Partisan<Position: Debug>>(
    game: G,
    start: G::Position,
    plies: impl Into<SizeRange>,
) -> impl Strategy<Value = G::Position> + Clone {
    let game = Arc::new(game);
    vec((any::<bool>(), any::<Index>()), plies).prop_map(move |choices| {
        choices.into_iter().fold(start.clone(), |position, (is_right, choice)| {
            pick(game.options(&position, Player::BOTH[usize::from(is_right)]), choice)
                .unwrap_or(position)
        })
    })
}
