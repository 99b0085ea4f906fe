//! Bounds from cutting the board into strips.
//!
//! If Left promises never to play across certain edges between rows, Right loses nothing, so the
//! position is at least the sum of the pieces that those edges cut off (the one-hand-tied
//! principle). Pieces within two rows are few enough to solve as they are met. Right's bound is the
//! same on the board turned on its side.

use std::sync::{
    LazyLock, Mutex, PoisonError,
    atomic::{AtomicU32, Ordering::Relaxed},
};

use lastmove_core::{Bounds, Budget};
use lastmove_partisan::ValueSolver;

use super::Domineering;
use crate::grid::{Adjacency, Region};

pub(super) const WIDEST: usize = 10;
/// One move, in fixed point.
pub(super) const MOVE: i32 = 256;

/// Enough for the largest piece with nothing known, and a few milliseconds of work.
const STEPS_FOR_A_PIECE: u64 = 1 << 17;

pub(super) fn piece_budget() -> Budget {
    Budget::unlimited().with_steps(STEPS_FOR_A_PIECE)
}

/// A row of squares, a bit for each.
pub(super) type Line = u16;

/// A mean rounded down and a temperature rounded up, in fixed point.
#[derive(Clone, Copy, Default)]
struct Worth {
    mean: i16,
    temperature: i16,
}

impl Worth {
    #[inline]
    fn plus(self, other: Self) -> Self {
        Self { mean: self.mean + other.mean, temperature: self.temperature.max(other.temperature) }
    }

    /// How good a bound it makes.
    #[inline]
    fn merit(&self) -> i16 {
        self.mean - self.temperature / 4
    }

    /// This work is charged to the call that first meets the strip, and [`STEPS_FOR_A_PIECE`] keeps it short.
    #[cold]
    fn solved(strip: Region) -> Option<Self> {
        static SOLVER: LazyLock<Mutex<ValueSolver<Domineering>>> =
            LazyLock::new(|| ValueSolver::new(Domineering).with_budget(piece_budget()).into());
        let mut solver = SOLVER.lock().unwrap_or_else(PoisonError::into_inner);
        strip.into_components(Adjacency::Sides).try_fold(Self::default(), |total, piece| {
            let value = solver.value(&piece).ok()?;
            let budget = piece_budget();
            let value = value.within(&budget);
            let [mean, temperature] = [value.mean().ok()?, value.temperature().ok()?]
                .map(|number| number.to_f64() * f64::from(MOVE));
            Some(
                total.plus(Self {
                    mean: mean.floor() as i16,
                    temperature: temperature.ceil() as i16,
                }),
            )
        })
    }

    /// A lower bound for any strip: at worst the opponent fills it.
    const WORST: Self = Self { mean: -(WIDEST as i16) * MOVE as i16, temperature: 0 };
}

fn strip(top: Line, bottom: Line) -> Region {
    Region::from_rows([top.into(), bottom.into()].into_iter(), WIDEST)
}

/// The worth of every strip of two rows met so far, in any thread. It takes 4 MiB.
#[derive(Clone, Copy)]
pub(super) struct Strips(&'static [AtomicU32]);

/// The runs of `line` that have one of the squares `touched`.
#[inline]
fn runs(mut line: Line, touched: Line) -> impl Iterator<Item = Line> {
    let all = std::iter::from_fn(move || {
        let run = line & !line.wrapping_add(line & line.wrapping_neg());
        line ^= run;
        (run != 0).then_some(run)
    });
    all.filter(move |run| run & touched != 0)
}

impl Strips {
    #[inline]
    pub(super) fn shared() -> Self {
        static KNOWN: LazyLock<Box<[AtomicU32]>> =
            LazyLock::new(|| (0..1 << (2 * WIDEST)).map(|_| AtomicU32::new(0)).collect());
        Self(&KNOWN)
    }

    #[inline]
    fn worth(self, top: Line, bottom: Line) -> Worth {
        const IS_KNOWN: u32 = 1 << 31;
        let slot = &self.0[usize::from(top) << WIDEST | usize::from(bottom)];
        match slot.load(Relaxed) {
            0 => {
                let Some(worth) = Worth::solved(strip(top, bottom)) else { return Worth::WORST };
                slot.store(
                    IS_KNOWN | (worth.temperature as u32) << 16 | u32::from(worth.mean as u16),
                    Relaxed,
                );
                worth
            }
            bits => Worth { mean: bits as i16, temperature: ((bits ^ IS_KNOWN) >> 16) as i16 },
        }
    }

    /// The best mean for the player who plays across the `lines`, if each cut is a whole line long.
    #[inline]
    pub(super) fn rough_mean(self, lines: &[Line]) -> i32 {
        // The best for all lines before the last, and for all so far.
        let mut earlier = 0;
        let mut latest = 0;
        let mut last_line = 0;
        for &line in lines {
            let best =
                (latest + self.worth(0, line).mean).max(earlier + self.worth(last_line, line).mean);
            (earlier, latest, last_line) = (latest, best, line);
        }
        latest.into()
    }

    /// The floor for Left, who plays across the `lines`, from the best way to give each run of
    /// squares to the strip above it or the one below.
    pub(super) fn floor(self, lines: &[Line]) -> Bounds {
        const MOST_CHOICES: usize = 1 << WIDEST.div_ceil(2);
        // For each choice of the squares kept for the strip below, the best worth of all above.
        let mut states = [[(0, Worth::default()); MOST_CHOICES]; 2];
        let [mut old, mut new] = states.each_mut();
        let mut count = 1;
        let mut above = 0;
        for &line in lines.iter().chain(&[0]) {
            let mut choices = 1;
            new[0].0 = line;
            for run in runs(line, above) {
                (0..choices).for_each(|index| new[choices + index].0 = new[index].0 ^ run);
                choices *= 2;
            }
            for (kept, best) in &mut new[..choices] {
                let worths = old[..count]
                    .iter()
                    .map(|&(top, worth)| worth.plus(self.worth(top, line ^ *kept)));
                *best = worths.max_by_key(Worth::merit).unwrap_or_default();
            }
            (old, new, count, above) = (new, old, choices, line);
        }
        let [mean, temperature] =
            [old[0].1.mean, old[0].1.temperature].map(|fixed| f64::from(fixed) / f64::from(MOVE));
        Bounds::at_least_when_cooled(mean, temperature)
    }
}

#[test]
fn the_largest_strip_fits_the_budget_for_a_piece() {
    let line = (1 << WIDEST) - 1;
    let mut solver = ValueSolver::new(Domineering).with_budget(piece_budget());
    assert!(solver.value(&strip(line, line)).is_ok());
}
