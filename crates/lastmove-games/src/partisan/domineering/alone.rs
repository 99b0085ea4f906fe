//! Who wins a Domineering board that is played alone.
//!
//! Boards are searched whole, in a fixed order, so that different lines of play soon meet in the table. Two
//! bounds settle most moves before they are made: [`counting`] the dominoes that a player is sure of, and
//! cutting the board into [`strips`] of known value.

mod counting;
mod field;
mod order;
mod strips;

use lastmove_boards::internal::with_bit_counts;
use lastmove_core::{Player, WholeSearch, internal::set_bits};
use smallvec::SmallVec;

use self::{
    field::Field,
    order::{Move, Order},
    strips::Cuts,
};
use crate::grid::{Adjacency, Region};

/// The empty board, which is lost.
const LOST: u128 = 0;
/// A board with fewer squares of open ground is quick either way.
const LEAST_AREA: usize = 28;

pub(super) struct Alone;

impl WholeSearch<Region> for Alone {
    fn number(&self, region: &Region, mover: Player) -> Option<u128> {
        let field = Field::of(region)?;
        Some(if mover == Player::Right { field } else { field.transposed() }.number())
    }

    fn position(&self, number: u128) -> Option<(Region, Player)> {
        Some((Field::from_number(number).region()?, Player::Right))
    }

    fn replies(&self, number: u128) -> impl Iterator<Item = u128> {
        let mut replies = with_bit_counts(
            #[inline(always)]
            || Replies::new(Field::from_number(number)),
        );
        std::iter::from_fn(move || {
            with_bit_counts(
                #[inline(always)]
                || replies.next(),
            )
        })
    }

    /// Mostly one large piece, of which most is open ground. Narrow passages soon break a board up.
    fn suits(&self, region: &Region) -> bool {
        let region = region.clone().without_lone_squares();
        let pieces = region.clone().into_components(Adjacency::Sides);
        let largest = pieces.max_by_key(Region::area).and_then(|piece| Field::of(&piece));
        largest.is_some_and(|field| {
            let open = field.area_in_blocks();
            field.rows.min(field.columns) > 2 && open >= LEAST_AREA && 2 * open >= region.area()
        })
    }
}

/// A domino for the mover. From the top: its score, and the row and the column of its left square, which are
/// inverted so that of two with one score the first in reading order is the greater.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Domino(i32);

impl Domino {
    #[inline(always)]
    fn new(score: i16, row: u8, column: u8) -> Self {
        Self(i32::from(score) << 16 | i32::from(!u16::from_be_bytes([row, column])))
    }

    #[inline(always)]
    fn row_and_column(self) -> [u8; 2] {
        (!self.0 as u16).to_be_bytes()
    }
}

/// The moves that have not been given out yet.
struct Replies {
    /// The mover plays along the rows of this, and the opponent along those of `turned`.
    field: Field,
    turned: Field,
    opponents_cuts: Cuts,
    /// The best is last.
    untried: SmallVec<[Domino; 56]>,
    is_won: bool,
}

impl Replies {
    #[inline(always)]
    fn new(field: Field) -> Self {
        let turned = field.transposed();
        let own_cuts = Cuts::new(turned);
        let order = Order::for_board(field);
        let mut untried = SmallVec::<[Domino; 56]>::new();
        let mut is_won = false;
        'rows: for row in 0..field.rows {
            let line = field.line(row);
            for column in set_bits(line & line >> 1) {
                let column = column as u8;
                let turned_after = turned.without_across(column, row);
                let floor = own_cuts.with_two_lines_of(turned_after, column);
                if floor.wins_moving_second() {
                    is_won = true;
                    untried.clear();
                    break 'rows;
                }
                let after = field.without_along(row, column);
                let score = order.score(&Move { row, column, after, turned: turned_after, floor });
                untried.push(Domino::new(score, row, column));
            }
        }
        untried.sort_unstable();
        for domino in untried.iter().rev().take(order.moves_worth_counting()) {
            let [row, column] = domino.row_and_column();
            if counting::wins_moving_second(field.without_along(row, column)) {
                is_won = true;
                break;
            }
        }
        if is_won {
            untried.clear();
        }
        let opponents_cuts = if is_won { Cuts::NONE } else { Cuts::new(field) };
        Self { field, turned, opponents_cuts, untried, is_won }
    }

    /// The opponent's bounds are found only when a move is wanted, since the first usually wins.
    #[inline(always)]
    fn next(&mut self) -> Option<u128> {
        if std::mem::take(&mut self.is_won) {
            return Some(LOST);
        }
        loop {
            let [row, column] = self.untried.pop()?.row_and_column();
            let after = self.field.without_along(row, column);
            let turned_after = self.turned.without_across(column, row);
            if !self.opponents_cuts.with_line_of(after, row).wins_moving_first()
                && !counting::wins_moving_first(turned_after)
            {
                return Some(turned_after.number());
            }
        }
    }
}

/// Seeded random boards with holes, some longer than the table of strips, each with its value.
#[cfg(test)]
fn samples() -> impl Iterator<Item = (Field, lastmove_partisan::Value)> {
    let mut random = fastrand::Rng::with_seed(18);
    let mut solver = lastmove_partisan::ValueSolver::new(super::Domineering);
    (0..1500).map(move |_| {
        let rows = random.usize(1..7);
        let columns = random.usize(1..if rows < 3 { 14 } else { 7 });
        let share = (0.6 + random.f64() / 2.0).min(17.0 / (rows * columns) as f64);
        let is_free = Vec::from_iter((0..rows * columns).map(|_| random.f64() < share));
        let region =
            Region::from_fn(rows, columns, |it| is_free[it.row() * columns + it.column()]).unwrap();
        (Field::of(&region).unwrap(), solver.value(&region).unwrap())
    })
}

#[test]
fn the_replies_find_the_winner() {
    use std::collections::HashMap;

    use crate::grid::Square;

    fn is_won(number: u128, known: &mut HashMap<u128, bool>) -> bool {
        let found = known.get(&number).copied();
        let found =
            found.unwrap_or_else(|| Alone.replies(number).any(|reply| !is_won(reply, known)));
        *known.entry(number).or_insert(found)
    }
    let known = &mut HashMap::new();
    // The same squares in a frame of 9×9, which has the other order of moves.
    let widened = |field: Field| {
        let is_free = |it: Square| {
            it.row() < field.rows.into() && field.line(it.row() as u8) >> it.column() & 1 == 1
        };
        let squares = Region::from_fn(9, 9, is_free).unwrap();
        let bit = |square: Square| 1 << (square.row() * 10 + square.column());
        Field { free: squares.squares().map(bit).sum(), rows: 9, columns: 9 }
    };
    for (field, value) in samples() {
        if field.columns <= 9 {
            let is_right_first_a_win = value.outcome().winner(Player::Right) == Player::Right;
            assert_eq!(
                is_won(widened(field).number(), known),
                is_right_first_a_win,
                "{:?}",
                field.region()
            );
        }
        for mover in Player::BOTH {
            let number = Alone.number(&field.region().unwrap(), mover).unwrap();
            assert_eq!(
                is_won(number, known),
                value.outcome().winner(mover) == mover,
                "{:?}",
                field.region()
            );
        }
    }
}
