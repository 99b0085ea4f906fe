//! Plays a game to its end, mostly by the moves that have done best in earlier playouts (the *move-average sampling
//! technique*, or MAST).

use fastrand::Rng;
use lastmove_core::{
    Game, Verdict,
    solver::{BudgetResult, Meter},
};

use crate::order::{MoveKey, Signature};

/// A longer playout counts as a draw.
const MOST_PLIES: usize = 400;
/// A playout chooses among no more moves than this.
const MOST_MOVES: usize = 256;
/// The chance that a move is random. Otherwise the best mean is taken, after so much noise is added.
const CHANCE_OF_RANDOM: f32 = 0.4;
const NOISE: f32 = 0.1;
/// A move's record is halved at so many playouts, so that it follows the game.
const MOST_RECORDED: u32 = 1 << 12;

/// The results of some playouts for one player, with 1 for a win and 0 for a loss.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    pub(super) count: u32,
    total: f32,
}

impl Tally {
    pub(super) fn add(&mut self, result: f32) {
        self.count += 1;
        self.total += result;
    }

    /// It starts from one draw.
    pub(super) fn mean(self) -> f32 {
        (self.total + 0.5) / (self.count + 1) as f32
    }
}

pub(super) fn points(verdict: Verdict) -> f32 {
    f32::from(verdict as u8) / 2.0
}

pub(super) struct Playouts {
    pub(super) random: Rng,
    /// For each move, the playouts in which it was made.
    records: Vec<Tally>,
    /// For each move, the number of the last playout in which it was made.
    last_made: Vec<u32>,
    number: u32,
    /// The moves of the present playout, each with its side.
    line: Vec<(MoveKey, bool)>,
}

impl Playouts {
    pub(super) fn new(seed: u64) -> Self {
        let (records, last_made) =
            (vec![Tally::default(); MoveKey::COUNT], vec![0; MoveKey::COUNT]);
        Self { random: Rng::with_seed(seed), records, last_made, number: 0, line: Vec::new() }
    }

    pub(super) fn begin(&mut self) {
        self.number = self.number.wrapping_add(1);
        self.line.clear();
    }

    /// Notes a move of the present playout.
    pub(super) fn make(&mut self, key: MoveKey, side: bool) {
        if !self.was_made(key) {
            self.last_made[key.index()] = self.number;
            self.line.push((key, side));
        }
    }

    pub(super) fn was_made(&self, key: MoveKey) -> bool {
        self.last_made[key.index()] == self.number
    }

    /// Enters the `result` for `side` in the record of each move that was made.
    pub(super) fn end(&mut self, result: f32, side: bool) {
        for &(key, maker) in &self.line {
            let record = &mut self.records[key.index()];
            if record.count == MOST_RECORDED {
                *record = Tally { count: record.count / 2, total: record.total / 2.0 };
            }
            record.add(if maker == side { result } else { 1.0 - result });
        }
    }

    /// The result for `first_side`, who is to move at `start`.
    pub(super) fn play_out<G: Game>(
        &mut self,
        game: &G,
        start: &G::Position,
        first_side: bool,
        meter: &mut Meter<'_>,
    ) -> BudgetResult<f32> {
        let (mut position, mut side) = (start.clone(), first_side);
        for _ in 0..MOST_PLIES {
            let signature = Signature::of(&position);
            let weight = if self.random.f32() < CHANCE_OF_RANDOM { 0.0 } else { 1.0 };
            let mut best: Option<(f32, MoveKey, G::Position)> = None;
            for child in game.children(&position).take(MOST_MOVES) {
                meter.step()?;
                let key = signature.move_to(&child, side);
                let merit = weight * self.records[key.index()].mean() + NOISE * self.random.f32();
                if best.as_ref().is_none_or(|best| merit > best.0) {
                    best = Some((merit, key, child));
                }
            }
            let Some((_, key, child)) = best else {
                let result = points(game.ending(&position));
                return Ok(if side == first_side { result } else { 1.0 - result });
            };
            self.make(key, side);
            (position, side) = (child, !side);
        }
        Ok(0.5)
    }
}
