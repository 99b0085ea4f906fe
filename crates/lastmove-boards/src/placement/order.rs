//! The order of a player's moves on a board of up to 64 squares.

use smallvec::SmallVec;

use super::{
    counting::{most_moves, pack},
    squares::Squares,
    tiles::Tiles,
};
use crate::grid::Region;

/// A move that is safe, or that fits beside the others, is worth so many that are merely legal.
const WORTH_OF_FITTING: i32 = 32;

/// The score of each move, and the free squares that it leaves. The best is last.
pub(super) type Moves = SmallVec<[(i32, u64); 32]>;

/// How much better placed the owner of the first tiles is than the owner of the second.
#[inline(always)]
fn prospects([own, others]: [&Tiles<u64>; 2], free: u64) -> i32 {
    let [own_cover, others_cover] = [own.cover(&free), others.cover(&free)];
    worth(own, own_cover, others_cover) - worth(others, others_cover, own_cover)
}

#[inline(always)]
fn worth(tiles: &Tiles<u64>, cover: u64, opponents_cover: u64) -> i32 {
    let fitting = pack(tiles, &mut (cover & !opponents_cover)) + most_moves(tiles, &cover);
    WORTH_OF_FITTING * fitting as i32 + tiles.move_count(&cover) as i32
}

/// The moves of the owner of the first tiles. Ties go to those near the edges, so that different lines of play fill the
/// board alike, and meet in the table.
#[inline(always)]
pub(super) fn ranked_moves(tiles: [&Tiles<u64>; 2], region: &Region) -> Moves {
    let (free, rows, columns) = (u64::of(region), region.rows() as u32, region.columns() as u32);
    let mut moves = Moves::new();
    for tile in tiles[0].moves(free) {
        let (first, last) = (tile.trailing_zeros(), tile.ilog2());
        let depth = (first / columns).min(rows - 1 - last / columns)
            + (first % columns).min(columns - 1 - last % columns);
        moves.push((prospects(tiles, free ^ tile) - depth as i32, free ^ tile));
    }
    moves.sort_unstable_by_key(|&(score, _)| score);
    moves
}
