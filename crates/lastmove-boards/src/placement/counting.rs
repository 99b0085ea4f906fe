//! Bounds from counting moves: those that a player P is sure of, against the most that the opponent Q can make.
//!
//! P packs tiles that do not overlap. Those outside Q's cover are *safe*. The others are *items*, and one move of Q's spoils
//! at most as many as it has squares. P answers each with the best item that is left of the same class:
//!
//! | Class | One move of Q's spoils | So P gets |
//! |---|---|---|
//! | *Lone:* no move touches both it and another item | One | Every second |
//! | *Crowded* | Up to k, the size of Q's largest tile | One in k + 1 |
//!
//! The crowded items that are left over count as one lone item. P plays the safe tiles last.
//!
//! Q makes at most as many moves as fit, by area, in what P's items leave of Q's cover. If Q has only one unbroken bar, its
//! greedy packing is also the largest. That is false of a shape with a gap.

use smallvec::SmallVec;

use super::{squares::Squares, tiles::Tiles};

/// An item is credited with no more squares of the opponent's cover than this.
const MOST_TAKEN: usize = 4;

/// P's sure moves, less the most that Q can make.
#[derive(Clone, Copy)]
pub(super) struct Lead {
    pub(super) moving_first: i32,
    pub(super) moving_second: i32,
}

impl Lead {
    #[inline(always)]
    pub(super) fn wins_moving_first(self) -> bool {
        self.moving_first > 0
    }

    #[inline(always)]
    pub(super) fn wins_moving_second(self) -> bool {
        self.moving_second >= 0
    }
}

/// The most moves that a player can make in their `cover`.
#[inline(always)]
pub(super) fn most_moves<S: Squares>(tiles: &Tiles<S>, cover: &S) -> u32 {
    match &tiles.tiles[..] {
        [bar] if tiles.is_one_bar => bar.packing(cover).count(),
        _ => cover.count() / tiles.least_size,
    }
}

/// How many tiles a greedy packing of `free` has. Their squares are taken out of it.
#[inline(always)]
pub(super) fn pack<S: Squares>(tiles: &Tiles<S>, free: &mut S) -> u32 {
    let mut count = 0;
    for tile in &tiles.tiles {
        let places = tile.packing(free);
        count += places.count();
        *free = free.minus(&tile.cover(&places));
    }
    count
}

#[inline(always)]
pub(super) fn lead<S: Squares>(own: &Tiles<S>, others: &Tiles<S>, free: &S) -> Lead {
    let enemy_places: SmallVec<[S; 8]> =
        others.tiles.iter().map(|tile| tile.places(free)).collect();
    let enemy_moves = || others.tiles.iter().zip(&enemy_places);
    let cover =
        enemy_moves().fold(S::default(), |cover, (tile, places)| cover.or(&tile.cover(places)));
    let mut unused = free.minus(&cover);
    let safe = pack(own, &mut unused);
    unused = unused.or(&cover);

    let mut items = SmallVec::<[S; 32]>::new();
    for tile in &own.tiles {
        let places = tile.packing(&unused);
        unused = unused.minus(&tile.cover(&places));
        places.indices().for_each(|place| items.push(tile.squares.later(place)));
    }
    // The squares of the enemy's moves that touch two items or more.
    let mut contested = S::default();
    for (tile, places) in enemy_moves() {
        let (mut once, mut twice) = (S::default(), S::default());
        for item in &items {
            let touching = tile.touching(item);
            twice = twice.or(&once.and(&touching));
            once = once.or(&touching);
        }
        contested = contested.or(&tile.cover(&twice.and(places)));
    }
    // For the lone and the crowded items, how many take more than 0, 1, 2 and 3 squares of the cover.
    let mut counts = [[0u32; MOST_TAKEN]; 2];
    for item in &items {
        let class = &mut counts[usize::from(!item.and(&contested).is_empty())];
        let taken = item.and(&cover).count() as usize;
        (0..MOST_TAKEN).for_each(|level| class[level] += u32::from(taken > level));
    }
    let [mut lone, crowded] = counts;
    let period = others.most_size + 1;
    lone[0] += u32::from(crowded[0] % period != 0);
    let (area, most) = (cover.count(), most_moves(others, &cover));
    let lead_with = |first_move: u32| {
        let got = |level: usize| (lone[level] + first_move) / 2 + crowded[level] / period;
        let left = area - (0..MOST_TAKEN).map(got).sum::<u32>();
        (safe + got(0)) as i32 - most.min(left / others.least_size) as i32
    };
    Lead { moving_first: lead_with(1), moving_second: lead_with(0) }
}
