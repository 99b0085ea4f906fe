//! Who wins a Clobber board that is played alone.
//!
//! A wide, full board stays in one piece for most of the game, so there is little to gain from splitting it.
//! This search is nearly plain, and quick because a position is two words. It tries first the moves that
//! leave the least play.

use lastmove_boards::internal::with_bit_counts;
use lastmove_core::{Player, WholeSearch, internal::set_bits};
use smallvec::SmallVec;

use crate::grid::{Board, Cell, Square};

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

    /// The same for all its mirror images, wherever they are on the board.
    #[inline(always)]
    fn number(self) -> u128 {
        let squares = self.rows * self.columns;
        let first_row = (1 << self.columns) - 1;
        let mut used_columns = 0;
        // Each as it is, and upside down, with the gaps between the rows closed.
        let [mut own, mut other] = [[0; 2]; 2];
        for row in 0..self.rows {
            for (stones, [upright, flipped]) in [(self.own, &mut own), (self.other, &mut other)] {
                let line = stones >> (row * self.stride()) & first_row;
                *upright |= line << (row * self.columns);
                *flipped = *flipped << self.columns | line;
                used_columns |= line;
            }
        }
        let size = u128::from(self.rows << 5 | self.columns);
        let Some(last_column) = used_columns.checked_ilog2() else { return size };
        // The empty squares before the first column in use, after the last, above the first row and below the last.
        let [left, right] = [used_columns.trailing_zeros(), self.columns - 1 - last_column];
        let rows_before =
            |own: u64, other: u64| (own | other).trailing_zeros() / self.columns * self.columns;
        let [above, below] = [rows_before(own[0], other[0]), rows_before(own[1], other[1])];
        let half_turned = |stones: u64| stones.reverse_bits() >> (64 - squares);
        let least_of = |own: u64, other: u64, above: u32, below: u32| {
            let turned = half_turned(own) << squares | half_turned(other);
            ((own << squares | other) >> (above + left)).min(turned >> (below + right))
        };
        let least =
            least_of(own[0], other[0], above, below).min(least_of(own[1], other[1], below, above));
        u128::from(least) << 8 | size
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

    /// How unpromising this is for the player who has just moved to it, or `None` if no move is left. The
    /// weights were found by trial.
    #[inline(always)]
    fn cost(self) -> Option<i16> {
        let Self { own, other, .. } = self;
        let count = |squares: u64| squares.count_ones() as i16;
        let links = |one: u64, two: u64| count(one & two >> 1) + count(one & two >> self.stride());
        let moves = links(own, other) + links(other, own);
        let stones = own | other;
        let [left, right, above, below] =
            [stones << 1, stones >> 1, stones << self.stride(), stones >> self.stride()];
        // Stones with one neighbour, and stones that can move.
        let ends = (left ^ right) & !(above | below) | (above ^ below) & !(left | right);
        let [own_active, other_active] = [own & self.beside(other), other & self.beside(own)];
        let [own_idle, other_idle] = [own & !own_active, other & !other_active];
        let weighed = 16 * moves
            + 26 * count(own)
            + 20 * count(other)
            + (8 * links(own, own) - 7 * links(other, other))
            + (16 * count(own_active) - 6 * count(other_active))
            + (8 * count(ends & other)
                - 16 * count(ends & own_active)
                - 12 * count(ends & own_idle))
            + (4 * count(own_active & self.beside(own_idle))
                + 2 * count(other_active & self.beside(other_idle)))
            - 4 * count(other & !self.beside(other));
        (moves > 0).then_some(weighed)
    }

    #[inline(always)]
    fn after(self, low: u8, step: u8) -> Self {
        let pair = (1 | 1 << step) << low;
        Self { own: self.other & !pair, other: self.own ^ pair, ..self }
    }

    /// Each move, or `None` if one of them leaves nothing to play for.
    #[inline(always)]
    fn moves(self) -> Option<SmallVec<[Move; 32]>> {
        let mut moves = SmallVec::new();
        for step in [1, self.stride() as u8] {
            for low in set_bits(self.own & self.other >> step | self.other & self.own >> step) {
                let low = low as u8;
                moves.push(Move { cost: self.after(low, step).simplified().cost()?, low, step });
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
            Some(with_bit_counts(
                #[inline(always)]
                || stones.after(low, step).simplified().number(),
            ))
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

/// On seeded random boards with holes, up to the largest that have a number.
#[test]
fn the_replies_find_the_winner() {
    use std::collections::HashMap;

    fn is_won(number: u128, known: &mut HashMap<u128, bool>) -> bool {
        let found = known.get(&number).copied();
        let found =
            found.unwrap_or_else(|| Alone.replies(number).any(|reply| !is_won(reply, known)));
        *known.entry(number).or_insert(found)
    }
    let known = &mut HashMap::new();
    let mut random = fastrand::Rng::with_seed(18);
    let mut solver = lastmove_partisan::ValueSolver::new(super::Clobber);
    for (rows, columns) in [(3, 4), (4, 4), (4, 6), (5, 5), (4, 8), (2, 16), (1, 31)].repeat(100) {
        let share = (13.0 / (rows * columns) as f64).min(0.7);
        let cells = Vec::from_iter((0..rows * columns).map(|_| match random.f64() < share {
            true => Cell::Piece(Player::BOTH[random.usize(..2)]),
            false => Cell::Empty,
        }));
        let board =
            Board::from_fn(rows, columns, |it| cells[it.row() * columns + it.column()]).unwrap();
        let outcome = solver.value(&board).unwrap().outcome();
        for mover in Player::BOTH {
            let number = Alone.number(&board, mover).unwrap();
            assert_eq!(is_won(number, known), outcome.winner(mover) == mover, "{board}");
            let (again, mover) = Alone.position(number).unwrap();
            assert_eq!(Alone.number(&again, mover), Some(number), "{board}");
        }
    }
}
