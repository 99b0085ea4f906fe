//! A floor from cutting the board into strips.
//!
//! If each of the opponent's tiles lies within one row, a player may promise never to cross certain edges between rows, and
//! the opponent loses nothing. So the board is worth at least the sum of the strips that those edges cut off (the
//! one-hand-tied principle). A strip is as thick as the player's tiles, and strips are few enough to solve as they are met.
//! The same holds for columns.

use std::sync::{Arc, Mutex, PoisonError, atomic::AtomicU32};

use lastmove_core::{Budget, Player};
use lastmove_partisan::ValueSolver;

use super::{Placement, floor::Floor, rules::Rules};
use crate::grid::{Region, Square};

/// The most squares in a strip. The table has an entry for each set of them, and takes 1 MiB.
const MOST_SQUARES: usize = 18;
/// A strip that takes longer than this is given up to the opponent.
const STEPS_FOR_A_STRIP: u64 = 1 << 17;

/// One player's strips. A *line* is a row, or else a column.
pub(super) struct Strips {
    player: Player,
    has_columns: bool,
    /// In lines.
    thickness: usize,
    /// The most squares in a line. Lines are so many bits apart in an index of the table.
    length: usize,
    floors: Box<[AtomicU32]>,
    solver: Mutex<ValueSolver<Placement>>,
}

fn budget() -> Budget {
    Budget::unlimited().with_steps(STEPS_FOR_A_STRIP)
}

impl Strips {
    /// There are none unless the opponent's tiles lie within lines, and the player's cross them.
    pub(super) fn new(rules: &Arc<Rules>, player: Player) -> Option<Self> {
        let thickness_of = |player: Player, has_columns: bool| {
            let shapes = rules.shapes[player as usize].iter();
            shapes.map(if has_columns { Region::columns } else { Region::rows }).max()
        };
        let has_columns =
            [false, true].into_iter().find(|&it| thickness_of(player.opponent(), it) == Some(1))?;
        let thickness = thickness_of(player, has_columns).filter(|it| (2..=3).contains(it))?;
        let game = Placement { rules: rules.clone(), strips: Arc::default() };
        Some(Self {
            player,
            has_columns,
            thickness,
            length: MOST_SQUARES / thickness,
            floors: (0..1 << MOST_SQUARES).map(|_| AtomicU32::new(0)).collect(),
            solver: ValueSolver::new(game).with_budget(budget()).into(),
        })
    }

    /// The highest floor of any way to cut the board, unless its lines are too long.
    #[inline(always)]
    pub(super) fn floor(&self, board: &Region) -> Option<Floor> {
        let turned = self.has_columns.then(|| board.transposed());
        let board = turned.as_ref().unwrap_or(board);
        let (free, width) = (board.bits()?, board.columns());
        if width > self.length {
            return None;
        }
        // The best floors of the lines so far, and of all but the last one and two.
        let mut best = [Floor::ZERO; 3];
        // The last lines, with the latest lowest.
        let mut lines = 0;
        for index in 0..board.rows() {
            let line = (free >> (index * width)) as usize & ((1 << width) - 1);
            lines = (lines << self.length | line) & ((1 << MOST_SQUARES) - 1);
            let thick = best[self.thickness - 1].plus(self.of_strip(lines));
            best = [thick.max(best[0].plus(self.of_strip(line))), best[0], best[1]];
        }
        Some(best[0])
    }

    #[inline(always)]
    fn of_strip(&self, lines: usize) -> Floor {
        match Floor::stored_in(&self.floors[lines]) {
            Some(floor) => floor,
            None => self.solved(lines),
        }
    }

    /// This work is charged to the call that first meets the strip. It is inline so that only its users compile the solver.
    #[cold]
    #[inline]
    fn solved(&self, lines: usize) -> Floor {
        let is_free = |it: Square| {
            lines >> ((self.thickness - 1 - it.row()) * self.length + it.column()) & 1 == 1
        };
        let strip =
            Region::from_fn(self.thickness, self.length, is_free).expect("a strip is small");
        let strip = if self.has_columns { strip.transposed() } else { strip };
        let value = self.solver.lock().unwrap_or_else(PoisonError::into_inner).value(&strip).ok();
        let for_player =
            value.map(|value| if self.player == Player::Left { value } else { -value });
        match for_player.and_then(|value| Floor::of_value(&value, &budget())) {
            Some(floor) => floor,
            None => Floor::of_integer(-(strip.area() as i32)),
        }
        .store_in(&self.floors[lines])
    }
}
