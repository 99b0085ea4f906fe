//! NoGo on bitboards: a set of points is one 64-bit word, so a step in every direction is a few
//! shifts.
//!
//! A *liberty* of a group of stones is an empty point beside it. A move is legal if every group
//! still has one afterwards.

use std::iter;

use lastmove_boards::internal::SmallBoard;
use lastmove_core::{Player, internal::set_bits};
use smallvec::SmallVec;

use crate::grid::{Board, Cell, Square, Symmetry};

#[inline]
fn stones(board: SmallBoard) -> [u64; 2] {
    Player::BOTH.map(|player| board.bits(Cell::Piece(player)))
}

/// Grows `seed` by `step` until it stops.
#[inline]
fn flood(mut seed: u64, step: impl Fn(u64) -> u64) -> u64 {
    loop {
        let grown = seed | step(seed);
        if grown == seed {
            return seed;
        }
        seed = grown;
    }
}

/// The points at which each player may play.
#[inline]
pub(super) fn legal_points(board: SmallBoard) -> [u64; 2] {
    let empty = board.bits(Cell::Empty);
    // The last liberties of each player's groups, and the liberties of their other groups.
    let mut last = [0; 2];
    let mut spare = [0; 2];
    for (side, own) in stones(board).into_iter().enumerate() {
        let mut unseen = own;
        while unseen != 0 {
            let group = flood(unseen & unseen.wrapping_neg(), |group| board.around(group) & own);
            unseen ^= group;
            match board.around(group) & empty {
                0 => return [0; 2],
                liberty if liberty.is_power_of_two() => last[side] |= liberty,
                liberties => spare[side] |= liberties,
            }
        }
    }
    [0, 1].map(|side| empty & !last[1 - side] & (board.around(empty) | spare[side]))
}

/// The legal points, first those that leave `player` the most points over the opponent. Among
/// equals it prefers a move towards an eye, in the open and away from its own stones.
#[inline]
pub(super) fn ranked_points(board: SmallBoard, player: Player) -> SmallVec<[(i16, u8); 32]> {
    let (own, other) = (player as usize, player.opponent() as usize);
    let rank = |point: u32| {
        let after = board.with(1 << point, Cell::Piece(player));
        let legal = legal_points(after);
        let lead = legal[own].count_ones() as i16 - legal[other].count_ones() as i16;
        let near = board.around(1 << point);
        let stones = stones(after);
        let contact = (near & stones[own]).count_ones() as i16;
        let eyes_begun = |side: usize| {
            (after.bits(Cell::Empty) & board.around(stones[side]) & !board.around(stones[1 - side]))
                .count_ones() as i16
        };
        let merit = 16 * lead + 3 * (eyes_begun(own) - eyes_begun(other)) - 4 * contact;
        let room = (near & after.bits(Cell::Empty)).count_ones() as i16;
        (-merit - 2 * room, point as u8)
    };
    let mut points: SmallVec<_> = set_bits(legal_points(board)[own]).map(rank).collect();
    points.sort_unstable();
    points
}

/// The regions between which stones of opposite colours are the only contact.
#[inline]
pub(super) fn regions(board: SmallBoard) -> impl Iterator<Item = SmallBoard> {
    let empty = board.bits(Cell::Empty);
    let [left, right] = stones(board);
    let step = move |region: u64| {
        board.around(region & !right) & (empty | left)
            | board.around(region & !left) & (empty | right)
    };
    // A group with no liberty stops all play, in every region.
    let mut unseen = if flood(empty, step) == empty | left | right { empty } else { 0 };
    iter::from_fn(move || {
        let region = flood((unseen != 0).then(|| unseen & unseen.wrapping_neg())?, step);
        unseen &= !region;
        Some(board.only(region))
    })
}

/// In a single row, a run of one player's stones acts as one stone.
pub(super) fn shortened(row: Board) -> Board {
    let Some(small) = row.small() else { return row };
    let repeats = stones(small).into_iter().fold(0, |repeats, own| repeats | own & own << 1);
    if repeats == 0 {
        return row;
    }
    let kept: SmallVec<[_; 64]> =
        set_bits(!repeats).take(row.columns() - repeats.count_ones() as usize).collect();
    let short = Board::from_fn(1, kept.len(), |square| {
        row.cell(Square::new(0, kept[square.column()] as usize))
    });
    short.map_or(row, |short| short.least_image(Symmetry::Mirrors))
}
