//! A win by cutting the board into strips.
//!
//! P plays across the rows here. If P promises never to cross certain edges between rows, the opponent loses
//! nothing, so the board is worth at least the sum of the strips that they cut off. A strip has one row or two.
//! Each is replaced by its [`Floor`].

use std::sync::{LazyLock, Mutex, PoisonError, atomic::AtomicU32};

use lastmove_boards::internal::Floor;
use lastmove_partisan::ValueSolver;

use super::{
    super::{
        Domineering,
        strips::{WIDEST, piece_budget},
    },
    field::{Field, count, pairs},
};
use crate::grid::Region;

/// Below any strip that fits on a field.
const HOPELESS: Floor = Floor::of_integer(-32);

#[cold]
fn floor_of_piece(top: u64, bottom: u64) -> Option<Floor> {
    static SOLVER: LazyLock<Mutex<ValueSolver<Domineering>>> =
        LazyLock::new(|| ValueSolver::new(Domineering).with_budget(piece_budget()).into());
    let piece = Region::from_rows([top, bottom].into_iter(), WIDEST);
    let value = SOLVER.lock().unwrap_or_else(PoisonError::into_inner).value(&piece).ok()?;
    Floor::of_value(&value, &piece_budget())
}

/// The floor of two rows, whose pieces are kept in a table as they are met. It takes 4 MiB.
#[inline(always)]
fn floor_of_strip(top: u64, bottom: u64) -> Floor {
    static KNOWN: LazyLock<Box<[AtomicU32]>> =
        LazyLock::new(|| (0..1 << (2 * WIDEST)).map(|_| AtomicU32::new(0)).collect());
    if (top | bottom) >> WIDEST != 0 {
        return floor_in_pieces(top, bottom).unwrap_or(HOPELESS);
    }
    let slot = &KNOWN[(top << WIDEST | bottom) as usize];
    match Floor::stored_in(slot) {
        Some(floor) => floor,
        None => floor_in_pieces(top, bottom).map_or(HOPELESS, |floor| floor.store_in(slot)),
    }
}

/// `None` if a piece is too long to solve.
#[inline(never)]
fn floor_in_pieces(top: u64, bottom: u64) -> Option<Floor> {
    if top & bottom == 0 {
        // P has no move here, so the opponent gets all that fit.
        return Some(Floor::of_integer(-count(pairs(u128::from(top) << 64 | u128::from(bottom)))));
    }
    let skipped = (top | bottom).trailing_zeros();
    let [high, low] = [top, bottom].map(|row| row >> skipped);
    // The first piece ends where no row goes on to the next column.
    let width = (high & high >> 1 | low & low >> 1).trailing_ones() + 1;
    let [first_top, first_bottom] = [high, low].map(|row| row & ((1 << width) - 1));
    match (width as usize <= WIDEST, [first_top, first_bottom] == [top, bottom]) {
        (false, _) => None,
        (true, true) if top > bottom => Some(floor_of_strip(bottom, top)),
        (true, true) => floor_of_piece(top, bottom),
        (true, false) => {
            let floors = [
                floor_of_strip(first_top, first_bottom),
                floor_of_strip(high >> width, low >> width),
            ];
            (!floors.contains(&HOPELESS)).then(|| floors[0].plus(floors[1]))
        }
    }
}

/// The best ways to cut the rows before each row, and those after it, so that a move is quick to judge.
pub(super) struct Cuts {
    /// For the rows before each index.
    before: [Floor; 33],
    /// For the rows from each index on.
    after: [Floor; 33],
}

impl Cuts {
    pub(super) const NONE: Self = Self { before: [Floor::ZERO; 33], after: [Floor::ZERO; 33] };

    #[inline(always)]
    pub(super) fn new(field: Field) -> Self {
        let mut cuts = Self::NONE;
        for row in 0..field.rows {
            cuts.before[usize::from(row) + 1] = cuts.up_to(field, row);
        }
        for row in (0..field.rows).rev() {
            cuts.after[usize::from(row)] = cuts.from(field, row);
        }
        cuts
    }

    /// The best floor of the rows up to and including `row`, of which only that may have changed.
    #[inline(always)]
    fn up_to(&self, field: Field, row: u8) -> Floor {
        let index = usize::from(row);
        let alone = self.before[index].plus(floor_of_strip(0, field.line(row)));
        match row.checked_sub(1) {
            Some(above) => alone.max(
                self.before[index - 1].plus(floor_of_strip(field.line(above), field.line(row))),
            ),
            None => alone,
        }
    }

    /// The best floor of the rows from `row` on, of which only that may have changed.
    #[inline(always)]
    fn from(&self, field: Field, row: u8) -> Floor {
        let index = usize::from(row);
        let alone = self.after[index + 1].plus(floor_of_strip(0, field.line(row)));
        match row + 1 < field.rows {
            true => alone.max(
                self.after[index + 2].plus(floor_of_strip(field.line(row), field.line(row + 1))),
            ),
            false => alone,
        }
    }

    /// The best floor of a field that differs only in `row`.
    #[inline(always)]
    pub(super) fn with_line_of(&self, field: Field, row: u8) -> Floor {
        let index = usize::from(row);
        self.up_to(field, row)
            .plus(self.after[index + 1])
            .max(self.before[index].plus(self.from(field, row)))
    }

    /// The best floor of a field that differs only in `row` and the next.
    #[inline(always)]
    pub(super) fn with_two_lines_of(&self, field: Field, row: u8) -> Floor {
        let index = usize::from(row);
        let together = floor_of_strip(field.line(row), field.line(row + 1));
        let apart = self.up_to(field, row).plus(self.from(field, row + 1));
        apart.max(self.before[index].plus(together).plus(self.after[index + 2]))
    }
}

/// Takes away the most that the floor says P can spare, and asks the value whether P still wins.
#[test]
fn a_floor_is_never_too_high() {
    use lastmove_partisan::{Dyadic, Value};

    let number = |units: i32| Value::from(Dyadic::over_power_of_two(units, 6));
    for (field, value) in super::samples() {
        let cuts = Cuts::new(field);
        let each_way = (0..field.rows).map(|row| cuts.with_line_of(field, row));
        for floor in
            each_way.chain((1..field.rows).map(|row| cuts.with_two_lines_of(field, row - 1)))
        {
            let less = |units: i32| floor.plus(Floor::of_units(-units));
            let most =
                |wins: fn(Floor) -> bool| (-2000..2000).rev().find(|&units| wins(less(units)));
            assert!(
                most(Floor::wins_moving_second).is_none_or(|it| value >= number(it)),
                "{:?}",
                field.region()
            );
            assert!(
                most(Floor::wins_moving_first).is_none_or(|it| !value.le(&number(it))),
                "{:?}",
                field.region()
            );
        }
    }
}
