//! Which domino to try first.
//!
//! A move scores by the board that it leaves, and by its place. A place scores the same on every board, so that
//! different lines of play come to the same positions. The order changes the time of a search, and never its answer.

use lastmove_boards::internal::Floor;

use super::field::{Field, count, pairs};

/// A board is *wide* if both its sides are at least so long.
const WIDE: u8 = 9;

/// What a place scores on a wide board: by the rows between it and the nearer edge, and then by the squares between
/// it and the nearer end of its row. The last row and column serve for all that lie further in.
const WIDE_PLACES: [[i16; 4]; 5] = [
    [-25, -18, -11, -22],
    [46, -30, 27, -22],
    [-52, -2, 28, 22],
    [35, -30, 23, -27],
    [-37, -3, 71, 53],
];

#[derive(Clone, Copy)]
pub(super) enum Order {
    /// The lead in moves decides. Its weights were found by trial.
    Narrow,
    /// Moves in reserve do not decide a wide board, so what may yet become one counts too. Its weights were fitted
    /// by stochastic approximation (SPSA), to shorten the searches of positions 8 to 12 moves into the 9×9 game.
    Wide,
}

/// A domino along a row, and what it leaves.
pub(super) struct Move {
    /// The row and column of its left square.
    pub(super) row: u8,
    pub(super) column: u8,
    pub(super) after: Field,
    /// The same board, as the opponent sees it.
    pub(super) turned: Field,
    /// The least that the board is worth to the mover.
    pub(super) floor: Floor,
}

impl Order {
    #[inline(always)]
    pub(super) fn for_board(field: Field) -> Self {
        if field.rows.min(field.columns) < WIDE { Self::Narrow } else { Self::Wide }
    }

    /// Counting is slow, and a move that wins by it is nearly always among so many that score best.
    #[inline(always)]
    pub(super) fn moves_worth_counting(self) -> usize {
        match self {
            Self::Narrow => 10,
            Self::Wide => 3,
        }
    }

    #[inline(always)]
    pub(super) fn score(self, played: &Move) -> i16 {
        let score = match self {
            Self::Narrow => played.narrow_score(),
            Self::Wide => played.wide_score(),
        };
        score.clamp(i16::MIN.into(), i16::MAX.into()) as i16
    }
}

impl Move {
    /// The rows between the domino and the nearer edge, and the squares between it and the nearer end of its row.
    #[inline(always)]
    fn inwards_and_along(&self) -> [u8; 2] {
        let Self { row, column, after, .. } = *self;
        [row.min(after.rows - 1 - row), column.min(after.columns - 2 - column)]
    }

    /// A domino is best one row in from an edge, where it keeps a move in reserve, and at an even distance from a
    /// corner, where it wastes no square.
    #[inline(always)]
    fn narrow_score(&self) -> i32 {
        let [inwards, along] = self.inwards_and_along().map(i32::from);
        let place = 128 * i32::from(inwards % 2 == 1) + 64 * i32::from(along % 2 == 0)
            - (6 * inwards + along + 64 * i32::from(inwards == 0));
        512 * (mobility(self.after) - mobility(self.turned)) + place
    }

    /// A weighted sum of the squares that only one player can cover, the dominoes that one move would make so, the
    /// opponent's choice of moves, the floor, and the place.
    #[inline(always)]
    fn wide_score(&self) -> i32 {
        let Self { column, after, turned, floor, .. } = *self;
        let [inwards, along] = self.inwards_and_along();
        // Of two places that mirror each other, the one on the right comes first.
        let place = i32::from(WIDE_PLACES[usize::from(inwards.min(4))][usize::from(along.min(3))])
            + i32::from(column > along);
        let sheltered = after.sheltered();
        let own = 180 * count(pairs(sheltered)) + 60 * count(sheltered) + 34 * walled_pairs(after);
        let replies = count(turned.free & turned.free >> 1);
        let opponents = 33 * replies + 52 * count(turned.sheltered()) + 83 * walled_pairs(turned);
        // The opponent moves next, so what the first move is worth counts against the floor.
        own - opponents + 2 * floor.units() - floor.first_move() / 2 + place
    }
}

/// The most dominoes that fit along the rows, plus the most that the opponent cannot spoil.
#[inline(always)]
fn mobility(field: Field) -> i32 {
    count(pairs(field.free)) + count(pairs(field.sheltered()))
}

/// The dominoes that fit along a wall, with free squares on their other side. One move there would shelter them.
#[inline(always)]
fn walled_pairs(field: Field) -> i32 {
    let [free_above, free_below] = [field.free << field.stride(), field.free >> field.stride()];
    count(pairs(field.free & free_above & !free_below))
        + count(pairs(field.free & free_below & !free_above))
}
