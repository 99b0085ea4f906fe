//! Simulated annealing.
//!
//! A *chain* starts from a random member, and tries one small change after another. It always takes a change that does not lower
//! the score, and one that lowers it by d with the probability exp(−d/T). The temperature T is a share of the mean loss so far, so
//! the scale of the scores does not matter. That share falls geometrically along the chain.

use fastrand::Rng;

use crate::report::Batch;

const FIRST_SHARE: f64 = 0.18;
const LAST_SHARE: f64 = 0.1;

/// The settings of [`Hunt::anneal`](crate::Hunt::anneal). The same settings give the same find, on any number of threads.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Annealing {
    pub(crate) seed: u64,
    pub(crate) chains: u64,
    pub(crate) tries: u64,
    pub(crate) goal: f64,
}

impl Annealing {
    /// 8 chains of 3,000 tries for each size, with no goal.
    pub fn new(seed: u64) -> Self {
        Self { seed, chains: 8, tries: 3000, goal: f64::INFINITY }
    }

    /// Sets how often it starts afresh, for each size.
    pub fn with_chains(self, chains: u64) -> Self {
        Self { chains, ..self }
    }

    /// Sets how many changes each chain tries.
    pub fn with_tries(self, tries: u64) -> Self {
        Self { tries, ..self }
    }

    /// Stops at the first member that scores this much.
    pub fn with_goal(self, goal: f64) -> Self {
        Self { goal, ..self }
    }
}

/// The choices of one chain.
pub(crate) struct Chain {
    rng: Rng,
    tries: u64,
    score: Option<f64>,
    losses: f64,
    loss_count: f64,
}

impl Chain {
    pub(crate) fn new(annealing: &Annealing, batch: Batch) -> Self {
        let mix = |seed: u64, more: u64| Rng::with_seed(seed).u64(..) ^ more;
        let seed = mix(mix(mix(annealing.seed, batch.size as u64), batch.number), 0);
        Self {
            rng: Rng::with_seed(seed),
            tries: annealing.tries,
            score: None,
            losses: 0.0,
            loss_count: 0.0,
        }
    }

    pub(crate) fn below(&mut self, count: usize) -> usize {
        // Through 64 bits, so that every host makes the same choice.
        self.rng.u64(..count.max(1) as u64) as usize
    }

    /// Whether to go on from a member with this score, which came of the try with this index.
    pub(crate) fn accepts(&mut self, score: f64, index: u64) -> bool {
        let loss = self.score.map_or(0.0, |old| if old == score { 0.0 } else { old - score });
        let is_accepted = loss <= 0.0
            || loss.is_finite() && {
                (self.losses, self.loss_count) = (self.losses + loss, self.loss_count + 1.0);
                let share =
                    FIRST_SHARE * (LAST_SHARE / FIRST_SHARE).powf(index as f64 / self.tries as f64);
                self.rng.f64() < (-loss * self.loss_count / self.losses / share).exp()
            };
        if is_accepted {
            self.score = Some(score);
        }
        is_accepted
    }
}
