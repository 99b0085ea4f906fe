//! Who wins a Clobber board that is played alone.
//!
//! A wide, full board stays in one piece for most of the game, so there is little to gain from splitting it.
//! This search is nearly plain, and quick because a position is two words. It tries first the moves that
//! leave the least play.

use lastmove_core::{Player, WholeSearch};
use smallvec::SmallVec;

use crate::{
    boards::bit_counts::with_bit_counts,
    grid::{Board, Cell, Square, set_bits},
};

/// A number is both players' stones, above three bits for the rows and five for the columns.
const MOST_ROWS: usize = 7;
const MOST_COLUMNS: usize = 31;
const MOST_SQUARES: usize = 32;
/// The board with no stones, which is lost.
const LOST: u128 = 1 << 5 | 1;

pub(super) struct Alone;

/// Row by row, with an empty square after each row, so that no move goes round the end.
#[derive(Clone, Copy)]
struct Stones {
    own: u64,
    other: u64,
    rows: u32,
    columns: u32,
}

/// A move, by the lower of its two squares and the step to the other.
#[derive(Clone, Copy)]
struct Move {
    cost: i16,
    low: u8,
    step: u8,
}

impl Stones {
    #[inline(always)]
    fn stride(self) -> u32 {
        self.columns + 1
    }

    #[inline(always)]
    fn beside(self, squares: u64) -> u64 {
        squares << 1 | squares >> 1 | squares << self.stride() | squares >> self.stride()
    }

    #[inline(always)]
    fn only(self, squares: u64) -> Self {
        Self { own: self.own & squares, other: self.other & squares, ..self }
    }

    /// Without the groups that have only one colour, which are zero, and without pairs of groups that have one
    /// stone of each, since * + * is zero.
    #[inline(always)]
    fn simplified(self) -> Self {
        let stones = self.own | self.other;
        let mut live = self.own & self.beside(self.other);
        loop {
            let grown = live | self.beside(live) & stones;
            live = grown | self.beside(grown) & stones;
            if live == grown {
                break;
            }
        }
        let down = self.stride();
        let [left, right, above, below] = [live << 1, live >> 1, live << down, live >> down];
        let couple = |towards: u64, back: u64, step: u32, aside: u64| {
            live & towards & !back & !aside & (back & !towards & !aside) >> step
        };
        let mut lying = couple(right, left, 1, above | below);
        let mut standing = couple(below, above, down, left | right);
        if (lying | standing).count_ones() % 2 == 1 {
            let kept = 1 << (lying | standing).trailing_zeros();
            lying &= !kept;
            standing &= !kept;
        }
        self.only(live & !(lying | lying << 1 | standing | standing << down))
    }

    /// The same for all its mirror images.
    #[inline(always)]
    fn number(self) -> u128 {
        let squares = self.rows * self.columns;
        // Each as it is, and upside down, with the gaps between the rows closed.
        let [own, other] = [self.own, self.other].map(|stones| {
            (0..self.rows).fold([0, 0], |[upright, flipped], row| {
                let line = stones >> (row * self.stride()) & ((1 << self.columns) - 1);
                [upright | line << (row * self.columns), flipped << self.columns | line]
            })
        });
        let half_turned = |stones: u64| stones.reverse_bits() >> (64 - squares);
        let least_of = |own: u64, other: u64| {
            (own << squares | other).min(half_turned(own) << squares | half_turned(other))
        };
        let least = least_of(own[0], other[0]).min(least_of(own[1], other[1]));
        u128::from(least) << 8 | u128::from(self.rows << 5 | self.columns)
    }

    #[inline(always)]
    fn from_number(number: u128) -> Self {
        let rows = number as u32 >> 5 & 7;
        let columns = number as u32 & 31;
        let both = (number >> 8) as u64;
        let with_gaps = |stones: u64| {
            let line = |row| stones.wrapping_shr(row * columns) & ((1 << columns) - 1);
            (0..rows).fold(0, |spread, row| spread | line(row).wrapping_shl(row * (columns + 1)))
        };
        Self {
            own: with_gaps(both.wrapping_shr(rows * columns)),
            other: with_gaps(both),
            rows,
            columns,
        }
    }

    /// How unpromising this is for the player who has just moved to it, or `None` if the game is over. The
    /// weights were found by trial.
    #[inline(always)]
    fn cost(self) -> Option<i16> {
        let Self { own, other, .. } = self.only(self.beside(self.own | self.other));
        let count = |squares: u64| squares.count_ones() as i16;
        let links = |one: u64, two: u64| count(one & two >> 1) + count(one & two >> self.stride());
        let moves = links(own, other) + links(other, own);
        let cohesion = links(own, own) - links(other, other);
        let attackers = count(own & self.beside(other)) - count(other & self.beside(own));
        (moves > 0).then_some(2 * moves + count(own | other) + cohesion + attackers)
    }

    #[inline(always)]
    fn after(self, low: u8, step: u8) -> Self {
        let pair = (1 | 1 << step) << low;
        Self { own: self.other & !pair, other: self.own ^ pair, ..self }
    }

    /// Each move, or `None` if one of them ends the game.
    #[inline(always)]
    fn moves(self) -> Option<SmallVec<[Move; 32]>> {
        let mut moves = SmallVec::new();
        for step in [1, self.stride() as u8] {
            for low in set_bits(self.own & self.other >> step | self.other & self.own >> step) {
                let low = low as u8;
                moves.push(Move { cost: self.after(low, step).cost()?, low, step });
            }
        }
        Some(moves)
    }
}

impl WholeSearch<Board> for Alone {
    fn number(&self, board: &Board, mover: Player) -> Option<u128> {
        let board = if board.rows() > board.columns() { board.transposed() } else { board.clone() };
        let [rows, columns] = [board.rows(), board.columns()];
        if rows > MOST_ROWS || columns > MOST_COLUMNS || rows * columns > MOST_SQUARES {
            return None;
        }
        let bit = |square: Square| 1 << (square.row() * (columns + 1) + square.column());
        let [own, other] = [mover, mover.opponent()]
            .map(|player| board.squares(Cell::Piece(player)).map(bit).sum());
        Some(
            Stones { own, other, rows: rows as u32, columns: columns as u32 }.simplified().number(),
        )
    }

    fn position(&self, number: u128) -> Option<(Board, Player)> {
        let Stones { own, other, rows, columns } = Stones::from_number(number);
        let cell = |square: Square| {
            let index = square.row() as u32 * (columns + 1) + square.column() as u32;
            let owner = [own, other].iter().position(|stones| stones.wrapping_shr(index) & 1 == 1);
            owner.map_or(Cell::Empty, |index| Cell::Piece(Player::BOTH[index]))
        };
        Some((Board::from_fn(rows as usize, columns as usize, cell).ok()?, Player::Left))
    }

    fn replies(&self, number: u128) -> impl Iterator<Item = u128> {
        let stones = Stones::from_number(number);
        let mut untried = with_bit_counts(
            #[inline(always)]
            || stones.moves(),
        );
        std::iter::from_fn(move || {
            let Some(moves) = &mut untried else {
                untried = Some(SmallVec::new());
                return Some(LOST);
            };
            let best = (0..moves.len()).min_by_key(|&index| moves[index].cost)?;
            let Move { low, step, .. } = moves.swap_remove(best);
            Some(stones.after(low, step).simplified().number())
        })
    }

    /// At least three rows and columns, with few gaps.
    fn suits(&self, board: &Board) -> bool {
        let stones: usize =
            Player::BOTH.map(|player| board.count(Cell::Piece(player))).iter().sum();
        let [rows, columns] = [board.rows(), board.columns()];
        rows.min(columns) >= 3 && stones >= 16 && 6 * stones >= 5 * rows * columns
    }
}
