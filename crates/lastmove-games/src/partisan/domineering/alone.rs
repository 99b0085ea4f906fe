//! Who wins a Domineering board that is played alone.
//!
//! Boards are searched whole, in a fixed order, so that different lines of play soon meet in the table. Two
//! bounds settle most moves before they are made: [`counting`] the dominoes that a player is sure of, and
//! cutting the board into [`strips`] of known value.

mod counting;
mod field;
mod strips;

use lastmove_core::{Player, WholeSearch};
use smallvec::SmallVec;

use self::{
    field::{Field, pairs},
    strips::Cuts,
};
use crate::{
    boards::bit_counts::with_bit_counts,
    grid::{Adjacency, Region, set_bits},
};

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

/// A domino for the mover, by the row and the column of its left square.
#[derive(Clone, Copy)]
struct Domino {
    score: i16,
    row: u8,
    column: u8,
}

/// The moves that have not been given out yet.
struct Replies {
    /// The mover plays along the rows of this, and the opponent along those of `turned`.
    field: Field,
    turned: Field,
    opponents_cuts: Cuts,
    untried: SmallVec<[Domino; 56]>,
    is_won: bool,
}

impl Replies {
    #[inline(always)]
    fn new(field: Field) -> Self {
        let turned = field.transposed();
        let own_cuts = Cuts::new(turned);
        let mut untried = SmallVec::new();
        let mut is_won = false;
        'rows: for row in 0..field.rows {
            let line = field.line(row);
            for column in set_bits(line & line >> 1) {
                let column = column as u8;
                let after = field.without_along(row, column);
                let turned_after = turned.without_across(column, row);
                if own_cuts.with_two_lines_of(turned_after, column).wins_moving_second()
                    || counting::wins_moving_second(after)
                {
                    is_won = true;
                    untried.clear();
                    break 'rows;
                }
                let lead = mobility(after) - mobility(turned_after);
                untried.push(Domino { score: 512 * lead + place(field, row, column), row, column });
            }
        }
        let opponents_cuts = if is_won { Cuts::NONE } else { Cuts::new(field) };
        Self { field, turned, opponents_cuts, untried, is_won }
    }

    /// The best is picked out only when it is wanted, since the first usually wins.
    #[inline(always)]
    fn next(&mut self) -> Option<u128> {
        if std::mem::take(&mut self.is_won) {
            return Some(LOST);
        }
        loop {
            let best =
                (0..self.untried.len()).rev().max_by_key(|&index| self.untried[index].score)?;
            let Domino { row, column, .. } = self.untried.remove(best);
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

/// The most dominoes that fit along the rows, plus the most that the opponent cannot spoil.
#[inline(always)]
fn mobility(field: Field) -> i16 {
    (pairs(field.free).count_ones() + pairs(field.sheltered()).count_ones()) as i16
}

/// Breaks ties in the same way on every board. A domino is best one row in from an edge, where it keeps a
/// move in reserve, and at an even distance from a corner, where it wastes no square.
#[inline(always)]
fn place(field: Field, row: u8, column: u8) -> i16 {
    let inwards = i16::from(row.min(field.rows - 1 - row));
    let along = i16::from(column.min(field.columns - 2 - column));
    128 * (inwards % 2) + 64 * (1 - along % 2) - 6 * inwards - along - 64 * i16::from(inwards == 0)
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

    fn is_won(number: u128, known: &mut HashMap<u128, bool>) -> bool {
        let found = known.get(&number).copied();
        let found =
            found.unwrap_or_else(|| Alone.replies(number).any(|reply| !is_won(reply, known)));
        *known.entry(number).or_insert(found)
    }
    let known = &mut HashMap::new();
    for (field, value) in samples() {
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
