//! When to hold a trial of the two methods, and what to conclude.
//!
//! One trial says little, since either method can be lucky. So evidence is added up, as in a sequential test, and trials come
//! further apart while they confirm the present method.

/// No trial is held before this much work, so a small search never changes its order.
const FIRST_TRIAL: u64 = 1 << 18;
/// A trial is of a position that took at least so many expansions, or this share of all so far, and under 4 times that.
const LEAST_SAMPLE: u64 = 128;
const SHARE_OF_SAMPLE: u64 = 1024;
/// The search goes on for so many times a trial's work before the next. It grows with each trial.
const LEAST_WAIT: u64 = 4;
const LONGEST_WAIT: u64 = 256;
/// A trial stops when one method is known to be this much worse, and counts for no more.
const CLEAR_RATIO: f64 = 3.0;
/// The method changes when the evidence against it is this strong, which takes two clear trials. Each trial weakens the earlier
/// evidence by a factor.
const DECISIVE: f64 = 1.5;
const FADING: f64 = 0.85;
/// What ranking must make up in each trial, if the game's candidates show that it has an order of its own. That is usually
/// better near the root than a trial of a small position shows.
const HANDICAP: f64 = 0.7;

/// How much a search has done.
#[derive(Clone, Copy, Default)]
pub(super) struct Effort {
    pub(super) expanded: u64,
    pub(super) work: u64,
}

impl Effort {
    /// What a trial compares. The saving in positions compounds with depth, and the extra work for each does not. So
    /// positions count twice, which predicts a search of twice the depth.
    #[inline]
    pub(super) fn cost(self) -> u64 {
        self.expanded.saturating_mul(self.work)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Trials {
    /// The work after which the next is wanted.
    next: u64,
    wait: u64,
    /// The evidence against the present method: a fading sum of the logarithms of the trials' ratios.
    doubt: f64,
    pub(super) has_own_order: bool,
}

/// The least expansions of a position for a trial.
#[inline]
fn sample(so_far: Effort) -> u64 {
    LEAST_SAMPLE.max(so_far.expanded / SHARE_OF_SAMPLE)
}

impl Trials {
    pub(super) const START: Self =
        Self { next: FIRST_TRIAL, wait: LEAST_WAIT, doubt: 0.0, has_own_order: false };
    pub(super) const NONE: Self = Self { next: u64::MAX, ..Self::START };

    /// Whether to hold one, of a position that has just taken so many expansions.
    #[inline]
    pub(super) fn wants(&self, expanded: u64, so_far: Effort) -> bool {
        so_far.work >= self.next && (sample(so_far)..4 * sample(so_far)).contains(&expanded)
    }

    /// Holds a trial, and says whether the method should change. `effort_of` solves the position, ranked or not, and stops
    /// beyond a cost.
    pub(super) fn hold<E>(
        &mut self,
        is_ranked: bool,
        so_far: Effort,
        mut effort_of: impl FnMut(bool, u64) -> Result<Effort, E>,
    ) -> Result<bool, E> {
        // With an empty table, a position can take far longer than it did.
        let expanded = 5 * sample(so_far);
        let most = Effort { expanded, work: expanded * (so_far.work / so_far.expanded) }.cost();
        let own = effort_of(is_ranked, most)?;
        let other = effort_of(!is_ranked, (CLEAR_RATIO * own.cost() as f64) as u64)?;

        // A method that has not finished may be worse than it seems.
        let is_finished = own.cost() <= most;
        let ratio = other.cost().max(1) as f64 / own.cost().max(1) as f64;
        let mut support =
            ratio.clamp(1.0 / CLEAR_RATIO, if is_finished { CLEAR_RATIO } else { 1.0 }).ln();
        if self.has_own_order {
            support += if is_ranked { -HANDICAP } else { HANDICAP };
        }
        let doubt = FADING * self.doubt - support;
        let changes = doubt > DECISIVE;
        self.doubt = if changes { -DECISIVE } else { doubt.max(-DECISIVE) };
        if changes && self.has_own_order && !is_ranked {
            // The trials may all have come from one corner of the game, so the change is soon tested again.
            (self.doubt, self.wait) = (0.0, LEAST_WAIT);
        }

        // A trial that raises a doubt is soon followed by another.
        let is_in_doubt = self.doubt > DECISIVE / 4.0 && support < 0.0;
        self.wait = LONGEST_WAIT.min(match (is_in_doubt, is_finished) {
            (true, _) => self.wait + 1,
            (false, true) => 2 * self.wait,
            (false, false) => 4 * self.wait,
        });
        self.next =
            so_far.work + self.wait / if is_in_doubt { 4 } else { 1 } * (own.work + other.work);
        Ok(changes)
    }
}
